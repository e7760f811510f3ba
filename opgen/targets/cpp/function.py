"""The body of an infer function: it reads the call, runs the steps and makes the outputs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from opgen.ir import steps
from opgen.ir.formula import Apply, Call, Dtypes, Elements, Expr, walk
from opgen.ir.rule import Output, Rule
from opgen.ir.types import INT, TENSOR, seq
from opgen.targets.cpp import literals, names
from opgen.targets.cpp.code import Block, body, call, filled
from opgen.targets.cpp.formulas import Formulas, constant
from opgen.targets.cpp.steps import write_steps
from opgen.targets.layout import Doc, render

# What a body may name besides the built-ins that its formulas call.
_OWN_NAMES = """
    add_output add_outputs attrs both branch call check_choices check_opset common_dtype concat
    count_attr each each_if either elements elements_of_each fail fail_dtype floor_div floor_mod
    given holds inputs nth optional_attr outputs required_attr select seq true_div unpack
"""


def function_body(op_name: str, rule: Rule) -> str:
    """The statements of one version's function, indented, in paragraphs."""
    reached = _reached(rule)
    called = {expr.function for expr in reached if isinstance(expr, Call)}
    scope = names.Scope([*_OWN_NAMES.split(), *called])
    shared: dict[str, str] = {}
    definitions = _dtype_sets(rule, reached, scope, shared) + _functions(
        rule, reached, scope, shared
    )

    formulas = Formulas(Block(scope), shared)
    block = formulas.block
    _read_inputs(block, op_name, rule)
    _read_attrs(block, rule)
    first_step = len(block.statements)
    write_steps(formulas, rule.steps)
    first_output = len(block.statements)
    _make_outputs(formulas, rule)
    statements = block.finish()
    paragraphs = [
        ["using namespace runtime;", *definitions],
        statements[:first_step],
        statements[first_step:first_output],
        statements[first_output:],
    ]
    return "\n\n".join("\n".join(render(doc, 2) for doc in docs) for docs in paragraphs if docs)


def _output_formulas(output: Output) -> list[Expr]:
    return [output.shape, output.dtype, *([output.value] if output.value else [])]


def _reached(rule: Rule) -> list[Expr]:
    """Every part of every formula that a call may evaluate."""
    pending = [expr for step in steps.all_steps(rule.steps) for expr in steps.formulas(step)]
    pending += [expr for output in rule.outputs for expr in _output_formulas(output)]
    found: list[Expr] = []
    entered: set[str] = set()
    while pending:
        formula = pending.pop()
        if isinstance(formula, Elements):
            formula = replace(formula, value_range=None)
        for expr in walk(formula):
            found.append(expr)
            if isinstance(expr, Apply) and expr.function.name not in entered:
                entered.add(expr.function.name)
                pending.append(expr.function.body)
    return found


def _dtype_sets(
    rule: Rule, reached: Iterable[Expr], scope: names.Scope, shared: dict[str, str]
) -> list[Doc]:
    used = {expr.name for expr in reached if isinstance(expr, Dtypes)}
    used |= {s.allowed for s in steps.all_steps(rule.steps) if isinstance(s, steps.BindDtype)}
    statements: list[Doc] = []
    for key, members in rule.dtype_sets.items():
        if key not in used:
            continue
        name = shared[f"{{{key}}}"] = scope.fresh(f"{key.removesuffix('_dtypes')}_dtypes")
        by_opset: dict[int, list[str]] = {rule.since: []}
        for dtype, since in members.items():
            by_opset.setdefault(max(since, rule.since), []).append(names.dtype_constant(dtype))
        first, *later = sorted(by_opset)
        qualifier = "" if later else "constexpr "
        statements.append([f"{qualifier}DtypeSet {name} = ", filled(by_opset[first]), ";"])
        for since in later:
            statements.append(
                [f"if (attrs.opset >= {since}) {name}.Add(", filled(by_opset[since]), ");"]
            )
    return statements


def _functions(
    rule: Rule, reached: Iterable[Expr], scope: names.Scope, shared: dict[str, str]
) -> list[Doc]:
    used = {expr.function.name for expr in reached if isinstance(expr, Apply)}
    statements: list[Doc] = []
    for function in rule.functions:
        if function.name in used:
            name = shared[f"{function.name}()"] = scope.fresh(function.name, called=True)
            formulas = Formulas(Block(scope), shared)
            value = formulas.function(function.params, function.body, typed=True)
            statements.append([f"const auto {name} = ", value, ";"])
    return statements


def _read_inputs(block: Block, op_name: str, rule: Rule) -> None:
    block.statements.append(f"Call call({literals.string(op_name)}, inputs);")
    if not any(input.variadic for input in rule.inputs):
        listing = literals.string(", ".join(input.name for input in rule.inputs))
        block.statements.append(f"call.takes_at_most({len(rule.inputs)}, {listing});")
    for i, input in enumerate(rule.inputs):
        if input.variadic:
            value = f"call.variadic_input({i})"
        elif input.optional:
            value = f"call.optional_input({i})"
        else:
            value = f"call.input({i}, {literals.string(input.name)})"
        local = block.new(f".{input.name}", seq(TENSOR) if input.variadic else TENSOR)
        block.declare(local, value, is_check=True)


def _read_attrs(block: Block, rule: Rule) -> None:
    fields = names.attr_fields(rule)
    choices: list[Doc] = []
    for attr in rule.attrs:
        label = literals.string(attr.name)
        reader = "optional_attr" if attr.optional or attr.repeated is not None else "required_attr"
        local = block.new(f".{attr.name}", attr.type)
        block.declare(local, call(reader, label, f"attrs.{fields[attr.name]}"), is_check=True)
        if attr.choices is not None and attr.kind != "dtype":
            local.read = True
            options = [str(constant(choice, attr.type).doc) for choice in attr.choices]
            choices.append([f"check_choices({label}, {local.name}, ", filled(options), ");"])
    block.statements += choices
    if rule.counts_outputs:
        block.declare(
            block.new(".output_count", INT), "count_attr(attrs.output_count)", is_check=True
        )
    if len(rule.opsets) > 1:
        block.statements.append(f"check_opset(attrs.opset, {rule.since});")


def _make_outputs(formulas: Formulas, rule: Rule) -> None:
    statements = formulas.block.statements
    statements.append("Outputs outputs;")
    for i, output in enumerate(rule.outputs):
        count = rule.output_count if output.optional and i > 0 else None
        inner = formulas.inner() if count else formulas
        labels = [f"{output.name}_{part}" for part in ("shape", "dtype", "value")]
        args = [code.doc for code in inner.operands(_output_formulas(output), labels=labels)]
        function = "add_outputs" if output.variadic else "add_output"
        inner.block.statements.append(
            [call(function, "outputs", literals.string(output.name), *args), ";"]
        )
        if count:
            statements.append([f"if ({formulas.read(count)} > {i}) ", body(inner.block.finish())])
    statements.append("return outputs;")
