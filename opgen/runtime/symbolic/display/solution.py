"""What `opgen.solve` returns: which values the names can take, and how sure that is."""

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import Any, Literal, NamedTuple, NoReturn

from ...errors import ShapeError
from ..algebra import logic
from ..algebra.substitution import substitute
from ..facts import opposite
from ..solving import one_name
from ..solving.progressions import TooHard, total
from ..solving.projection import BUDGET, Search, components, flattened
from ..solving.shortening import fewest
from ..solving.splitting import names_in, replaced
from ..terms.names import leaves, one_per_name, quoted_alone, unifier
from ..terms.nodes import LE, Atom, Cond, TooLarge, key_of
from ..terms.polynomial import of_atom
from .conditions import Condition
from .integer_set import IntegerSet

Status = Literal["none", "one", "many", "undecided"]


class Mismatch(NamedTuple):
    """A part of the target that fails whatever the names are, such as a wrong rank."""

    text: str
    origin: str

    def __repr__(self) -> str:
        return self.text


class Unsolved:
    """Stands for a name whose values are not all known, so that no superset passes for them.

    Attributes:
        within: A set that holds all the values, and may hold more.
        reason: Why there is no exact set.
    """

    def __init__(self, leaf: Atom, formulas: list[Cond], unknown: Sequence[str]) -> None:
        self._leaf, self._formulas, self._unknown = leaf, formulas, unknown
        self.reason = "; ".join(unknown) or "the conditions are too hard to solve"

    @cached_property
    def within(self) -> IntegerSet:
        runs = one_name.all_values(self._leaf)
        alone = [formula for formula in self._formulas if leaves(formula) == {self._leaf}]
        for formula in sorted(alone, key=one_name.cost)[:16]:
            with suppress(TooHard):
                runs = one_name.satisfying(formula, runs, one_name.QUICK_BUDGET)
        return IntegerSet(runs)

    def up_to(self, limit: int) -> IntegerSet:
        """The exact set of the values that are at most `limit`."""
        return self._up_to(limit, BUDGET)

    def _up_to(self, limit: int, budget: int) -> IntegerSet:
        bounded = [*self._formulas, logic.comparison(LE, of_atom(self._leaf), limit)]
        with suppress(TooHard):
            if not self._unknown:
                return IntegerSet(Search(budget).values(self._leaf, bounded))
        self._refuse()

    @cached_property
    def _beginning(self) -> tuple[int, IntegerSet] | None:
        # float32 is exact up to 2**24, which is why that limit often succeeds.
        for limit in (2**24, 2**16, 2**6):
            with suppress(ShapeError):
                return limit, self._up_to(limit, 1000)
        return None

    def __repr__(self) -> str:
        if self._beginning is None:
            return f"undecided, within {self.within!r}"
        limit, values = self._beginning
        return f"{values} (exact up to {limit}, undecided beyond)"

    def _refuse(self) -> NoReturn:
        raise ShapeError(f"the values of {of_atom(self._leaf)} are undecided: {self.reason}")

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, Integral) or value not in self.within:
            return False
        with suppress(TooHard, TooLarge):
            if not Search().possible(replaced(self._formulas, self._leaf, int(value))):
                return False
            if not self._unknown:
                return True
        self._refuse()

    __iter__ = __bool__ = _refuse


