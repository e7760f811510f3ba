"""The answer to a backward question: which values the names can take, and how sure that is."""

import html
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import Any, Literal, NamedTuple, NoReturn

from opgen.query.integer_set import IntegerSet
from opgen.query.projection import Search, components, flattened, names_in, replaced
from opgen.runtime.errors import ShapeError
from opgen.runtime.symbolic import one_name
from opgen.runtime.symbolic.facts import NO_FACTS, opposite
from opgen.runtime.symbolic.nodes import Atom, Cond
from opgen.runtime.symbolic.progressions import TooHard, total
from opgen.runtime.symbolic.report import Condition
from opgen.runtime.symbolic.substitution import leaves

Status = Literal["none", "one", "many", "undecided"]


class Mismatch(NamedTuple):
    """A part of the target that fails whatever the names are, such as a wrong rank."""

    text: str
    origin: str

    def __repr__(self) -> str:
        return self.text


class Unsolved:
    """Stands for a name whose values are not known exactly. They all lie `within` a set."""

    def __init__(self, solution: "Solution", leaf: Atom, within: IntegerSet, reason: str) -> None:
        self._solution, self._leaf = solution, leaf
        self.within, self.reason = within, reason

    def __repr__(self) -> str:
        return f"undecided, within {self.within!r}"

    def _refuse(self) -> NoReturn:
        raise ShapeError(f"the values of {self._leaf.args[0]} are undecided: {self.reason}")

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, Integral) or value not in self.within:
            return False
        with suppress(TooHard):
            if not Search().possible(replaced(self._solution._formulas, self._leaf, int(value))):
                return False
            if not self._solution._unknown:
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
        names: Sequence[Atom],
        conditions: Sequence[Condition],
        mismatches: Sequence[Mismatch] = (),
        unknown: Sequence[str] = (),
    ) -> None:
        self._names = {leaf.args[0]: leaf for leaf in names}
        self._conditions, self._unknown = conditions, unknown
        self._formulas = [condition.formula for condition in conditions]
        self.clash: tuple[Condition | Mismatch, ...] = tuple(mismatches)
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
        for leaf in self._names.values():
            group = next((group for group in groups if leaf in names_in(group)), [])
            with suppress(TooHard):
                self._exact[leaf] = Search().values(leaf, group)
        return True

    def _smallest_clash(self, group: list[Cond]) -> tuple[Condition, ...]:
        members = set(group)
        kept = [condition for condition in self._conditions if condition.formula in members]
        for condition in reversed(kept):
            others = [other for other in kept if other is not condition]
            if _possible([other.formula for other in others]) is False:
                kept = others
        return tuple(kept)

    @cached_property
    def status(self) -> Status:
        if self.clash:
            return "none"
        if any(total(runs) > 1 for runs in self._exact.values()):
            return "many"
        if self._has_solution and len(self._exact) == len(self._names):
            return "one"
        return "many" if self._has_solution and self._has_second() else "undecided"

    def _has_second(self) -> bool:
        for leaf in self._names.values():
            if leaf not in self._exact:
                unsolved, found = self[leaf.args[0]], 0
                assert isinstance(unsolved, Unsolved)
                for value in islice(unsolved.within, 32):
                    with suppress(ShapeError):
                        found += value in unsolved
                    if found > 1:
                        return True
        return False

    @cached_property
    def relations(self) -> tuple[Condition, ...]:
        if self.clash:
            return ()
        facts = NO_FACTS
        for leaf, runs in self._exact.items():
            facts = one_name.within(facts, leaf, runs[0][0], max(run[-1] for run in runs))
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
        return coupled and _possible([*alone, opposite(condition.formula)]) is False

    def __getitem__(self, name: Any) -> IntegerSet | Unsolved:
        leaf = self._names[getattr(name, "name", name)]
        if self.clash or leaf in self._exact:
            return IntegerSet(self._exact.get(leaf, ()))
        runs = one_name.all_values(leaf)
        for formula in sorted(self._formulas, key=one_name.effort):
            with suppress(TooHard):
                runs = one_name.satisfying(formula, runs) if leaves(formula) == {leaf} else runs
        reason = "; ".join(self._unknown) or f"it takes too long to solve {self.relations}"
        return Unsolved(self, leaf, IntegerSet(runs), reason)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __bool__(self) -> bool:
        """Whether there is a solution."""
        if not self.clash and not self._has_solution:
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
        rows = [(name, str(values), "") for name, values in self.items()]
        rows += [("where", repr(relation), relation.origin) for relation in self.relations]
        return rows + [("but", text, "") for text in self._unknown]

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
        return f'<table><tr><th colspan="3" style="text-align:left">{self._title()}</th></tr>{rows}</table>'  # noqa: E501


def _possible(formulas: list[Cond]) -> bool | None:
    try:
        return Search().possible(formulas)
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
        raise ShapeError(f"the values of {leaf.args[0]} are undecided") from None
    for value in values:
        for binding in _bindings(rest, flattened(replaced(formulas, leaf, value)) or []):
            yield {leaf.args[0]: value, **binding}
