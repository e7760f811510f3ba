# Copied here by opgen, as support for the generated tests. Do not edit.
"""Runs the probed copy of a rule, which tells what checks it reached and can waive one."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .draft import Draft, arguments
from .model import Check, Op
from .runtime import FAILURES, Unknown, explain, flat, read_inputs

if TYPE_CHECKING:
    from .call import Call


class Verdict(NamedTuple):
    # None if the rule accepts the call.
    error: Exception | None
    reached: Sequence[Check]
    # The check that refused, unless it was a built-in.
    check: Check | None = None

    @property
    def message(self) -> str:
        return "" if self.error is None else explain(self.error)


class Tracer:
    def __init__(self, op: Op) -> None:
        self.op = op
        self.checks = op.checks
        self._by_id = {check.id: check for check in op.checks}

    def run(self, draft: Draft, waived: Check | None = None) -> Verdict:
        inputs, attrs = arguments(self.op, draft)
        probe, refusal = self.op.probe, None
        probe.start(waived.id if waived else None)
        try:
            self.op.probed(*inputs, **attrs)
        except Exception as error:
            # Anything but a refusal is a fault of the generated code, which its own tests report.
            refusal = error if waived or isinstance(error, FAILURES) else None
        reached = list(map(self._by_id.__getitem__, probe.reached))
        is_last = refusal is not None and reached and probe.failed == probe.reached[-1]
        return Verdict(refusal, reached, reached[-1] if is_last else None)

    def output_count(self, draft: Draft) -> int | None:
        """How many outputs a refused call would have, but for the one check that it breaks."""
        inputs, attrs = arguments(self.op, draft)
        check = self.run(draft).check
        self.op.probe.start(check.id if check else None)
        try:
            return len(flat(self.op.probed(*inputs, **attrs)))
        except Exception:
            return None


@functools.lru_cache(maxsize=32)
def tracer_of(op: Op) -> Tracer:
    return Tracer(op)


def decide(op: Op, formula: Callable[..., Any], inputs: Any, attrs: Any) -> bool | None:
    """A formula's truth in a call: None if that is open, and False if it cannot be evaluated."""
    scope = dict(attrs)
    for attr in op.attrs:
        scope.setdefault(attr.keyword, attr.default)
    inputs = read_inputs(op.signature, inputs, {}) if any(x.is_list for x in op.inputs) else inputs
    for at, input in enumerate(op.inputs):
        scope[input.keyword] = tuple(inputs[at:]) if input.variadic else inputs[at]
    try:
        result = formula(**scope)
    # The last two come from reading an optional thing that an earlier check would have asked for.
    except (*FAILURES, TypeError, AttributeError):
        return False
    return None if type(result) is Unknown else bool(result)


def path_of(call: Call) -> set[Any]:
    """The checks that a call reaches, and the way that it goes at each choice and loop."""
    probe = call.op.probe
    probe.start(computes_values=True)
    with contextlib.suppress(Exception):
        call.op.probed(*call.bare_inputs(), **call.attrs)
    ways = {(site, len(it) > 0 if type(it) is tuple else it is True) for site, it in probe.ways}
    return {*probe.reached, *ways}
