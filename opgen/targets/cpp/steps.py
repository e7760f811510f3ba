"""The steps of a rule as C++ statements."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from opgen.ir import make
from opgen.ir.formula import Binary, Call, Expr, Unary, Var
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Check,
    Fail,
    Failure,
    ForEach,
    Step,
    Unpack,
    all_steps,
)
from opgen.ir.types import DTYPE, Know
from opgen.targets.cpp import literals
from opgen.targets.cpp.code import Level, body, braces, call, packed, type_name
from opgen.targets.cpp.formulas import Formulas
from opgen.targets.layout import Doc, Group

# A piece of a message that fits on a line, ending at a space where there is one.
_PHRASE = re.compile(r".{1,76}\Z|.{1,76} |.{1,76}", re.DOTALL)


def write_steps(formulas: Formulas, steps: Iterable[Step]) -> None:
    for step in steps:
        match step:
            case Assign():
                formulas.assign(step.target, step.value)
            case Unpack():
                _unpack(formulas, step)
            case Check():
                _check(formulas, step)
            case BindDtype():
                _bind_dtype(formulas, step)
            case Branch():
                _branch(formulas, step)
            case ForEach():
                _for_each(formulas, step)
            case Fail():
                _fail(formulas, step.failure)


def _fail(formulas: Formulas, failure: Failure, function: str = "fail") -> None:
    parts: list[Expr] = []
    for is_text, run in groupby(failure.message, key=lambda part: isinstance(part, str)):
        if is_text:
            parts += map(make.const, _PHRASE.findall("".join(map(str, run))))
        else:
            parts += [part for part in run if isinstance(part, Expr)]
    message = packed(formulas.arguments(parts, in_braces=True))
    formulas.block.statements.append([f"{function}({{", Group(message, len(function) + 2), "});"])


def _fail_if(formulas: Formulas, test: Doc, failure: Failure, function: str = "fail") -> None:
    inner = formulas.inner()
    _fail(inner, failure, function)
    formulas.block.statements.append(["if (", test, ") ", body(inner.block.finish())])


def _is_about_dtypes(test: Expr) -> bool:
    if isinstance(test, Unary):
        return _is_about_dtypes(test.operand)
    return isinstance(test, Binary | Call) and test.children()[-1].type == DTYPE


def _check(formulas: Formulas, step: Check) -> None:
    test: Doc = ["!holds(", formulas.translate(step.test).doc, ")"]
    _fail_if(formulas, test, step.failure, "fail_dtype" if _is_about_dtypes(step.test) else "fail")


def _make_assignable(formulas: Formulas, targets: Iterable[Var]) -> None:
    """Readies locals that are about to be assigned through a pointer or in an inner block."""
    block = formulas.block
    new: dict[str, list[str]] = {}
    for target in targets:
        if not (local := block.find(target.name)):
            local = block.new(target.name, target.type)
            new.setdefault(type_name(target.type), []).append(local.name)
        local.reassigned = True
    block.statements += [f"{type_} {', '.join(names)};" for type_, names in new.items()]


def _unpack(formulas: Formulas, step: Unpack) -> None:
    shape = formulas.translate(step.shape).doc
    _make_assignable(formulas, filter(None, step.targets))
    places = [f"&{formulas.read(target)}" if target else "nullptr" for target in step.targets]
    if step.pack is None:
        parts = [braces(places)]
    else:
        parts = [braces(places[: step.pack]), places[step.pack], braces(places[step.pack + 1 :])]
    _fail_if(formulas, call("!unpack", shape, *parts), step.failure)


def _bind_dtype(formulas: Formulas, step: BindDtype) -> None:
    block = formulas.block
    label = literals.string(", ".join(param.name for param in step.inputs))
    allowed = formulas.shared[f"{{{step.allowed}}}"]
    value = call("common_dtype", label, allowed, braces(map(formulas.read, step.inputs)))
    if step.target is None:
        block.statements.append([value, ";"])
    elif local := block.find(step.target.name):
        local.reassigned = True
        block.statements.append([f"{local.name} = ", value, ";"])
    else:
        block.declare(block.new(step.target.name, DTYPE), value, is_check=True)


def _side(formulas: Formulas, steps: Iterable[Step]) -> list[Doc]:
    inner = formulas.inner()
    write_steps(inner, steps)
    return inner.block.finish()


def _branch(formulas: Formulas, step: Branch) -> None:
    match step.then, step.otherwise:
        case [Assign() as first], [Assign() as second] if first.target.name == second.target.name:
            type_ = next((var.type for var in step.results), first.target.type)
            choice = make.choice(step.test, first.value, second.value, type_)
            return formulas.assign(make.var(first.target.name, type_), choice)
    test = formulas.translate(step.test)
    # The second side must not see what the first assigned, even where no later step reads it.
    changed = {var.name: var for var in step.results} | {
        inner.target.name: inner.target
        for inner in all_steps(step.then + step.otherwise)
        if isinstance(inner, Assign) and formulas.block.find(inner.target.name)
    }
    _make_assignable(formulas, changed.values())
    then, otherwise = _side(formulas, step.then), _side(formulas, step.otherwise)
    statement: Doc
    if step.test.know != Know.ALL:
        results = braces(f"&{formulas.read(var)}" for var in changed.values())
        sides = [", [&] ", body(then), ", [&] ", body(otherwise)]
        statement = ["branch(", test.doc, ", ", results, *sides, ");"]
    elif not then:
        statement = ["if (!", test.within(Level.ATOM), ") ", body(otherwise)]
    else:
        statement = ["if (", test.doc, ") ", body(then)]
        if len(otherwise) == 1 and isinstance(otherwise[0], list) and otherwise[0][0] == "if (":
            statement += [" else ", otherwise[0]]
        elif otherwise:
            statement += [" else ", body(otherwise)]
    formulas.block.statements.append(statement)


def _for_each(formulas: Formulas, step: ForEach) -> None:
    tensors = formulas.read(step.tensors)
    inner = formulas.inner()
    target = inner.block.new(step.target.name, step.target.type)
    write_steps(inner, step.steps)
    head = (
        f"for ({'' if target.read else '[[maybe_unused]] '}const Input {target.name} : {tensors}) "
    )
    formulas.block.statements.append([head, body(inner.block.finish())])
