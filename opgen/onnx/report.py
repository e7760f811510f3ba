"""A model's shapes as a text table, as HTML and as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any

from opgen.diagnostics import printable
from opgen.onnx.protos import text
from opgen.onnx.shapes import ModelShapes, is_known
from opgen.onnx.values import NonTensor, OptionalValue, TensorSequence, describe
from opgen.query.markup import code, table
from opgen.runtime.folding import folded
from opgen.runtime.tensor_type import Tensor, known_count
from opgen.runtime.unknown import Unknown

_WIDEST_NAME = 60
# A model with more inputs lists its weights among them, so a summary keeps the dynamic ones.
_MOST_INPUTS = 12
# A notebook stores its output, and a browser slows down on a longer table.
_MOST_HTML_ROWS = 2000


def as_text(shapes: ModelShapes, everything: bool) -> str:
    """The inputs and outputs, and with `everything` the tensors between them."""
    groups = {
        title: [(_one_line(name), *describe(shapes[name])) for name in names]
        for title, names in _groups(shapes, everything).items()
        if names and (everything or title != "Others")
    }
    rows = [row for group in groups.values() for row in group]
    name_width = min(max((len(row[0]) for row in rows), default=0), _WIDEST_NAME)
    dtype_width = max((len(row[1]) for row in rows), default=0)
    lines = []
    for title, group in groups.items():
        lines.append(f"{title}:")
        lines += [f"  {n:{name_width}}  {dtype:{dtype_width}}  {dims}" for n, dtype, dims in group]
    if shapes.unknowns:
        lines.append("Sizes that only a run tells:")
        lines += [f"  {name}  {size}" for name, size in shapes.unknowns.items()]
    if shapes.conditions:
        lines.append("Conditions:")
        lines += [f"  {c}  for {_origins(c)}" for c in shapes.conditions]
    return printable("\n".join([*lines, _summary(shapes)]))


def as_html(shapes: ModelShapes) -> str:
    def rows(names: Iterable[str]) -> list[list[str]]:
        return [[code(text(name)), *map(code, describe(shapes[name]))] for name in names]

    groups = _groups(shapes, everything=False)
    headings = ("tensor", "dtype", "shape")
    ends = [["input", *row] for row in rows(groups["Inputs"])]
    ends += [["output", *row] for row in rows(groups["Outputs"])]
    parts = [table(("", *headings), ends)]
    if shapes.unknowns:
        sizes = [(code(name), escape(str(size))) for name, size in shapes.unknowns.items()]
        parts.append(table(("size", "is"), sizes))
    if shapes.conditions:
        needs = [(folded(repr(c)), escape(_origins(c))) for c in shapes.conditions]
        parts.append(table(("condition", "needed by"), needs))
    if others := groups["Others"]:
        shown = others[:_MOST_HTML_ROWS]
        label = f"The {'first' if len(shown) < len(others) else 'other'} {len(shown):,} tensors"
        parts.append(
            f'<details><summary style="display: list-item; cursor: pointer">{label}</summary>'
            f"{table(headings, rows(shown))}</details>"
        )
    parts.append(f"<div>{escape(_summary(shapes))}</div>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def as_json(shapes: ModelShapes) -> dict[str, Any]:
    """A dim is a number, null, or a formula as a string."""
    return {
        "inputs": list(map(text, shapes.inputs)),
        "outputs": list(map(text, shapes.outputs)),
        "tensors": {text(name): _plain(x) for name, x in shapes.items()},
        "conditions": [
            {"condition": str(c), "origins": list(c.origins)} for c in shapes.conditions
        ],
        "lost_at": shapes.lost_at,
        "unknowns": {
            name: {"origin": u.origin, "min": _size(u.limits[0]), "max": _size(u.limits[1])}
            for name, u in shapes.unknowns.items()
        },
        "trusted": {text(name): node for name, node in shapes.trusted.items()},
        "inner": {text(name): _plain(x) for name, x in shapes.inner.items()},
    }


def _plain(x: Tensor) -> dict[str, Any]:
    found: dict[str, Any] = {"shape": plain_dims(x), "dtype": x.dtype}
    if isinstance(x, NonTensor):
        found["type"] = x.describe()[0]
    if type(x) is TensorSequence:
        items = None if x.items is None else [*map(_plain, x.items)]
        found |= {"length": _size(x.count), "item": _plain(x.item), "items": items}
    elif type(x) is OptionalValue:
        found |= {"present": x.present, "content": _plain(x.content)}
    return found


def _size(size: Any) -> int | str | None:
    return (
        size if size is None or type(size) is int else None if type(size) is Unknown else repr(size)
    )


def plain_dims(x: Tensor) -> list[int | str | None] | None:
    if type(x.dims) is not tuple:
        return None
    return [*map(_size, x.dims)]


def _groups(shapes: ModelShapes, everything: bool) -> dict[str, list[str]]:
    inputs = list(shapes.inputs)
    if len(inputs) > _MOST_INPUTS and not everything:
        dynamic = [name for name in inputs if known_count(shapes[name].dims) is None]
        inputs = dynamic or inputs[:_MOST_INPUTS]
    ends = {*inputs, *shapes.outputs}
    others = [name for name in shapes if name not in ends]
    return {"Inputs": inputs, "Others": others, "Outputs": list(shapes.outputs)}


def _origins(condition: Any) -> str:
    more = len(condition.origins) - 1
    return f"{condition.origin}{f' and {more} more' if more else ''}"


def _one_line(name: str) -> str:
    return text(name).replace("\n", "\\n")


def _summary(shapes: ModelShapes) -> str:
    known = sum(map(is_known, shapes.values()))
    trust = f" Declared shapes taken on trust: {len(shapes.trusted):,}." * bool(shapes.trusted)
    if known == len(shapes):
        return f"All {known:,} shapes are known.{trust}"
    lost = f" The first was lost at {shapes.lost_at}." if shapes.lost_at else ""
    return f"{known:,} of {len(shapes):,} shapes are known.{lost}{trust}"
