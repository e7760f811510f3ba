"""Finds exactly the values that one name takes over all solutions of coupled conditions.

The other names are removed one at a time, by steps that neither lose nor add a solution: solving
an equation, pairing lower with upper bounds, or splitting into cases. Where no step applies, or
the budget runs out, the search raises TooHard rather than give a superset.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from math import lcm

from opgen.runtime.symbolic import integers, logic, one_name, progressions
from opgen.runtime.symbolic import nodes as n
from opgen.runtime.symbolic import polynomial as poly
from opgen.runtime.symbolic.facts import NO_FACTS, Facts, opposite
from opgen.runtime.symbolic.nodes import Atom, Cond, Dim, Int, TooLarge, Truth
from opgen.runtime.symbolic.progressions import MAX_PROGRESSIONS, TooHard, total
from opgen.runtime.symbolic.substitution import Rewriter, leaves

BUDGET = 20_000
_FEW_CASES = 16
_MAX_NESTING = 60

Case = list[Truth]


def names_in(conditions: Iterable[Cond]) -> list[Atom]:
    return sorted({leaf for c in conditions for leaf in leaves(c)}, key=lambda leaf: leaf.key)


def components(conditions: Iterable[Cond]) -> list[list[Cond]]:
    """The conditions in groups that share no name."""
    groups: list[tuple[frozenset[Atom], list[Cond]]] = []
    for condition in conditions:
        names = leaves(condition)
        linked = [group for group in groups if group[0] & names]
        groups = [group for group in groups if not group[0] & names]
        members = [member for _, group in linked for member in group]
        groups.append((names.union(*(group[0] for group in linked)), [*members, condition]))
    return [members for _, members in groups]


def replaced(conditions: Iterable[Cond], part: Atom, value: Int) -> Case:
    rewriter = Rewriter(lambda candidate: value if candidate is part else None)
    return [rewriter.truth(condition) for condition in conditions]


def flattened(case: Iterable[Truth]) -> list[Cond] | None:
    """The undecided parts of a conjunction, each once. None if one is false."""
    conditions: dict[Cond, None] = {}
    for truth in case:
        if isinstance(truth, Cond):
            conditions.update(dict.fromkeys(truth.args if truth.kind == n.AND else (truth,)))
        elif not truth:
            return None
    return list(conditions)


class Search:
    """One budget of work."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._nesting = 0

    def possible(self, case: Iterable[Truth]) -> bool:
        """Whether the conditions have a solution."""
        conditions = flattened(case)
        if conditions is None:
            return False
        unclear = False
        for group in components(conditions):
            try:
                if not self.values(names_in(group)[0], group, any_one=True):
                    return False
            except TooHard:
                unclear = True
        if unclear:
            raise TooHard
        return True

    def values(self, keep: Atom, case: Iterable[Truth], any_one: bool = False) -> list[range]:
        """The values of `keep` in solutions. With `any_one`, some of them if there are any."""
        conditions = flattened(case)
        self._budget -= 1 + sum(condition.size for condition in conditions or ()) // 16
        if self._budget < 0 or self._nesting > _MAX_NESTING:
            raise TooHard
        self._nesting += 1
        try:
            return self._values(keep, conditions, any_one)
        except TooLarge:
            raise TooHard from None
        finally:
            self._nesting -= 1

    def _values(self, keep: Atom, given: list[Cond] | None, any_one: bool) -> list[range]:
        if given is None:
            return []
        groups = components(given)
        conditions = next((group for group in groups if keep in names_in(group)), [])
        if not self.possible(c for group in groups if group is not conditions for c in group):
            return []
        if len(names_in(conditions)) < 2:
            patient = self._nesting == 1 and self._budget > one_name.BRIEF
            try:
                runs = one_name.values(
                    keep, conditions, MAX_PROGRESSIONS if patient else one_name.BRIEF
                )
            except TooHard:
                self._budget -= one_name.BRIEF // 2
                raise
            self._budget -= len(runs) // 4
            return runs
        system = _System(keep, conditions)
        if not all(system.domains.values()):
            return []
        self._budget -= 4 * len(system.domains)
        domain = system.domains[keep]
        found: list[range] = []
        for complete, cases in system.splits(outermost=self._nesting == 1):
            try:
                found = self._add_cases(keep, cases, found, 1 if any_one else total(domain))
            except (TooHard, TooLarge):
                if self._budget < 0:
                    raise
                continue
            missing = total(domain) - total(found)
            if complete or not missing or (found and any_one):
                return found
            if found and missing <= _FEW_CASES:
                left = chain(*progressions.difference(domain, found))
                valid = (x for x in left if self.possible(replaced(conditions, keep, x)))
                return progressions.joined([*found, *(range(x, x + 1) for x in valid)])
        raise TooHard

    def _add_cases(
        self, keep: Atom, cases: Iterable[Case], found: list[range], enough: int
    ) -> list[range]:
        pending: list[range] = []
        for case in cases:
            pending += self.values(keep, case, any_one=enough == 1)
            if total(pending) + total(found) >= enough:
                found, pending = progressions.union(found + pending), []
                if total(found) >= enough:
                    break
        return progressions.union(found + pending)


