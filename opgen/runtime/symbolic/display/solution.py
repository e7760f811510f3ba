"""What `opgen.solve` returns: which values the names can take, and how sure that is."""

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple

from ...errors import ShapeError
from ...folding import folded
from ..algebra.substitution import substitute
from ..facts import opposite
from ..solving import one_name
from ..solving.groups import ascending, each_name, possible
from ..solving.identities import fails_somewhere, holds_within
from ..solving.progressions import TooHard, total
from ..solving.projection import BUDGET, components
from ..solving.shortening import fewest
from ..solving.splitting import names_in
from ..terms.names import leaves, one_per_name, quoted_alone, unifier
from ..terms.nodes import Atom, Cond, key_of
from .conditions import Condition, Worded
from .integer_set import IntegerSet
from .listing import Listing, Tie, listing, needed_bound, open_names, smallest_first
from .unsolved import Unsolved

# Each undecided name that is looked at more closely costs searches of its own.
_MOST_EXAMINED = 4
_MOST_TABLES = 4
_MOST_SMALLEST = 200
_MOST_WEIGHED = 48

Status = Literal["none", "one", "many", "undecided"]


class Mismatch(NamedTuple):
    """A part of the target that fails whatever the names are, such as a wrong rank."""

    text: str
    origin: str

    def __repr__(self) -> str:
        return self.text


