# Copied here by opgen, as support for the generated code. Do not edit.
"""Converts between formulas and sympy expressions. No text is ever parsed."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter

from ...errors import ShapeError
from ...limits import INT64_MAX, INT64_MIN
from ..algebra import operators
from ..algebra.substitution import substitute
from ..terms import nodes as n
from ..terms import polynomial as poly
from ..terms.names import leaves, quoted, symbol, unifier
from ..terms.nodes import Atom, Dim, Real, Symbolic
from .layout import Tree, layout
from .sympy_nodes import NODES, Symbol, name_as_latex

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
    ours = {leaf.args[0] for leaf in leaves(x) if isinstance(_symbol(leaf), Symbol)}
    parts = sympy.preorder_traversal(expression)
    if any(type(part) is sympy.Symbol and part.name in ours for part in parts):
        # sympy's cache answered with the user's equal expression, whose names `subs` won't find.
        sympy.core.cache.clear_cache()
        expression = _build(layout(x))
    return expression


def _symbol(leaf: Atom) -> Any:
    name, parity, source = leaf.args
    if source is not None and quoted(name) == name:
        return source
    # A user's symbol would print without the quotes that its name needs.
    if source is not None and (source.is_nonnegative or source.is_nonpositive):
        return Symbol(name, **source.assumptions0)
    known = {"positive": True} if leaf.low > 0 else {} if leaf.low else {"nonnegative": True}
    if parity is not None:
        known["odd" if parity else "even"] = True
    return Symbol(name, integer=True, **known)


def _build(tree: Tree) -> Any:
    if isinstance(tree, int):
        return sympy.Integer(tree)
    if isinstance(tree, Atom):
        return _symbol(tree)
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
        return name_as_latex(expr.name)


def latex(expression: Any) -> str:
    """LaTeX in which every name is plain text, whatever characters it holds."""
    return str(_Latex().doprint(expression))


def from_sympy(expression: Any, low: int = 1) -> int | Dim:
    return _formula(expression, lambda source: _name(source, low))


def from_symint(number: Any) -> int | Dim:
    """Reads the expression behind a `torch.SymInt`, which adds no guard to its program."""
    node = number.node
    if not hasattr(node, "expr"):
        raise ShapeError(f"{number!r} is not an integer formula that can be a dim")

    def name(source: Any) -> Dim:
        # A size that depends on data has no sign of its own, and may be 0.
        least = 1 if source.is_positive else node.shape_env.var_to_range[source].lower
        return symbol(source.name, 1 if least > 0 else 0 if least == 0 else INT64_MIN)

    return _formula(sympy.Integer(node.expr) if type(node.expr) is int else node.expr, name)


def from_relation(relation: Any, known: Mapping[Any, Any]) -> Any:
    """A sympy boolean as a truth value, in which a name has only the range that its symbol states.

    `known` has formulas for some of the symbols. A float counts as the decimal that it prints as.
    """
    decimals = {x: Fraction(repr(float(x))) for x in relation.atoms(sympy.Float)}
    exact = {x: sympy.Rational(*decimal.as_integer_ratio()) for x, decimal in decimals.items()}
    names = {source: _name(source, INT64_MIN) for source in relation.atoms(sympy.Symbol)}
    return _read(relation.xreplace(exact), {**names, **known})


def _formula(expression: Any, name: Callable[[Any], Any]) -> int | Dim:
    try:
        names = {source: name(source) for source in expression.atoms(sympy.Symbol)}
        if same := unifier({leaf for value in names.values() for leaf in leaves(value)}):
            names = {source: substitute(value, same) for source, value in names.items()}
        value = _read(expression, names)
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


def _name(source: Any, least: int) -> Any:
    if source.is_integer is False:
        raise ShapeError(f"the symbol {source.name} cannot be a dim: it is not an integer")
    if source.is_zero:
        return 0
    is_ours = getattr(source, "opgen_name", False)
    parity = 0 if source.is_even else 1 if source.is_odd else None
    low, high = INT64_MIN if is_ours else least, INT64_MAX
    if source.is_nonpositive:
        low, high = INT64_MIN, -1 if source.is_negative else 0
    elif source.is_positive or (source.is_nonzero and parity is None):
        low = 1
    elif source.is_nonnegative:
        low = 0
    if (is_ours and high > 0) or source == Symbol(source.name, integer=True, positive=True):
        return poly.of_atom(n.atom(n.NAME, (source.name, parity, None), low, high))
    name = f"{source.name}_{source.dummy_index}" if source.is_Dummy else source.name
    return poly.of_atom(n.atom(n.NAME, (name, parity, source), low, high))


def _fraction(value: Any) -> tuple[Any, Any]:
    return value if isinstance(value, tuple) else (value, 1)


def _reduced(top: Any, bottom: Any) -> Any:
    return top // bottom if (top % bottom == 0) is True else (top, bottom)


def _read(e: Any, names: Mapping[Any, Any]) -> Any:
    """A scalar, or a pair (top, bottom) for a fraction."""
    read, whole = partial(_read, names=names), partial(_whole, names=names)
    if e is sympy.true or e is sympy.false:
        return bool(e)
    if e.is_Symbol:
        return names[e]
    if e.is_Rational:
        return _reduced(int(e.p), int(e.q))
    if isinstance(e, sympy.Piecewise) and e.args[-1].cond is sympy.true:
        result = whole(e.args[-1].expr)
        for value, condition in reversed(e.args[:-1]):
            result = operators.select(whole(condition), whole(value), result)
        return result
    if e.is_Add or e.is_Mul:
        top, bottom = int(e.is_Mul), 1
        for a, b in map(_fraction, map(read, e.args)):
            top, bottom = top * a if e.is_Mul else top * b + a * bottom, bottom * b
        return _reduced(top, bottom)
    if e.is_Pow and e.exp.is_Integer:
        top, bottom = _fraction(read(e.base))[:: 1 if e.exp > 0 else -1]
        return _reduced(top ** abs(int(e.exp)), bottom ** abs(int(e.exp)))
    if isinstance(e, sympy.floor | sympy.ceiling):
        top, bottom = _fraction(read(e.args[0]))
        return top // bottom if isinstance(e, sympy.floor) else -(-top // bottom)
    if e.is_Relational:
        (a, b), (c, d) = _fraction(read(e.lhs)), _fraction(read(e.rhs))
        return _RELATIONS[e.rel_op]((a * d - c * b) * b * d, 0)
    function = _FUNCTIONS.get(getattr(e, "operator", None) or e.func)
    if type(e).__module__.startswith("torch."):
        function = _TORCH_FUNCTIONS.get(type(e).__name__)
    if function is None:
        raise ShapeError(f"{e} cannot be part of a dim")
    return function(*map(whole, e.args))


def _whole(e: Any, names: Mapping[Any, Any]) -> Any:
    value = _read(e, names)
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

_TORCH_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("FloorDiv", "CleanDiv"), operator.floordiv),
    **dict.fromkeys(("Mod", "PythonMod"), operator.mod),
    "Min": _FUNCTIONS["min"],
    "Max": _FUNCTIONS["max"],
}
