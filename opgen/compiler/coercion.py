"""Makes a typed formula fit the type that its place needs, or says why it cannot."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.compiler import syntax
from opgen.compiler.dtype_sets import dtype_hint
from opgen.compiler.syntax import Node
from opgen.diagnostics import Fix, SpecError, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Binary, Comprehension, Const, Expr, If, Seq, Star, walk
from opgen.ir.types import (
    BOOL,
    DTYPE,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    NUMBER,
    NUMERIC,
    STR,
    TENSOR,
    Type,
    join,
    seq,
)
from opgen.runtime.dtypes import BITS

_CONVERSIONS = {
    (INT, FLOAT): builtins.TO_FLOAT,
    (NUMBER, FLOAT): builtins.TO_FLOAT,
    (NUMBER, INT): builtins.WHOLE,
}


def coerce(expr: Expr, wanted: Type, node: Node, role: str) -> Expr:
    """`expr` as `wanted`. `role` names its place, as in "an index"."""
    result = _convert(expr, wanted, node)
    if result is None:
        raise _mismatch(expr, wanted, node, role)
    return result


def _convert(expr: Expr, wanted: Type, node: Node) -> Expr | None:
    if expr.type == wanted or (wanted == NUMBER and expr.type in (*NUMERIC, BOOL)):
        return expr
    if isinstance(expr, If):
        then, otherwise = _convert(expr.then, wanted, node), _convert(expr.otherwise, wanted, node)
        return then and otherwise and make.choice(expr.test, then, otherwise, wanted)
    if isinstance(expr, Const):
        if (expr.type, wanted) == (INT, FLOAT):
            return make.const(float(expr.value or 0))
        if (expr.type, wanted) == (STR, DTYPE):
            if expr.value not in BITS:
                hint = dtype_hint(str(expr.value))
                raise mistake(node.span, f"`{expr.value}` is not a dtype", hint)
            return make.const(expr.value, DTYPE)
    if (expr.type, wanted) in _CONVERSIONS:
        return make.call(_CONVERSIONS[expr.type, wanted], wanted, expr)
    if expr.type.item and wanted.item:
        return _convert_items(expr, wanted.item, node)
    return None


def _convert_items(expr: Expr, wanted: Type, node: Node) -> Expr | None:
    if isinstance(expr, Seq):
        items = []
        for item in expr.items:
            if isinstance(item, Star):
                inner = _convert(item.operand, seq(wanted), node)
                converted: Expr | None = inner and make.star(inner)
            else:
                converted = _convert(item, wanted, node)
            if converted is None:
                return None
            items.append(converted)
        return make.sequence(items, wanted)
    if not isinstance(expr, Comprehension):
        # The name cannot capture anything, as the element reads nothing else.
        target = make.item_of(expr, f"each{wanted.nesting or ''}_")
        expr = make.comprehension(target, [target], [expr])
        assert isinstance(expr, Comprehension)
    element = _convert(expr.element, wanted, node)
    if element is None:
        return None
    result = make.comprehension(element, expr.targets, expr.sources, expr.test)
    return replace(result, type=seq(wanted))


def _mismatch(expr: Expr, wanted: Type, node: Node, role: str) -> SpecError:
    help = None
    found, needed = expr.type.item or expr.type, wanted.item or wanted
    if (found, needed) == (FLOAT, INT):
        divides = any(isinstance(part, Binary) and part.op == "/" for part in walk(expr))
        help = "round it with `floor`, `ceil`, `round` or `int`"
        if divides:
            help = "`/` gives a float: write `//` to round down, or `ceil_div(a, b)` to round up"
    elif expr.type == TENSOR:
        shape, value = f"{node.text}.shape", f"{node.text}.value"
        help = Fix(f"did you mean `{shape}` or `{value}`?", node.text, shape, value)
    elif wanted.item and join(expr.type, wanted.item):
        help = f"write `({node.text},)` for a sequence of one"
    elif expr.type.item and join(expr.type.item, wanted):
        help = "pick one item by index, or unpack them all with `*`"
    elif wanted == BOOL and expr.type in NUMERIC:
        help = f"compare it, as in `{node.text} != 0`"
    return mistake(node.span, f"{role} must be {wanted}, but `{node.text}` is {expr.type}", help)


def settle(expr: Expr, node: Node) -> Expr:
    """Gives `()` the items of a shape, where nothing else tells what it holds."""
    wanted = settled(expr.type)
    return coerce(expr, wanted, node, "this")


def settled(type_: Type) -> Type:
    return seq(settled(type_.item)) if type_.item else INT if type_ == NOTHING else type_


def common_type(exprs: Sequence[Expr], nodes: Sequence[Node], role: str) -> Type:
    """The type that holds all of `exprs`. Quoted dtypes count as dtypes beside one."""
    result = NOTHING
    for expr, node in zip(exprs, nodes, strict=True):
        joined = join(result, expr.type) or _as_dtypes(result, expr.type)
        if joined is None or expr.type == NONE:
            raise mistake(
                node.span,
                f"{role} must be alike, but `{node.text}` is {expr.type}"
                + ("" if result == NOTHING else f" and not {result}"),
                "unpack a sequence with `*`" if expr.type.item and not result.item else None,
            )
        result = joined
    return result


def _as_dtypes(a: Type, b: Type) -> Type | None:
    if a.item and b.item:
        item = _as_dtypes(a.item, b.item)
        return item and seq(item)
    return DTYPE if {a, b} == {STR, DTYPE} else None


def numeric(expr: Expr, node: Node, role: str) -> Expr:
    """A number to compute with. A truth value counts as 0 or 1."""
    if expr.type == BOOL:
        return make.call(builtins.TO_INT, INT, expr)
    return coerce(expr, NUMBER, node, role)


def truth(expr: Expr, node: Node, role: str) -> Expr:
    """A test. As in Python, a number is true unless 0, and a sequence unless empty."""
    if expr.type in NUMERIC:
        return make.compare("!=", expr, make.const(0))
    if expr.type.item:
        return make.compare(">", make.length(settle(expr, node)), make.const(0))
    return coerce(expr, BOOL, syntax.bare(node), role)
