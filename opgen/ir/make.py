"""Builds typed formulas, working out what is certain about each and whether it can fail."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.diagnostics import Span
from opgen.frozen import replace
from opgen.ir import builtins
from opgen.ir.builtins import Builtin, Fails
from opgen.ir.formula import (
    Apply,
    Binary,
    Call,
    Comprehension,
    Const,
    Expr,
    If,
    Logic,
    Seq,
    Star,
    Unary,
    Unknown,
    Var,
    with_children,
)
from opgen.ir.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    NUMBER,
    SHAPE,
    STR,
    Know,
    Type,
    seq,
)

COMPARISONS = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def const(value: int | float | bool | str | None, type_: Type | None = None) -> Const:
    own = {bool: BOOL, int: INT, float: FLOAT, str: STR}.get(type(value), NONE)
    return Const(type_ or own, Know.ALL, True, value)


ABSENT = const(None)


def var(name: str, type_: Type, know: Know = Know.NOTHING, span: Span | None = None) -> Var:
    return Var(type_, know, True, name, span=span)


def unknown(type_: Type) -> Unknown:
    return Unknown(type_, Know.NOTHING, True)


def _all_known(operands: Sequence[Expr]) -> Know:
    return Know.ALL if all(operand.know == Know.ALL for operand in operands) else Know.NOTHING


def call(builtin: Builtin, type_: Type, *args: Expr) -> Expr:
    if builtin is builtins.SLICE_OF:
        return slice_of(*args)
    know = _all_known(args) if builtin.exact else Know.NOTHING
    if builtin.reads_length and args[0].know >= Know.LENGTH:
        know = Know.ALL
    elif builtin.keeps_length is not None and know < Know.LENGTH:
        know = min(args[builtin.keeps_length].know, Know.LENGTH)
    total = builtin.fails is Fails.NEVER and all(arg.total for arg in args)
    return Call(type_, know, total, builtin, args)


def is_call(expr: Expr, *of: Builtin) -> bool:
    return isinstance(expr, Call) and expr.builtin in of


def int_value(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, Const) and type(expr.value) is int else None


def arithmetic(op: str, left: Expr, right: Expr) -> Expr:
    types = (left.type, right.type)
    type_ = FLOAT if op == "/" or FLOAT in types else NUMBER if NUMBER in types else INT
    safe = op in "+-*" or (isinstance(right, Const) and right.value != 0)
    return Binary(
        type_, _all_known((left, right)), safe and left.total and right.total, op, left, right
    )


def plus(expr: Expr, number: int) -> Expr:
    if number == 0:
        return expr
    if (value := int_value(expr)) is not None and abs(value + number) < 2**63:
        return const(value + number)
    return arithmetic("+" if number > 0 else "-", expr, const(abs(number)))


def negative(operand: Expr) -> Expr:
    if isinstance(operand, Const) and isinstance(operand.value, int | float):
        if operand.value != -(2**63):
            return const(-operand.value)
    return Unary(operand.type, operand.know, operand.total, "-", operand)


def compare(op: str, left: Expr, right: Expr) -> Expr:
    return Binary(BOOL, _all_known((left, right)), left.total and right.total, op, left, right)


def equals(left: Expr, right: Expr) -> Expr:
    return call(builtins.EQUAL, BOOL, left, right) if left.type.item else compare("==", left, right)


def negation(test: Expr) -> Expr:
    if isinstance(test, Unary):
        return test.operand
    if isinstance(test, Binary) and test.op in COMPARISONS:
        # With NaN about, `not a < b` differs from `a >= b`.
        if test.op in ("==", "!=") or test.left.type == test.right.type == INT:
            return replace(test, op=COMPARISONS[test.op])
    return Unary(BOOL, test.know, test.total, "not", test)


def logic(op: str, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Const):
        return left if left.value == (op == "or") else right
    return Logic(BOOL, _all_known((left, right)), left.total and right.total, op, left, right)


def choice(test: Expr, then: Expr, otherwise: Expr, type_: Type | None = None) -> Expr:
    know = min(then.know, otherwise.know) if test.know == Know.ALL else Know.NOTHING
    total = test.total and then.total and otherwise.total
    return If(type_ or then.type, know, total, test, then, otherwise)


def star(operand: Expr) -> Star:
    return Star(operand.type.item or NOTHING, operand.know, operand.total, operand)


def sequence(items: Sequence[Expr], item_type: Type) -> Expr:
    flat: list[Expr] = []
    for item in items:
        spliced = isinstance(item, Star) and isinstance(item.operand, Seq)
        flat += item.children()[0].children() if spliced else [item]
    if len(flat) == 1 and isinstance(flat[0], Star) and flat[0].type == item_type:
        return flat[0].operand
    return Seq(seq(item_type), sequence_know(flat), all(item.total for item in flat), tuple(flat))


def sequence_know(items: Sequence[Expr]) -> Know:
    sized = all(item.know >= Know.LENGTH for item in items if isinstance(item, Star))
    return max(_all_known(items), Know.LENGTH if sized else Know.NOTHING)


def item_of(source: Expr, name: str) -> Var:
    """A loop variable over `source`."""
    know = Know.ALL if source.know == Know.ALL else Know.NOTHING
    return var(name, source.type.item or INT, know)


def comprehension(
    element: Expr, targets: Sequence[Var], sources: Sequence[Expr], test: Expr | None = None
) -> Expr:
    know = Know.NOTHING
    if any(s.know >= Know.LENGTH for s in sources) and (test is None or test.know == Know.ALL):
        know = max(element.know, Know.LENGTH)
    total = len(sources) == 1 and sources[0].total and element.total and (not test or test.total)
    return Comprehension(
        seq(element.type), know, total, element, tuple(targets), tuple(sources), test
    )


def length(items: Expr) -> Expr:
    if is_call(items, builtins.IN_LAYOUT, builtins.PERMUTED) and items.total:
        return length(items.children()[0])
    if isinstance(items, Seq) and items.total:
        packs = [item.operand for item in items.items if isinstance(item, Star)]
        if len(packs) <= 1:
            fixed = len(items.items) - len(packs)
            return plus(length(packs[0]), fixed) if packs else const(fixed)
    return call(builtins.LENGTH, INT, items)


def item(items: Expr, index: Expr) -> Expr:
    """`items[index]`. Picking from a written-out sequence keeps what is known of that item."""
    position = int_value(index)
    if isinstance(items, Seq) and items.total and position is not None:
        passed = items.items[: position + 1] if position >= 0 else items.items[position:]
        in_range = -len(items.items) <= position < len(items.items)
        if in_range and not any(isinstance(other, Star) for other in passed):
            if items.items[position].type == items.type.item:
                return items.items[position]
    return call(builtins.ITEM, items.type.item or INT, items, index)


def slice_of(items: Expr, start: Expr, stop: Expr, step: Expr = ABSENT) -> Expr:
    bounds = [bound for bound in (start, stop, step) if bound != ABSENT]
    know = items.know if _all_known(bounds) == Know.ALL else Know.NOTHING
    total = (
        items.total and all(b.total for b in bounds) and (step == ABSENT or bool(int_value(step)))
    )
    return Call(items.type, know, total, builtins.SLICE_OF, (items, start, stop, step))


def ints(*items: Expr) -> Expr:
    return sequence(items, INT)


def shape_of(tensor: Expr) -> Expr:
    return call(builtins.SHAPE_OF, SHAPE, tensor)


def rebuilt(expr: Expr, parts: Sequence[Expr]) -> Expr:
    """`expr` with operands of the same meaning, of which more may be certain."""
    new = model = with_children(expr, parts)
    match new:
        case Unary() | Star():
            model = parts[0]
        case Binary(op=op):
            model = (compare if op in COMPARISONS else arithmetic)(op, *parts)
        case Logic():
            model = compare("==", *parts)
        case If():
            model = choice(*parts[:3])  # type: ignore[arg-type]
        case Seq():
            model = replace(new, know=sequence_know(parts), total=all(p.total for p in parts))
        case Comprehension():
            model = comprehension(new.element, new.targets, new.sources, new.test)
        case Call(builtin=builtin):
            model = call(builtin, expr.type, *parts)
        case Apply(function=function):
            model = replace(new, total=function.body.total and all(p.total for p in parts))
    if model.know <= expr.know and model.total <= expr.total:
        return new
    return replace(new, know=max(expr.know, model.know), total=expr.total or model.total)
