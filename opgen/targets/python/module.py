"""Writes one op's Python module: a function for each version, and what those functions share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from opgen.ir.formula import (
    Call,
    Comprehension,
    Elements,
    Expr,
    Function,
    Given,
    Var,
    walk,
)
from opgen.ir.passes.prune import assigned
from opgen.ir.passes.specialize import StaticRule, static_rule
from opgen.ir.rule import Op, Output, Program, Rule
from opgen.ir.steps import Assign, Step, all_steps, formulas
from opgen.targets.layout import SPACE, WIDTH, Doc, Group, joined, listed, render
from opgen.targets.python.formulas import FormulaWriter, tuple_of
from opgen.targets.python.literals import docstring_lines, literal
from opgen.targets.python.names import Names
from opgen.targets.python.shortcut import ShortcutWriter, needs_shortcut
from opgen.targets.python.signature import docstring, parameters
from opgen.targets.python.statements import StatementWriter
from opgen.targets.python.static_formulas import StaticFormulaWriter


def _locals(exprs: Sequence[Expr]) -> Iterator[str]:
    for part in (part for expr in exprs for part in walk(expr)):
        if isinstance(part, Comprehension):
            yield from (target.name for target in part.targets)
        elif isinstance(part, Elements):
            yield from (target.name for target, _ in part.lets)


def _formulas(steps: Sequence[Step]) -> list[Expr]:
    return [formula for step in all_steps(steps) for formula in formulas(step)]


def _output_formulas(outputs: Sequence[Output]) -> list[Expr]:
    return [expr for o in outputs for expr in (o.shape, o.dtype, o.value) if expr]


def _spec_names(rule: Rule) -> Iterator[str]:
    yield from (x.name for x in rule.inputs)
    yield from (attr.name for attr in rule.attrs)
    programs = [rule.ensure, rule.deviations, *([rule.export.attrs] if rule.export else [])]
    steps = [*rule.steps, *(step for program in programs for step in program.steps)]
    yield from assigned(steps)
    results = [expr for program in programs for _, expr in program.results]
    bodies = [function.body for function in rule.functions]
    yield from _locals([*_formulas(steps), *results, *bodies, *_output_formulas(rule.outputs)])
    yield from (param.name for function in rule.functions for param in function.params)


class ModuleWriter:
    """Collects `definitions` as its methods are called; `names` then knows what to import."""

    def __init__(self, op: Op) -> None:
        self.op = op
        self.names = Names(name for rule in op.rules for name in _spec_names(rule))
        self.constants: list[str] = []
        self.helpers: list[str] = []
        self.definitions: list[str] = []
        self._shared: dict[Any, str] = {}
        # Holds the functions that `_shared` knows by identity.
        self._alive: list[Function] = []

    def formula_writer(
        self, rule: Rule, kind: type[FormulaWriter] = FormulaWriter
    ) -> FormulaWriter:
        return kind(self.names, partial(self._dtypes, rule), partial(self._helper, rule, kind))

    def _dtypes(self, rule: Rule, key: str) -> str:
        members = rule.dtype_sets[key]
        grows = set(members.values()) != {rule.since}
        identity = (*members.items(), rule.opsets) if grows else tuple(members)
        if identity not in self._shared:
            base = f"_{key.strip('_').upper()}_DTYPES"
            taken = base in self._shared.values()
            self._shared[identity] = name = self.names.fresh(base + f"_V{rule.since}" * taken)
            rows = [
                [f"{since}: ", _words([d for d in members if members[d] == since], 12)]
                for since in rule.opsets
            ]
            argument = listed("{", rows, "}") if grows else _words(list(members), 4)
            function = self.names.use("dtypes_by_opset" if grows else "dtype_set")
            self.constants.append(render(listed(f"{name} = {function}(", [argument], ")")))
        return self._shared[identity] + "[opset]" * grows

    def _helper(self, rule: Rule, kind: type[FormulaWriter], function: Function) -> str:
        key = (kind, id(function))
        if key not in self._shared:
            writer = self.formula_writer(rule, kind)
            params = [writer.var(param.name) for param in function.params]
            body = render(["return ", writer.standalone(function.body)], 4)
            # Versions, and a shortcut, share a function if they would spell it alike.
            text = (*params, body)
            if text not in self._shared:
                self._shared[text] = name = self.names.fresh(f"_{function.name}")
                self.helpers.append(f"{render(listed(f'def {name}(', params, '):'))}\n{body}")
            self._shared[key] = self._shared[text]
            self._alive.append(function)
        return self._shared[key]

    def infer(self, name: str, rule: Rule) -> None:
        steps, outputs = _with_dtypes_inline(rule.steps, rule.outputs)
        fixed = not rule.counts_outputs
        returns = f"tuple[{', '.join(['Tensor'] * len(outputs)) if fixed else 'Tensor, ...'}]"
        writer = self._body(rule, steps, _output_formulas(outputs))
        self._return(writer, rule, outputs)
        self._define(name, rule, writer, returns, docstring(self.op, rule, self.names))
        if needs_shortcut(rule):
            self._shortcut(name, rule)

    def _shortcut(self, full: str, rule: Rule) -> None:
        static = static_rule(rule)
        steps, outputs = _with_dtypes_inline(static.steps, static.outputs)
        writer = self._body(rule, steps, _output_formulas(outputs), static)
        self._return(writer, rule, outputs)
        name = self.names.fresh(f"_{full}_static")
        head = listed(f"def {name}(", parameters(rule, self.names, annotated=False), "):")
        decorator = f"@{self.names.use('shortcut_of')}({full})"
        doc = '    """The same rule for static calls. If it raises, the function above decides."""'
        self.definitions.append("\n".join([decorator, render(head), doc, *writer.lines]))

    def export(self, name: str, rule: Rule) -> None:
        export = rule.export
        assert export is not None
        writer = self._body(rule, export.attrs.steps, [])
        write = writer.formulas.write
        rows = [[f"{literal(key)}: ", write(value)] for key, value in export.attrs.results]
        call = writer.formulas.call("exported", listed("{", rows, "}"), write(export.drop))
        writer.line("return ", call)
        text = f"What a back end sees of {self.op.name}: its attributes, and the inputs to drop."
        self._define(name, rule, writer, self.names.use("Exported"), docstring_lines(text, 4))

    def program(self, name: str, rule: Rule, program: Program, doc: str) -> None:
        """A function of the op's own parameters that returns the program's results as a tuple."""
        results = [expr for _, expr in program.results]
        writer = self._body(rule, program.steps, results)
        writer.line("return ", tuple_of([writer.formulas.write(expr) for expr in results]))
        self._define(name, rule, writer, "tuple", docstring_lines(doc, 4))

    def _body(
        self,
        rule: Rule,
        steps: Sequence[Step],
        results: Sequence[Expr],
        static: StaticRule | None = None,
    ) -> StatementWriter:
        """A writer that has written all but the `return` of `results`."""
        formulas_ = self.formula_writer(rule, StaticFormulaWriter if static else FormulaWriter)
        for local in asked_after_default(steps, results):
            formulas_.renamed[local] = self.names.unused(f"{local}_used")
        writer = ShortcutWriter(rule, static, formulas_) if static else StatementWriter(formulas_)
        writer.bound = {attr.name for attr in rule.attrs}
        self._read_attributes(writer, rule)
        writer.steps(steps)
        return writer

    def _define(
        self,
        name: str,
        rule: Rule,
        writer: StatementWriter,
        returns: str,
        doc: list[str],
    ) -> None:
        head = listed(f"def {name}(", parameters(rule, self.names), f") -> {returns}:")
        quoted = [f'"""{doc[0]}', *doc[1:], '"""']
        if len(doc) == 1 and not doc[0].endswith('"'):
            quoted = [f'"""{doc[0]}"""']
        decorator = writer.formulas.call("rule_of", literal(self.op.full_name))
        docs = [f"    {line}".rstrip() for line in quoted]
        self.definitions.append(
            "\n".join([render(["@", decorator]), render(head), *docs, *writer.lines])
        )

    def _read_attributes(self, writer: StatementWriter, rule: Rule) -> None:
        call = writer.formulas.call
        for attr in rule.attrs:
            if attr.optional:
                with writer.suite(f"if {self.names.local(attr.name)} is not None"):
                    writer.read_attribute(attr)
            else:
                writer.read_attribute(attr)
        if rule.counts_outputs:
            with writer.suite("if output_count is not None"):
                writer.line("output_count = ", call("count_attr", "output_count"))
        if len(rule.opsets) > 1:
            with writer.suite(f"if opset != {rule.opsets[-1]}"):
                writer.line("opset = ", call("opset_attr", "opset", literal(rule.opsets)))
        writer.gap()

    def _return(self, writer: StatementWriter, rule: Rule, outputs: Sequence[Output]) -> None:
        formulas_ = writer.formulas

        def dtype_of(dtype: Expr) -> Doc:
            # `tensor` takes None for an unknown dtype, so a tensor's own can be passed as it is.
            if isinstance(dtype, Call) and dtype.function == "dtype_of" and dtype.args[0].know:
                return [formulas_.write(dtype.args[0]), ".dtype"]
            return formulas_.write(dtype)

        def made(output: Output) -> Doc:
            args = [literal(output.name), formulas_.write(output.shape), dtype_of(output.dtype)]
            args += [formulas_.write(output.value)] if output.value else []
            return formulas_.call("tensors" if output.variadic else "tensor", *args)

        if outputs[-1].variadic:
            *fixed, rest = map(made, outputs)
            writer.line("return ", tuple_of([*fixed, ["*", rest]]) if fixed else rest)
            return
        always = [made(o) for i, o in enumerate(outputs) if i == 0 or not o.optional]
        if len(always) == len(outputs) or rule.output_count is None:
            writer.line("return ", tuple_of(always))
            return
        name = self.names.unused("outputs")
        writer.line(f"{name} = ", tuple_of(always))
        for index, output in list(enumerate(outputs))[len(always) :]:
            with writer.suite(f"if {formulas_.write(rule.output_count)} > {index}"):
                writer.line(f"{name} += ", tuple_of([made(output)]))
        writer.line(f"return {name}")


def _words(words: list[str], indent: int) -> Doc:
    """A string of words, cut into as many literals as it takes to fit."""
    lines = [""]
    for word in words:
        if len(lines[-1]) + len(word) > WIDTH - indent - 8:
            lines.append("")
        lines[-1] += f"{word} "
    lines[-1] = lines[-1].rstrip()
    return Group(joined(map(literal, lines), SPACE))


def _with_dtypes_inline(
    steps: Sequence[Step], outputs: Sequence[Output]
) -> tuple[list[Step], list[Output]]:
    """Moves a dtype's formula from its local into the `return`, where nothing else reads it."""
    every = [*_formulas(steps), *_output_formulas(outputs)]
    reads = Counter(part.name for expr in every for part in walk(expr) if isinstance(part, Var))
    writes = Counter(s.target.name for s in all_steps(steps) if isinstance(s, Assign))
    dtypes = {o.dtype.name for o in outputs if isinstance(o.dtype, Var)}
    moved = {
        step.target.name: step.value
        for step in steps
        if isinstance(step, Assign) and step.value.total and step.target.name in dtypes
        if reads[step.target.name] == writes[step.target.name] == 1
        if isinstance(step.value, Call) and step.value.function == "dtype_of"
    }
    steps = [s for s in steps if not (isinstance(s, Assign) and s.target.name in moved)]
    outputs = [replace(o, dtype=moved.get(getattr(o.dtype, "name", ""), o.dtype)) for o in outputs]
    return steps, outputs


def asked_after_default(steps: Sequence[Step], results: Sequence[Expr]) -> set[str]:
    """Parameters that are asked `given` after a local of their name has taken their default."""
    found: set[str] = set()
    seen: set[str] = set()
    for exprs, step in [*((formulas(step), step) for step in all_steps(steps)), (results, None)]:
        found |= seen & {p.name for expr in exprs for p in walk(expr) if isinstance(p, Given)}
        if isinstance(step, Assign):
            seen.add(step.target.name)
    return found
