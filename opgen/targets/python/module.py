"""Writes the functions of one Python module, and collects what they share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Expr, Function, Given, Var, variables, walk
from opgen.ir.names import names_in
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, all_steps, formulas
from opgen.ir.types import Know
from opgen.runtime.signature import Output, Signature
from opgen.targets.layout import SPACE, Doc, Group, listed, render
from opgen.targets.python.formulas import OR, FormulaWriter, tuple_of
from opgen.targets.python.literals import literal
from opgen.targets.python.names import Names
from opgen.targets.python.statements import StatementWriter


class Module:
    """Collects `definitions` as its methods are called; `names` then knows what to import.

    `signatures` says how the module's code refers to the signature of each version.
    """

    def __init__(self, signatures: Mapping[Signature, str], programs: Sequence[Program]) -> None:
        self.signatures = signatures
        self.names = Names(signatures, set[str]().union(*map(names_in, programs)))
        self.constants: list[str] = []
        self.helpers: list[str] = []
        self.definitions: list[str] = []
        self._shared: dict[Any, str] = {}
        # Holds the functions that `_shared` knows by identity.
        self._alive: list[Function] = []

    def formula_writer(self, signature: Signature, kind: Any = FormulaWriter) -> FormulaWriter:
        """`kind` makes a FormulaWriter from that class's own arguments."""
        self.names.enter(signature)
        dtypes, helper = partial(self._dtypes, signature), partial(self._helper, signature, kind)
        return kind(self.names, dtypes, helper)  # type: ignore[no-any-return]

    def _dtypes(self, signature: Signature, key: str) -> str:
        grows = list(signature.dtypes[key]) != [signature.since]
        added = signature.dtypes[key]
        identity = (*added.items(), signature.opsets) if grows else added[signature.since]
        if identity not in self._shared:
            base = f"_{key.strip('_').upper()}_DTYPES"
            taken = base in self._shared.values()
            self._shared[identity] = name = self.names.fresh(base + f"_V{signature.since}" * taken)
            method = f"{self.signatures[signature]}.allowed{'_by_opset' * grows}"
            self.constants.append(render(listed(f"{name} = {method}(", [literal(key)], ")")))
        return self._shared[identity] + "[opset]" * grows

    def _helper(self, signature: Signature, kind: Any, function: Function) -> str:
        key = (kind, id(function))
        if key not in self._shared:
            writer = self.formula_writer(signature, kind)
            params = [writer.var(param.name) for param in function.params]
            body = render(["return ", writer.standalone(function.body)], 4)
            self._shared[key] = self.define_once(f"_{function.name}", params, [body], self.helpers)
            self._alive.append(function)
        return self._shared[key]

    def define_once(self, name: str, params: list[str], lines: list[str], into: list[str]) -> str:
        """The name of a function with this text. Versions share one that they would spell alike."""
        if (text := (*params, "", *lines)) not in self._shared:
            self._shared[text] = name = self.names.fresh(name)
            into.append("\n".join([render(listed(f"def {name}(", params, "):")), *lines]))
        return self._shared[text]


def write_steps(writer: StatementWriter, signature: Signature, program: Program) -> None:
    for local in _asked_after_default(program):
        writer.formulas.renamed[local] = writer.names.unused(f"{local}_used")
    eager = [step for step in all_steps(program.steps) if type(step) is Assign and step.eager]
    read = set[str]().union(*map(variables, program.formulas() if eager else ()))
    for step in eager:
        if step.target.name not in read:
            # It is computed only because that may refuse the call.
            writer.formulas.renamed[step.target.name] = writer.names.unused("_")
    writer.bound = {attr.name for attr in signature.attrs}
    writer.steps(program.steps)


def read_keywords(writer: StatementWriter, signature: Signature) -> None:
    call = writer.formulas.call
    for attr in signature.attrs:
        writer.read_attribute(attr)
    if signature.counts_outputs:
        with writer.suite("if output_count is not None"):
            writer.line("output_count = ", call("count_attr", "output_count"))
    if signature.takes_opset:
        with writer.suite(f"if opset != {signature.opsets[-1]}"):
            writer.line("opset = ", call("opset_attr", "opset", literal(signature.opsets)))
    writer.gap()


def write_inference(writer: StatementWriter, signature: Signature, program: Program) -> None:
    """The whole body of a function that gives the outputs."""
    program = with_dtypes_inline(program)
    read_keywords(writer, signature)
    write_steps(writer, signature, program)
    writer.line(
        "return ", returned(writer, signature, program, partial(output_call, writer.formulas))
    )


def output_call(formulas_: FormulaWriter, output: Output, parts: list[Expr]) -> Doc:
    shape, dtype, *value = parts
    function = "tensors" if output.variadic else "tensor_list" if output.is_list else "tensor"
    args = formulas_.write(shape), formulas_.output_dtype(dtype), *map(formulas_.write, value)
    return formulas_.call(function, literal(output.name), *args)


def returned(
    writer: StatementWriter,
    signature: Signature,
    program: Program,
    make_output: Callable[[Output, list[Expr]], Doc],
) -> Doc:
    """The tuple of outputs, after any statements that it needs."""
    formulas_, made = writer.formulas, list[Doc]()
    for output in signature.outputs:
        made.append(make_output(output, program.output(output.name)))
        if when := program.results.get(f"{output.name}.made"):
            test = formulas_.write(when, OR)
            if when.know != Know.ALL:
                test = formulas_.call("is_made", literal(output.name), test)
            made[-1] = Group([made[-1], SPACE, "if ", test, SPACE, "else None"])
    count, always = program.results.get("output_count"), max(signature.least_outputs, 1)
    if signature.most_outputs is None:
        *fixed, rest = made
        return tuple_of([*fixed, ["*", rest]]) if fixed else rest
    if count is None or always == len(made):
        return tuple_of(made)
    name = writer.names.unused("outputs")
    writer.line(f"{name} = ", tuple_of(made[:always]))
    for index in range(always, len(made)):
        with writer.suite(f"if {formulas_.write(count)} > {index}"):
            writer.line(f"{name} += ", tuple_of([made[index]]))
    return name


def with_dtypes_inline(program: Program) -> Program:
    """Moves a dtype's formula from its local into the `return`, where nothing else reads it."""
    reads = Counter(part.name for part in program.parts if type(part) is Var)
    writes = Counter(s.target.name for s in all_steps(program.steps) if isinstance(s, Assign))
    results = {expr.name for expr in program.results.values() if isinstance(expr, Var)}
    moved: dict[str, Expr] = {
        step.target.name: step.value
        for step in program.steps
        if isinstance(step, Assign) and step.value.total and step.target.name in results
        if reads[step.target.name] == writes[step.target.name] == 1
        if make.is_call(step.value, builtins.DTYPE_OF)
    }
    if not moved:
        return program
    steps = [s for s in program.steps if not (isinstance(s, Assign) and s.target.name in moved)]
    inline = {
        key: moved.get(expr.name, expr) if isinstance(expr, Var) else expr
        for key, expr in program.results.items()
    }
    return replace(program, steps=tuple(steps), results=inline)


def _asked_after_default(program: Program) -> set[str]:
    """Parameters that are asked `given` after a local of their name has taken their default."""
    found: set[str] = set()
    if not any(type(part) is Given for part in program.parts):
        return found
    seen: set[str] = set()
    for step in (*all_steps(program.steps), None):
        exprs = program.results.values() if step is None else formulas(step)
        found |= seen & {p.name for expr in exprs for p in walk(expr) if isinstance(p, Given)}
        if isinstance(step, Assign):
            seen.add(step.target.name)
    return found
