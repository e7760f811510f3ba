"""Finds the weakest guards under which a rule tells as much of names as it does of numbers.

It tries no guard, then guards on the formulas that decide, such as `M > N`, and last a range for
each size that the rule must have as a number.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
import operator
from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch.fx.experimental.symbolic_shapes import has_free_unbacked_symbols

from ..rule import Made, Rule
from .decisions import Decisions
from .naming import NamedCall, example_of
from .replay import NeedsData, Replay

# How many combinations of fixed sizes one graph may serve. Each takes a run of the rule.
_MOST_POINTS = 32
# A larger size is not taken for a rank. The search goes further, to see its multiples.
_MOST_RANK = 16


class _Run(NamedTuple):
    fixed: dict[str, int]
    decisions: Decisions
    made: Made


class Inference:
    """`arguments` go by the spec's names, and `roundings` gets the names that the rule makes."""

    def __init__(self, rule: Rule, arguments: dict[str, Any], roundings: dict[str, Any]) -> None:
        self._rule, self._call = rule, NamedCall(rule, arguments)
        self._sizes = sizes = self._call.sizes
        self._examples = {
            name: example_of(n) for name, n in sizes.items() if not has_free_unbacked_symbols(n)
        }
        self.replay = Replay(rule.symbolic, sizes, roundings)
        self._at_example = Replay(rule.symbolic, sizes | self._examples, roundings)
        #: The end of a message, if a check by the caller could tell what the rule lacks.
        self.advice = ""
        # The unbacked sizes for which the rule takes one value only.
        self._forced: dict[str, int] = {}
        # The places that may be unknown.
        self._allowed: set[tuple[Any, ...]] = set()
        self._most_unchecked = math.inf

    def guarded(self) -> Made:
        """The rule's result. Torch has been told of all the conditions under which it holds."""
        run = self._least_guarded(self._example())
        for name, value in self._forced.items():
            self._check(self._sizes[name] == value, f"{name} == {value}")
        for formula, value in run.decisions.made.values():
            found = self.replay(formula)
            if isinstance(value, bool):
                torch._check(found if value else torch.sym_not(found))
            else:
                torch._check(found == value)
        self._check_conditions(self._widened(run))
        if run.decisions.unchecked and not run.fixed and not run.decisions.made:
            self._check_by_cases(run)
        return run.made

    def _example(self) -> _Run:
        """This run comes first, so that a refusal speaks of numbers."""
        try:
            run = self._run(self._examples, None)
        except self._rule.runtime.ShapeError as error:
            if self.advice and "not known yet" in str(error):
                first, *rest = str(error).partition("\n")
                raise type(error)("".join([first, self.advice, *rest])) from None
            raise
        for name in [name for name in self._sizes if name not in self._examples]:
            if not any(self._gaps(run)):
                break
            values = self._span(run, name)
            if len(values[:2]) == 2 and self._formless(run):
                values = self._only_rank(run, name, values)
            if len(values[:2]) == 1:
                self._forced[name] = values[0]
                run = self._run(self._examples, None)
        return run

    def _span(self, run: _Run, name: str) -> Sequence[int]:
        symbolic, state = self._rule.symbolic, run.made.ledger_state
        facts = state.facts if state else symbolic.NO_FACTS
        low, high = facts.span(symbolic.symbol(name, self._call.lows[name]))
        return range(low, high + 1)

    def _formless(self, run: _Run) -> int:
        """How many ranks, counts and dtypes are unknown."""
        return sum(len(place) < 4 for place in self._gaps(run))

    def _only_rank(self, run: _Run, name: str, values: Sequence[int]) -> list[int]:
        """The one value that the rule takes for a size that stands for a rank, if there is one.

        To assert it is better than to refuse every call.
        """
        sizes = (n for n in range(4 * _MOST_RANK + 1) if n in values)
        runs = filter(None, (self._result(self._examples | {name: n}, None) for n in sizes))
        taken = [*itertools.islice(runs, 2)]
        if len(taken) != 1 or self._formless(taken[0]) >= self._formless(run):
            return []
        return [n for n in (taken[0].fixed[name],) if n <= _MOST_RANK]

    def _run(self, fixed: dict[str, int], only: Container[str] | None) -> _Run:
        decisions = Decisions(self._rule, self._at_example, self.replay, only)
        try:
            with self._rule.deciding(decisions):
                return _Run(fixed, decisions, self._call.run(fixed | self._forced))
        finally:
            if decisions.open and only is None and fixed.keys() <= self._examples.keys():
                self.advice = f"; use torch._check to settle {decisions.open[0]}"

    def _result(self, fixed: dict[str, int], only: Container[str] | None) -> _Run | None:
        """None if the rule refuses the call, or cannot count its outputs."""
        try:
            return self._run(fixed, only)
        except self._rule.runtime.ShapeError:
            return None

    def _attempt(self, fixed: dict[str, int], only: Container[str] | None) -> _Run | None:
        if (run := self._result(fixed, only)) is None:
            return None
        is_checked = run.decisions.unchecked <= self._most_unchecked
        return run if is_checked and self._allowed.issuperset(self._gaps(run)) else None

    def _least_guarded(self, example: _Run) -> _Run:
        if not self._examples:
            return example
        self._allowed = set(self._gaps(example, is_example=True))
        # With the names, torch may know what it does not with their examples, such as `u0 > s0`.
        if example.decisions.open and (run := self._attempt({}, None)):
            self._allowed &= set(self._gaps(run, is_example=True))
        # To keep a check, an argument such as an axis may be fixed, but no dim.
        if integers := {k: n for k, n in self._examples.items() if k not in self._call.dims}:
            if run := self._result(integers, ()):
                self._most_unchecked = max(it.decisions.unchecked for it in (example, run))
        if run := self._attempt({}, ()) or self._attempt({}, None):
            return self._with_fewest_decisions(run)
        run = example
        for name in sorted(self._examples, key=integers.__contains__):
            fewer = {other: value for other, value in run.fixed.items() if other != name}
            run = (self._attempt(fewer, None) if fewer else None) or run
        return self._with_fewest_decisions(run)

    def _with_fewest_decisions(self, run: _Run) -> _Run:
        for text in list(run.decisions.made):
            if text in run.decisions.made:
                run = self._attempt(run.fixed, run.decisions.made.keys() - {text}) or run
        return run

    def _widened(self, run: _Run) -> list[_Run]:
        """Guards a range around each fixed size, and gives the runs in it, which are all alike."""
        runs = [run]
        for name, step in itertools.product(run.fixed, (-1, 1)):
            edge = [it.fixed for it in runs if it.fixed[name] == run.fixed[name]]
            while len(runs) + len(edge) <= _MOST_POINTS:
                edge = [point | {name: point[name] + step} for point in edge]
                if edge[0][name] < self._call.lows[name]:
                    break
                more = [self._attempt(point, run.decisions.made) for point in edge]
                if not all(it and self._outline(it) == self._outline(run) for it in more):
                    break
                runs += filter(None, more)
        for name in run.fixed:
            low, high = (end(it.fixed[name] for it in runs) for end in (min, max))
            size = self._sizes[name]
            for test in [size == low] if low == high else [size >= low, size <= high]:
                torch._check(test)
        return runs

    def _check_by_cases(self, run: _Run) -> None:
        """Makes the checks that need a size as a number, if the rule allows it only a few."""
        for name, size in self._sizes.items():
            values = self._span(run, name)
            if name in self._forced or values[_MOST_POINTS:]:
                continue
            cases = {n: self._result({name: n}, ()) for n in values}
            for n in (n for n, case in cases.items() if case is None):
                self._check(size != n, f"{name} != {n}")
            self._check_conditions([*filter(None, cases.values())])

    def _check_conditions(self, runs: list[_Run]) -> None:
        needed = [self._conditions(run.made.ledger_state) for run in runs]
        for run, conditions in zip(runs, needed, strict=True):
            # The others show that a divisor is not 0.
            for text, formula in sorted(conditions.items(), key=lambda it: it[1].partial):
                with contextlib.suppress(NeedsData):
                    tests = [self.replay(formula)]
                    if not all(text in others for others in needed):
                        tests += [self._sizes[name] != n for name, n in run.fixed.items()]
                    self._check(functools.reduce(operator.or_, tests), text)

    def _conditions(self, state: Any) -> dict[str, Any]:
        if state is None:
            return {}
        symbolic, lows, found = self._rule.symbolic, self._call.lows, {}
        # The rule makes an attribute's least value a part of its name, and no condition.
        for name, it in symbolic.named(state.link.leaves).items():
            if it.low > lows.get(name, it.low):
                found[f"{name} >= {it.low}"] = symbolic.symbol(name, lows[name]) >= it.low
        return found | {str(it): it.formula for it in symbolic.public_conditions(state)}

    def _check(self, test: Any, text: str) -> None:
        torch._check(test, f"{self._rule.name} needs {text}".__str__)

    def _parts(self, made: Made) -> Iterator[tuple[tuple[Any, ...], Any]]:
        """All that torch needs of the outputs, each with its place."""
        unknown = self._rule.runtime.UNKNOWN
        for y in self._rule.signature.outputs:
            if made.outputs.get(y.name) is ...:
                yield (y.name,), unknown
            for at, x in enumerate(made.tensors(y)):
                yield (y.name, at), x.dtype or unknown
                parts = {"dims": x.dims} | ({} if y.kind == "tensor" else {"value": x.elements})
                for key, part in parts.items():
                    if isinstance(part, tuple):
                        yield from (((y.name, at, key, i), n) for i, n in enumerate(part))
                    else:
                        yield (y.name, at, key), unknown

    def _gaps(self, run: _Run, is_example: bool = False) -> Iterator[tuple[Any, ...]]:
        """The places of what is unknown. A dim with bounds depends on data, and is no loss."""
        rule = self._rule
        for place, value in self._parts(run.made):
            # Torch takes a float only as a number.
            if (
                value is rule.runtime.UNKNOWN
                or isinstance(value, rule.symbolic.Real)
                or (rule.is_unknown(value) and (is_example or run.decisions.is_merged(value)))
            ):
                yield place

    def _outline(self, run: _Run) -> list[Any]:
        """Two runs with one outline give torch the same outputs."""
        firsts: dict[int, Any] = {}
        return [
            (place, firsts.setdefault(id(it), place), str(it.low), str(it.high))
            if self._rule.is_unknown(it) and it is not self._rule.runtime.UNKNOWN
            else (place, str(it))
            for place, it in self._parts(run.made)
        ]
