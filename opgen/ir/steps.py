"""The statements of a rule, in the order in which every target runs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from opgen.diagnostics import Span
from opgen.ir.formula import Expr, Param, Var


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a step refuses a call. Targets put the op's name before the message."""

    kind: Literal["attr", "rank", "dim", "value", "require", "case", "outputs"]
    # The rule in the spec's words, for reports.
    rule: str
    message: tuple[str | Expr, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Assign:
    """Binds a local, or replaces it with a better-known form of the same value."""

    target: Var
    value: Expr


@dataclass(frozen=True, slots=True)
class Unpack:
    """Splits a shape into new locals, of which the one at index `pack` takes the spare dims.

    A shape of unknown rank makes them all unknown. None stands for a part that nothing reads.
    """

    targets: tuple[Var | None, ...]
    pack: int | None
    shape: Expr
    failure: Failure


@dataclass(frozen=True, slots=True)
class Check:
    """Fails if `test` is false. An undecided test passes."""

    test: Expr
    failure: Failure


@dataclass(frozen=True, slots=True)
class BindDtype:
    """Checks that the inputs that are present share one dtype, from `Rule.dtype_sets[allowed]`.

    `target` is that dtype; if no input tells it, the set's only member, or else unknown.
    """

    target: Var | None
    allowed: str
    inputs: tuple[Param, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Branch:
    """Runs one side. Undecided, it runs both, drops one that fails, and merges their `results`.

    `results` are the locals that either side assigns and later steps read. Each is bound before
    the branch, or on every side that can end without failing. A side's other locals end with it.
    """

    test: Expr
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...]
    results: tuple[Var, ...]
    # The `when` of a case; None for a branch that the compiler added.
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class ForEach:
    """Runs the steps for each tensor of a variadic input. They may assign earlier locals."""

    target: Var
    tensors: Param
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Fail:
    """Refuses the call: no case applies."""

    failure: Failure


Step = Assign | Unpack | Check | BindDtype | Branch | ForEach | Fail


def all_steps(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and those nested in them."""
    for step in steps:
        yield step
        if isinstance(step, Branch):
            yield from all_steps(step.then + step.otherwise)
        elif isinstance(step, ForEach):
            yield from all_steps(step.steps)


def formulas(step: Step) -> list[Expr]:
    """What a step itself evaluates, its message included."""
    found: list[Expr] = []
    match step:
        case Assign(value=expr) | Unpack(shape=expr) | Check(test=expr) | Branch(test=expr):
            found.append(expr)
        case BindDtype(inputs=inputs):
            found += inputs
        case ForEach(tensors=tensors):
            found.append(tensors)
    if isinstance(step, Unpack | Check | Fail):
        found += [part for part in step.failure.message if isinstance(part, Expr)]
    return found


def with_formulas(step: Step, change: Callable[[Expr], Expr]) -> Step:
    """`step`, with `change` applied to each formula of it and of the steps nested in it."""

    def nested(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(with_formulas(part, change) for part in steps)

    if isinstance(step, Unpack | Check | Fail):
        message = tuple(p if isinstance(p, str) else change(p) for p in step.failure.message)
        step = replace(step, failure=replace(step.failure, message=message))
    match step:
        case Assign():
            return replace(step, value=change(step.value))
        case Unpack():
            return replace(step, shape=change(step.shape))
        case Check():
            return replace(step, test=change(step.test))
        case Branch():
            sides = {"then": nested(step.then), "otherwise": nested(step.otherwise)}
            return Branch(change(step.test), results=step.results, span=step.span, **sides)
        case ForEach():
            return replace(step, steps=nested(step.steps))
    return step
