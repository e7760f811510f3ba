# Copied here by opgen, as support for the generated code. Do not edit.
"""Makes names, finds them in a formula, and writes them.

One text is one name, whether it came as a string, as a sympy symbol or from an attribute. Each of
those has a range of its own. Where they meet, the name keeps the values that all admit, so whatever
was simplified under one of the ranges still holds.
"""

from collections.abc import Iterable, Set
from functools import lru_cache
from keyword import iskeyword

from ...errors import ShapeError
from ...limits import INT64_MAX
from . import nodes as n
from . import polynomial as poly
from .nodes import Atom, Cond, Dim, Int, Real


@lru_cache(n.MEMO_SIZE)
def symbol(name: str, low: int = 1, high: int = INT64_MAX) -> Dim:
    """The integer in `low..high` that goes by this name. Any text is a name."""
    return poly.of_atom(n.atom(n.NAME, (name, None, None), low, high))


@lru_cache(n.MEMO_SIZE)
def _leaves(x: Dim | Cond | Atom) -> frozenset[Atom]:
    if isinstance(x, Atom) and x.kind == n.NAME:
        return frozenset((x,))
    parts = poly.operands(x)
    return frozenset().union(*(_leaves(part) for part in parts if not isinstance(part, int)))


def leaves(x: object) -> frozenset[Atom]:
    """The NAME atoms in a scalar."""
    if isinstance(x, (Dim, Cond, Atom)):
        return _leaves(x)
    return leaves(x.top) | leaves(x.bottom) if isinstance(x, Real) else frozenset()


@lru_cache(256)
def all_leaves(scalars: tuple[object, ...]) -> frozenset[Atom]:
    """The NAME atoms in any of the scalars."""
    return frozenset().union(*[leaves(x) for x in scalars if type(x) is not int])


def names(x: object) -> frozenset[str]:
    """The names in a scalar."""
    return frozenset(leaf.args[0] for leaf in leaves(x))


def name_of(x: object) -> str | None:
    """The text of the name that a scalar consists of, if it is nothing more."""
    part = poly.as_atom(x) if isinstance(x, Dim) else None
    return str(part.args[0]) if part is not None and part.kind == n.NAME else None


def quoted(name: str) -> str:
    """A name as a part of a formula: as it is if it is one word, and otherwise in quotes."""
    is_word = name.isidentifier() and not iskeyword(name) and name not in ("inf", "nan")
    return name if is_word else repr(name)


def quoted_alone(name: str) -> str:
    """A name that is a whole dim. There, `batch size` and `input.1_dim0` are clear as they are."""
    words = name.replace(".", "_").split(" ")
    return name if all(quoted(word) == word for word in words) else repr(name)


def one_per_name(found: Iterable[Atom]) -> dict[str, Atom]:
    """The atom that stands for each name, in the order in which the names come."""
    groups: dict[str, list[Atom]] = {}
    for leaf in found:
        groups.setdefault(leaf.args[0], []).append(leaf)
    return {name: _merged(name, group) for name, group in groups.items()}


def named(found: Iterable[Atom]) -> dict[str, Dim]:
    """Each name as a formula."""
    return {name: poly.of_atom(leaf) for name, leaf in one_per_name(found).items()}


def _merged(name: str, group: list[Atom]) -> Atom:
    low, high = max(leaf.low for leaf in group), min(leaf.high for leaf in group)
    parities = {leaf.args[1] for leaf in group} - {None}
    parity = min(parities, default=None)
    exact = [leaf for leaf in group if (leaf.low, leaf.high, leaf.args[1]) == (low, high, parity)]
    if len(parities) > 1 or (not exact and high < INT64_MAX):
        raise ShapeError(f"two symbols named {quoted(name)} have assumptions that clash")
    if exact:
        # A user's own symbol sorts last, and results should hold it.
        return max(exact, key=n.key_of)
    return n.atom(n.NAME, (name, parity, None), low, high)


def unifier(found: Set[Atom]) -> dict[str, Int]:
    """The bindings after which no two of these atoms share a name. Usually there are none."""
    if len({leaf.args[0] for leaf in found}) == len(found):
        return {}
    names = one_per_name(found)
    replaced = sorted({leaf.args[0] for leaf in found if names[leaf.args[0]] is not leaf})
    return {name: poly.of_atom(names[name]) for name in replaced}


def one_range_each(rows: Iterable[Iterable[object]]) -> bool:
    """True if these scalars hold only numbers and bare names, each name with one range."""
    seen: dict[str, object] = {}
    for scalars in rows:
        for x in scalars:
            if type(x) is Dim:
                if x.depth or not x.atom or seen.setdefault(x.atom.args[0], x) is not x:
                    return False
            elif type(x) is not int:
                return False
    return True


def new_name(old: str, new: str, known: Set[Atom]) -> Int:
    """The name `new` in place of `old`. If that is a named attribute, it keeps its range."""
    lows = [leaf.low if leaf.args[2] is None else 1 for leaf in known if leaf.args[0] == old]
    return symbol(new, min(max(lows, default=1), 1))
