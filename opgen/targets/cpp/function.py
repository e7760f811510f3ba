"""The body of an infer function: it reads the call, runs the steps and makes the outputs."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

from opgen.ir import steps
from opgen.ir.formula import Apply, Call, Dtypes, Elements, Expr, Function, functions_in
from opgen.ir.passes import lower
from opgen.ir.rule import Program, Rule
from opgen.ir.types import ATTRIBUTE_TYPES, INT, TENSOR, seq
from opgen.runtime.signature import Signature
from opgen.targets.cpp import literals, names
from opgen.targets.cpp.code import Block, body, call, filled
from opgen.targets.cpp.formulas import Formulas, constant
from opgen.targets.cpp.steps import write_steps
from opgen.targets.layout import Doc, render


def function_body(op_name: str, rule: Rule) -> str:
    """The statements of one version's function, indented, in paragraphs."""
    signature, program = rule.signature, lower(rule.infer)
    reached = _reached(program.formulas())
    functions = functions_in(expr for expr in reached if isinstance(expr, Apply))
    reached += _reached(function.body for function in functions)
    called = {str(expr.builtin.function) for expr in reached if isinstance(expr, Call)}
    scope = names.Scope(["attrs", "call", "inputs", "outputs", *names.OWN_FUNCTIONS, *called])
    shared: dict[str, str] = {}
    used = {expr.name for expr in reached if isinstance(expr, Dtypes)}
    used |= {s.allowed for s in steps.all_steps(program.steps) if isinstance(s, steps.BindDtype)}
    definitions = _dtype_sets(signature, used, scope, shared) + _functions(functions, scope, shared)

    formulas = Formulas(Block(scope), shared)
    block = formulas.block
    _read_inputs(block, op_name, signature)
    _read_attrs(block, signature)
    first_step = len(block.statements)
    write_steps(formulas, program.steps)
    first_output = len(block.statements)
    _make_outputs(formulas, signature, program)
    statements = block.finish()
    paragraphs = [
        ["using namespace runtime;", *definitions],
        statements[:first_step],
        statements[first_step:first_output],
        statements[first_output:],
    ]
    return "\n\n".join("\n".join(render(doc, 2) for doc in docs) for docs in paragraphs if docs)


def _reached(exprs: Iterable[Expr]) -> list[Expr]:
    """Every part of the formulas that C++ may evaluate."""
    found = list(exprs)
    for expr in found:
        has_range = isinstance(expr, Elements) and expr.value_range is not None
        found += expr.children()[:-1] if has_range else expr.children()
    return found


def _dtype_sets(
    signature: Signature, used: set[str], scope: names.Scope, shared: dict[str, str]
) -> list[Doc]:
    statements: list[Doc] = []
    for key, added in signature.dtypes.items():
        if key not in used:
            continue
        name = shared[f"{{{key}}}"] = scope.fresh(f"{key.removesuffix('_dtypes')}_dtypes")
        by_opset: dict[int, list[str]] = {signature.since: []}
        by_opset |= {at: [*map(names.dtype_constant, added[at].split())] for at in added}
        first, *later = sorted(by_opset)
        qualifier = "" if later else "constexpr "
        statements.append([f"{qualifier}DtypeSet {name} = ", _table(*by_opset[first]), ";"])
        for since in later:
            statements.append(
                [f"if (attrs.opset >= {since}) {name}.Add(", _table(*by_opset[since]), ");"]
            )
    return statements


@functools.lru_cache(256)
def _table(*dtypes: str) -> Doc:
    return filled(dtypes)


def _functions(
    functions: Sequence[Function], scope: names.Scope, shared: dict[str, str]
) -> list[Doc]:
    statements: list[Doc] = []
    for function in functions:
        name = shared[f"{function.name}()"] = scope.fresh(function.name, called=True)
        value = Formulas(Block(scope), shared).function(function.params, function.body, typed=True)
        statements.append([f"const auto {name} = ", value, ";"])
    return statements


def _read_inputs(block: Block, op_name: str, signature: Signature) -> None:
    block.statements.append(f"Call call({literals.string(op_name)}, inputs);")
    if not any(input.variadic for input in signature.inputs):
        listing = literals.string(", ".join(input.name for input in signature.inputs))
        block.statements.append(f"call.takes_at_most({len(signature.inputs)}, {listing});")
    for i, input in enumerate(signature.inputs):
        if input.variadic:
            value = f"call.variadic_input({i})"
        elif input.is_list:
            flags = ["kOptionalList"] * input.optional + ["kOptionalItems"] * input.optional_items
            args = filter(None, [str(i), literals.string(input.name), " | ".join(flags)])
            value = f"call.list_input({', '.join(args)})"
        elif input.optional:
            value = f"call.optional_input({i})"
        else:
            value = f"call.input({i}, {literals.string(input.name)})"
        local = block.new(
            f".{input.name}", seq(TENSOR) if input.variadic or input.is_list else TENSOR
        )
        block.declare(local, value, is_check=True)


def _read_attrs(block: Block, signature: Signature) -> None:
    fields = names.attr_fields(signature)
    choices: list[Doc] = []
    for attr in signature.attrs:
        label, type_ = literals.string(attr.name), ATTRIBUTE_TYPES[attr.kind]
        reader = "optional_attr" if attr.optional else "required_attr"
        local = block.new(f".{attr.name}", type_)
        value = call(reader, label, f"attrs.{fields[attr.name]}", *["true"] * attr.spreads)
        options = [str(constant(choice, type_).doc) for choice in attr.choices or ()]
        if attr.codes:
            codes = filled([literals.number(code) for code in attr.codes.values()])
            value = call("enum_word", label, value, filled(options), codes)
        block.declare(local, value, is_check=True)
        if attr.choices is not None and not attr.codes and attr.kind != "dtype":
            local.read = True
            choices.append([f"check_choices({label}, {local.name}, ", filled(options), ");"])
    block.statements += choices
    if signature.counts_outputs:
        block.declare(
            block.new(".output_count", INT), "count_attr(attrs.output_count)", is_check=True
        )
    if signature.takes_opset:
        block.statements.append(f"check_opset(attrs.opset, {signature.since});")


def _make_outputs(formulas: Formulas, signature: Signature, program: Program) -> None:
    statements = formulas.block.statements
    statements.append("Outputs outputs;")
    for i, output in enumerate(signature.outputs):
        count = program.results.get("output_count") if output.optional and i > 0 else None
        when = program.results.get(f"{output.name}.made")
        inner = formulas.inner() if count or when else formulas
        labels = [f"{output.name}_{part}" for part in ("shape", "dtype", "value")]
        parts = program.output(output.name)
        if output.is_list and isinstance(parts[1], Call) and parts[1].builtin.function == "fill":
            # A list of unknown length still has this dtype.
            parts[1] = parts[1].args[0]
        args = [code.doc for code in inner.operands(parts, labels=labels)]
        function = "add_outputs" if output.variadic else "add_output"
        function = "add_list" if output.is_list else function
        inner.block.statements.append(
            [call(function, "outputs", literals.string(output.name), *args), ";"]
        )
        if when:
            test = call(
                "is_made", "outputs", literals.string(output.name), formulas.translate(when).doc
            )
            statements.append(["if (", test, ") ", body(inner.block.finish())])
        elif count:
            statements.append(
                ["if (", formulas.translate(count).doc, f" > {i}) ", body(inner.block.finish())]
            )
    statements.append("return outputs;")