class _System:
    """Coupled conditions, and the ways to turn them into simpler ones."""

    def __init__(self, keep: Atom, conditions: list[Cond]) -> None:
        self.keep, self.conditions = keep, conditions
        self.coupled = [c for c in conditions if len(leaves(c)) > 1]
        self.domains = {leaf: self._alone(leaf) for leaf in names_in(conditions)}
        self.others = [leaf for leaf in self.domains if leaf is not keep]

    def _alone(self, leaf: Atom) -> list[range]:
        """What a name can be at most, by the conditions on it alone."""
        with suppress(TooHard):
            return one_name.values(leaf, [c for c in self.conditions if leaves(c) == {leaf}])
        return one_name.all_values(leaf)

    def splits(self, outermost: bool) -> Iterator[tuple[bool, Iterable[Case]]]:
        """Lists of simpler cases, best first, each with whether it covers every solution."""
        facts = self._facts()
        if any(facts.decide(c) is False for c in self.coupled):
            yield True, []
        if outermost:
            yield False, self._all_alike()
        fewest = min(self.domains, key=lambda leaf: total(self.domains[leaf]))
        if total(self.domains[fewest]) <= _FEW_CASES:
            yield True, self._each_value(fewest)
            return
        for leaf in self.others:
            case = self._by_equation(leaf) or self._by_bounds(leaf)
            if case:
                yield True, [case]
                break
        cases = self._by_divisors() or self._by_choice()
        if cases:
            yield True, cases
        yield False, self._guesses()
        size, listed = self._by_listing(facts)
        if size <= 8 * _FEW_CASES:
            yield True, listed
        yield from islice(self._by_remainder(), 1)
        if 8 * _FEW_CASES < size < BUDGET:
            yield True, listed

    def _facts(self) -> Facts:
        facts = NO_FACTS
        for leaf, runs in self.domains.items():
            facts = one_name.within(facts, leaf, runs[0][0], max(run[-1] for run in runs))
        return facts

    def _with(self, part: Atom, value: Int) -> Case:
        """The conditions where an atom has this value."""
        case = replaced(self.conditions, part, value)
        if part is self.keep or part.kind != n.NAME:
            return [*case, logic.is_zero(poly.subtract(poly.of_atom(part), value))]
        return [*case, *_limits(part, value)]

    def _each_value(self, leaf: Atom) -> Iterator[Case]:
        return (self._with(leaf, value) for value in chain(*self.domains[leaf]))

    def _by_equation(self, leaf: Atom) -> Case | None:
        """`factor * leaf + rest == 0` gives the name's value."""
        for condition in self.coupled:
            linear = _linear(condition, leaf) if condition.kind == n.EQ else None
            if linear is not None:
                factor, rest = linear
                value = integers.floor_divide(poly.negate(rest), factor)
                return self._with(leaf, value)
        return None

    def _by_bounds(self, leaf: Atom) -> Case | None:
        """A name that is only bounded exists if each lower bound is within each upper one."""
        lows: list[Int] = [leaf.low] if leaf.low > -n.FAR else []
        highs: list[Int] = [leaf.high] if leaf.high < n.FAR else []
        rest: Case = [True]
        for condition in self.conditions:
            if leaf not in leaves(condition):
                rest.append(condition)
                continue
            linear = _linear(condition, leaf) if condition.kind in (n.GE, n.LE) else None
            if linear is None or leaf.args[1] is not None:
                return None
            factor, other = linear
            if (factor > 0) == (condition.kind == n.GE):
                lows.append(poly.negate(integers.floor_divide(other, factor)))
            else:
                highs.append(integers.floor_divide(poly.negate(other), factor))
        return rest + [logic.not_negative(poly.subtract(b, a)) for a in lows for b in highs]

    def _by_divisors(self) -> Iterable[Case] | None:
        """In `a * b == 49`, `a` divides 49."""
        for condition in self.coupled:
            if condition.kind == n.EQ and 0 < abs(condition.args[1]) < 2**64:
                core, product = condition.args
                for part in poly.common_atoms(core):
                    if len(leaves(part)) == 1:
                        from sympy import divisors

                        signed = (int(d) * sign for d in divisors(product) for sign in (1, -1))
                        return (self._with(part, d) for d in signed if part.low <= d <= part.high)
        return None

    def _by_choice(self) -> Iterable[Case] | None:
        """Splits on an `or`, a `!=`, or the operand that a min, max or select picks."""
        for condition in self.coupled:
            rest = [other for other in self.conditions if other is not condition]
            if condition.kind == n.OR:
                return ([*rest, option] for option in condition.args)
            core, value = condition.args
            for part in _atoms_within(core):
                if part.kind in (n.MIN, n.MAX, n.SELECT):
                    return (
                        [*replaced(self.conditions, part, picked), *when]
                        for picked, when in _options(part)
                    )
            if condition.kind == n.NE:
                sides = ((n.LE, value - 1), (n.GE, value + 1))
                return ([*rest, logic.comparison(kind, core, bound)] for kind, bound in sides)
        return None

    def _all_alike(self) -> Iterator[Case]:
        """The other names all at their least, and all equal to `keep`: broadcasts allow both."""
        least: dict[Atom, Int] = {leaf: self.domains[leaf][0][0] for leaf in self.others}
        for values in (least, dict.fromkeys(self.others, poly.of_atom(self.keep))):
            limits = [limit for leaf in self.others for limit in _limits(leaf, values[leaf])]
            yield [*map(Rewriter(values.get).truth, self.conditions), *limits]

    def _guesses(self) -> Iterator[Case]:
        """A few solutions may already show that `keep` can be all that its own conditions allow."""
        leaf = self.others[0]
        guesses: list[Int] = [*islice(chain(*self.domains[leaf]), 2), poly.of_atom(self.keep)]
        for condition in self.coupled:
            for part in _atoms_within(condition):
                if part.kind == n.QUOTIENT and leaf not in leaves(part.args[1]):
                    guesses.append(part.args[1])
        return (self._with(leaf, guess) for guess in guesses[:5])

    def _by_listing(self, facts: Facts) -> tuple[int, Iterable[Case]]:
        """Tries each value of the name, or of the formula of one name, that has the fewest."""
        for leaf, runs in self.domains.items():
            low, high = runs[0][0], max(run[-1] for run in runs)
            high = self._highest(facts, leaf, low, high)
            facts = one_name.within(facts, leaf, low, high)
            self.domains[leaf] = [progressions.between(run, low, high) for run in runs]
        leaf = min(self.domains, key=lambda leaf: total(self.domains[leaf]))
        best = total(self.domains[leaf]), self._each_value(leaf)
        for condition in self.coupled:
            for part in _atoms_within(condition):
                low, high = facts.rough(poly.of_atom(part))
                if part.kind != n.NAME and len(leaves(part)) == 1 and high - low + 1 < best[0]:
                    best = high - low + 1, self._each_of(part, range(low, high + 1))
        return best

    def _each_of(self, part: Atom, values: range) -> Iterator[Case]:
        return (self._with(part, value) for value in values)

    def _highest(self, facts: Facts, leaf: Atom, low: int, high: int) -> int:
        def ruled_out_from(value: int) -> bool:
            beyond = one_name.within(facts, leaf, value, high)
            return any(beyond.decide(condition) is False for condition in self.coupled)

        good, bad = low, min(high, 2**40)
        if bad <= low or not ruled_out_from(bad):
            return high
        while (bad - good) * 16 > bad - low and bad - good > 1:
            middle = good + max((bad - good) // (2 if good > low else 16), 1)
            good, bad = (good, middle) if ruled_out_from(middle) else (middle, bad)
        return bad - 1

    def _by_remainder(self) -> Iterator[tuple[bool, Iterable[Case]]]:
        """With `k*t + r` for a name, its divisions by k come out even."""
        for leaf in self.others:
            divisors = [
                part.args[1]
                for condition in self.conditions
                for part in _atoms_within(condition)
                if part.kind == n.DIV and leaf in poly.atoms_of(part.args[0])
            ]
            period = lcm(*divisors, 1 if leaf.args[1] is None else 2)
            if 1 < period <= 256:
                yield True, self._each_remainder(leaf, period)

    def _each_remainder(self, leaf: Atom, period: int) -> Iterator[Case]:
        taken = {other.args[0] for other in self.domains}
        name = leaf.args[0]
        while name in taken:
            name += "'"
        fresh = poly.of_atom(n.atom(n.NAME, (name, None, None), min(leaf.low, 0), n.INT64_MAX))
        return (self._with(leaf, poly.add(r, fresh, period)) for r in range(period))


def _limits(leaf: Atom, value: Int) -> Case:
    """That a name can have this value, the limits of int64 aside."""
    limits = [(n.GE, leaf.low)] * (leaf.low > -n.FAR) + [(n.LE, leaf.high)] * (leaf.high < n.FAR)
    case = [logic.comparison(kind, value, bound) for kind, bound in limits]
    if leaf.args[1] is not None:
        case.append(logic.comparison(n.EQ, integers.remainder(value, 2), leaf.args[1]))
    return case


def _linear(comparison: Cond, leaf: Atom) -> tuple[int, Int] | None:
    """`factor` and `rest`, if this compares `factor * leaf + rest` with 0 and rest lacks leaf."""
    core, value = comparison.args
    factor, rest = poly.split(core, leaf)
    if isinstance(factor, int) and factor and leaf not in leaves(rest):
        return factor, poly.add(rest, -value)
    return None


def _atoms_within(x: object) -> Iterator[Atom]:
    """Every atom in a formula, outer ones first."""
    if isinstance(x, Atom):
        yield x
    if isinstance(x, Dim | Cond | Atom):
        for part in poly.atoms_of(x) if isinstance(x, Dim) else x.args:
            yield from _atoms_within(part)


def _options(part: Atom) -> Iterator[tuple[Int, Case]]:
    """Each operand of a min, max or select, with the conditions under which it is the result."""
    if part.kind == n.SELECT:
        condition, yes, no = part.args
        yield from ((yes, [condition]), (no, [opposite(condition)]))
        return
    kind = n.GE if part.kind == n.MAX else n.LE
    for arg in part.args:
        yield arg, [logic.comparison(kind, poly.subtract(arg, other), 0) for other in part.args]
