"""Writes a rule's steps as the lines of a Python function's body."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from contextlib import nullcontext

from opgen.ir import builtins, make
from opgen.ir.formula import Elements, Expr, Var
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
    assigned,
)
from opgen.ir.types import INT, Know
from opgen.runtime.signature import Attribute
from opgen.targets.layout import WIDTH, Break, Doc, Group, joined, listed, render
from opgen.targets.python.formulas import ATOM, FormulaWriter, tuple_of
from opgen.targets.python.literals import literal, string_body

_FITS_F_STRING = re.compile(r"""[^'"\\:!{}\n]*""")


@functools.lru_cache(1024)
def _words(text: str) -> list[str]:
    return [string_body(word) for word in re.findall(r"\S*\s|\S+", text)]


class _Suite:
    def __init__(self, writer: StatementWriter) -> None:
        self.writer, self.start = writer, len(writer.lines)

    def __enter__(self) -> None:
        self.writer.indent += 4

    def __exit__(self, *error: object) -> None:
        if len(self.writer.lines) == self.start:
            self.writer.line("pass")
        self.writer.indent -= 4


class StatementWriter:
    def __init__(self, formulas: FormulaWriter, indent: int = 4) -> None:
        self.formulas = formulas
        self.names = formulas.names
        self.lines: list[str] = []
        self.indent = indent
        # The locals that have a value at this point, and the cases written so far.
        self.bound: set[str] = set()
        self.cases = 0

    def line(self, *parts: Doc) -> None:
        self.lines.append(render(list(parts), self.indent))

    def gap(self) -> None:
        if self.lines and self.lines[-1] and not self.lines[-1].endswith(":"):
            self.lines.append("")

    def suite(self, *head: Doc) -> _Suite:
        """For `with`: the lines that are written inside it are its body."""
        self.line(*head, ":")
        return _Suite(self)

    def read_attribute(self, attr: Attribute) -> None:
        with self.suite(f"if {attr.keyword} is not None") if attr.optional else nullcontext():
            self.line(f"{attr.keyword} = ", self.attribute_call(attr))

    def attribute_call(self, attr: Attribute) -> Doc:
        args: list[Doc] = [literal(attr.name), attr.keyword]
        if attr.choices and attr.kind != "bool":
            args.append(self.formulas.constants(attr.choices))
        function = f"{'str' if attr.kind == 'layout' else attr.kind}_attr"
        if attr.codes:
            function = "enum_attr"
            args.append(self.formulas.constants(attr.codes.values()))
        elif attr.spreads:
            function = f"{attr.kind[:-1]}_or_{function}"
        return self.formulas.call(function, *args)

    def steps(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self.step(step)
            if not isinstance(step, Branch):
                self.bound.update(assigned([step]))

    def step(self, step: Step) -> None:
        formulas = self.formulas
        match step:
            case Assign():
                self._assign(step.target, step.value)
            case Unpack():
                self._unpack(step)
            case Check(test=test, failure=failure):
                if test.know == Know.ALL:
                    failed = formulas.standalone(make.negation(test))
                else:
                    failed = ["not ", formulas.call("holds", formulas.write(test))]
                with self.suite("if ", failed):
                    self._raise(failure)
            case BindDtype(target=target, allowed=allowed, inputs=inputs):
                tensors = [["*" * bool(x.type.item), formulas.tensors(x)] for x in inputs]
                label = literal(", ".join(x.name for x in inputs))
                call = formulas.call("common_dtype", label, formulas.dtypes(allowed), *tensors)
                self.line(f"{formulas.var(target.name)} = " if target else "", call)
            case Branch():
                self._branch(step)
            case ForEach(target=target, tensors=tensors, steps=steps):
                with self.suite(f"for {formulas.var(target.name)} in ", formulas.tensors(tensors)):
                    self.steps(steps)
            case Fail(failure=failure):
                self._raise(failure)

    def _assign(self, target: Var, value: Expr) -> None:
        formulas, name = self.formulas, self.formulas.var(target.name)
        if isinstance(value, Elements):
            self.line(f"{name} = ", formulas.elements(value, self._value_formula(name, value)))
            return
        written = formulas.standalone(value)
        if make.is_call(value, builtins.WITH_LENGTH):
            # The test keeps a static call from working out what it knows already.
            with self.suite(f"if {name} is {self.names.use('UNKNOWN')}"):
                self.line(f"{name} = ", written)
        elif (
            make.is_call(value, builtins.LEARN)
            and target.type == INT
            and value.children()[1].children()
        ):
            with self.suite(f"if {self.names.use('type')}({name}) is not {self.names.use('int')}"):
                self.line(f"{name} = ", written)
        elif written != name:
            self.line(f"{name} = ", written)

    def _value_formula(self, name: str, value: Elements) -> Doc:
        if not value.lets:
            return self.formulas.closure(value.formula)
        function = self.names.unused(f"compute_{name}")
        self.gap()
        with self.suite(f"def {function}()"):
            for target, formula in value.lets:
                self._assign(target, formula)
            self.line("return ", self.formulas.standalone(value.formula))
        self.gap()
        return function

    def match(self, step: Unpack) -> Doc:
        """A call that gives the parts of the shape, or None if its rank does not fit."""
        shape, count = self.formulas.write(step.shape), len(step.targets)
        if step.pack is None:
            return self.formulas.call("match", shape, str(count))
        return self.formulas.call("match_pack", shape, str(step.pack), str(count - step.pack - 1))

    def _unpack(self, step: Unpack) -> None:
        formulas, count, match = self.formulas, len(step.targets), self.match(step)
        if not any(step.targets):
            with self.suite("if ", match, " is None"):
                self._raise(step.failure)
            return
        spare = self.names.unused("_")
        targets = [formulas.var(target.name) if target else spare for target in step.targets]
        left = f"({targets[0]},)" if count == 1 else ", ".join(targets)
        self.line(f"{left} = ", match, " or ", formulas.call("refuse", self.message(step.failure)))

    def _raise(self, failure: Failure) -> None:
        self.line("raise ", self.formulas.call("ShapeError", self.message(failure)))

    def message(self, failure: Failure) -> Doc:
        """An f-string, cut into lines. Formulas that one cannot hold go through `format`."""
        holes = [self.formulas.write(p) for p in failure.message if isinstance(p, Expr)]
        flat = [render(hole, width=10**6) for hole in holes]
        inline = all(_FITS_F_STRING.fullmatch(text) and len(text) < 60 for text in flat)
        texts = iter(flat)
        words: list[str] = []
        is_hole: list[bool] = []
        for part in failure.message:
            if isinstance(part, str):
                words += _words(part)
            else:
                words.append(f"{{{next(texts) if inline else ''}}}")
            is_hole += [not isinstance(part, str)] * (len(words) - len(is_hole))
        starts, used, room = [0], 0, WIDTH - self.indent - 10
        for i, word in enumerate(words):
            used += len(word)
            if used > room and word != ", ":
                starts.append(i)
                used = len(word)
        strings = []
        for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
            chunk = words[start:end]
            formatted = any(is_hole[start:end]) if inline else bool(holes)
            if formatted:
                chunk = [
                    word if hole else word.replace("{", "{{").replace("}", "}}")
                    for word, hole in zip(chunk, is_hole[start:end], strict=True)
                ]
            strings.append(f'{"f" * (formatted and inline)}"{"".join(chunk)}"')
        text = Group(joined(strings, Break(" " * WIDTH)))
        return text if inline else [text, listed(".format(", holes, ")")]

    def _branch(self, step: Branch) -> None:
        before = set(self.bound)
        if step.test.know == Know.ALL:
            self._native_branch(step, "if", before)
        else:
            self.gap()
            call = self._undecided_branch(step, step.results, before)
            names = [self.formulas.var(result.name) for result in step.results]
            self.line(f"{', '.join(names)} = " if names else "", call)
        self.bound = before | {result.name for result in step.results}

    def _native_branch(self, step: Branch, keyword: str, before: set[str]) -> None:
        test, then, otherwise = step.test, self._needed(step.then), self._needed(step.otherwise)
        if not then:
            test, then, otherwise = make.negation(test), otherwise, then
        if not then and test.total:
            return
        with self.suite(f"{keyword} ", self.formulas.standalone(test)):
            self.steps(then)
        self.bound = set(before)
        first = otherwise[0] if len(otherwise) == 1 else None
        if isinstance(first, Branch) and first.test.know == Know.ALL:
            self._native_branch(first, "elif", before)
        elif otherwise:
            with self.suite("else"):
                self.steps(otherwise)

    def _needed(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Without the steps that give a parameter's own value to a local of the same identifier."""
        write, var = self.formulas.write, self.formulas.var
        return tuple(
            step
            for step in steps
            if not isinstance(step, Assign)
            or step.value.children()
            or write(step.value, ATOM) != var(step.target.name)
        )

    def _undecided_branch(self, step: Branch, results: tuple[Var, ...], before: set[str]) -> Doc:
        """Defines a function for each side, and returns the call that picks or merges them."""
        sides = [self._side(step.then, results, before)]
        rest = step.otherwise[0] if len(step.otherwise) == 1 else None
        if isinstance(rest, Branch) and rest.is_case:
            sides.append(["lambda: ", self._undecided_branch(rest, results, before)])
        else:
            sides.append(self._side(step.otherwise, results, before))
        return self.formulas.call("branch", self.formulas.write(step.test), *sides)

    def _side(self, steps: tuple[Step, ...], results: tuple[Var, ...], before: set[str]) -> Doc:
        self.cases += 1
        name = self.names.unused(f"case_{self.cases}")
        # What a side learns about an earlier local holds only on that side, so it gets a copy.
        copies = [self.formulas.var(local) for local in assigned(steps) if local in before]
        self.bound = set(before)
        with self.suite(listed(f"def {name}(", [f"{copy}={copy}" for copy in copies], ")")):
            self.steps(steps)
            values: list[Doc] = [self.formulas.var(result.name) for result in results]
            if values and not (steps and isinstance(steps[-1], Fail)):
                self.line("return ", values[0] if len(values) == 1 else tuple_of(values))
        self.gap()
        return name
