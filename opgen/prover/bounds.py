"""How high the ranks and how long the lists of a proof are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opgen.ir import builtins, make
from opgen.ir.formula import Apply, Binary, Call, Const, Expr, Var, functions_in, walk
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Unpack, all_steps

RANK = 4
MOST_RANK = 12
_MOST_WIDENED, _MOST_LENGTH = 9, 40


class Bounds(NamedTuple):
    # Of a tensor. It is also the most tensors of a list.
    rank: int
    # Of a list of numbers, and the most elements of a tensor whose value is read.
    length: int

    def __str__(self) -> str:
        return f"ranks up to {self.rank} and lengths up to {self.length}"


def bounds_for(programs: Iterable[Program], rank: int) -> Bounds:
    """`rank`, or more if a pattern has more dims."""
    steps = (step for program in programs for step in all_steps(program.steps))
    rank = max([rank, *(len(step.targets) for step in steps if isinstance(step, Unpack))])
    return Bounds(rank, 2 * max(rank, 1))


def widened(bounds: Bounds, programs: Iterable[Program], by: int = 0) -> Bounds:
    """Bounds just past the numbers that ranks and lengths are compared with, within reason."""
    limits = [limit + 1 for program in programs for limit in length_limits(program)]
    rank = max([bounds.rank + by, *(limit for limit in limits if limit <= _MOST_WIDENED)])
    length = max([bounds.length, 2 * rank, *(it for it in limits if it <= _MOST_LENGTH)])
    return Bounds(rank, length)


def length_limits(program: Program) -> Iterator[int]:
    """The numbers in each comparison that has a length in it, as high as the rank they may mean."""
    patterns = [it for it in all_steps(program.steps) if isinstance(it, Unpack)]
    beside_a_pack = max((len(it.targets) - 1 for it in patterns if it.pack is not None), default=0)
    return (number + beside_a_pack for number in _compared(program))


def _compared(program: Program) -> Iterator[int]:
    lets = [step for step in all_steps(program.steps) if isinstance(step, Assign)]
    lengths: set[str] = set()
    constants: dict[str, list[int]] = {}

    def has_length(expr: Expr) -> bool:
        return any(
            make.is_call(part, builtins.LENGTH)
            or (isinstance(part, Var) and part.name in lengths)
            or (isinstance(part, Apply) and has_length(part.function.body))
            for part in walk(expr)
        )

    def numbers(expr: Expr) -> Iterator[int]:
        for part in walk(expr):
            if isinstance(part, Const) and type(part.value) is int:
                yield abs(part.value)
            elif isinstance(part, Var):
                yield from constants.get(part.name, ())

    for step in lets:
        if step.value.type.item is None and has_length(step.value):
            lengths.add(step.target.name)
        if not any(isinstance(part, Var | Call) for part in walk(step.value)):
            constants.setdefault(step.target.name, []).extend(numbers(step.value))
    formulas = program.formulas()
    for formula in [*formulas, *(function.body for function in functions_in(formulas))]:
        for part in walk(formula):
            compares = isinstance(part, Binary) and part.op in (*make.COMPARISONS, "==", "!=")
            if compares or make.is_call(part, builtins.CONTAINS):
                if any(side.type.item is None and has_length(side) for side in part.children()):
                    yield from numbers(part)
            elif isinstance(part, Apply) and has_length(part):
                yield from (n for arg in part.args if not arg.children() for n in numbers(arg))


def check_rank(rank: object) -> None:
    if type(rank) is not int or not 1 <= rank <= MOST_RANK:
        raise ValueError(f"the rank must be from 1 to {MOST_RANK}, not {rank!r}")
