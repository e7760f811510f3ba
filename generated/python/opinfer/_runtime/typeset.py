# Copied here by opgen, as support for the generated code. Do not edit.
"""A tensor as LaTeX, for notebooks."""

from typing import Any

from . import symbolic
from .unknown import Unknown

_MOST_ELEMENTS = 16


def typeset(dims: Any, dtype: str | None, elements: Any, conditions: tuple[Any, ...]) -> str:
    """The shape, the dtype and the value on one line, and each condition on a line below."""
    parts = [r"\text{unknown rank}" if type(dims) is Unknown else _tuple(dims)]
    if dtype:
        parts.append(r"\mathtt{" + dtype.replace("_", r"\_") + "}")
    if elements and len(elements) <= _MOST_ELEMENTS:
        parts.append(rf"\text{{value }} {_tuple(elements)}")
    lines = [r" \quad ".join(parts)]
    for index, condition in enumerate(conditions):
        word = "and" if index else "where"
        lines.append(rf"\quad \text{{{word} }} {symbolic.latex(condition.formula)}")
    rows = r" \\ ".join(rf"\displaystyle {line}" for line in lines)
    return rf"$\begin{{array}}{{l}} {rows} \end{{array}}$" if len(lines) > 1 else f"${rows}$"


def _tuple(items: tuple[Any, ...]) -> str:
    shown = r",\ ".join(map(_scalar, items))
    return rf"\left({shown}{',' * (len(items) == 1)}\right)"


def _scalar(item: Any) -> str:
    if isinstance(item, symbolic.Symbolic):
        return symbolic.latex(item)
    return str(item) if type(item) is int else rf"\text{{{item!r}}}"
