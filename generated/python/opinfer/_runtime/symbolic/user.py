# Copied here by opgen, as support for the generated code. Do not edit.
"""The edge at which users' names and sympy expressions come in and go out.

sympy is imported only once an expression has to be read or made.
"""

import sys
from collections.abc import Set
from functools import cache
from importlib import import_module
from numbers import Integral
from typing import Any

from ..errors import ShapeError
from .nodes import Atom, Dim, Symbolic
from .substitution import symbol
from .unification import new_name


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


def to_user(x: Any) -> Any:
    """A formula as a sympy expression. Anything else, or all without sympy, stays as it is."""
    if not isinstance(x, Symbolic) or _bridge() is None:
        return x
    return _bridge().to_sympy(x)


def latex(x: Any) -> str:
    """A number, formula or sympy expression as LaTeX that is safe to put in a page."""
    return str(_bridge().latex(to_user(x)))


def read_bindings(
    args: tuple[Any, ...], values: dict[str, Any], known: Set[Atom]
) -> dict[str, int | Dim]:
    """The arguments of a `subs` call: a mapping, pairs, or a name and a value; and keywords."""
    if len(args) > 2:
        raise TypeError("subs takes a mapping, or a name and a value, or keywords")
    pairs = [args] if len(args) == 2 else dict(*args).items()
    bindings = {}
    for key, value in (*pairs, *values.items()):
        name = key if isinstance(key, str) else getattr(key, "name", None)
        if not isinstance(name, str):
            raise ShapeError(f"{key!r} is not a name, so it cannot be given a value")
        is_text = isinstance(value, str)
        bindings[name] = new_name(name, value, known) if is_text else from_user(value)
    return bindings
