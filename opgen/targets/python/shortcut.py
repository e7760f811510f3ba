"""Writes the shortcut of a rule: the same steps, for static calls alone.

With nothing unknown, Python's own loops and tests serve, at a fraction of the cost of closures. A
shortcut explains nothing: when it raises, the call goes on to the full function, which does.
"""

from __future__ import annotations

from contextlib import ExitStack

from opgen.ir import builtins, make
from opgen.ir.formula import Apply, Call, Comprehension, Elements, Expr, If, Logic, Var
from opgen.ir.passes.specialize import Static
from opgen.ir.rule import Program
from opgen.ir.steps import BindDtype, Branch, Check, Failure, Step, Unpack, all_steps, formulas
from opgen.ir.types import INT, Know
from opgen.runtime.signature import Attribute, Signature
from opgen.targets.layout import SPACE, Doc, Group, joined
from opgen.targets.python.formulas import ATOM, OR, SUM, FormulaWriter, loose
from opgen.targets.python.literals import literal
from opgen.targets.python.statements import StatementWriter

# Below this many calls of the runtime in place of native syntax, a shortcut saves too little.
_WORTHWHILE = 4

_TOTALS = {builtins.SUM_OF: ("+", 0), builtins.PROD: ("*", 1)}


def needs_shortcut(signature: Signature, program: Program) -> bool:
    if any(attr.kind == "tensor" for attr in signature.attrs):
        return False
    if any(x.is_list for x in signature.inputs):
        return False
    cost = len(signature.attrs) // 2
    for step in all_steps(program.steps):
        cost += _WORTHWHILE * (isinstance(step, Branch) and step.test.know != Know.ALL)
        cost += isinstance(step, Check | Unpack)
        cost += len(step.inputs) if isinstance(step, BindDtype) else 0
        cost += sum(map(_cost, formulas(step)[:1]))
    return cost >= _WORTHWHILE


def _cost(expr: Expr) -> int:
    if isinstance(expr, Elements):
        return 2 * bool(expr.sources)
    own = 0
    if isinstance(expr, Apply):
        own = _cost(expr.function.body)
    elif isinstance(expr, Comprehension):
        own = 2
    elif isinstance(expr, If | Logic) and expr.children()[0].know != Know.ALL:
        own = 1 if expr.total else 2
    elif isinstance(expr, Call) and expr.builtin in (
        builtins.ITEM,
        builtins.SLICE_OF,
        builtins.SAME_ALL,
    ):
        own = 1
    return own + sum(map(_cost, expr.children()))


