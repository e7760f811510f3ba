# Copied here by opgen, as support for the generated code. Do not edit.
"""A tensor as LaTeX or as HTML, for notebooks."""

from html import escape
from typing import Any

from . import symbolic
from .folding import LONG, folded
from .unknown import Unknown

_MOST_ELEMENTS = 16
_MOST_CONDITIONS = 6


def _typeset_ones(conditions: tuple[Any, ...]) -> list[Any]:
    return [c for c in conditions if len(repr(c.formula)) <= LONG][:_MOST_CONDITIONS]


def with_conditions_folded(text: str, conditions: tuple[Any, ...]) -> str | None:
    """HTML for a tensor with more conditions than can be typeset, and None for any other."""
    if len(_typeset_ones(conditions)) == len(conditions):
        return None
    items = "".join(f"<li>{folded(repr(c))} for {escape(c.origin)}</li>" for c in conditions)
    count = f"{len(conditions)} condition{'s' * (len(conditions) > 1)}"
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><code>{escape(text)}</code><details>'
        f'<summary style="display: list-item; cursor: pointer">{count}</summary>'
        f"<ul>{items}</ul></details></div>"
    )


def typeset(dims: Any, dtype: str | None, elements: Any, conditions: tuple[Any, ...]) -> str:
    """The shape, the dtype and the value on one line, and each condition on a line below."""
    parts = [r"\text{unknown rank}" if type(dims) is Unknown else _tuple(dims)]
    if dtype:
        parts.append(r"\mathtt{" + dtype.replace("_", r"\_") + "}")
    if elements and len(elements) <= _MOST_ELEMENTS:
        parts.append(rf"\text{{value }} {_tuple(elements)}")
    lines = [r" \quad ".join(parts)]
    shown = _typeset_ones(conditions)
    for index, condition in enumerate(shown):
        word = "and" if index else "where"
        lines.append(rf"\quad \text{{{word} }} {symbolic.latex(condition.formula)}")
    if more := len(conditions) - len(shown):
        lines.append(rf"\quad \text{{and {more} more in .conditions}}")
    rows = r" \\ ".join(rf"\displaystyle {line}" for line in lines)
    return rf"$\begin{{array}}{{l}} {rows} \end{{array}}$" if len(lines) > 1 else f"${rows}$"


def _tuple(items: tuple[Any, ...]) -> str:
    shown = r",\ ".join(map(_scalar, items))
    return rf"\left({shown}{',' * (len(items) == 1)}\right)"


def _scalar(item: Any) -> str:
    if isinstance(item, symbolic.Symbolic):
        return symbolic.latex(item)
    return str(item) if type(item) is int else rf"\text{{{item!r}}}"
