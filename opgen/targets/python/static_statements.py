"""Writes the steps of a shortcut: loops and tests in place of closures and calls.

Any failure only hands the call to the full rule, so the order in which things fail is free.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from opgen.ir import builtins, make
from opgen.ir.formula import (
    Apply,
    Call,
    Comprehension,
    Elements,
    Expr,
    If,
    Logic,
    Var,
    walk,
    with_children,
)
from opgen.ir.passes.markers import TOTALS, compared, count_of, replaced_item, replacement
from opgen.ir.steps import Branch, Check, Failure, Step, Unpack
from opgen.ir.types import INT, SHAPE, Know, Type
from opgen.targets.layout import SPACE, Doc, Group, joined, listed
from opgen.targets.python.formulas import ATOM, OR, SUM, loose, parenthesized
from opgen.targets.python.literals import literal
from opgen.targets.python.statements import StatementWriter
from opgen.targets.python.static_formulas import AsTuple, StaticFormulaWriter, is_edit


class StaticStatementWriter(StatementWriter):
    formulas: StaticFormulaWriter

    def __init__(self, formulas: StaticFormulaWriter, indent: int) -> None:
        super().__init__(formulas, indent)
        self._temporaries = 0

    def refuse_if(self, *test: Doc) -> None:
        with self.suite("if ", *test):
            self.line(f"raise {self.names.use('ShapeError')}")

    def _raise(self, failure: Failure) -> None:
        self.line(f"raise {self.names.use('ShapeError')}")

    def message(self, failure: Failure) -> Doc:
        return literal("")

    def temporary(self, base: str, type_: Type, know: Know = Know.ALL) -> Var:
        self._temporaries += 1
        name = self.names.unused(f"{base.rstrip('_0123456789') or 'item'}{self._temporaries}")
        self.formulas.renamed[f" {name}"] = name
        return make.var(f" {name}", type_, know)

    def named(self, expr: Expr, base: str) -> Expr:
        """Something that costs nothing to read again."""
        if not expr.children():
            return expr
        local = self.temporary(base, expr.type, expr.know)
        self._assign(local, expr)
        return local

    def step(self, step: Step) -> None:
        if isinstance(step, Check) and step.test.know == Know.ALL:
            self._check(step.test)
        elif isinstance(step, Branch):
            super().step(replace(step, test=self.flat(step.test)))
        else:
            super().step(step)

    def _check(self, test: Expr) -> None:
        write = self.formulas.write
        match test:
            case Logic(op="and", left=left, right=right):
                self._check(left)
                self._check(right)
            case Logic(left=left, right=right) if _takes_statements(right):
                with self.suite("if ", self._test(make.negation(left))):
                    self._check(right)
            case Call(builtin=builtins.ALL_OF, args=(Comprehension() as loop,)) if _is_plain(loop):
                if absent := _absent_item(loop):
                    sliced = make.is_call(source := loop.sources[0], builtins.SLICE_OF)
                    # Searching all of a sequence costs less than slicing it.
                    sources = (
                        [source.children()[0], source] if sliced and source.total else [source]
                    )
                    tests = [[write(absent, SUM), " in ", write(it, SUM)] for it in sources]
                    self.refuse_if(loose(Group(joined(tests, SPACE, "and "))))
                    return
                with self._loop(loop) as element:
                    self._check(element)
            case Call(builtin=builtins.AT_LEAST | builtins.AT_MOST, args=(items, limit)) if (
                items.type.item == limit.type == INT
            ):
                limit, item = self.named(limit, "limit"), write(self.temporary("item", INT))
                with self.suite(f"for {item} in ", write(self.flat(items), OR)):
                    op = "<" if test.builtin is builtins.AT_LEAST else ">"
                    self.refuse_if(f"{item} {op} ", write(limit, SUM))
            case _:
                self.refuse_if(self._test(make.negation(test)))

    def _test(self, test: Expr) -> Doc:
        return self.formulas.standalone(self.flat(test))

    def _assign(self, target: Var, value: Expr) -> None:
        if isinstance(value, If) and value.test.know == Know.ALL and _takes_statements(value):
            with self.suite("if ", self._test(value.test)):
                self._assign(target, value.then)
            with self.suite("else"):
                self._assign(target, value.otherwise)
        else:
            super()._assign(target, self.flat(value))

    def flat(self, expr: Expr) -> Expr:
        """Writes statements for the parts that are faster so, and gives what is left."""
        if isinstance(expr, Elements) or not expr.children() or not _takes_statements(expr):
            return expr
        match expr:
            case Apply(function=function, args=args) if expr.know == Know.ALL:
                pairs = zip(function.params, args, strict=True)
                values = {param.name: self.named(arg, param.name) for param, arg in pairs}
                return self.flat(self._substituted(function.body, values))
            case Comprehension():
                return self._collected(expr) if _is_plain(expr) else expr
            case Call(builtin=builtins.SAME_ALL, args=(Comprehension() as loop,)):
                if _is_plain(loop) and loop.know == Know.ALL and is_edit(loop.element):
                    return self._common(loop) if expr.type == SHAPE else expr
            case Call(builtin=builtin, args=(Comprehension() as loop,)) if builtin in TOTALS:
                if expr.type == INT and _is_plain(loop) and loop.know == Know.ALL:
                    return expr if count_of(loop) else self._total(loop, *TOTALS[builtin])
            case Call(builtin=builtins.AXIS_INDEX, args=args) if expr.know == Know.ALL:
                return self._axis(self.named(args[0], "axis"), self.named(args[1], "rank"))
            case Call() if is_edit(expr):
                return self._edited(expr)
            case If(test=test) if test.know == Know.ALL:
                return self.named(expr, "choice")
            case Logic(op=op, left=left, right=right) if left.know == Know.ALL:
                sides = (right, make.const(False)) if op == "and" else (make.const(True), right)
                return self.named(make.choice(left, *sides), "test")
            case If() | Logic():
                return expr
        return with_children(expr, [self.flat(part) for part in expr.children()])

    def _substituted(self, expr: Expr, values: Mapping[str, Expr]) -> Expr:
        """Each loop gets new variables, so that none of them hides a value."""
        if isinstance(expr, Var):
            return values.get(expr.name, expr)
        if not isinstance(expr, Comprehension):
            parts = [self._substituted(part, values) for part in expr.children()]
            return with_children(expr, parts) if parts else expr
        targets = [self.temporary(it.name.strip(), it.type, it.know) for it in expr.targets]
        inner = {
            **values,
            **{old.name: new for old, new in zip(expr.targets, targets, strict=True)},
        }
        parts = [
            self._substituted(part, values if at < len(targets) else inner)
            for at, part in enumerate(expr.children())
        ]
        return with_children(replace(expr, targets=tuple(targets)), parts)

    @contextmanager
    def _loop(self, loop: Comprehension) -> Iterator[Expr]:
        """Opens the loop and its test, and gives the element. Counting beats `zip`."""
        write, call = self.formulas.write, self.formulas.call
        rows = list(zip(loop.targets, loop.sources, strict=True))
        first, source = rows[0]
        is_counted = (
            make.is_call(source, builtins.POSITIONS) and source.children() == loop.sources[1:2]
        )
        rows = rows[is_counted:]
        sources = [self.flat(it) if len(rows) == 1 else self.named(it, "items") for _, it in rows]
        values = {it.name: self.temporary(it.name.strip(), it.type, it.know) for it, _ in rows}
        targets = [write(it) for it in values.values()]
        index = None
        if is_counted or len(rows) > 1:
            counter = self.temporary("i", INT)
            values |= {first.name: counter} if is_counted else {}
            self.line(index := write(counter), " = -1")
        if len(rows) > 1:
            lengths = [call("len", write(it)) for it in sources]
            self.refuse_if("not ", parenthesized(Group(joined(lengths, SPACE, "== "))))
        with ExitStack() as suites:
            suites.enter_context(self.suite("for ", targets[0], " in ", write(sources[0], OR)))
            if index:
                self.line(index, " += 1")
            for target, other in zip(targets[1:], sources[1:], strict=True):
                self.line(target, " = ", write(other, ATOM), "[", index or "", "]")
            test, element = (
                it and self._substituted(it, values) for it in (loop.test, loop.element)
            )
            if test:
                suites.enter_context(self.suite("if ", self._test(test)))
            assert element
            yield element

    def _collected(self, loop: Comprehension) -> Expr:
        write = self.formulas.write
        replaced = replaced_item(loop)
        if replaced and (new := replacement(loop)):
            return self._replacing(loop, replaced, new)
        if replaced:
            # Most such loops replace nothing.
            result, source = self.temporary("items", loop.type, loop.know), write(loop.sources[-1])
            self.line(write(result), " = ", source)
            with self.suite("if ", write(replaced), " in ", source):
                self.line(write(result), " = ", write(self._listed(loop)))
            return result
        return self._listed(loop)

    def _replacing(self, loop: Comprehension, old: Expr, new: Expr) -> Expr:
        """One value in place of each `old`."""
        write, items = self.formulas.write, self.temporary("items", loop.type, loop.know)
        name, source = write(items), write(loop.sources[-1])
        self.line(name, " = [*", source, "]")
        with self.suite("if ", write(old), " in ", source):
            self.line(name, "[", source, ".index(", write(old), ")] = ", self._test(new))
            # Several are rare, and so is a new value that equals the old one.
            self.refuse_if(write(old), " in ", name)
        return AsTuple(loop.type, loop.know, True, items)

    def _edited(self, edit: Call) -> Expr:
        write, whole = self.formulas.write, edit.args[0]
        index, *new = (arg.children()[0] for arg in edit.args[1:])
        if edit.builtin is not builtins.INSERT and make.is_call(index, builtins.AXIS_INDEX):
            # Python's own indices count from the end, and fail beyond it.
            axis, rank = index.children()
            index = axis if rank == make.length(whole) else index
        items, index = self.temporary("items", edit.type), self.named(index, "index")
        name, at = write(items), write(index, ATOM)
        self.line(name, " = ", listed("[", [write(make.star(self.flat(whole)))], "]"))
        if edit.builtin is builtins.REMOVE:
            self.line("del ", name, "[", at, "]")
        elif edit.builtin is builtins.PUT:
            self.line(name, "[", at, "] = ", self._test(new[0]))
        else:
            count = make.plus(make.length(items), 1)
            place = write(self._axis(index, self.named(count, "rank")))
            self.line(name, listed(".insert(", [place, write(self.flat(new[0]))], ")"))
        return AsTuple(edit.type, edit.know, True, items)

    def _common(self, loop: Comprehension) -> Expr:
        """The one list that each turn must make."""
        first = self.temporary("items", SHAPE)
        self.line(name := self.formulas.write(first), " = None")
        with self._loop(loop) as element:
            made = self.formulas.items(self.flat(element))
            with self.suite("if ", name, " is None"):
                self.line(name, " = ", made)
            with self.suite("elif ", made, " != ", name):
                self.line(f"raise {self.names.use('ShapeError')}")
        self.refuse_if(name, " is None")
        return AsTuple(SHAPE, Know.ALL, True, first)

    def _listed(self, loop: Comprehension) -> Expr:
        items = self.temporary("items", loop.type, loop.know)
        name = self.formulas.write(items)
        self.line(name, " = []")
        with self._loop(loop) as element:
            self.line(name, ".append(", self.formulas.write(self.flat(element)), ")")
        return AsTuple(loop.type, loop.know, True, items)

    def _total(self, loop: Comprehension, op: str, neutral: int) -> Expr:
        total = self.temporary("total", INT)
        name, element = self.formulas.write(total), loop.element
        if (
            isinstance(element, If)
            and make.int_value(element.otherwise) == neutral
            and not loop.test
        ):
            loop = replace(loop, test=element.test, element=element.then)
        self.line(name, f" = {neutral}")
        with self._loop(loop) as element:
            self.line(name, f" {op}= ", self._test(element))
        return total

    def _axis(self, axis: Expr, rank: Expr) -> Expr:
        result = self.temporary("axis", INT)
        new, old, count = (self.formulas.write(it, ATOM) for it in (result, axis, rank))
        self.line(new, " = ", old, " + ", count, " if ", old, " < 0 else ", old)
        self.refuse_if("not 0 <= ", new, " < ", count)
        return result

    def _unpack(self, step: Unpack) -> None:
        if step.shape.know != Know.ALL:
            super()._unpack(step)
            return
        formulas, pack, shape = self.formulas, step.pack, step.shape
        names = [formulas.var(t.name) if t else self.names.unused("_") for t in step.targets]
        if pack is None and names:
            left = f"({names[0]},)" if len(names) == 1 else ", ".join(names)
            self.line(left, " = ", formulas.write(self.flat(shape), OR))
            return
        if pack is None:
            self.refuse_if(formulas.write(shape, OR))
            return
        is_local = make.is_call(shape, builtins.SHAPE_OF)
        dims = formulas.write(shape if is_local else self.named(shape, "dims"), ATOM)
        after = len(names) - pack - 1
        if pack and after:
            self.refuse_if(formulas.call("len", dims), f" < {len(names) - 1}")
        # Too low a rank fails at an index.
        for at, name in enumerate(names):
            if at != pack:
                self.line(f"{name} = ", dims, f"[{at if at < pack else at - len(names)}]")
        if step.targets[pack]:
            self.line(f"{names[pack]} = ", dims, f"[{pack or ''}:{-after or ''}]")


def _takes_statements(expr: Expr) -> bool:
    return any(
        (isinstance(part, Comprehension) and _is_plain(part) and not count_of(part))
        or is_edit(part)
        or (
            part.know == Know.ALL
            and (type(part) is Apply or make.is_call(part, builtins.AXIS_INDEX))
        )
        for part in walk(expr)
    )


def _is_plain(loop: Comprehension) -> bool:
    return all(part.know >= Know.LENGTH for part in (loop, *loop.sources))


def _absent_item(loop: Comprehension) -> Expr | None:
    """The number of `(v != number for v in items)`."""
    is_simple = len(loop.targets) == 1 and not loop.test
    return compared(loop.element, "!=", loop.targets[0]) if is_simple else None
