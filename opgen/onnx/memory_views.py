"""A model's memory as a table of its largest tensors, and as a plot."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from opgen.diagnostics import printable
from opgen.onnx.memory import Life, lives
from opgen.onnx.protos import text
from opgen.onnx.values import describe
from opgen.query.markup import code, table
from opgen.query.solve import solve
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.tensor_type import to_public
from opgen.runtime.unknown import Unknown

if TYPE_CHECKING:
    from opgen.onnx.shapes import ModelShapes

# The size of each name at which formulas are ranked, and up to which they are plotted.
_TYPICAL = 1024
_POINTS = 200
_UNITS = ("B", "KiB", "MiB", "GiB", "TiB", "PiB")
_HEADINGS = ("tensor", "dtype", "shape", "bytes")


def _unit(size: float) -> tuple[int, str]:
    power = min(max(int(size).bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    return 1024**power, _UNITS[power]


def _leaves(found: list[Life]) -> dict[str, symbolic.Atom]:
    return {leaf.args[0]: leaf for leaf in symbolic.all_leaves(tuple({x.most: 0 for x in found}))}


@dataclass(frozen=True, repr=False)
class Largest:
    """Iterates over the name and the most bytes of each tensor."""

    _lives: list[Life]
    _rows: list[tuple[str, str, str, str]]
    _remarks: list[str]

    def __iter__(self) -> Any:
        return ((life.name, to_public(life.most)) for life in self._lives)

    def __len__(self) -> int:
        return len(self._lives)

    def __repr__(self) -> str:
        rows = [_HEADINGS, *self._rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return printable("\n".join(lines + self._remarks))

    def _repr_html_(self) -> str:
        rows = ([*map(code, row)] for row in self._rows)
        remarks = f"<div>{escape(' '.join(self._remarks))}</div>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{table(_HEADINGS, rows)}{remarks}</div>'


def largest(shapes: ModelShapes, count: int) -> Largest:
    every = lives(shapes)
    bounded = [life for life in every if type(life.most) is not Unknown]
    names = _leaves(bounded)
    point = symbolic.Point(dict.fromkeys(names.values(), _TYPICAL))
    chosen = sorted(bounded, key=lambda life: -point.number(life.most))[: max(count, 0)]
    rows = [
        (text(x.name).replace("\n", "\\n"), *describe(shapes[x.name]), _size(x)) for x in chosen
    ]
    remarks = [f"Ranked with each name at {_TYPICAL}."] * bool(names)
    if missing := len(every) - len(bounded):
        remarks.append(f"Tensors whose size has no known bound are left out: {missing:,}.")
    return Largest(chosen, rows, remarks)


def _size(life: Life) -> str:
    shown = repr(life.most)
    if type(life.most) is int:
        scale, unit = _unit(life.most)
        shown = f"{life.most:,}" + f" ({life.most / scale:.1f} {unit})" * (scale > 1)
    return shown if (life.least == life.most) is True else f"at most {shown}"


def plot_memory(shapes: ModelShapes, up_to: int | None, budget: float | None, ax: Any) -> Any:
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError:
        raise ModuleNotFoundError("a plot needs matplotlib: pip install 'opgen[plot]'") from None
    found = lives(shapes)
    for life in found:
        if type(life.most) is Unknown:
            raise ShapeError(
                f"the size of {text(life.name)!r} has no known bound, so there is no plot"
            )
    names = _leaves(found)
    if len(names) > 1:
        *others, _ = listed = sorted(names)
        raise ShapeError(
            f"a plot has room for one name, not for {', '.join(listed)}; give the others sizes "
            f"first, as in subs({dict.fromkeys(others, 1)})"
        )
    if names:
        ((label, leaf),) = names.items()
        xs = _valid_sizes(shapes, label, up_to)
        points = [symbolic.Point({leaf: x}) for x in xs]
        options = shapes.peak.options
        ys = [
            max(sum(p.number(size) * k for size, k in parts) for parts in options) for p in points
        ]
    else:
        changes: Counter[int] = Counter()
        for life in found:
            changes.update({life.first: life.most, life.last + 1: -life.most})
        label, xs = "node, in the order of running", [*range(len(shapes.uses) + 1)]
        ys = [*accumulate(changes[step] for step in xs)]
    if ax is None:
        ax = pyplot.subplots(figsize=(7, 2.8), layout="constrained")[1]
    scale, unit = _unit(max(*ys, budget or 0))
    style = {"marker": "." if len(xs) < 40 else ""} if names else {"drawstyle": "steps-mid"}
    ax.plot(xs, [y / scale for y in ys], linewidth=1.5 if names else 1, **style)
    if budget is not None:
        ax.axhline(budget / scale, color="tab:red", linestyle="--", linewidth=1)
        place = ax.get_yaxis_transform()
        ax.text(1, budget / scale, " budget", color="tab:red", va="center", transform=place)
    is_exact = shapes.peak.is_exact if names else all(x.least == x.most for x in found)
    ax.set_xlabel(label, parse_math=False)
    ax.set_ylabel(f"{'peak' if names else 'in use'}{', at most' * (not is_exact)} ({unit})")
    ax.set_ylim(bottom=0)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _valid_sizes(shapes: ModelShapes, name: str, up_to: int | None) -> list[int]:
    """Sizes that the model accepts, about evenly spread."""
    values: Any = solve(shapes)[name]
    if (least := values.min) is None or (up_to is not None and up_to < least):
        raise ShapeError(f"{name} has no valid size{f' up to {up_to}' * (up_to is not None)}")
    if up_to is None:
        last = getattr(values, "within", values).max
        up_to = last if last is not None and last <= 2**20 else max(_TYPICAL, 4 * least)
    if hasattr(values, "up_to"):
        values = values.up_to(up_to)
    spread = (least + (int(up_to) - least) * step // _POINTS for step in range(_POINTS + 1))
    return sorted({values.nearest(size)[0] for size in spread})
