# Copied here by opgen, as support for the generated code. Do not edit.
"""The shape that an einsum equation gives."""

import re
from typing import Any

from .errors import ShapeError
from .logic import holds, learn
from .shapes import broadcast, broadcast_dim, match, match_pack
from .unknown import UNKNOWN, Unknown

_TERM = re.compile(r"([A-Za-z]*)(\.\.\.)?([A-Za-z]*)")


def _parse(term: str, equation: str) -> tuple[str, bool, str]:
    found = _TERM.fullmatch(term)
    if not found:
        raise ShapeError(f"{term!r} is not a term of an einsum equation, in {equation!r}")
    return found[1], bool(found[2]), found[3]


def einsum(equation: Any, shapes: Any) -> Any:
    """As in numpy: letters and ellipses broadcast across operands, but not within one."""
    if type(equation) is Unknown or type(shapes) is Unknown:
        return UNKNOWN
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    if len(terms) != len(shapes):
        raise ShapeError(f"the equation {equation!r} has {len(terms)} operands, not {len(shapes)}")
    sizes: dict[str, Any] = {}
    batch: Any = ()
    for term, shape in zip(terms, shapes, strict=True):
        head, ellipsis, tail = _parse(term, equation)
        dims = match_pack(shape, len(head), len(tail)) if ellipsis else match(shape, len(head))
        if dims is None:
            raise ShapeError(f"the shape {shape} does not fit {term!r} in {equation!r}")
        if ellipsis:
            batch = broadcast(batch, dims[len(head)])
            dims = dims[: len(head)] + dims[len(head) + 1 :]
        own: dict[str, Any] = {}
        for letter, dim in zip(head + tail, dims, strict=True):
            if letter in own and not holds(own[letter] == dim):
                raise ShapeError(f"{letter!r} is both {own[letter]} and {dim} in {equation!r}")
            own[letter] = learn(own.get(letter, UNKNOWN), dim)
        for letter, dim in own.items():
            sizes[letter] = broadcast_dim(sizes.get(letter, 1), dim)
    if not arrow:
        right = "..." + "".join(sorted(letter for letter in sizes if left.count(letter) == 1))
    head, ellipsis, tail = _parse(right, equation)
    for letter in head + tail:
        if letter not in sizes or right.count(letter) > 1:
            raise ShapeError(f"the output's {letter!r} is repeated or new in {equation!r}")
    if not ellipsis:
        batch = ()
    if type(batch) is Unknown:
        return UNKNOWN
    return (*[sizes[letter] for letter in head], *batch, *[sizes[letter] for letter in tail])
