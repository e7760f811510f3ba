"""Finds values of the variables at which a formula holds, or shows that there are none.

Work is counted, so that an answer is the same on every machine. Only what z3 cannot count is timed.
"""

from __future__ import annotations

import functools
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

import z3

from opgen.prover import terms
from opgen.prover.quotients import merged, open_signs
from opgen.prover.rewriting import Context, Model, evaluate, rebuilt, values_in
from opgen.prover.smt import Writer, name_of
from opgen.prover.terms import Formula, Term, all_of, conjuncts, not_
from opgen.prover.trials import rounded_variables, tried
from opgen.runtime.dtypes import f32

# In z3's units, of which it does a few million a second.
_LINEAR_WORK, _QUICK_WORK, _FULL_WORK = 8_000_000, 30_000, 400_000
_WORK, _FULL_QUESTIONS = 30_000_000, 2
# What preparing one character of a question, or evaluating or rewriting one term, counts for.
_WORK_PER_CHARACTER, _WORK_PER_TERM, _WORK_PER_REWRITE = 1, 4, 40
_LARGE, _MOST_ADDED = 400, 8
# z3 does not count the work of some arithmetic on long numbers. Once that has used up the time of a
# question, the later ones get less.
_MOST_MILLISECONDS, _LATER_MILLISECONDS = 10_000, 1_000
_TERMS_TO_TRY = 500_000
_SMALL, _MOST_CASES = 8, 16
_FLOATS = (1, Fraction(1, 2), Fraction(3, 2), 2, Fraction(-1, 2), 0)


class Undecided(Exception):
    """The solver has used up its work."""


