"""The edge at which users' names and sympy expressions come in and go out.

sympy is imported only once an expression has to be read or made.
"""

import operator
import sys
import warnings
from collections.abc import Mapping, Set
from functools import cache
from importlib import import_module
from numbers import Integral
from typing import Any

from ...errors import ShapeError, abridged
from ...foreign import refuse_fake, to_python
from ...unknown import UNKNOWN, Unknown
from ..algebra.substitution import unified
from ..terms.names import new_name, quoted, symbol
from ..terms.nodes import Atom, Dim, Int, Symbolic


@cache
def _bridge() -> Any:
    """None where sympy is not installed."""
    try:
        import_module("sympy")
    except ImportError:
        return None
    return import_module(".sympy_bridge", __package__)


def is_symint(value: object) -> bool:
    """Whether this is PyTorch's symbolic integer, which `int` would fix to its example value."""
    return isinstance(value, getattr(sys.modules.get("torch"), "SymInt", ()))


def from_user(value: object, low: int = 1) -> int | Dim:
    """A name, an integer or a sympy expression as an integer formula.

    `low` is the least value of a name that does not say what sign it has.
    """
    if isinstance(value, str):
        return symbol(str(value), low)
    if is_symint(value):
        traced: int | Dim = _bridge().from_symint(value)
        return traced
    if isinstance(value, Dim):
        return value
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    sympy = sys.modules.get("sympy")
    if sympy is not None and isinstance(value, sympy.Basic):
        result: int | Dim = _bridge().from_sympy(value, low)
        return result
    raise ShapeError(f"{value!r} is not an integer, a name or a sympy expression")


def from_relation(relation: Any, known: Mapping[Any, Any]) -> Any:
    """A sympy boolean as a truth value. `known` has formulas for some of its symbols."""
    return _bridge().from_relation(relation, known)


def greatest_for_user(options: list[Any]) -> Any:
    """The greatest of numbers and sympy expressions, with no limit on their size."""
    return options[0] if len(options) == 1 else _bridge().NODES["max"](*options)


def to_user(x: Any) -> Any:
    """A formula as a sympy expression. Anything else, or all without sympy, stays as it is."""
    if not isinstance(x, Symbolic) or _bridge() is None:
        return x
    return _bridge().to_sympy(x)


def latex(x: Any) -> str:
    """A number, formula or sympy expression as LaTeX that is safe to put in a page."""
    return str(_bridge().latex(to_user(x)))


def read_int(number: Any, what: str, low: int = 1) -> Any:
    """An integer, an unknown or a formula of names from `low` up, in any form that users pass."""
    if type(number) is int or type(number) is Dim:
        return number
    if number is None or type(number) is Unknown:
        return UNKNOWN
    if isinstance(number, str) or hasattr(number, "free_symbols") or is_symint(number):
        return from_user(number, low)
    refuse_fake(number)
    if getattr(number, "shape", None) == ():
        number = to_python(number)
    if not isinstance(number, bool):
        try:
            return int(operator.index(number))
        except TypeError:
            pass
    raise ShapeError(abridged(f"{what} must be an integer, None or a name, not {number!r}"))


def read_bindings(bindings: Mapping[Any, Any], known: Set[Atom] = frozenset()) -> dict[str, Any]:
    """Names, given as strings or sympy symbols, with the dims to put in their place."""
    values = {}
    for key, value in bindings.items():
        name = key if isinstance(key, str) else str(getattr(key, "name", key))
        if value is None:
            raise ShapeError(f"the value of {name} must be an integer or a name, not None")
        if isinstance(value, str):
            value = new_name(name, str(value), known)
        values[name] = read_int(value, f"the value of {name}")
    return values


def read_subs(given: Mapping[Any, Any], known: Set[Atom], one_must_match: bool) -> dict[str, Int]:
    """The bindings for a `subs` on something that holds the `known` names."""
    values = read_bindings(given, known)
    _warn_of_typos(values.keys(), known, one_must_match)
    return unified(values, known)


def _warn_of_typos(given: Set[str], known: Set[Atom], one_must_match: bool) -> None:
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
        warnings.warn(f"subs found no name {quoted(name)}; {hint}", stacklevel=4)
