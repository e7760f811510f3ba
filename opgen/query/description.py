"""An op in its spec's own words: as a signature, as text for `help()` and as an HTML card."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from opgen.catalog.definition import Version
from opgen.diagnostics import Text
from opgen.query.markup import code, table

if TYPE_CHECKING:
    from opgen.ir.rule import Rule
    from opgen.spec.model import Body
    from opgen.spec.parameters import Attr, Input, Output

# A name, what the spec states of it, and its doc.
Row = tuple[str, str, str]

_FLAGS = ("optional", "variadic", "list", "optional_items", "written")


def signature(version: Version) -> inspect.Signature:
    """That of the generated function, without annotations, as a query takes tuples too."""
    parameters = []
    for parameter in inspect.signature(version.infer).parameters.values():
        if parameter.name == "opset":
            continue
        by_position = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        kind = parameter.POSITIONAL_ONLY if by_position else parameter.kind
        parameters.append(parameter.replace(kind=kind, annotation=parameter.empty))
    return inspect.Signature(parameters)


def docstring(rule: Rule) -> str:
    parts = [rule.spec.doc.strip()]
    for title, rows in _sections(rule):
        lines = [f"{title}:"]
        for name, facts, doc in rows:
            lines.append(f"    {': '.join(filter(None, (name, facts)))}")
            lines += [f"        {line}" for line in doc.splitlines()]
        parts.append("\n".join(lines))
    return "\n\n".join(filter(None, parts))


def card(name: str, versions: Sequence[int], rule: Rule) -> str:
    note = "" if list(versions) == [1] else f"since opset {rule.since}"
    if len(versions) > 1:
        note += f" (versions: {', '.join(map(str, versions))})"
    rows = [
        (
            "" if index else f"<b>{escape(title)}</b>",
            code(label),
            code(facts),
            escape(doc),
        )
        for title, section in _sections(rule)
        for index, (label, facts, doc) in enumerate(section)
    ]
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="border: 1px solid #8886; '
        'border-radius: 6px; padding: 0.6em 1em; display: inline-block">'
        f"<div><b>{escape(name)}</b> <small>{escape(note)}</small></div>"
        f'<div style="margin: 0.4em 0">{escape(rule.spec.doc)}</div>{table((), rows)}</div>'
    )


def _sections(rule: Rule) -> Iterator[tuple[str, list[Row]]]:
    spec = rule.spec
    sections: list[tuple[str, list[Row]]] = [
        ("Inputs", [_tensor(name, x) for name, x in spec.inputs.items()]),
        ("Attributes", [_attribute(name, attr) for name, attr in spec.attrs.items()]),
        ("Dtypes", [(name, ", ".join(members), "") for name, members in spec.dtypes.items()]),
        ("Rule", _steps(spec)),
    ]
    for case in spec.cases:
        rows: list[Row] = [
            ("when", case.when, case.doc) if case.when else ("otherwise", "", case.doc)
        ]
        rows += [_tensor(name, x) for name, x in case.inputs.items()] + _steps(case)
        sections.append(("Case", rows + [_tensor(name, y) for name, y in case.outputs.items()]))
    sections.append(("Outputs", [_tensor(name, y) for name, y in spec.outputs.items()]))
    return ((title, rows) for title, rows in sections if rows)


def _steps(body: Body) -> list[Row]:
    rows: list[Row] = [(name, formula, "") for name, formula in body.let.items()]
    return rows + [("require", requirement.check, "") for requirement in body.require]


def _tensor(name: str, tensor: Input | Output) -> Row:
    shape = tensor.shape or getattr(tensor, "shapes", None)
    dtype = " or ".join(tensor.dtype) if isinstance(tensor.dtype, tuple) else tensor.dtype
    flags = [flag for flag in _FLAGS if getattr(tensor, flag, False)]
    stated = ((key, getattr(tensor, key, None)) for key in ("type", "alias", "when"))
    flags += [f"{key} {text}" for key, text in stated if text]
    flags += (
        [f"value {vars(tensor)['value']}"] if tensor.type and getattr(tensor, "value", None) else []
    )
    facts = [shape, dtype, tensor.layout and f"as {tensor.layout}", *flags]
    return name, ", ".join(filter(None, facts)), tensor.doc


def _attribute(name: str, attr: Attr) -> Row:
    default = attr.default
    choices = (f"{c} ({c.code})" if hasattr(c, "code") else str(c) for c in attr.choices or ())
    stated: dict[str, Any] = {
        "default": default if isinstance(default, Text) or default is None else repr(default),
        "len": attr.len,
        "min": attr.min,
        "max": attr.max,
        "one of": " | ".join(choices),
    }
    facts = [attr.type, *(f"{key} {value}" for key, value in stated.items() if value)]
    return name, ", ".join(facts + ["optional"] * attr.optional), attr.doc
