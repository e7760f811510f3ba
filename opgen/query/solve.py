"""`opgen.solve`: which values of the named dims are valid, and which give a wanted shape."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from opgen.query.where import Where
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import Cond, Condition, Mismatch, Solution, Wanted
from opgen.runtime.tensor_type import Tensor, scalars_of, show
from opgen.runtime.unknown import Unknown

_TARGET = "the target"


def solve(subject: Any, target: Any = None, *, where: Any = ()) -> Solution:
    """The values of the named dims that satisfy the subject's conditions and give the target.

    Args:
        subject: A Tensor, the tuple of Tensors that an op returned, or a model's shapes.
        target: The wanted shape, in which None leaves a dim free. For several tensors, a mapping
            from their names (or positions) to shapes; for a model with one output, also a shape.
            A Tensor stands for its shape, and its conditions must hold too.
        where: Further conditions, each a sympy relation or text such as "k <= 7".

    Returns:
        A mapping from each name to the exact set of its values, such as `193..224`.
    """
    tensors = _tensors(subject)
    targets = _targets(subject, tensors, target)
    states = [getattr(subject, "ledger_state", None), *(t.ledger_state for t in tensors.values())]
    if isinstance(subject, Mapping) and states[0] is not None:
        del states[1:]
    states += [getattr(wanted, "ledger_state", None) for wanted in targets.values()]
    recorded = symbolic.NO_CONDITIONS
    for state in states:
        recorded = recorded if state is None else recorded.union(state)
    goal = _Goal()
    for label, wanted in targets.items():
        goal.add(label, tensors[label], wanted if isinstance(wanted, Tensor) else Tensor(wanted))
    conditions = [*symbolic.public_conditions(recorded), *_bounds(subject), *goal.conditions]
    distinct = {id(t): t for t in tensors.values()}.values()
    scalars = [x for t in distinct for x in _scalars(t)]
    scalars += [formula for formula, _ in recorded.records()] + goal.scalars
    scalars += [condition.formula for condition in conditions]
    asked = Where(subject, tensors, scalars, where)
    if lost_at := getattr(subject, "lost_at", None):
        asked.notes.append(
            f"dims are unknown from {lost_at} on, and checks on them wait for run time"
        )
    conditions += asked.conditions
    scalars += [condition.formula for condition in asked.conditions]
    mismatches, unknown = goal.mismatches + asked.mismatches, goal.unknown + asked.unknown
    return Solution(scalars, conditions, mismatches, unknown, asked.notes)


def _bounds(subject: Any) -> Iterable[Condition]:
    """What is known of the sizes that a model's run tells, where they were given names."""
    for name, size in getattr(subject, "unknowns", {}).items():
        own, (low, high) = symbolic.symbol(name, 0), size.limits
        for test in (own >= low, high is None or own <= high):
            if isinstance(test, Cond):
                yield Condition(test, size.origin)


def _scalars(tensor: Tensor) -> Iterable[Any]:
    return (x for x in scalars_of(tensor) if isinstance(x, symbolic.Symbolic))


def _tensors(subject: Any) -> Mapping[Any, Tensor]:
    if isinstance(subject, Tensor):
        return {None: subject}
    tensors = dict(enumerate(subject)) if isinstance(subject, tuple | list) else subject
    if isinstance(tensors, Mapping) and all(isinstance(t, Tensor) for t in tensors.values()):
        return tensors
    raise ShapeError(
        f"solve takes a Tensor, a tuple of Tensors or a model's shapes, not {subject!r}"
    )


def _targets(subject: Any, tensors: Mapping[Any, Tensor], target: Any) -> Mapping[Any, Any]:
    if target is None:
        return {}
    if isinstance(target, Mapping) and not isinstance(subject, Tensor):
        for label in target:
            if label not in tensors:
                close = get_close_matches(str(label), [str(name) for name in tensors], 1)
                hint = f"; did you mean {close[0]!r}?" if close else ""
                raise ShapeError(f"the target names {label!r}, which is no tensor here{hint}")
        return target
    outputs = list(getattr(subject, "outputs", tensors))
    if len(outputs) != 1:
        raise ShapeError(
            f"there are {len(outputs)} outputs, so the target must say which it means, as in "
            f"{{{outputs[0] if outputs else 'name'!r}: {target!r}}}"
        )
    return {outputs[0]: target}


class _Goal:
    """What a target asks: equations, parts that plainly fail, and parts that cannot be checked."""

    def __init__(self) -> None:
        self.conditions: list[Condition] = []
        self.mismatches: list[Mismatch] = []
        self.unknown: list[str] = []
        self.scalars: list[Any] = []

    def add(self, label: object, tensor: Tensor, target: Tensor) -> None:
        name = "the tensor" if label is None else f"output {label}"
        if isinstance(label, str):
            name = repr(label)
        if isinstance(target.dims, Unknown):
            return
        self.scalars += _scalars(target)
        if isinstance(tensor.dims, Unknown):
            self.unknown.append(f"the rank of {name} is unknown")
        elif len(tensor.dims) != len(target.dims):
            text = f"{name} has the shape {show(tensor.dims)}, not {len(target.dims)} dims"
            self.mismatches.append(Mismatch(text, _TARGET))
        else:
            for axis, (size, wanted) in enumerate(zip(tensor.dims, target.dims, strict=True)):
                if not isinstance(wanted, Unknown):
                    self._add_dim(f"dim {axis} of {name}", size, wanted)

    def _add_dim(self, place: str, size: Any, wanted: Any) -> None:
        tests = [(size == wanted, f"{size} == {wanted}")]
        shown = repr(size)
        if isinstance(size, Unknown):
            tests.append((wanted >= size.low, f"{size.low} <= {wanted}"))
            shown = f"at least {size.low}"
            if size.high is not None:
                tests.append((wanted <= size.high, f"{size.high} >= {wanted}"))
                shown += f" and at most {size.high}"
        for test, text in tests:
            if test is False:
                self.mismatches.append(Mismatch(f"{place} is {shown}, never {wanted}", _TARGET))
            elif isinstance(test, Cond):
                asked = repr(test) if " if " in text else text
                self.conditions.append(Wanted(test, asked, f"{_TARGET} for {place}"))
            elif isinstance(test, Unknown):
                self.unknown.append(f"{place} is unknown")
