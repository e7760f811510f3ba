"""Writes one op's Python module: a function for each version, and what those functions share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from opgen.emit.layout import SPACE, WIDTH, Doc, Group, joined, listed, render
from opgen.emit.python.formulas import FormulaWriter, tuple_of
from opgen.emit.python.literals import docstring_lines, literal
from opgen.emit.python.names import Names
from opgen.emit.python.signature import docstring, parameters
from opgen.emit.python.statements import StatementWriter
from opgen.rule.formula import (
    Call,
    Comprehension,
    Elements,
    Expr,
    Function,
    Given,
    Var,
    walk,
)
from opgen.rule.model import Op, Output, Program, Rule
from opgen.rule.pruning import assigned
from opgen.rule.steps import Assign, Step, all_steps, formulas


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

    def formula_writer(self, rule: Rule) -> FormulaWriter:
        return FormulaWriter(
            self.names, lambda key: self._dtypes(rule, key), lambda f: self._helper(rule, f)
        )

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

    def _helper(self, rule: Rule, function: Function) -> str:
        key = replace(function, name="")
        if key not in self._shared:
            self._shared[key] = name = self.names.fresh(f"_{function.name}")
            writer = self.formula_writer(rule)
            head = listed(f"def {name}(", [writer.var(p.name) for p in function.params], "):")
            body = render(["return ", writer.standalone(function.body)], 4)
            self.helpers.append(f"{render(head)}\n{body}")
        return self._shared[key]

    def infer(self, name: str, rule: Rule) -> None:
        steps, outputs = _with_dtypes_inline(rule)
        fixed = not rule.counts_outputs
        returns = f"tuple[{', '.join(['Tensor'] * len(outputs)) if fixed else 'Tensor, ...'}]"
        doc = docstring(self.op, rule, self.names)
        self._function(name, rule, steps, returns, doc, lambda w: self._return(w, rule, outputs))

    def export(self, name: str, rule: Rule) -> None:
        export = rule.export
        assert export is not None

        def finish(writer: StatementWriter) -> None:
            write = writer.formulas.write
            rows = [[f"{literal(key)}: ", write(value)] for key, value in export.attrs.results]
            call = writer.formulas.call("exported", listed("{", rows, "}"), write(export.drop))
            writer.line("return ", call)

        text = f"What a back end sees of {self.op.name}: its attributes, and the inputs to drop."
        returns = self.names.use("Exported")
        self._function(name, rule, export.attrs.steps, returns, docstring_lines(text, 4), finish)

    def program(self, name: str, rule: Rule, program: Program, doc: str) -> None:
        """A function of the op's own parameters that returns the program's results as a tuple."""

        def finish(writer: StatementWriter) -> None:
            writer.line("return ", tuple_of([writer.formulas.write(e) for _, e in program.results]))

        self._function(name, rule, program.steps, "tuple", docstring_lines(doc, 4), finish, program)

    def _function(
        self,
        name: str,
        rule: Rule,
        steps: Sequence[Step],
        returns: str,
        doc: list[str],
        finish: Callable[[StatementWriter], None],
        program: Program | None = None,
    ) -> None:
        formulas_ = self.formula_writer(rule)
        results = [expr for _, expr in program.results] if program else []
        for local in _asked_after_default(steps, [*results, *_output_formulas(rule.outputs)]):
            formulas_.renamed[local] = self.names.unused(f"{local}_used")
        writer = StatementWriter(formulas_)
        writer.bound = {attr.name for attr in rule.attrs}
        self._read_attributes(writer, rule)
        writer.steps(steps)
        finish(writer)
        head = listed(f"def {name}(", parameters(rule, self.names), f") -> {returns}:")
        quoted = [f'"""{doc[0]}', *doc[1:], '"""']
        if len(doc) == 1 and not doc[0].endswith('"'):
            quoted = [f'"""{doc[0]}"""']
        decorator = f"@{self.names.use('rule_of')}({literal(self.op.full_name)})"
        lines = [
            decorator,
            render(head),
            *(f"    {line}".rstrip() for line in quoted),
            *writer.lines,
        ]
        self.definitions.append("\n".join(lines))

    def _read_attributes(self, writer: StatementWriter, rule: Rule) -> None:
        call = writer.formulas.call
        for attr in rule.attrs:
            name = self.names.local(attr.name)
            args: list[Doc] = [literal(attr.name), name]
            if attr.choices and attr.kind != "bool":
                args.append(tuple_of([literal(choice) for choice in attr.choices]))
            read = [
                f"{name} = ",
                call(f"{'str' if attr.kind == 'layout' else attr.kind}_attr", *args),
            ]
            if attr.optional:
                with writer.suite(f"if {name} is not None"):
                    writer.line(*read)
            else:
                writer.line(*read)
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


def _with_dtypes_inline(rule: Rule) -> tuple[list[Step], list[Output]]:
    """Moves a dtype's formula from its local into the `return`, where nothing else reads it."""
    every = [*_formulas(rule.steps), *_output_formulas(rule.outputs)]
    reads = Counter(part.name for expr in every for part in walk(expr) if isinstance(part, Var))
    writes = Counter(s.target.name for s in all_steps(rule.steps) if isinstance(s, Assign))
    dtypes = {o.dtype.name for o in rule.outputs if isinstance(o.dtype, Var)}
    moved = {
        step.target.name: step.value
        for step in rule.steps
        if isinstance(step, Assign) and step.value.total and step.target.name in dtypes
        if reads[step.target.name] == writes[step.target.name] == 1
        if isinstance(step.value, Call) and step.value.function == "dtype_of"
    }
    steps = [s for s in rule.steps if not (isinstance(s, Assign) and s.target.name in moved)]
    outputs = [
        replace(o, dtype=moved.get(getattr(o.dtype, "name", ""), o.dtype)) for o in rule.outputs
    ]
    return steps, outputs


def _asked_after_default(steps: Sequence[Step], results: Sequence[Expr]) -> set[str]:
    """Parameters that are asked `given` after a local of their name has taken their default."""
    found: set[str] = set()
    seen: set[str] = set()
    for exprs, step in [*((formulas(step), step) for step in all_steps(steps)), (results, None)]:
        found |= seen & {p.name for expr in exprs for p in walk(expr) if isinstance(p, Given)}
        if isinstance(step, Assign):
            seen.add(step.target.name)
    return found
