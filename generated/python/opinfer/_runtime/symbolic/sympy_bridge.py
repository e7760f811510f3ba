# Copied here by opgen, as support for the generated code. Do not edit.
"""Converts between formulas and sympy expressions. No text is ever parsed."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter

from ..errors import ShapeError
from . import nodes as n
from . import operators
from . import polynomial as poly
from .layout import Tree, layout
from .nodes import Atom, Dim, Real, Symbolic
from .substitution import leaves, symbol
from .sympy_nodes import NODES, Symbol

_RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


@lru_cache(n.MEMO_SIZE)
def to_sympy(x: Symbolic) -> Any:
    expression = _build(layout(x))
    ours = {leaf.args[0] for leaf in leaves(x) if leaf.args[2] is None}
    parts = sympy.preorder_traversal(expression)
    if any(type(part) is sympy.Symbol and part.name in ours for part in parts):
        # sympy's cache answered with the user's equal expression, whose names `subs` won't find.
        sympy.core.cache.clear_cache()
        expression = _build(layout(x))
    return expression


def _build(tree: Tree) -> Any:
    if isinstance(tree, int):
        return sympy.Integer(tree)
    if isinstance(tree, Atom):
        name, _, source = tree.args
        if source is not None:
            return source
        sign = {"positive": True} if tree.low > 0 else {} if tree.low else {"nonnegative": True}
        return Symbol(name, integer=True, **sign)
    tag, args = tree[0], [_build(arg) for arg in tree[1:]]
    if tag in _RELATIONS:
        return sympy.Rel(*args, tag, evaluate=False)
    if tag == "float":
        return args[0]
    if tag == "/":
        return args[0] / args[1]
    if tag in NODES:
        return NODES[tag](*args)
    return {"+": sympy.Add, "*": sympy.Mul, "and": sympy.And, "or": sympy.Or}[tag](*args)


class _Latex(LatexPrinter):  # type: ignore[misc]
    def _needs_mul_brackets(self, expr: Any, first: bool = False, last: bool = False) -> bool:
        # The floor signs are brackets already.
        is_floor = getattr(expr, "operator", None) == "//"
        return not is_floor and bool(super()._needs_mul_brackets(expr, first, last))

    def _print_Symbol(self, expr: Any, style: str = "plain") -> str:
        name: str = expr.name
        if len(name) == 1 and name.isascii() and name.isalpha():
            return name
        # Only letters, digits and a few marks are safe both in TeX and in the HTML around it.
        safe = "".join(
            c if c.isalnum() else {"_": r"\_", " ": r"\ "}.get(c, rf"\unicode{{{ord(c)}}}")
            for c in name
        )
        return rf"\mathit{{{safe}}}"


def latex(expression: Any) -> str:
    """LaTeX in which every name is plain text, whatever characters it holds."""
    return str(_Latex().doprint(expression))


def from_sympy(expression: Any) -> int | Dim:
    try:
        value = _read(expression)
    except ZeroDivisionError:
        raise ShapeError(f"{expression} divides by zero") from None
    except RecursionError:
        raise ShapeError("the expression is nested too deeply to be a dim") from None
    if isinstance(value, Real) and poly.is_constant(value.bottom, 1):
        value = value.top
    if isinstance(value, tuple):
        raise ShapeError(f"{expression} is not always a whole number: write it with //")
    if type(value) not in (int, Dim):
        raise ShapeError(f"{expression} is not an integer formula that can be a dim")
    result: int | Dim = value
    return result


def _name(source: Any) -> Any:
    if source.is_integer is False:
        raise ShapeError(f"the symbol {source.name} cannot be a dim: it is not an integer")
    if source.is_zero:
        return 0
    low, high = 1, n.INT64_MAX
    if source.is_nonpositive:
        low, high = -n.INT64_MAX - 1, -1 if source.is_negative else 0
    elif source.is_nonnegative and not source.is_positive:
        low = 0
    if getattr(source, "opgen_name", False) and source.is_positive is None and low:
        low = -n.INT64_MAX - 1
    if getattr(source, "opgen_name", False) or source == Symbol(
        source.name, integer=True, positive=True
    ):
        return symbol(source.name, low, high)
    parity = 0 if source.is_even else 1 if source.is_odd else None
    name = f"{source.name}_{source.dummy_index}" if source.is_Dummy else source.name
    return poly.of_atom(n.atom(n.NAME, (name, parity, source), low, high))


def _fraction(value: Any) -> tuple[Any, Any]:
    return value if isinstance(value, tuple) else (value, 1)


def _reduced(top: Any, bottom: Any) -> Any:
    return top // bottom if (top % bottom == 0) is True else (top, bottom)


def _read(e: Any) -> Any:
    """A scalar, or a pair (top, bottom) for a fraction."""
    if e is sympy.true or e is sympy.false:
        return bool(e)
    if e.is_Symbol:
        return _name(e)
    if e.is_Rational:
        return _reduced(int(e.p), int(e.q))
    if isinstance(e, sympy.Piecewise) and e.args[-1].cond is sympy.true:
        result = _whole(e.args[-1].expr)
        for value, condition in reversed(e.args[:-1]):
            result = operators.select(_whole(condition), _whole(value), result)
        return result
    if e.is_Add or e.is_Mul:
        top, bottom = int(e.is_Mul), 1
        for a, b in map(_fraction, map(_read, e.args)):
            top, bottom = top * a if e.is_Mul else top * b + a * bottom, bottom * b
        return _reduced(top, bottom)
    if e.is_Pow and e.exp.is_Integer:
        top, bottom = _fraction(_read(e.base))[:: 1 if e.exp > 0 else -1]
        return _reduced(top ** abs(int(e.exp)), bottom ** abs(int(e.exp)))
    if isinstance(e, sympy.floor | sympy.ceiling):
        top, bottom = _fraction(_read(e.args[0]))
        return top // bottom if isinstance(e, sympy.floor) else -(-top // bottom)
    if e.is_Relational:
        (a, b), (c, d) = _fraction(_read(e.lhs)), _fraction(_read(e.rhs))
        return _RELATIONS[e.rel_op]((a * d - c * b) * b * d, 0)
    function = _FUNCTIONS.get(getattr(e, "operator", None) or e.func)
    if function is None:
        raise ShapeError(f"{e} cannot be part of a dim")
    return function(*map(_whole, e.args))


def _whole(e: Any) -> Any:
    value = _read(e)
    if isinstance(value, tuple):
        raise ShapeError(f"{e} is not always a whole number: write it with //")
    return value


def _folding(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *args: reduce(function, args)


def _floor_single(top: Any, bottom: Any = 1) -> Any:
    return math.floor(operators.round_f32(top / bottom))


_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    "//": operator.floordiv,
    "if": operators.select,
    "f32": _floor_single,
    "floor32": _floor_single,
    sympy.And: _folding(operator.and_),
    sympy.Or: _folding(operator.or_),
    sympy.Not: lambda truth: operators.select(truth, False, True),
    **dict.fromkeys(("%", sympy.Mod), operator.mod),
    **dict.fromkeys(("abs", sympy.Abs), abs),
    **dict.fromkeys(("min", sympy.Min), _folding(operators.minimum)),
    **dict.fromkeys(("max", sympy.Max), _folding(operators.maximum)),
}
