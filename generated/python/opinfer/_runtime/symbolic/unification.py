# Copied here by opgen, as support for the generated code. Do not edit.
"""One text is one name, however it came: as a string, as a sympy symbol or from an attribute.

Each of those has a range of its own. Where they meet, the name keeps the values that all admit,
so whatever was simplified under one of the ranges still holds.
"""

import warnings
from collections.abc import Iterable, Mapping, Set

from ..errors import ShapeError
from . import nodes as n
from . import polynomial as poly
from .nodes import Atom, Int
from .quoting import quoted
from .substitution import leaves, substitute, symbol


def one_per_name(found: Iterable[Atom]) -> dict[str, Atom]:
    """The atom that stands for each name, in the order in which the names come."""
    groups: dict[str, list[Atom]] = {}
    for leaf in found:
        groups.setdefault(leaf.args[0], []).append(leaf)
    return {name: _merged(name, group) for name, group in groups.items()}


def _merged(name: str, group: list[Atom]) -> Atom:
    low, high = max(leaf.low for leaf in group), min(leaf.high for leaf in group)
    parities = {leaf.args[1] for leaf in group} - {None}
    parity = min(parities, default=None)
    exact = [leaf for leaf in group if (leaf.low, leaf.high, leaf.args[1]) == (low, high, parity)]
    if len(parities) > 1 or (not exact and high < n.INT64_MAX):
        raise ShapeError(f"two symbols named {quoted(name)} have assumptions that clash")
    if exact:
        # A user's own symbol sorts last, and results should hold it.
        return max(exact, key=lambda leaf: leaf.key)
    return n.atom(n.NAME, (name, parity, None), low, high)


def unifier(found: Set[Atom]) -> dict[str, Int]:
    """The bindings after which no two of these atoms share a name. Usually there are none."""
    if len({leaf.args[0] for leaf in found}) == len(found):
        return {}
    names = one_per_name(found)
    replaced = sorted({leaf.args[0] for leaf in found if names[leaf.args[0]] is not leaf})
    return {name: poly.of_atom(names[name]) for name in replaced}


def unified(bindings: Mapping[str, Int], known: Set[Atom] = frozenset()) -> dict[str, Int]:
    """`bindings`, completed so that they leave no two atoms of one name in a formula of `known`."""
    found = {leaf for value in bindings.values() for leaf in leaves(value)}
    same = found and unifier(found | {leaf for leaf in known if leaf.args[0] not in bindings})
    if not same:
        return dict(bindings)
    return same | {name: substitute(value, same) for name, value in bindings.items()}


def new_name(old: str, new: str, known: Set[Atom]) -> Int:
    """The name `new` in place of `old`. If that is a named attribute, it keeps its range."""
    lows = [leaf.low if leaf.args[2] is None else 1 for leaf in known if leaf.args[0] == old]
    return symbol(new, min(max(lows, default=1), 1))


def warn_of_typos(given: Set[str], known: Set[Atom], one_must_match: bool) -> None:
    """Warns the caller of a `subs` of each name that matches none but is close to one.

    Spare names are otherwise fine, since one set of values often serves many tensors.
    """
    names = {leaf.args[0] for leaf in known}
    spare, free = [name for name in given if name not in names], sorted(names - given)
    if not spare or not free:
        return
    from difflib import get_close_matches

    by_case = {name.casefold(): name for name in free}
    for name in spare:
        if close := get_close_matches(name.casefold(), by_case, 1, 0.75):
            hint = f"did you mean {quoted(by_case[close[0]])}?"
        elif one_must_match and len(spare) == len(given):
            hint = f"the names are {', '.join(map(quoted, free))}"
        else:
            continue
        warnings.warn(f"subs found no name {quoted(name)}; {hint}", stacklevel=3)
