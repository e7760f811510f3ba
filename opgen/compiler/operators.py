"""The types of operators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen.compiler import copies, syntax
from opgen.compiler.coercion import coerce, common_type, numeric, settle, settled
from opgen.diagnostics import did_you_mean, mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Binary, Call, Const, Expr, Param, Seq, Unary
from opgen.ir.types import BOOL, DTYPE, FLOAT, INT, NUMBER, NUMERIC, TENSOR, Type, seq
from opgen.runtime.limits import MAX_POWER_BITS

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker

_BITWISE = {
    "&": builtins.BIT_AND,
    "|": builtins.BIT_OR,
    "<<": builtins.SHIFT_LEFT,
    ">>": builtins.SHIFT_RIGHT,
}


def prefix(checker: Checker, node: syntax.Prefix) -> Expr:
    operand = node.operand
    if node.op == "*":
        raise mistake(node.span, "`*` unpacks only into a sequence, or into a built-in's arguments")
    if node.op == "not":
        return make.negation(checker.test(operand, "the operand of `not`"))
    if node.op == "-" and isinstance(operand, syntax.Literal) and operand.value == 2**63:
        return make.const(-operand.value)
    value = numeric(checker.check(operand), operand, f"the operand of `{node.op}`")
    return make.negative(value) if node.op == "-" else value


def infix(checker: Checker, node: syntax.Infix) -> Expr:
    role = f"each side of `{node.op}`"
    if node.op in ("and", "or"):
        left = checker.expect(node.left, BOOL, role)
        rest = checker.under(left if node.op == "and" else make.negation(left))
        return make.logic(node.op, left, rest.expect(node.right, BOOL, role))
    if node.op in ("in", "not in"):
        test = _membership(checker, node)
        return test if node.op == "in" else make.negation(test)
    if node.op in ("==", "!="):
        test = _equality(checker, node)
        return test if node.op == "==" else make.negation(test)
    if node.op in _BITWISE:
        return _bitwise(checker, node, role)
    if node.op == "+":
        left, right = checker.pair(node.left, node.right)
        if left.type.item and right.type.item:
            type_ = common_type((left, right), (node.left, node.right), role)
            parts = [make.star(coerce(side, type_, node, role)) for side in (left, right)]
            return make.sequence(parts, type_.item or INT)
    else:
        left, right = checker.check(node.left), checker.check(node.right)
    if node.op == "*" and (left.type.item or right.type.item):
        items, count = (left, right) if left.type.item else (right, left)
        items = settle(items, node)
        return copies.repeated(items, coerce(count, INT, node, "a count"), checker.scope)
    left, right = numeric(left, node.left, role), numeric(right, node.right, role)
    if node.op in make.COMPARISONS:
        return make.compare(node.op, left, right)
    if node.op == "**":
        return _power(node, left, right)
    return make.arithmetic(node.op, left, right)


def _bitwise(checker: Checker, node: syntax.Infix, role: str) -> Expr:
    sides = [(checker.check(side), side) for side in (node.left, node.right)]
    if node.op in ("&", "|") and all(expr.type == BOOL for expr, _ in sides):
        help = f"write `{'and' if node.op == '&' else 'or'}`"
        raise mistake(node.span, f"`{node.op}` is for integers, and these are truth values", help)
    left, right = (
        coerce(numeric(expr, side, role) if expr.type == BOOL else expr, INT, side, role)
        for expr, side in sides
    )
    count = _constant(right) or 0
    if node.op in ("<<", ">>") and count < 0:
        raise mistake(node.right.span, "a shift cannot be negative", "shift the other way")
    if node.op == "<<" and count > MAX_POWER_BITS:
        raise mistake(node.span, f"this shift is by more than {MAX_POWER_BITS} bits")
    return make.call(_BITWISE[node.op], INT, left, right)


def _power(node: syntax.Infix, base: Expr, exponent: Expr) -> Expr:
    a, b = _constant(base), _constant(exponent)
    if b is not None and b < 0:
        if base.type == INT:
            # As in Python, where `2**-1` is 0.5.
            base = coerce(base, FLOAT, node, "a base")
    elif b is not None and (a is None or abs(a) > 1) and base.type == INT:
        if b * (2 if a is None else abs(a).bit_length()) > MAX_POWER_BITS:
            raise mistake(node.span, f"this power has more than {MAX_POWER_BITS} bits")
    return make.call(builtins.POWER, make.arithmetic("*", base, exponent).type, base, exponent)


def _constant(expr: Expr) -> int | None:
    """The value of a formula of integer literals. Its powers have passed the check above."""
    values = [_constant(child) for child in expr.children()]
    if expr.type != INT or None in values:
        return None
    a, b = [value or 0 for value in [*values, 0, 0][:2]]
    match expr:
        case Unary():
            return -a
        case Binary(op="+" | "-" | "*" as op):
            return a + b if op == "+" else a - b if op == "-" else a * b
        case Call(builtin=builtins.POWER) if b >= 0:
            return int(a**b) if abs(a) > 1 else a ** (b and 2 - b % 2)
    return make.int_value(expr)


def comparable(type_: Type, node: syntax.Node) -> Type:
    """`type_`, if values of it can be compared."""
    if type_.item:
        comparable(type_.item, node)
    elif type_ == TENSOR:
        raise mistake(node.span, "tensors cannot be compared", "compare their `.shape` or `.value`")
    return settled(type_)


def _equality(checker: Checker, node: syntax.Infix) -> Expr:
    left, right = checker.pair(node.left, node.right)
    warn_of_other_choice(checker, left, right, node.right)
    warn_of_other_choice(checker, right, left, node.left)
    if left.type != right.type and {left.type, right.type} <= {*NUMERIC, BOOL}:
        return make.compare("==", numeric(left, node, "a side"), numeric(right, node, "a side"))
    role = f"the two sides of `{node.op}`"
    type_ = comparable(common_type((left, right), (node.left, node.right), role), node)
    return make.equals(coerce(left, type_, node.left, role), coerce(right, type_, node.right, role))


def _membership(checker: Checker, node: syntax.Infix) -> Expr:
    if group := checker.dtype_group(node.right):
        dtype = checker.expect(node.left, DTYPE, "what is sought in a group of dtypes")
        return make.call(builtins.CONTAINS, BOOL, group, dtype)
    item, items = checker.check(node.left), checker.check(node.right, nesting=1)
    if not items.type.item:
        items = coerce(items, seq(item.type), node.right, "the right side of `in`")
    if isinstance(items, Seq):
        for option in items.items:
            warn_of_other_choice(checker, item, option, node.right)
    role = "what is sought and the items of the sequence"
    sample = make.item_of(items, "_")
    type_ = comparable(common_type((sample, item), (node.right, node.left), role), node)
    if item.type == BOOL and type_ == NUMBER:
        item = numeric(item, node.left, role)
    items = coerce(items, seq(type_), node.right, role)
    return make.call(builtins.CONTAINS, BOOL, items, coerce(item, type_, node.left, role))


def warn_of_other_choice(checker: Checker, attr: Expr, other: Expr, node: syntax.Node) -> None:
    context = checker.scope.context
    if isinstance(attr, Param) and isinstance(other, Const) and not checker.scope.calls:
        choices = context.choices.get(attr.name)
        if choices and other.value not in choices and other.type == attr.type:
            context.warn(
                node.span,
                f"{other.value!r} is not among the choices of `{attr.name}`",
                did_you_mean(str(other.value), map(str, choices)),
            )