class Solver:
    def __init__(self) -> None:
        self._writer = Writer()
        # Of the work for this question, and of that for all.
        self._left, self._spare = 0, _WORK * _FULL_QUESTIONS
        self._counted, self._milliseconds = 0, _MOST_MILLISECONDS
        self._answers: dict[Term, Model | None] = {}

    @functools.cached_property
    def _context(self) -> Any:
        # In a context of its own, z3's choices do not depend on what the process has asked before.
        return z3.Context()

    def find(self, formula: Formula, share: float = 1) -> Model | None:
        """A model that has been checked, or None. It takes at most this share of the usual work."""
        if type(formula) is bool:
            return {} if formula else None
        if formula not in self._answers:
            # Easy questions are still answered once hard ones have used up the work.
            allowed = self._left = int(min(_WORK * share, max(self._spare, _WORK / 50)))
            try:
                self._answers[formula] = self._decide(formula, share)
            except (RecursionError, OverflowError, terms.Unencodable):
                raise Undecided from None
            finally:
                self._spare -= allowed - self._left
        return self._answers[formula]

    def _decide(self, goal: Term, share: float) -> Model | None:
        try:
            return self._search(goal, goal, is_root=True)
        except Undecided:
            if rounded_variables(goal):
                _, proposals, _ = self._check(goal, goal, _LINEAR_WORK, is_linear=True)
                for start in islice(proposals, 1):
                    if model := tried(goal, start, int(_TERMS_TO_TRY * share)):
                        return model
            raise

    def _search(self, goal: Term, formula: Formula, is_root: bool = False) -> Model | None:
        """`formula` is `goal` in one of the cases that it has been split into."""
        if formula is False:
            return None
        if self._left <= 0:
            raise Undecided
        if not is_root and (cases := _cases(formula)) and _is_of_variable(cases[0]):
            # Such cases mostly rule each other out, with no need to ask.
            return self._first(goal, formula, cases)
        answer, model, has_products = self._ask(goal, formula, _LINEAR_WORK, is_linear=True)
        if answer:
            return model
        if is_root and has_products:
            answer, model, _ = self._ask(goal, formula, _QUICK_WORK)
            if answer:
                return model
        formula = propagated(formula)
        if (fewer := merged(formula)) is not formula or type(formula) is bool:
            return self._search(goal, fewer)
        if cases := _cases(formula):
            return self._first(goal, formula, cases)
        return self._leaf(goal, formula)

    def _first(self, goal: Term, formula: Term, cases: list[Formula]) -> Model | None:
        is_open, size = False, len(terms.reachable([formula]))
        for case in cases:
            self._left -= size * _WORK_PER_REWRITE
            try:
                if (model := self._search(goal, propagated(formula & case))) is not None:
                    return model
            except Undecided:
                if self._left <= 0:
                    raise
                is_open = True
        if is_open:
            raise Undecided
        return None

    def _leaf(self, goal: Term, formula: Term) -> Model | None:
        solved = _with_equalities(formula)
        for work, is_linear in ((_LINEAR_WORK, True), (_FULL_WORK, False)):
            answer, model, _ = self._ask(goal, solved, work, is_linear)
            if answer:
                return model
        # What is left can only find a model: among small numbers, and at floats that are exact.
        variables = variables_in(formula)
        small = all_of((v >= -_SMALL) & (v <= _SMALL) for v in variables if not v.values)
        floats = [v for v in variables if v.sort == "real"]
        pinned = [all_of(terms.equal(v, it) for v in floats) for it in _FLOATS] if floats else []
        for narrower in (small, *(small & it for it in pinned)):
            if (model := self._ask(goal, solved & narrower, _FULL_WORK // 4)[1]) is not None:
                return model
        raise Undecided

    def _ask(
        self, goal: Term, formula: Formula, work: int, is_linear: bool = False
    ) -> tuple[bool, Model | None, bool]:
        """Whether there is an answer, the model if so, and whether the formula has products.

        Of a large formula, z3 is told only the conjuncts that its proposals have broken.
        """
        if formula is False:
            return True, None, False
        used = terms.reachable([formula])
        waiting = [*conjuncts(formula)] if len(used) > _LARGE else []
        told = True if waiting else formula
        while True:
            answer, models, has_products = self._check(told, goal, work, is_linear)
            for model in models:
                with suppress(OverflowError):
                    found = values_in(used, model)
                    self._left -= len(used) * _WORK_PER_TERM
                    if formula is goal and found[goal]:
                        return True, model, has_products
                    if broken := [test for test in waiting if not found[test]]:
                        break
                    if formula is not goal and evaluate([goal], model)[0]:
                        return True, model, has_products
            else:
                return answer == "unsat", None, has_products
            # The later conjuncts are the larger ones, so the last waits as long as it can.
            added = broken[:-1][:_MOST_ADDED] or broken
            told, waiting = all_of([told, *added]), [it for it in waiting if it not in added]

    def _check(
        self, formula: Formula, goal: Term, work: int, is_linear: bool
    ) -> tuple[str, Iterable[Model], bool]:
        if type(formula) is bool:
            return "sat" if formula else "unsat", [_plain(goal)] * formula, False
        if self._left <= 0:
            raise Undecided
        script, has_products = self._writer.script(formula, is_linear)
        solver = z3.SimpleSolver(self._context)
        solver.set(rlimit=min(work, self._left), timeout=self._milliseconds, ctrl_c=False)
        solver.from_string(script)
        deadline = time.monotonic() + self._milliseconds / 1000
        answer = str(solver.check())
        counted = solver.statistics().get_key_value("rlimit count")
        self._left -= (counted - self._counted) % 2**32 + len(script) * _WORK_PER_CHARACTER
        self._counted = counted
        # Its reason is the same whether the time or the work ran out.
        if answer == "unknown" and time.monotonic() >= deadline:
            self._left, self._milliseconds = 0, _LATER_MILLISECONDS
        return answer, _models(goal, formula, solver) if answer == "sat" else (), has_products


def variables_in(formula: Formula) -> list[Term]:
    if type(formula) is not Term:
        return []
    return [v for v in formula.store.variables if v.mask & formula.mask]


def _plain(goal: Term) -> Model:
    return {
        v: min(v.values) if v.values else min(max(v.low, 1), v.high) for v in variables_in(goal)
    }


def _models(goal: Term, asked: Term, solver: Any) -> Iterator[Model]:
    found, model = solver.model(), _plain(goal)
    reals: Model = {}
    for v in variables_in(asked):
        sort = z3.Int if v.sort == "int" else z3.Real
        if (value := found.get_interp(sort(name_of(v), found.ctx))) is None:
            continue
        if v.sort == "int":
            model[v] = value.as_long()
        else:
            reals[v] = (value.approx(20) if z3.is_algebraic_value(value) else value).as_fraction()
    # A float32 suits a tensor as well as an attribute.
    for nearest in (f32, float)[: 1 + bool(reals)]:
        with suppress(OverflowError):
            yield model | {v: terms.exactly(nearest(value)) for v, value in reals.items()}


def propagated(formula: Formula) -> Formula:
    """The same formula, with each of its conjuncts simplified by the others."""
    for _ in range(8):
        context = Context().assuming(formula)

        def inside(term: Term, context: Context = context) -> Formula:
            # Only what lies inside a conjunct is rewritten, or each would cancel itself.
            if term.op in ("not", "in"):
                return rebuilt(term, inside)
            return rebuilt(term, context)

        new = formula if type(formula) is bool else all_of(map(inside, conjuncts(formula)))
        if new is formula:
            break
        formula = new
    return formula


def _factors(used: list[Term]) -> Iterator[Term]:
    """The terms whose form decides whether two products are seen to be equal."""
    for term in used:
        if term.op == "sum":
            yield from (atom for key, _ in term.args if len(key) > 1 for atom in key)
        elif term.op in ("div", "quotient") and type(term.args[1]) is Term:
            yield from term.children


def _cases(formula: Formula) -> list[Formula]:
    """Tests of which one holds, and under each of which the products are plainer. Or none."""
    used = terms.reachable([formula])
    factors = dict.fromkeys(_factors(used))
    products = (key for term in used if term.op == "sum" for key, _ in term.args if key[1:])
    tests = [atom.args[0] for key in products for atom in key if atom.op == "ite"]
    tests = tests or [term.args[0] for term in terms.reachable(factors) if term.op == "ite"]
    if not tests:
        # A choice between products, or between the equations that relate them.
        curved = set(factors)
        for term in used:
            if not curved.isdisjoint(term.children):
                curved.add(term)
        tests = [term.args[0] for term in used if term.op == "ite" and term in curved]
        alternatives = [it for it in conjuncts(formula) if it in curved and _is_or(it)]
        tests += [p for it in alternatives for p in terms.reachable([it]) if _is_structure(p)]
    simple = sorted(_comparisons(tests), key=lambda test: test.id)
    context = Context().assuming(formula)
    simple = [p for p in simple if type(context(p)) is not bool]
    variables = {v for test in simple for v in variables_in(test)}
    for variable in sorted(variables, key=lambda v: (not v.values, v.id)):
        if len(options := context.options(variable, _MOST_CASES)) > 1:
            return options
    simple.sort(key=lambda test: not _is_of_variable(test))
    simple = simple or open_signs(formula)
    return [simple[0], not_(simple[0])] if simple else []


def _comparisons(tests: list[Term]) -> set[Term]:
    found, pending = set(tests), list(tests)
    while pending:
        if (test := pending.pop()).op in ("and", "not"):
            pending += [it for it in test.args if it not in found]
            found.update(test.args)
    return {test for test in found if test.op not in ("and", "not")}


def _is_of_variable(test: Term) -> bool:
    return test.op == "in" and test.args[0].op == "var"


def _is_or(test: Term) -> bool:
    return test.op == "not" and test.args[0].op == "and"


def _is_structure(test: Term) -> bool:
    variable = test.args[0]
    return test.op == "in" and variable.op == "var" and variable.values is not None


def _with_equalities(formula: Term) -> Formula:
    """Puts `b * q` for `n` where `n == b * q` must hold, so that products can cancel."""
    done: list[Formula] = []
    rest: Formula = formula
    while solved := next(filter(None, map(_solved, conjuncts(rest))), None):
        equation, variable, value = solved
        known = {variable: value}
        # A quotient such as `n // b` stays as it is, to remain the `q` of the equation.
        known |= {it: it for it in terms.reachable([value]) if it.mask & variable.mask}
        known[variable] = value
        done.append(equation)
        rest = Context(known)(all_of(it for it in conjuncts(rest) if it is not equation))
    return all_of([*done, rest])


def _solved(test: Term) -> tuple[Term, Term, Formula] | None:
    if test.op != "eq":
        return None
    found = terms.parts(test.args[0])
    for key, factor in reversed(found.items()):
        if len(key) == 1 and key[0].op == "var" and abs(factor) == 1:
            if sum(key[0] in other for other in found) == 1 and key[0].sort == test.args[0].sort:
                return test, key[0], key[0] - test.args[0] * factor
    return None
