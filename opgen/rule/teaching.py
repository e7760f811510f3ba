"""What a passed equality teaches about dims and lengths that were unknown before it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from opgen.rule import make
from opgen.rule.formula import Binary, Call, Expr, Logic, Param, Seq, Star, Var, variables
from opgen.rule.steps import Assign
from opgen.rule.types import DTYPE, INT, Know

# For each local, the others that have been checked to equal it.
Aliases = dict[str, tuple[Var, ...]]


def is_positive(expr: Expr, minimums: Mapping[str, int]) -> bool:
    """Whether the bounds of attributes make an integer formula at least 1."""
    match expr:
        case Param(name=name):
            return minimums.get(name, 0) > 0
        case Binary(op="*" | "+", left=left, right=right):
            return is_positive(left, minimums) and is_positive(right, minimums)
        case Call(function="power", args=(base, _)):
            return is_positive(base, minimums)
    return (make.int_value(expr) or 0) > 0


def lessons(test: Expr, aliases: Aliases, minimums: Mapping[str, int]) -> list[Assign]:
    """Assignments to run after `test` has passed. Those that nothing reads are pruned later."""
    if isinstance(test, Logic) and test.op == "and":
        return lessons(test.left, aliases, minimums) + lessons(test.right, aliases, minimums)
    is_equality = (isinstance(test, Binary) and test.op == "==") or (
        isinstance(test, Call) and test.function == "equal"
    )
    if not is_equality:
        return []
    left, right = test.children()
    if left.type != right.type or not (left.type.item or left.type in (INT, DTYPE)):
        return []
    found = [*_solve(left, right, minimums), *_solve(right, left, minimums)]
    result = list(found)
    for step in found:
        for alias in aliases.get(step.target.name, ()):
            result.append(Assign(alias, make.call("learn", alias.type, alias, step.target)))
    if isinstance(left, Var) and isinstance(right, Var):
        group = (left, right, *aliases.get(left.name, ()), *aliases.get(right.name, ()))
        for member in group:
            others = {v.name: v for v in group if v.name != member.name and v.know != Know.ALL}
            aliases[member.name] = tuple(others.values())
    return result


def _solve(side: Expr, value: Expr, minimums: Mapping[str, int]) -> Iterator[Assign]:
    """What `side == value` tells of the one local in `side`."""
    match side:
        case _ if side.know == Know.ALL:
            return
        case Var() if side.name not in variables(value):
            yield Assign(side, make.call("learn", side.type, side, value))
        case Call(function="length", args=(Var() as pack,)) if pack.name not in variables(value):
            yield Assign(pack, make.call("with_length", pack.type, pack, value))
        case Seq(items=items) if sum(isinstance(item, Star) for item in items) <= 1:
            yield from _solve_items(items, value, minimums)
        case Binary(op=op, left=left, right=right) if bool(variables(left)) != bool(
            variables(right)
        ):
            inner, other = (left, right) if variables(left) else (right, left)
            if op == "+":
                yield from _solve(inner, make.arithmetic("-", value, other), minimums)
            elif op == "-":
                undone = ("+", value, other) if inner is left else ("-", other, value)
                yield from _solve(inner, make.arithmetic(*undone), minimums)
            elif op == "*" and is_positive(other, minimums):
                yield from _solve(inner, make.arithmetic("//", value, other), minimums)


def _solve_items(
    items: tuple[Expr, ...], value: Expr, minimums: Mapping[str, int]
) -> Iterator[Assign]:
    pack = next((i for i, item in enumerate(items) if isinstance(item, Star)), len(items))
    for i, item in enumerate(items):
        if isinstance(item, Star):
            after = len(items) - i - 1
            part = make.slice_of(value, make.const(i), make.const(-after) if after else make.ABSENT)
            yield from _solve(item.operand, part, minimums)
        else:
            position = make.const(i if i < pack else i - len(items))
            yield from _solve(item, make.item(value, position), minimums)
