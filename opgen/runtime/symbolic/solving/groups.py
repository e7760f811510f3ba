"""Solves a group of coupled conditions for all of its names, and lists its solutions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import merge

from ..algebra import logic
from ..terms import nodes as n
from ..terms.nodes import Atom, Cond, TooLarge, Truth
from ..terms.polynomial import of_atom
from . import one_name
from .peeling import Peeled, Sets
from .progressions import TooHard
from .projection import BUDGET, Search, components, flattened
from .splitting import names_in, replaced

_FEW_NAMES = 3


def possible(conditions: Iterable[Truth], budget: int = BUDGET) -> bool | None:
    """Whether the conditions have a solution. None if that is too hard to tell."""
    try:
        flat = flattened(conditions)
        if flat is not None and len(names_in(flat)) > _FEW_NAMES:
            flat = flattened(Peeled(flat).core)
        return flat is not None and Search(budget).possible(flat)
    except (TooHard, TooLarge):
        return None


def each_name(group: list[Cond], budget: int = BUDGET) -> Sets:
    """The exact values of each name for which they can be found, given that there is a solution."""
    names = names_in(group)
    found: Sets = {}
    if len(names) > _FEW_NAMES:
        with suppress(TooLarge):
            peeled = Peeled(group)
            if len(peeled.names) < len(names):
                core = flattened(peeled.core) or []
                found = _searched(names_in(core), core, budget)
                found |= {x: one_name.all_values(x) for x in {*peeled.names} - {*names_in(core)}}
                found |= peeled.spread(found)
    return found | _searched([leaf for leaf in names if leaf not in found], group, budget)


def _searched(names: list[Atom], group: list[Cond], budget: int) -> Sets:
    share = budget if len(names) <= _FEW_NAMES else 2 * budget // len(names)
    found: Sets = {}
    # A search reads all the conditions before it does anything else.
    for leaf in names if share > len(group) else ():
        with suppress(TooHard):
            found[leaf] = Search(share).values(leaf, group)
    return found


def between(leaf: Atom, low: int, high: int) -> list[Truth]:
    return [logic.comparison(kind, of_atom(leaf), end) for kind, end in ((n.GE, low), (n.LE, high))]


def ascending(
    names: Sequence[Atom], conditions: Iterable[Truth], budget: int = BUDGET
) -> Iterator[tuple[int, ...]]:
    """The names' values in each solution, in lexicographic order. May raise TooHard at any one."""
    flat = flattened(conditions)
    if flat is None or possible(flat, budget) is False:
        return
    groups: dict[Atom, list[Cond]] = {}

    def assign(members: list[Atom], left: list[Cond]) -> None:
        groups.update({leaf: [] for leaf in members})
        for group in components(left):
            groups.update(dict.fromkeys(names_in(group), group))

    def choices(leaf: Atom) -> Iterator[int]:
        """Each value, with the groups of the later names set to what that value leaves of them."""
        group = groups[leaf]
        members = names_in(group)
        runs = each_name(group, budget).get(leaf) if len(members) > 8 else None
        for value in merge(*(runs or Search(budget).values(leaf, group))):
            assign(members, flattened(replaced(group, leaf, value)) or [])
            yield value
        groups.update(dict.fromkeys(members, group))

    assign(list(names), flat)
    # Not by recursion: there may be thousands of names.
    values: list[int] = []
    pending: list[Iterator[int]] = []
    while True:
        if len(values) < len(names):
            pending.append(choices(names[len(values)]))
        else:
            yield tuple(values)
        while pending and (value := next(pending[-1], None)) is None:
            pending.pop()
        if not pending:
            return
        assert value is not None
        values[len(pending) - 1 :] = [value]
