"""Programs as text, for tests and for people who work on the compiler."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from opgen.ir import formula as f
from opgen.ir import steps as s
from opgen.ir.rule import Program


def show(program: Program) -> str:
    results = (f"{name} is {show_formula(expr)}" for name, expr in program.results.items())
    return "\n".join([*_lines(program.steps), *results])


def _lines(steps: Sequence[s.Step]) -> Iterator[str]:
    def nested(head: str, inner: Sequence[s.Step]) -> list[str]:
        return [f"{head}:", *(f"  {line}" for line in _lines(inner))]

    for step in steps:
        match step:
            case s.Assign(target, value):
                yield f"{target.name} = {show_formula(value)}"
            case s.Declare(target):
                yield f"declare {target.name}"
            case s.Agree(target, value, failure):
                yield f"#{failure.id} agree {target.name} = {show_formula(value)}"
            case s.Unpack(targets, pack, shape, failure):
                names = ("*" * (i == pack) + (t.name if t else "_") for i, t in enumerate(targets))
                yield f"#{failure.id} ({', '.join(names)}) = {show_formula(shape)}"
            case s.Check(test, failure):
                yield f"#{failure.id} check {show_formula(test)}"
            case s.BindDtype(target, allowed, inputs):
                yield f"{target.name if target else '_'} = dtype of {_listed(inputs)} in {allowed}"
            case s.Branch(test, then, otherwise):
                yield from nested(f"if {show_formula(test)}", then)
                yield from nested("else", otherwise) if otherwise else ()
            case s.ForEach(target, tensors, inner):
                yield from nested(f"for {target.name} in {tensors.name}", inner)
            case s.Fail(failure):
                yield f"#{failure.id} fail"


def _listed(exprs: Sequence[f.Expr]) -> str:
    return ", ".join(map(show_formula, exprs))


def _operand(expr: f.Expr) -> str:
    text = show_formula(expr)
    return f"({text})" if isinstance(expr, f.Unary | f.Binary | f.Logic | f.If) else text


def show_formula(expr: f.Expr) -> str:
    match expr:
        case f.Const(value=value):
            return repr(value)
        case f.Var(name=name) | f.Param(name=name) | f.Dtypes(name=name):
            return name
        case f.Given(name=name):
            return f"given({name})"
        case f.Unary(op=op, operand=operand):
            return f"{op}{' ' * op.isalpha()}{_operand(operand)}"
        case f.Binary(op=op) | f.Logic(op=op):
            return f" {op} ".join(map(_operand, expr.children()))
        case f.If(test=test, then=then, otherwise=otherwise):
            return f"{_operand(then)} if {_operand(test)} else {_operand(otherwise)}"
        case f.Star(operand=operand):
            return f"*{_operand(operand)}"
        case f.Seq(items=items):
            return f"[{_listed(items)}]"
        case f.Comprehension(element=element, targets=targets, sources=sources, test=test):
            only = f" if {_operand(test)}" if test else ""
            return f"[{show_formula(element)} for {_listed(targets)} in {_listed(sources)}{only}]"
        case f.Call(builtin=builtin, args=args):
            return f"{builtin.function}({_listed(args)})"
        case f.Apply(function=function, args=args):
            return f"{function.name}({_listed(args)})"
        case f.Elements(shape=shape, lets=lets, formula=formula):
            where = "".join(f"{name.name} = {show_formula(value)}; " for name, value in lets)
            return f"elements({show_formula(shape)}, {where}{show_formula(formula)})"
    return "?"