class Wanted(Worded):
    """A part of the target. Names that it ties together are the subject of a search."""

    __slots__ = ()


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
                self._conditions.append(condition.restated(formula))
            elif formula is False:
                self.clash += (Mismatch(repr(condition), condition.origin),)
            elif formula is not True:
                self._unknown = [*self._unknown, f"{condition} is too large to solve"]
        self._formulas = [condition.formula for condition in self._conditions]
        self._exact: dict[Atom, list[range]] = {}
        self._has_solution = None if self.clash else self._solve()

    def _solve(self) -> bool | None:
        groups = components(self._formulas)
        verdicts = [possible(group) for group in groups]
        if False in verdicts:
            self.clash = self._smallest_clash(groups[verdicts.index(False)])
            return False
        if None in verdicts or self._unknown:
            return None
        for group in groups:
            self._exact |= each_name(group)
        for leaf in set(self._names.values()).difference(self._holding):
            self._exact[leaf] = one_name.all_values(leaf)
        return True

    @cached_property
    def _holding(self) -> dict[Atom, list[Cond]]:
        """The formulas that hold each name."""
        found: dict[Atom, list[Cond]] = {}
        for formula in self._formulas:
            for leaf in leaves(formula):
                found.setdefault(leaf, []).append(formula)
        return found

    def _smallest_clash(self, group: list[Cond]) -> tuple[Condition, ...]:
        members = set(group)
        kept = [condition for condition in self._conditions if condition.formula in members]
        budget = max(BUDGET // len(members), 500)

        def clashes(conditions: Iterable[Condition]) -> bool:
            return possible([condition.formula for condition in conditions], budget) is False

        # Most of a long list goes in a few large steps.
        size = len(kept) // 2
        while size > 1 and len(kept) <= _MOST_WEIGHED * size:
            chunks = [kept[at : at + size] for at in range(0, len(kept), size)]
            chunks = fewest(chunks, lambda others, _: clashes(c for rest in others for c in rest))
            kept, size = [condition for chunk in chunks for condition in chunk], size // 2
        if len(kept) <= _MOST_WEIGHED:
            kept = fewest(kept, lambda others, _: clashes(others))
        return tuple(kept)

    @cached_property
    def status(self) -> Status:
        if self.clash:
            return "none"
        if any(total(runs) > 1 for runs in self._exact.values()):
            return "many"
        if self._has_solution and len(self._exact) == len(self._names):
            return "one"
        beginnings = (self._unsolved[leaf].beginning for leaf in self._examined)
        several = any(found and len(list(islice(found[1], 2))) > 1 for found in beginnings)
        return "many" if several else "undecided"

    @cached_property
    def _unsolved(self) -> dict[Atom, Unsolved]:
        names = (leaf for leaf in self._names.values() if leaf not in self._exact)
        formulas, own = self._formulas, self._holding
        return {x: Unsolved(x, formulas, own.get(x, []), self._unknown) for x in names}

    @cached_property
    def _examined(self) -> list[Atom]:
        """The first undecided names, up to the second of which not even the beginning is found."""
        found, failures = [], 0
        for leaf, unsolved in islice(self._unsolved.items(), _MOST_EXAMINED):
            found.append(leaf)
            if (failures := failures + (unsolved.beginning is None)) == 2:
                break
        return found

    @cached_property
    def relations(self) -> tuple[Condition, ...]:
        if self.clash:
            return ()
        alone = {x: [c for c in own if len(leaves(c)) == 1] for x, own in self._holding.items()}
        remaining = []
        for condition in self._conditions:
            names = leaves(condition.formula)
            solved = names <= self._exact.keys()
            # Where at most one name has a choice, its set already says all there is to say.
            if solved and sum(total(self._exact[leaf]) > 1 for leaf in names) < 2:
                continue
            sets = {leaf: self._exact[leaf] for leaf in sorted(names, key=key_of) if solved}
            if solved and fails_somewhere(condition.formula, sets):
                remaining.append(condition)
                continue
            if solved and holds_within(condition.formula, sets):
                continue
            premises = [formula for leaf in sorted(names, key=key_of) for formula in alone[leaf]]
            if (
                len(names) < 2
                or possible([*premises, opposite(condition.formula)], 100) is not False
            ):
                remaining.append(condition)
        return tuple(remaining)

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
        """The solutions one by one, in ascending order, each ready for `subs`.

        Where a target leaves an endless search, the smallest solutions come, and then a ShapeError
        that says which name to bound.
        """
        if not self:
            return
        names, count = list(self._names.values()), 0
        searches = (tie for tie in self._ties if tie.is_search)
        endless = next(
            (tie for tie in searches if len(open_names(tie.names, self._exact)) > 1), None
        )
        with suppress(TooHard):
            for row in () if endless else ascending(names, self._formulas):
                count += 1
                yield dict(zip(self, row, strict=True))
            if not endless:
                return
        if not open_names(names, self._exact):
            raise ShapeError("the solutions are too hard to list")
        with suppress(TooHard):
            widths = () if count else (7, 31, 127, 511)
            for rows in smallest_first(names, self._formulas, self._exact, widths):
                yield from (dict(zip(self, row, strict=True)) for row in rows)
                if (count := count + len(rows)) > _MOST_SMALLEST:
                    break
        advice = needed_bound(endless or Tie(names, self._formulas, True), self._exact)
        raise ShapeError(f"the solutions may be endless; {advice}")

    @cached_property
    def _ties(self) -> list[Tie]:
        tied = {c.formula for c in self.relations if len(leaves(c.formula)) > 1}
        sought = tied & {c.formula for c in self.relations if type(c) is Wanted}
        place = {leaf: at for at, leaf in enumerate(self._names.values())}.__getitem__
        return [
            Tie(sorted(names_in(group), key=place), group, not sought.isdisjoint(group))
            for group in components(self._formulas)
            if not tied.isdisjoint(group)
        ]

    @cached_property
    def _tables(self) -> list[Listing]:
        ties = () if self._unknown else self._ties[:_MOST_TABLES]
        return [table for tie in ties if (table := listing(tie, self._exact))]

    def _rows(self) -> list[tuple[str, str, str]]:
        """A label, a statement and where that comes from."""
        if self.clash:
            return list(dict.fromkeys(("", repr(part), part.origin) for part in self.clash))
        rest = islice(self._unsolved.items(), len(self._examined), None)
        rough = {leaf.args[0]: unsolved.roughly() for leaf, unsolved in rest}
        rows = [(quoted_alone(name), rough.get(name) or str(self[name]), "") for name in self]
        rows += dict.fromkeys(("where", repr(c), c.origin) for c in self.relations)
        reasons = self._unknown or dict.fromkeys(x.reason for x in self._unsolved.values())
        return rows + [("but", text, "") for text in (*reasons, *self._notes)]

    def _title(self) -> str:
        titles = {"none": "no solution", "one": "one solution", "many": "many solutions"}
        return titles.get(self.status, self.status)

    def __repr__(self) -> str:
        lines = [self._title()]
        for index, (label, text, origin) in enumerate(self._rows()):
            prefix = f"{label}: " if index < len(self) and label else f"{label} ".lstrip()
            lines.append(f"  {prefix}{text}" + (f"  (from {origin})" if origin else ""))
        for names, rows, remark in self._tables:
            cells = [[*map(quoted_alone, names)], *([*map(str, row)] for row in rows)]
            widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)]
            lines += ["  " + "".join(map(str.rjust, row, widths)) for row in cells if rows]
            lines += [f"    ({remark})"] * bool(remark)
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">'
        body = "".join(
            f"<tr><th>{html.escape(label)}</th>"
            f"{cell}{html.escape(text) if label == 'but' and not origin else folded(text)}</td>"
            f"{cell}{'from ' * bool(origin)}{html.escape(origin)}</td></tr>"
            for label, text, origin in self._rows()
        )
        title = f'<tr><th colspan="3" style="text-align:left">{self._title()}</th></tr>'
        page = f'<table style="table-layout:auto">{title}{body}</table>'
        for names, rows, remark in self._tables:
            head = "".join(f"<th>{html.escape(name)}</th>" for name in names)
            body = "".join(f"<tr>{''.join(f'<td>{x}</td>' for x in row)}</tr>" for row in rows)
            page += f"<table><thead><tr>{head}</tr></thead>{body}</table>" * bool(rows)
            page += f"<div>({html.escape(remark)})</div>" * bool(remark)
        return f'<div class="tex2jax_ignore mathjax_ignore">{page}</div>'
