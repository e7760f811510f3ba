"""The statements of a rule, in the order in which every target runs them.

In a core rule, a local is bound once on each way through the steps. Only `refine` binds one again.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Literal

from opgen.diagnostics import Span
from opgen.frozen import frozen, replace
from opgen.ir.formula import Expr, Param, Var

FailureKind = Literal["attr", "rank", "dim", "value", "require", "case", "outputs"]


@frozen
class Failure:
    """Why a step refuses a call. Targets put the op's name before the message."""

    kind: FailureKind
    # The rule in the spec's words, for reports.
    rule: str
    message: tuple[str | Expr, ...]
    span: Span
    # Tells this check from the others of its rule, through every pass.
    id: int = 0


@frozen
class Assign:
    target: Var
    value: Expr
    # It is evaluated even if nothing reads it, and so can refuse a call.
    eager: bool = False


@frozen
class Declare:
    """A local that only the patterns of optional or variadic inputs bind, in nested steps."""

    target: Var


@frozen
class Agree:
    """Binds a declared local, or fails if an earlier pattern has bound it to another value."""

    target: Var
    value: Expr
    failure: Failure


@frozen
class Unpack:
    """Splits a shape into new locals, of which the one at index `pack` takes the spare dims.

    A shape of unknown rank makes them all unknown. None stands for a part that nothing reads.
    """

    targets: tuple[Var | None, ...]
    pack: int | None
    shape: Expr
    failure: Failure


@frozen
class Check:
    """Fails if `test` is false. An undecided test passes."""

    test: Expr
    failure: Failure


@frozen
class BindDtype:
    """Checks that the inputs that are present share one dtype, of the signature's set `allowed`.

    `target` is that dtype; if no input tells it, the set's only member, or else unknown.
    """

    target: Var | None
    allowed: str
    inputs: tuple[Param, ...]
    span: Span


@frozen
class Branch:
    """Runs one side. Undecided, it runs both, drops one that fails, and merges their `results`."""

    test: Expr
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()
    # The test is a case's `when`, and not one that the compiler added.
    is_case: bool = False
    # The locals that either side assigns and later steps read, as `prune` finds them. Each is bound
    # before the branch, or on every side that can end without failing.
    results: tuple[Var, ...] = ()


@frozen
class ForEach:
    """Runs the steps for each tensor of a variadic input or a list, if it is known to have any.

    Only in a static program can it run over a local.
    """

    target: Var
    tensors: Param | Var
    steps: tuple[Step, ...]


@frozen
class Fail:
    """Refuses the call: no case applies."""

    failure: Failure


Step = Assign | Declare | Agree | Unpack | Check | BindDtype | Branch | ForEach | Fail
Refusing = Agree | Unpack | Check | Fail
_NESTING = Branch | ForEach


def all_steps(steps: Iterable[Step]) -> list[Step]:
    """The steps and those nested in them."""
    found = []
    for step in steps:
        found.append(step)
        if type(step) is Branch:
            found += all_steps(step.then + step.otherwise)
        elif type(step) is ForEach:
            found += all_steps(step.steps)
    return found


def assigned(steps: Iterable[Step]) -> dict[str, Var]:
    found: dict[str, Var] = {}
    for step in all_steps(steps):
        if type(step) is Unpack:
            for part in filter(None, step.targets):
                found.setdefault(part.name, part)
        elif target := getattr(step, "target", None):
            found.setdefault(target.name, target)
    return found


_OPERAND = {Assign: "value", Agree: "value", Unpack: "shape", Check: "test", Branch: "test"}


def formulas(step: Step) -> list[Expr]:
    """What a step itself evaluates, its message included."""
    found: list[Expr] = [getattr(step, _OPERAND[type(step)])] if type(step) in _OPERAND else []
    if isinstance(step, Refusing):
        found += [part for part in step.failure.message if isinstance(part, Expr)]
    elif isinstance(step, BindDtype):
        found += step.inputs
    elif isinstance(step, ForEach):
        found.append(step.tensors)
    return found


def with_formulas(step: Step, change: Callable[[Expr], Expr]) -> Step:
    """`step`, with `change` applied to its own formulas."""
    if isinstance(step, Refusing):
        message = tuple(p if isinstance(p, str) else change(p) for p in step.failure.message)
        if any(map(operator.is_not, message, step.failure.message)):
            step = replace(step, failure=replace(step.failure, message=message))
    if field := _OPERAND.get(type(step)):
        if (new := change(old := getattr(step, field))) is not old:
            step = replace(step, **{field: new})  # type: ignore[arg-type]
    return step


def with_nested(step: Step, change: Callable[[tuple[Step, ...]], Iterable[Step]]) -> Step:
    """`step`, with `change` applied to each list of steps in it."""
    if isinstance(step, Branch):
        return replace(step, then=(*change(step.then),), otherwise=(*change(step.otherwise),))
    return replace(step, steps=(*change(step.steps),)) if isinstance(step, ForEach) else step


def rewritten(steps: Iterable[Step], change: Callable[[Step], Step]) -> tuple[Step, ...]:
    """The steps, with `change` applied to each and to those nested in it, in order."""
    found = []
    for step in steps:
        if isinstance(step := change(step), _NESTING):
            step = with_nested(step, lambda inner: rewritten(inner, change))
        found.append(step)
    return tuple(found)
