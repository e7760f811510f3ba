"""The combinations that tied names can take, such as a kernel, a stride and a padding."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..solving.groups import ascending, between
from ..solving.progressions import TooHard, ends, is_endless, total
from ..solving.projection import BUDGET, Search
from ..terms.names import quoted
from ..terms.nodes import FAR, Atom, Cond, Truth

_MAX_NAMES = 8
_MAX_ROWS = 64
_FEW_ROWS = 12
_QUICK = 2000

Sets = Mapping[Atom, list[range]]


class Tie(NamedTuple):
    """Names that conditions tie together. It is a search if a target does."""

    names: list[Atom]
    conditions: list[Cond]
    is_search: bool


class Listing(NamedTuple):
    """`remark` says what is missing, if these are not all the rows."""

    names: list[str]
    rows: list[tuple[int, ...]]
    remark: str


def open_names(names: Sequence[Atom], sets: Sets) -> list[Atom]:
    """Those that are not known to have a last value."""
    return [leaf for leaf in names if leaf not in sets or any(map(is_endless, sets[leaf]))]


def _box(names: Sequence[Atom], sets: Sets, width: int) -> list[Truth]:
    """That each name is among its first values, or near 0 if it has no first."""
    lows = {leaf: ends(sets[leaf])[0] if leaf in sets else leaf.low for leaf in names}
    spans = {x: (low, low + width) if low > -FAR else (-width, width) for x, low in lows.items()}
    return [bound for leaf, span in spans.items() for bound in between(leaf, *span)]


def smallest_first(
    names: Sequence[Atom], conditions: list[Cond], sets: Sets, widths: Sequence[int]
) -> Iterator[list[tuple[int, ...]]]:
    """For each width, the new solutions with no open name further than that from its start."""
    seen: set[tuple[int, ...]] = set()
    for width in widths:
        box = _box(open_names(names, sets), sets, width)
        rows = islice(ascending(names, [*conditions, *box], _QUICK), len(seen) + 4 * _MAX_ROWS)
        new = [row for row in rows if row not in seen]
        seen.update(new)
        yield new


def needed_bound(tie: Tie, sets: Sets) -> str:
    """Advice on which of the names to bound, so that the solutions can be listed."""
    endless = open_names(tie.names, sets)

    def suffices(leaf: Atom) -> bool:
        bounded = [*tie.conditions, *_box([leaf], sets, 3)]
        with suppress(TooHard):
            others = (Search(_QUICK).values(x, bounded) for x in endless if x is not leaf)
            return all(runs and not any(map(is_endless, runs)) for runs in others)
        return False

    enough = [leaf for leaf in endless if len(endless) <= 4 and suffices(leaf)]
    chosen = (enough or endless)[:_MAX_NAMES]
    words = [quoted(leaf.args[0]) for leaf in chosen]
    least = max(ends(sets[chosen[0]])[0] if chosen[0] in sets else 1, 1)
    example = f"{words[0]} <= {8 * least}"
    listed = (" or " if enough else " and ").join(filter(None, (", ".join(words[:-1]), words[-1])))
    return f'to list them all, bound {listed}, as in where=["{example}"]'


def listing(tie: Tie, sets: Sets) -> Listing | None:
    """A table of the solutions if they are few. That of a search may hold only the first."""
    names, conditions, is_search = tie
    free = [leaf for leaf in names if leaf not in sets or total(sets[leaf]) > 1]
    if len(free) > _MAX_NAMES:
        return None
    if is_search and len(names) <= _MAX_NAMES:
        free = names
    titles = [leaf.args[0] for leaf in free]
    most = _MAX_ROWS if is_search else _FEW_ROWS
    closed = set(free).difference(open_names(free, sets))
    if any(total(sets[leaf]) > (most if len(closed) < len(free) else most**2) for leaf in closed):
        return None
    with suppress(TooHard):
        if len(closed) == len(free):
            rows = list(islice(ascending(free, conditions, BUDGET // 4), most + 1))
            if len(rows) <= most:
                return Listing(titles, rows, "")
            if is_search:
                return Listing(titles, rows[:_FEW_ROWS], "the first; bindings() gives them all")
        elif is_search:
            first = next(filter(None, smallest_first(free, conditions, sets, (7, 31))), [])
            advice = needed_bound(tie, sets)
            return Listing(titles, first[: 2 * _FEW_ROWS], "the smallest; " * bool(first) + advice)
    return None
