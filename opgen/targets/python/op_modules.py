"""An op's two modules. One is its rule; a private one holds its signatures and shortcuts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from opgen.ir.passes import lower
from opgen.ir.passes.specialize import specialize
from opgen.ir.rule import Op, Program, Rule
from opgen.naming import function_name, module_name
from opgen.runtime.signature import Attribute, Signature
from opgen.targets.layout import listed, render
from opgen.targets.python.literals import docstring_lines, literal, string_body
from opgen.targets.python.module import Module, read_keywords, write_inference, write_steps
from opgen.targets.python.names import import_statement
from opgen.targets.python.records import Record
from opgen.targets.python.shortcut import ShortcutWriter, has_direct_form, has_shortcut
from opgen.targets.python.signature import docstring, parameters
from opgen.targets.python.statements import StatementWriter
from opgen.targets.python.static_formulas import StaticFormulaWriter
from opgen.targets.templating import render_template

_TEMPLATE = Path(__file__).parent / "templates" / "op.py.jinja"


def module_sources(op: Op, in_package: bool) -> list[str]:
    """The private module and the public one.

    Outside a package they import opgen's own runtime, and the second must be run on the names that
    the first defines. So must one more for each version, which may define its shortcut's direct
    form as `DIRECT`, and then reads `opset` from those names.
    """
    suffixes = {rule: "" if rule is op.rules[-1] else f"_v{rule.since}" for rule in op.rules[::-1]}
    signatures = {rule.signature: f"SIGNATURE{suffix.upper()}" for rule, suffix in suffixes.items()}
    programs = [lower(p) for rule in op.rules for p in (rule.infer, rule.export) if p]
    private, public = Module(signatures, programs), Module(signatures, programs)
    shared, aliases, direct = [*signatures.values()], [], list[str]()
    for rule, suffix in suffixes.items():
        decorator = [literal(op.full_name), signatures[rule.signature]]
        private.constants.append(_signature(private, rule.signature))
        shortcut, direct_form = [], ""
        if has_shortcut(rule.signature):
            shortcut.append(private.names.fresh(f"shortcut{suffix}"))
            writer = _shortcut(private, rule)
            private.definitions.append(writer.definition(shortcut[0]))
            if has_direct_form(rule.signature) and not in_package:
                direct_form = (
                    f"{writer.definition(shortcut[0], is_direct=True)}\nDIRECT = {shortcut[0]}"
                )
        direct.insert(0, direct_form)
        shared += shortcut
        infer, export = (function_name(verb, op.name) + suffix for verb in ("infer", "export"))
        _infer(public, infer, [*decorator, *shortcut], op, rule)
        if rule.export:
            _export(public, export, decorator, op, rule.signature, lower(rule.export))
        if not suffix and len(op.rules) > 1:
            aliases = [f"{f}_v{rule.since} = {f}" for f in (infer, export)[: 1 + bool(rule.export)]]
    runtime = ".._runtime" if in_package else "opgen.runtime"
    own = [import_statement(f"._{module_name(op.name)}", shared)] * in_package
    if any(it.is_list for signature in signatures for it in signature.parameters):
        public.names.annotates_lists = True
    about = f"The signatures of {op.full_name}, and faster forms of its rule for static calls."
    return [
        _source(private, op, about, runtime, is_private=True),
        _source(public, op, f"Shape inference for {op.full_name}.", runtime, own, aliases),
        *([] if in_package else direct),
    ]


def body_source(op: Op, rule: Rule) -> str:
    """One version alone, as `SIGNATURE` and `body`, for a caller that reads the inputs itself."""
    signature, program = rule.signature, lower(rule.infer)
    module = Module({signature: "SIGNATURE"}, [program])
    module.constants.append(_signature(module, signature))
    writer = StatementWriter(module.formula_writer(signature))
    write_inference(writer, signature, program)
    head = render(listed("def body(", parameters(signature, annotated=False), "):"))
    module.definitions.append("\n".join([head, *writer.lines]))
    return _source(module, op, f"Shape inference for {op.full_name}.", "opgen.runtime")


def _source(
    module: Module,
    op: Op,
    doc: str,
    runtime: str,
    imports: Sequence[str] = (),
    aliases: Sequence[str] = (),
    is_private: bool = False,
) -> str:
    names = module.names
    return render_template(
        _TEMPLATE,
        source=string_body(op.path),
        doc="\n".join(docstring_lines(doc, 0)),
        builtins=names.imports(from_builtins=True),
        sequence=names.annotates_lists,
        imports=[import_statement(runtime, names.imports(from_builtins=False)), *imports],
        constants=module.constants,
        definitions=[*module.helpers, *module.definitions],
        aliases=aliases,
        is_private=is_private,
    )


def _signature(module: Module, signature: Signature) -> str:
    use = module.names.use_at_top

    def record(parameter: Any) -> Record:
        stated = {
            field: value
            for field, value in parameter._asdict().items()
            if field != "doc" and value is not parameter._field_defaults.get(field)
            if value != "tensor" or type(parameter) is Attribute or field != "kind"
        }
        if stated.get("kind") == "tensor" and "default" in stated:
            x = stated["default"]
            stated["default"] = Record(use("Tensor"), x.shape, x.dtype, x.value)
        first = [
            stated.pop(field)
            for field in takewhile(stated.__contains__, parameter._fields[:2])
            if field != "optional"
        ]
        return Record(use(type(parameter).__name__), *first, **stated)

    lists = {"inputs": signature.inputs, "attrs": signature.attrs, "outputs": signature.outputs}
    usual = Signature(inputs=signature.inputs, attrs=signature.attrs).order
    whole = Record(
        use("Signature"),
        since=None if signature.since == 1 else signature.since,
        **{name: list(map(record, items)) or None for name, items in lists.items()},
        dtypes=signature.dtypes or None,
        order=None if signature.order == usual else signature.order,
    )
    return render([f"{module.signatures[signature]} = ", whole.doc])


def _shortcut(module: Module, rule: Rule) -> ShortcutWriter:
    signature = rule.signature
    valued = frozenset(x.name for x in signature.fixed_inputs if x.value_dependent)
    formulas = module.formula_writer(signature, StaticFormulaWriter)
    assert isinstance(formulas, StaticFormulaWriter)
    writer = ShortcutWriter(signature, specialize(lower(rule.infer), valued), formulas)
    writer.write(module.signatures[signature])
    return writer


def _infer(module: Module, name: str, decorator: list[str], op: Op, rule: Rule) -> None:
    signature = rule.signature
    writer = StatementWriter(module.formula_writer(signature))
    write_inference(writer, signature, lower(rule.infer))
    tensors = ["Tensor", "..."] if signature.counts_outputs else ["Tensor"] * len(signature.outputs)
    returns = f"tuple[{', '.join(tensors)}]"
    returns = returns if signature.gives_tensors else module.names.use_at_top("Results")
    _define(module, name, decorator, signature, returns, docstring(op, rule), writer)


def _export(
    module: Module, name: str, decorator: list[str], op: Op, signature: Signature, program: Program
) -> None:
    writer = StatementWriter(module.formula_writer(signature))
    read_keywords(writer, signature)
    write_steps(writer, signature, program)
    *attrs, (_, drop) = ((key, writer.formulas.write(e)) for key, e in program.results.items())
    rows = [[f"{literal(key.removeprefix('attrs.'))}: ", value] for key, value in attrs]
    writer.line("return ", writer.formulas.call("exported", listed("{", rows, "}"), drop))
    text = f"What a back end sees of {op.name}: its attributes, and the inputs to drop."
    returns = module.names.use_at_top("Exported")
    _define(module, name, decorator, signature, returns, docstring_lines(text, 4), writer)


def _define(
    module: Module,
    name: str,
    decorator: list[str],
    signature: Signature,
    returns: str,
    doc: list[str],
    body: StatementWriter,
) -> None:
    if signature.inputs or "Tensor" in returns or any(a.kind == "tensor" for a in signature.attrs):
        module.names.use_at_top("Tensor")
    head = listed(f"def {name}(", parameters(signature), f") -> {returns}:")
    quoted = [f'"""{doc[0]}', *doc[1:], '"""']
    if len(doc) == 1 and not doc[0].endswith('"'):
        quoted = [f'"""{doc[0]}"""']
    rule_of = render(listed(f"@{module.names.use_at_top('rule_of')}(", decorator, ")"))
    docs = [f"    {line}".rstrip() for line in quoted]
    module.definitions.append("\n".join([rule_of, render(head), *docs, *body.lines]))
