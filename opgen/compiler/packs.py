"""Patterns with several packs: which one takes the spare dims, and where each part lies."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

from opgen.compiler import syntax
from opgen.compiler.syntax import Node
from opgen.diagnostics import SpecError, did_you_mean, mistake
from opgen.ir import make
from opgen.ir.formula import Expr


def unbound(dims: Sequence[Node], packs: Sequence[int], known: set[str]) -> list[int]:
    return [i for i in packs if syntax.free_names(dims[i]).keys() - (known - {"_"})]


def ambiguous(first: Node, second: Node, known: set[str]) -> SpecError:
    hints = (did_you_mean(pack.text, known) for pack in (second, first) if len(pack.text) > 2)
    return mistake(
        second.span,
        f"nothing tells where `*{first.text}` ends and `*{second.text}` begins",
        next(filter(None, hints), None)
        or "all packs of a pattern but one must be an attribute, a `let` or another input's pack",
    )


def width(places: Sequence[int], lengths: Mapping[int, Expr]) -> Expr:
    """How many dims these parts take. `lengths` has those of the bound packs."""
    packs = [lengths[i] for i in places if i in lengths]
    if not packs:
        return make.const(len(places))
    total = reduce(lambda a, b: make.arithmetic("+", a, b), packs)
    return make.plus(total, len(places) - len(packs))


def parts(dims: Expr, count: int, free: int, lengths: Mapping[int, Expr]) -> list[Expr]:
    """The `count` parts of a shape that is long enough, counted from the nearer side of `free`."""

    def edge(i: int) -> Expr:
        if i in (0, count):
            return make.ABSENT
        if i <= free:
            return width(range(i), lengths)
        # A negative bound would not do: no dims from the end is not -0.
        return make.arithmetic("-", make.length(dims), width(range(i, count), lengths))

    def part(i: int) -> Expr:
        if i == free or i in lengths:
            return make.slice_of(dims, edge(i), edge(i + 1))
        if i < free:
            return make.item(dims, width(range(i), lengths))
        return make.item(dims, make.negative(width(range(i, count), lengths)))

    return [part(i) for i in range(count)]