class Solution(Mapping[str, IntegerSet | Unsolved]):
    """Maps each name to the values that it has in some solution.

    Attributes:
        status: "none", "one", "many", or "undecided" where that could not be settled.
        relations: The conditions that still hold between names. Without any, every choice of
            one value for each name is a solution.
        clash: With no solution, conditions that cannot hold together, each with its `origin`.
    """

    def __init__(
        self,
        scalars: Iterable[Any],
        conditions: Sequence[Condition],
        mismatches: Sequence[Mismatch] = (),
        unknown: Sequence[str] = (),
        notes: Sequence[str] = (),
    ) -> None:
        """The names are those in `scalars`, in the order in which they come."""
        found = [leaf for x in dict.fromkeys(scalars) for leaf in sorted(leaves(x), key=key_of)]
        self._names, self._unknown, self._notes = one_per_name(found), unknown, notes
        self.clash: tuple[Condition | Mismatch, ...] = tuple(mismatches)
        self._conditions: list[Condition] = []
        same, kept = unifier(set(found)), set(self._names.values())
        for condition in conditions:
            if leaves(condition.formula) <= kept:
                self._conditions.append(condition)
            elif isinstance(formula := substitute(condition.formula, same), Cond):
                self._conditions.append(Condition(formula, *condition.origins))
            elif formula is False:
                self.clash += (Mismatch(repr(condition), condition.origin),)
            elif formula is not True:
                self._unknown = [*self._unknown, f"{condition} is too large to solve"]
        self._formulas = [condition.formula for condition in self._conditions]
        self._exact: dict[Atom, list[range]] = {}
        self._has_solution = None if self.clash else self._solve()

    def _solve(self) -> bool | None:
        groups = components(self._formulas)
        verdicts = [_possible(group) for group in groups]
        if False in verdicts:
            self.clash = self._smallest_clash(groups[verdicts.index(False)])
            return False
        if None in verdicts or self._unknown:
            return None
        for group in groups:
            names = names_in(group)
            for leaf in names:
                with suppress(TooHard):
                    budget = BUDGET if len(names) <= 3 else 2 * BUDGET // len(names)
                    self._exact[leaf] = Search(budget).values(leaf, group)
        for leaf in set(self._names.values()).difference(names_in(self._formulas)):
            self._exact[leaf] = one_name.all_values(leaf)
        return True

    def _smallest_clash(self, group: list[Cond]) -> tuple[Condition, ...]:
        members = set(group)
        kept = [condition for condition in self._conditions if condition.formula in members]
        budget = BUDGET // len(members)
        return tuple(
            fewest(kept, lambda others, _: _possible([c.formula for c in others], budget) is False)
        )

    @cached_property
    def status(self) -> Status:
        if self.clash:
            return "none"
        if any(total(runs) > 1 for runs in self._exact.values()):
            return "many"
        if self._has_solution and len(self._exact) == len(self._names):
            return "one"
        beginnings = (unsolved._beginning for unsolved in islice(self._unsolved.values(), 4))
        several = any(found and len(list(islice(found[1], 2))) > 1 for found in beginnings)
        return "many" if several else "undecided"

    @cached_property
    def _unsolved(self) -> dict[Atom, Unsolved]:
        names = (leaf for leaf in self._names.values() if leaf not in self._exact)
        return {leaf: Unsolved(leaf, self._formulas, self._unknown) for leaf in names}

    @cached_property
    def relations(self) -> tuple[Condition, ...]:
        if self.clash:
            return ()
        facts = one_name.within_sets(self._exact)
        remaining = []
        for condition in self._conditions:
            names = leaves(condition.formula)
            solved = names <= self._exact.keys()
            # Where at most one name has a choice, its set already says all there is to say.
            if solved and sum(total(self._exact[leaf]) > 1 for leaf in names) < 2:
                continue
            if not (solved and facts.decide(condition.formula)) and not self._follows(condition):
                remaining.append(condition)
        return tuple(remaining)

    def _follows(self, condition: Condition) -> bool:
        """Whether the conditions on single names imply this one on several."""
        alone = [formula for formula in self._formulas if len(leaves(formula)) == 1]
        coupled = len(leaves(condition.formula)) > 1
        return coupled and _possible([*alone, opposite(condition.formula)], 100) is False

    def __getitem__(self, name: Any) -> IntegerSet | Unsolved:
        leaf = self._names.get(getattr(name, "name", name))
        if leaf is None:
            raise KeyError(f"no dim or condition has the name {name!r}; they have {list(self)}")
        if self.clash or leaf in self._exact:
            return IntegerSet(self._exact.get(leaf, ()))
        return self._unsolved[leaf]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __bool__(self) -> bool:
        """Whether there is a solution."""
        if not self._has_solution and self.status == "undecided":
            raise ShapeError(f"it is undecided whether there is a solution:\n{self}")
        return not self.clash

    def bindings(self) -> Iterator[dict[str, int]]:
        """The solutions one by one, in ascending order, each ready for `subs`."""
        if self:
            yield from _bindings(list(self._names.values()), self._formulas)

    def _rows(self) -> list[tuple[str, str, str]]:
        """A label, a statement and where that comes from."""
        if self.clash:
            return [("", repr(part), part.origin) for part in self.clash]
        rows = [(quoted_alone(name), str(values), "") for name, values in self.items()]
        rows += [("where", repr(relation), relation.origin) for relation in self.relations]
        return rows + [("but", text, "") for text in (*self._unknown, *self._notes)]

    def _title(self) -> str:
        titles = {"none": "no solution", "one": "one solution", "many": "many solutions"}
        return titles.get(self.status, self.status)

    def __repr__(self) -> str:
        lines = [self._title()]
        for index, (label, text, origin) in enumerate(self._rows()):
            prefix = f"{label}: " if index < len(self) and label else f"{label} ".lstrip()
            lines.append(f"  {prefix}{text}" + (f"  (from {origin})" if origin else ""))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">'
        rows = "".join(
            f"<tr><th>{html.escape(label)}</th>{cell}<code>{html.escape(text)}</code></td>"
            f"{cell}{'from ' * bool(origin)}{html.escape(origin)}</td></tr>"
            for label, text, origin in self._rows()
        )
        title = f'<tr><th colspan="3" style="text-align:left">{self._title()}</th></tr>'
        return f"<table>{title}{rows}</table>"


def _possible(formulas: list[Cond], budget: int = BUDGET) -> bool | None:
    try:
        return Search(budget).possible(formulas)
    except TooHard:
        return None


def _bindings(names: list[Atom], formulas: list[Cond]) -> Iterator[dict[str, int]]:
    if not names:
        yield {}
        return
    leaf, *rest = names
    try:
        values = IntegerSet(Search().values(leaf, formulas))
    except TooHard:
        raise ShapeError(f"the values of {of_atom(leaf)} are undecided") from None
    for value in values:
        for binding in _bindings(rest, flattened(replaced(formulas, leaf, value)) or []):
            yield {leaf.args[0]: value, **binding}
