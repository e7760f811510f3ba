"""The ways to turn conditions that couple several names into simpler ones.

A step solves an equation, pairs lower with upper bounds, or splits into cases. None adds a
solution, and those marked complete lose none.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from math import lcm

from ...limits import INT64_MAX
from ..algebra import integers, logic, operators
from ..algebra.substitution import Rewriter
from ..facts import Facts, opposite
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves
from ..terms.nodes import Atom, Cond, Dim, Int, Truth
from . import one_name, progressions
from .identities import atoms_within, rounded_in
from .monotony import Point, common, greatest_sum, trend
from .progressions import TooHard, total

FEW_CASES = 16
_MAX_CASES = 5000

Case = list[Truth]


def names_in(conditions: Iterable[Cond]) -> list[Atom]:
    return sorted({leaf for c in conditions for leaf in leaves(c)}, key=n.key_of)


def replaced(conditions: Iterable[Cond], part: Atom, value: Int) -> Case:
    rewriter = Rewriter(lambda candidate: value if candidate is part else None)
    return [rewriter.truth(condition) for condition in conditions]


def isolated(equation: object, name: str) -> Int | None:
    """The name as a formula of the others, if this is an equation that is linear in it.

    With a factor before the name, the equation also says that the division is exact.
    """
    if isinstance(equation, Cond) and equation.kind == n.EQ:
        alone = (atoms[0] for atoms, _ in poly.terms_of(equation.args[0]) if len(atoms) == 1)
        for leaf in leaves(equation).intersection(alone):
            linear = _linear(equation, leaf) if leaf.args[0] == name else None
            if linear is not None and isinstance(linear[0], int):
                value = operators.floor_divide(operators.subtract(0, linear[1]), linear[0])
                return value if isinstance(value, int | Dim) else None
    return None


class System:
    """Coupled conditions, and the ways to turn them into simpler ones."""

    def __init__(self, keep: Atom, conditions: list[Cond]) -> None:
        self.keep, self.conditions = keep, conditions
        self.coupled = [c for c in conditions if len(leaves(c)) > 1]
        self._own: dict[Atom, list[Cond]] = {}
        for condition in conditions:
            if len(leaves(condition)) == 1:
                self._own.setdefault(next(iter(leaves(condition))), []).append(condition)
        self.domains = {leaf: self._alone(leaf) for leaf in names_in(conditions)}
        self.others = [leaf for leaf in self.domains if leaf is not keep]

    def _alone(self, leaf: Atom) -> list[range]:
        """What a name can be at most, by the conditions on it alone."""
        with suppress(TooHard):
            return one_name.values(leaf, self._own.get(leaf, ()))
        return one_name.all_values(leaf)

    def splits(self, outermost: bool) -> Iterator[tuple[bool, Iterable[Case]]]:
        """Lists of simpler cases, best first, each with whether it covers every solution."""
        facts = one_name.within_sets(self.domains)
        if any(facts.decide(c) is False for c in self.coupled):
            yield True, []
        if case := self._without_rounding(facts) or self._at_their_best(facts) or self._by_sum():
            yield True, [case]
        if case := self._as_longest_sum():
            yield True, [case]
        if outermost:
            yield from ((False, [guess]) for guess in self._all_alike())
        fewest = min(self.domains, key=lambda leaf: total(self.domains[leaf]))
        if total(self.domains[fewest]) <= FEW_CASES:
            yield True, self._each_value(fewest)
            return
        ways = (self._by_equation, self._at_lower_bound, self._by_bounds)
        removals = (way(leaf, facts) for leaf in self.others for way in ways)
        case = self._by_quotient() or next(filter(None, removals), None)
        if case:
            yield True, [case]
        cases = self._by_divisors() or self._by_choice()
        if cases:
            yield True, cases
        yield from ((False, [guess]) for guess in self._guesses())
        size, listed = self._by_listing(facts)
        if size <= 8 * FEW_CASES:
            yield True, listed
        if not any(map(rounded_in, self.coupled)):
            yield from islice(self._by_remainder(), 1)
        if 8 * FEW_CASES < size <= _MAX_CASES:
            yield True, listed

    def _with(self, part: Atom, value: Int) -> Case:
        """The conditions where an atom has this value."""
        case = replaced(self.conditions, part, value)
        if part is self.keep or part.kind != n.NAME:
            return [*case, logic.is_zero(poly.subtract(poly.of_atom(part), value))]
        return [*case, *limits(part, value)]

    def _each_value(self, leaf: Atom) -> Iterator[Case]:
        return (self._with(leaf, value) for value in chain(*self.domains[leaf]))

    def _without_rounding(self, facts: Facts) -> Case | None:
        """Drops the roundings to float32 of what the conditions keep too small to be rounded."""
        rounded = [x for condition in self.coupled for x in rounded_in(condition)]
        bounds: Case = []
        for leaf in sorted({leaf for x in rounded for leaf in leaves(x)}, key=n.key_of):
            low, high = progressions.ends(self.domains[leaf])
            high = self._highest(facts, leaf, low, high)
            facts = one_name.within(facts, leaf, low, high)
            bounds.append(logic.comparison(n.LE, poly.of_atom(leaf), high))
        if not rounded or any(abs(end) > 2**24 for x in rounded for end in facts.rough(x)):
            return None
        exact = Rewriter(lambda _: None, facts)
        return [*(exact.truth(c) if len(leaves(c)) > 1 else c for c in self.conditions), *bounds]

    def _at_their_best(self, facts: Facts) -> Case | None:
        """Gives each name its least value if no condition gains by more, or else its greatest."""
        values: dict[Atom, Int] = {}
        for leaf in self.others:
            way = common(trend(condition, leaf, facts) for condition in self.coupled)
            if way:
                value = progressions.ends(self.domains[leaf])[way > 0]
                # A domain may be too large, and the end of int64 stands for no end.
                if abs(value) < n.FAR and all(
                    map(Point({leaf: value}).holds, self._own.get(leaf, ()))
                ):
                    values[leaf] = value
        return [*map(Rewriter(values.get).truth, self.conditions)] if values else None

    def _by_sum(self) -> Case | None:
        """`total == past + seq` is best solved for `total`, whose range then needs no check."""
        for condition in (c for c in self.coupled if c.kind == n.EQ and not c.args[0].depth):
            for leaf in sorted(leaves(condition) - {self.keep}, key=n.key_of)[:FEW_CASES]:
                factor, rest = _linear(condition, leaf) or (0, 0)
                if isinstance(factor, int) and abs(factor) == 1:
                    value = poly.multiply(rest, -factor)
                    if all(limit is True for limit in limits(leaf, value)):
                        return self._with(leaf, value)
        return None

    def _as_longest_sum(self) -> Case | None:
        """The values of `total` in `total == past + seq`, where all else asks for small names."""
        if len(self.others) != 2 or any(len(self.domains[leaf]) > 1 for leaf in self.others):
            return None
        (a,), (b,) = (self.domains[leaf] for leaf in self.others)
        whole, first, second = map(poly.of_atom, (self.keep, *self.others))
        equation = logic.is_zero(poly.subtract(whole, poly.add(first, second)))
        own = [condition for leaf in self.others for condition in self._own.get(leaf, ())]
        rest = [condition for condition in self.coupled if condition is not equation]
        if len(rest) == len(self.coupled) or a.step * b.step > 1 or min(a[0], b[0]) < 0:
            return None
        # Without the lower bounds, which the domains hold.
        rest += [c for c in own if c.kind != n.GE or c.args[0] not in {first, second}]
        wide = one_name.within_sets({leaf: self.domains[leaf] for leaf in self.others})
        if any(trend(c, leaf, wide) not in (0, -1) for c in rest for leaf in leaves(c)):
            return None

        def fits(x: int, y: int) -> bool:
            point = Point({self.others[0]: x, self.others[1]: y, self.keep: x + y})
            return all(map(point.holds, rest))

        if (most := greatest_sum(fits, a, b)) is None:
            return None
        ends = (logic.comparison(n.GE, whole, a[0] + b[0]), logic.comparison(n.LE, whole, most))
        return [*self._own.get(self.keep, ()), *ends]

    def _at_lower_bound(self, leaf: Atom, facts: Facts) -> Case | None:
        """In `past + seq <= total`, `total` can be just that if nothing else gains by more."""
        (run, *more), bounds = self.domains[leaf], []
        for condition in self.coupled:
            way = trend(condition, leaf, facts)
            if way is None:
                return None
            if way > 0:
                linear = _linear(condition, leaf) if condition.kind < n.AND else None
                if linear is None or not isinstance(linear[0], int):
                    return None
                bounds.append(poly.negate(integers.floor_divide(linear[1], linear[0])))
        if len(bounds) != 1 or more or run.step > 1 or run[0] < -n.FAR:
            return None
        if run[-1] > n.FAR and any(c.kind != n.GE or c.size > 3 for c in self._own.get(leaf, ())):
            return None
        with suppress(n.TooLarge):
            if facts.span(bounds[0])[0] >= run[0]:
                return self._with(leaf, bounds[0])
        return None

    def _by_equation(self, leaf: Atom, facts: Facts) -> Case | None:
        """`factor * leaf + rest == 0` gives the name's value."""
        for condition in self.coupled:
            linear = _linear(condition, leaf) if condition.kind == n.EQ else None
            if linear is not None and isinstance(linear[0], int):
                factor, rest = linear
                value = integers.floor_divide(poly.negate(rest), factor)
                return self._with(leaf, value)
        return None

    def _by_quotient(self) -> Case | None:
        """`H // b == 7` is `7*b <= H < 8*b`, and gives that quotient's value elsewhere."""
        for condition in self.coupled:
            part = poly.as_atom(condition.args[0]) if condition.kind == n.EQ else None
            if part is not None and part.kind == n.QUOTIENT and part.args[1].low > 0:
                (top, bottom), value = part.args, condition.args[1]
                left = poly.add(top, bottom, -value)
                room = poly.add(poly.subtract(bottom, left), -1)
                return [
                    *replaced(self.conditions, part, value),
                    *map(logic.not_negative, (left, room)),
                ]
        return None

    def _by_bounds(self, leaf: Atom, facts: Facts) -> Case | None:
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
            least, most = facts.span(factor)
            if least <= 0 <= most:
                return None
            if (least > 0) == (condition.kind == n.GE):
                lows.append(poly.negate(integers.floor_divide(other, factor)))
            else:
                highs.append(integers.floor_divide(poly.negate(other), factor))
        return rest + [logic.not_negative(poly.subtract(b, a)) for a in lows for b in highs]

    def _by_divisors(self) -> Iterable[Case] | None:
        """In `a * b == 49`, `a` divides 49."""
        for condition in self.coupled:
            core, value = condition.args[:2]
            product = poly.as_product(core) if condition.kind == n.EQ else None
            if product is not None and abs(value - product[3]) < 2**64:
                # A core has no common factor, so the scale is 1.
                _, left, right, const = product
                rest = [other for other in self.conditions if other is not condition]
                pairs = _factor_pairs(left, right, value - const)
                return ([*rest, *pair] for pair in pairs)
        return None

    def _by_choice(self) -> Iterable[Case] | None:
        """Splits on an `or`, a `!=`, or the operand that a min, max or select picks."""
        for condition in self.coupled:
            rest = [other for other in self.conditions if other is not condition]
            if condition.kind == n.OR:
                return ([*rest, option] for option in condition.args)
            core, value = condition.args
            for part in atoms_within(core):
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
            ranges = [limit for leaf in self.others for limit in limits(leaf, values[leaf])]
            yield [*map(Rewriter(values.get).truth, self.conditions), *ranges]

    def _guesses(self) -> Iterator[Case]:
        """A few solutions may already show that `keep` can be all that its own conditions allow."""
        leaf = self.others[0]
        guesses: list[Int] = [*islice(chain(*self.domains[leaf]), 2), poly.of_atom(self.keep)]
        for condition in self.coupled:
            for part in atoms_within(condition):
                if part.kind == n.QUOTIENT and leaf not in leaves(part.args[1]):
                    guesses.append(part.args[1])
        return (self._with(leaf, guess) for guess in guesses[:5])

    def _by_listing(self, facts: Facts) -> tuple[int, Iterable[Case]]:
        """Tries each value of the name, or of the formula of one name, that has the fewest."""
        for leaf, runs in self.domains.items():
            low, high = progressions.ends(runs)
            high = self._highest(facts, leaf, low, high)
            facts = one_name.within(facts, leaf, low, high)
            self.domains[leaf] = [progressions.between(run, low, high) for run in runs]
        leaf = min(self.domains, key=lambda leaf: total(self.domains[leaf]))
        best = total(self.domains[leaf]), self._each_value(leaf)
        parts = [part for condition in self.coupled for part in _outermost_of_one_name(condition)]
        for leaf in self.domains:
            own = list(dict.fromkeys(part for part in parts if leaf in leaves(part)))
            spans = [facts.rough(poly.of_atom(part)) for part in own]
            size = max((high - low + 1 for low, high in spans), default=best[0])
            if size < best[0] and all(map(_is_staircase, own)):
                best = size, self._each_step(leaf, own)
            elif size < best[0] and len(own) == 1:
                best = size, self._each_of(own[0], range(spans[0][0], spans[0][1] + 1))
        return best

    def _each_of(self, part: Atom, values: range) -> Iterator[Case]:
        return (self._with(part, value) for value in values)

    def _each_step(self, leaf: Atom, stairs: list[Atom]) -> Iterator[Case]:
        """A case for each stretch of a name over which its divisions all stay the same."""
        runs = self.domains[leaf]
        while runs := [run for run in runs if run]:
            low, high = min(run[0] for run in runs), leaf.high
            values: dict[Atom, Int] = {}
            for part in stairs:
                top, k = part.args
                slope = top.terms[0][1]
                values[part] = level = (slope * low + top.const) // k
                high = min(high, (level * k + k - 1 - top.const) // slope)
            ends = ((n.GE, low), (n.LE, high))
            stretch = [logic.comparison(kind, poly.of_atom(leaf), end) for kind, end in ends]
            yield [*map(Rewriter(values.get).truth, self.conditions), *stretch]
            runs = [progressions.between(run, high + 1, leaf.high) for run in runs]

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
                for part in atoms_within(condition)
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
        fresh = poly.of_atom(n.atom(n.NAME, (name, None, None), min(leaf.low, 0), INT64_MAX))
        return (self._with(leaf, poly.add(r, fresh, period)) for r in range(period))


def _factor_pairs(left: Dim, right: Dim, product: int) -> Iterator[Case]:
    if not product:
        yield from ([logic.is_zero(side)] for side in (left, right))
        return
    from sympy import divisors

    for divisor in map(int, divisors(product)):
        for d in (divisor, -divisor):
            yield [logic.comparison(n.EQ, left, d), logic.comparison(n.EQ, right, product // d)]


def limits(leaf: Atom, value: Int) -> Case:
    """That a name can have this value, the limits of int64 aside."""
    ends = [(n.GE, leaf.low)] * (leaf.low > -n.FAR) + [(n.LE, leaf.high)] * (leaf.high < n.FAR)
    case = [logic.comparison(kind, value, bound) for kind, bound in ends]
    if leaf.args[1] is not None:
        case.append(logic.comparison(n.EQ, integers.remainder(value, 2), leaf.args[1]))
    return case


def _linear(comparison: Cond, leaf: Atom) -> tuple[Int, Int] | None:
    """`factor` and `rest`, if this compares `factor * leaf + rest` with 0 and rest lacks leaf."""
    core, value = comparison.args
    factor, rest = poly.split(core, leaf)
    if not poly.is_constant(factor, 0) and leaf not in leaves(factor) | leaves(rest):
        return factor, poly.add(rest, -value)
    return None


def _outermost_of_one_name(x: object) -> Iterator[Atom]:
    if isinstance(x, Atom) and len(leaves(x)) == 1:
        yield x
    elif isinstance(x, Dim | Cond | Atom):
        for part in poly.operands(x):
            yield from _outermost_of_one_name(part)


def _is_staircase(part: Atom) -> bool:
    """Whether an atom of one name x is `(a*x + b) // k`."""
    return part.kind == n.DIV and part.depth == 1 and len(part.args[0].terms[0][0]) == 1


def _options(part: Atom) -> Iterator[tuple[Int, Case]]:
    """Each operand of a min, max or select, with the conditions under which it is the result."""
    if part.kind == n.SELECT:
        condition, yes, no = part.args
        yield yes, [condition]
        yield no, [opposite(condition)]
        return
    kind = n.GE if part.kind == n.MAX else n.LE
    for arg in part.args:
        yield arg, [logic.comparison(kind, poly.subtract(arg, other), 0) for other in part.args]
