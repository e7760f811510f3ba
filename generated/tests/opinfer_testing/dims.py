# Copied here by opgen, as support for the generated tests. Do not edit.
"""Reads a dim that is written as text, in an example or on the command line: `(H + 1)//2`."""

from __future__ import annotations

import ast
import functools
import operator
import warnings
from collections.abc import Callable
from typing import Any

from opinfer._runtime import symbolic
from opinfer._runtime.arithmetic import maximum, minimum, power
from opinfer._runtime.errors import ShapeError

_LONGEST = 400
_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def read_dim(text: str, low: int = 1) -> Any:
    """An integer, or a formula of names from `low` up. The text is parsed, never run."""
    if text.isidentifier():
        return symbolic.symbol(text, low)
    try:
        if len(text) > _LONGEST:
            raise ValueError
        with warnings.catch_warnings(action="error"), symbolic.Ledger(text, []):
            return _value(ast.parse(text.strip(), mode="eval").body, low)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
        raise ShapeError(
            f"`{text[:_LONGEST]}` is not a dim: write an integer, a name, or a formula of them "
            "with + - * // % ** min max"
        ) from None


def _value(node: ast.expr, low: int) -> Any:
    value = functools.partial(_value, low=low)
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            return number
        case ast.Name(name):
            return symbolic.symbol(name, low)
        case ast.UnaryOp(ast.USub(), operand):
            return -value(operand)
        case ast.BinOp(left, ast.Pow(), ast.Constant(int(exponent))):
            return power(value(left), exponent)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](value(left), value(right))
        case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as arguments, []):
            return functools.reduce(minimum if name == "min" else maximum, map(value, arguments))
    raise ValueError
