"""What the tests passed so far imply about optional things and attributes with few choices.

This is how `given(a) or given(b)`, then `not given(a)`, makes `b` usable, and how a case that no
call reaches is found. Only tests that are decided in every call count as evidence.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

from opgen.ir import builtins
from opgen.ir.formula import Binary, Call, Const, Expr, Given, If, Logic, Param, Seq, Unary
from opgen.ir.types import BOOL, Know

_MAX_WORLDS = 4096

Domains = Mapping[str, Sequence[Any]]


def possible(test: Expr, facts: Sequence[Expr], choices: Domains) -> bool:
    """False only if `test` is false in every call in which no fact is."""
    atoms = _atoms(test, choices)
    relevant = [test]
    waiting = [(fact, _atoms(fact, choices)) for fact in facts]
    while linked := [entry for entry in waiting if atoms.keys() & entry[1].keys()]:
        for entry in linked:
            waiting.remove(entry)
            if math.prod(map(len, (atoms | entry[1]).values())) <= _MAX_WORLDS:
                atoms |= entry[1]
                relevant.append(entry[0])
    if math.prod(map(len, atoms.values())) > _MAX_WORLDS:
        return True
    for values in itertools.product(*atoms.values()):
        world = dict(zip(atoms, values, strict=True))
        if all(_value(fact, world, choices) is not False for fact in relevant):
            return True
    return False


def _operands(test: Expr, choices: Domains) -> tuple[Expr, ...] | None:
    """The parts that decide a test, or None if it can only be taken as a whole."""
    match test:
        case Logic() | Unary(op="not"):
            return test.children()
        case If() if test.type == BOOL:
            return test.children()
        case Binary(op="==" | "!=", left=left, right=right):
            if left.type == right.type == BOOL or (
                _listed(left, choices) and _listed(right, choices)
            ):
                return left, right
            if test.op == "!=":
                return (Binary(BOOL, test.know, test.total, "==", left, right),)
        case Call(builtin=builtins.CONTAINS, args=(Seq(items=items), item)):
            if all(_listed(part, choices) for part in (item, *items)):
                return item, *items
    return None


def _listed(expr: Expr, choices: Domains) -> bool:
    return isinstance(expr, Const) or (isinstance(expr, Param) and expr.name in choices)


def _atoms(test: Expr, choices: Domains) -> dict[Expr, Sequence[Any]]:
    if (operands := _operands(test, choices)) is not None:
        return {k: v for operand in operands for k, v in _atoms(operand, choices).items()}
    if isinstance(test, Param) and test.name in choices:
        return {test: choices[test.name]}
    decided = isinstance(test, Given) or (test.know == Know.ALL and not isinstance(test, Const))
    return {test: (False, True)} if decided else {}


def _value(test: Expr, world: Mapping[Expr, Any], choices: Domains) -> Any:
    """The test's value in one world, or None if that leaves it open."""
    operands = _operands(test, choices)
    if operands is None:
        return test.value if isinstance(test, Const) else world.get(test)
    values = [_value(operand, world, choices) for operand in operands]
    if isinstance(test, Logic):
        decisive = test.op == "or"
        return decisive if decisive in values else None if None in values else not decisive
    if isinstance(test, If):
        return None if values[0] is None else values[1 if values[0] else 2]
    if None in values:
        return None
    if isinstance(test, Call):
        return values[0] in values[1:]
    if isinstance(test, Binary) and len(values) == 2:
        return (values[0] == values[1]) == (test.op == "==")
    return not values[0]
