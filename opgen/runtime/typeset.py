"""A tensor as LaTeX, for notebooks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import symbolic
from .unknown import Unknown

if TYPE_CHECKING:
    from .tensor_type import Tensor

_MOST_ELEMENTS = 16


def typeset(x: Tensor) -> str:
    """The shape, the dtype and the value on one line, and each condition on a line below."""
    parts = [r"\text{unknown rank}" if type(x.dims) is Unknown else _tuple(x.dims)]
    if x.dtype:
        parts.append(r"\mathtt{" + x.dtype.replace("_", r"\_") + "}")
    if x.elements and len(x.elements) <= _MOST_ELEMENTS:
        parts.append(rf"\text{{value }} {_tuple(x.elements)}")
    lines = [r" \quad ".join(parts)]
    for index, condition in enumerate(x.conditions):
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