class ShortcutWriter(StatementWriter):
    def __init__(self, signature: Signature, static: Static, formulas: FormulaWriter) -> None:
        super().__init__(formulas)
        self.optional = {x.name for x in signature.inputs if x.optional}
        for names, test in ((static.valued, "is None"), (static.valueless, "is not None")):
            for x in (x for x in signature.inputs if x.name in names):
                if x.variadic:
                    each = self.names.unused("x")
                    with self.suite(f"for {each} in {x.keyword}"):
                        self._refuse_if(f"{each}.elements {test}")
                else:
                    present = f"{x.keyword} is not None and " * x.optional
                    self._refuse_if(f"{present}{x.keyword}.elements {test}")

    def _read_attribute(self, attr: Attribute) -> None:
        name = attr.keyword
        if attr.choices and attr.kind in ("str", "layout"):
            self._refuse_if([f"{name} not in ", self.formulas.constants(attr.choices)])
        elif attr.kind in ("int", "ints", "float", "floats", "number") and not attr.choices:
            self.line(f"{name} = ", self.formulas.call(f"static_{attr.kind}", name))
        else:
            super()._read_attribute(attr)

    def _refuse_if(self, test: Doc) -> None:
        with self.suite("if ", test):
            self.line(f"raise {self.names.use('ShapeError')}")

    def _raise(self, failure: Failure) -> None:
        self.line(f"raise {self.names.use('ShapeError')}")

    def message(self, failure: Failure) -> Doc:
        return literal("")

    def step(self, step: Step) -> None:
        if isinstance(step, Check) and isinstance(step.test, Logic) and step.test.know == Know.ALL:
            left, right = step.test.left, Check(step.test.right, step.failure)
            if step.test.op == "and":
                self.steps([Check(left, step.failure), right])
                return
            if _loop_in(right.test):
                with self.suite("if ", self.formulas.standalone(make.negation(left))):
                    self.step(right)
                return
        if isinstance(step, Check) and (loop := _loop_in(step.test)):
            with self.suite(self.formulas.loop(loop)):
                self.step(Check(loop.element, step.failure))
        elif isinstance(step, Check) and (bound := _bound_in(step.test)):
            items, op, limit = bound
            item = self.names.unused("entry")
            with self.suite(f"for {item} in ", self.formulas.write(items, OR)):
                self._refuse_if([f"{item} {op} ", self.formulas.write(limit, SUM)])
        elif isinstance(step, BindDtype) and step.inputs[0].name not in self.optional:
            self._bind_dtype(step)
        else:
            super().step(step)

    def _bind_dtype(self, step: BindDtype) -> None:
        """Settles the usual case in place, and leaves unknown and wrong dtypes to the runtime."""
        formulas_, (first, *others) = self.formulas, step.inputs
        if any(x.type.item for x in step.inputs):
            super().step(step)
            return
        dtype = f"{formulas_.write(first)}.dtype"
        if step.target:
            self.line(f"{formulas_.var(step.target.name)} = {dtype}")
            dtype = formulas_.var(step.target.name)
        tests = [f"{dtype} not in {formulas_.dtypes(step.allowed)}"]
        for x in others:
            name = self.names.local(x.name)
            test = f"{name}.dtype != {dtype}"
            tests.append(f"({name} is not None and {test})" if x.name in self.optional else test)
        with self.suite("if ", loose(Group(joined(tests, SPACE, "or ")))):
            super().step(step)

    def _assign(self, target: Var, value: Expr) -> None:
        """Spells out a sum or a product as a loop, which spares Python a function call."""
        loop = value.args[0] if isinstance(value, Call) and value.builtin in _TOTALS else None
        if not (
            isinstance(value, Call)
            and isinstance(loop, Comprehension)
            and value.know == Know.ALL
            and value.type == INT
            and all(source.know == Know.ALL for source in loop.sources)
        ):
            super()._assign(target, value)
            return
        name, (op, neutral) = self.formulas.var(target.name), _TOTALS[value.builtin]
        test, element = loop.test, loop.element
        if (
            test is None
            and isinstance(element, If)
            and make.int_value(element.otherwise) == neutral
        ):
            test, element = element.test, element.then
        self.line(f"{name} = {neutral}")
        with self.suite(self.formulas.loop(loop)), ExitStack() as guarded:
            if test:
                guarded.enter_context(self.suite("if ", self.formulas.standalone(test)))
            self.line(f"{name} {op}= ", self.formulas.standalone(element))

    def _unpack(self, step: Unpack) -> None:
        if step.shape.know != Know.ALL:
            super()._unpack(step)
            return
        formulas_, pack = self.formulas, step.pack
        names = [formulas_.var(t.name) if t else self.names.unused("_") for t in step.targets]
        if pack is None and names:
            self.line(_targets(names), " = ", formulas_.write(step.shape, OR))
            return
        if pack is None:
            self._refuse_if(formulas_.write(step.shape, OR))
            return
        dims = formulas_.write(step.shape, ATOM)
        before, after = names[:pack], names[pack + 1 :]
        if before and after:
            self._refuse_if([formulas_.call("len", dims), f" < {len(names) - 1}"])
        for part, bounds in ((before, f":{len(before)}"), (after, f"-{len(after)}:")):
            if part:
                self.line(_targets(part), " = ", dims, f"[{bounds}]")
        if step.targets[pack]:
            end = f"-{len(after)}" * bool(after)
            self.line(f"{names[pack]} = ", dims, f"[{len(before) or ''}:{end}]")


def _targets(names: list[str]) -> str:
    return f"({names[0]},)" if len(names) == 1 else ", ".join(names)


def _loop_in(test: Expr) -> Comprehension | None:
    """The loop of a test that is `all(...)` of certain items."""
    if isinstance(test, Call) and test.builtin is builtins.ALL_OF and test.know == Know.ALL:
        loop = test.args[0]
        if isinstance(loop, Comprehension) and loop.test is None:
            return loop if all(source.know == Know.ALL for source in loop.sources) else None
    return None


def _bound_in(test: Expr) -> tuple[Expr, str, Expr] | None:
    """The integers, the failing comparison and the limit of a bound on each item."""
    if (
        isinstance(test, Call)
        and test.builtin in (builtins.AT_LEAST, builtins.AT_MOST)
        and test.know == Know.ALL
    ):
        items, limit = test.args
        if items.type.item == limit.type == INT and limit.total:
            return items, "<" if test.builtin is builtins.AT_LEAST else ">", limit
    return None
