"""What both of MindSpore's styles are written from: an op's newest rule, templates and support."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opgen.targets import layout
from opgen.targets.cpp import literals
from opgen.targets.cpp import names as rule_names
from opgen.targets.mindspore import names
from opgen.targets.package import cpp_root, renamed
from opgen.targets.target import Listing
from opgen.targets.templating import render_template

if TYPE_CHECKING:
    from opgen.ir.rule import Op, Rule
    from opgen.runtime.signature import Attribute, Signature
    from opgen.spec.implements import Implemented

_HERE = Path(__file__).parent
# MindSpore's own line length.
_WIDTH = 120
# How an OpDef names each kind of parameter.
TYPES = {
    "int": "DT_INT",
    "float": "DT_FLOAT",
    "number": "DT_NUMBER",
    "bool": "DT_BOOL",
    "str": "DT_STR",
    "layout": "DT_STR",
    "dtype": "DT_TYPE",
    "tensor": "DT_TENSOR",
    "ints": "DT_TUPLE_INT",
    "floats": "DT_TUPLE_FLOAT",
    "strs": "DT_TUPLE_STR",
}


def parameters(signature: Signature) -> list[tuple[Attribute, str]]:
    """The attributes and `output_count`, each with its field in the rule's attribute struct."""
    fields = rule_names.attr_fields(signature)
    return [(attr, fields[name]) for name, attr in signature.keywords.items() if name != "opset"]


def literal(value: bool | int | float | str) -> str:
    return literals.string(value) if isinstance(value, str) else literals.number(value)


def braced(items: list[layout.Doc]) -> layout.Doc:
    """Items between braces, as many to a line as fit."""
    parts: list[layout.Doc] = []
    for item in items:
        parts += [",", layout.Group([layout.SPACE, item], 1)] if parts else [item]
    return ["{", *parts, "}"]


def statement(head: str, arguments: list[layout.Doc], tail: str, indent: int = 0) -> str:
    """`head(arguments)tail`, broken into lines where it is too long."""
    listed = layout.Group(layout.joined(arguments, ",", layout.SPACE))
    broken = layout.Group([layout.Break(""), listed, ")", tail], 4) if arguments else f"){tail}"
    return layout.render([head, "(", broken], indent, _WIDTH)


def table(head: str, items: list[layout.Doc], indent: int) -> str:
    return layout.render([head, " = ", layout.Group([braced(items), ";"], 3)], indent, _WIDTH)


def flags(**traits: bool) -> str:
    """`opgen::kOptional`, from `flags(Optional=True)`."""
    return " | ".join(f"opgen::k{trait}" for trait, holds in traits.items() if holds)


def entry(name: str, *fields: str) -> str:
    """`{"rois", opgen::kOptional}`. Empty fields are left off the end, and are 0 elsewhere."""
    parts = [literals.string(name), *fields]
    while not parts[-1]:
        parts.pop()
    return f"{{{', '.join(part or '0' for part in parts)}}}"


def _inputs_read(rule: Rule) -> set[str]:
    """Those whose values matter, given that MindSpore is not told the elements of an output."""
    # Imported here, as a build that only writes the shared files should not load the passes.
    from opgen.ir.passes import lower
    from opgen.ir.passes.prune import prune
    from opgen.ir.rule import Program
    from opgen.ir.value_flow import ValueFlow

    program = lower(rule.infer)
    untold = {f"{y.name}.value" for y in rule.signature.outputs if y.kind == "tensor"}
    if untold.isdisjoint(program.results):
        return {x.name for x in rule.signature.inputs if x.value_read}
    results = {key: expr for key, expr in program.results.items() if key not in untold}
    return ValueFlow(prune(Program(program.steps, results))).read


def input_ports(rule: Rule) -> layout.Doc:
    signature, read = rule.signature, _inputs_read(rule)
    ports: list[layout.Doc] = []
    for x in signature.inputs:
        traits = flags(
            Optional=x.optional,
            Variadic=x.variadic,
            List=x.is_list,
            Written=x.written,
            ValueRead=x.name in read and not x.value_dependent,
            ValueDependent=x.value_dependent,
        )
        ports.append(entry(x.name, traits, "" if x.kind == "tensor" else TYPES[x.kind]))
    return braced(ports)


def output_ports(signature: Signature) -> layout.Doc:
    inputs = [x.name for x in signature.inputs]
    ports: list[layout.Doc] = []
    for y in signature.outputs:
        traits = flags(
            Optional=y.optional, Variadic=y.variadic, List=y.is_list, Conditional=y.conditional
        )
        type_ = TYPES[y.kind] if y.alias or y.kind != "tensor" else ""
        ports.append(entry(y.name, traits, type_, str(inputs.index(y.alias)) if y.alias else ""))
    return braced(ports)


def positions(signature: Signature, listed: Sequence[str]) -> list[layout.Doc]:
    """Where each of these parameters stands among them; nothing if that is their own order."""
    order = [name for name in dict.fromkeys([*signature.order, *listed]) if name in listed]
    return [] if order == listed else [braced([str(order.index(name)) for name in listed])]


def builtin_of(op: Op) -> Implemented | None:
    # Imported here, as a build that only writes the shared files should not load pydantic.
    from opgen.spec.implements import implemented

    return implemented(op.name, op.rules[-1].spec.implements, op.settings.implements)


def op_context(op: Op, package: str) -> dict[str, Any]:
    listing = Listing.of(op)
    plain = rule_names.namespace(listing, cpp_root(package))
    return {
        "origin": literals.comment(f"Generated by opgen from {op.path}. Do not edit."),
        "namespace": names.namespace(listing, package),
        "support": names.support_namespace(package),
        "stem": rule_names.type_name(op.name),
        "doc": literals.comment(op.rules[-1].spec.doc),
        "rule_header": rule_names.header(listing, package),
        "rule": f"{plain}::{rule_names.infer_function(op.name)}",
        "struct": f"{plain}::{rule_names.attrs_struct(op.name)}",
    }


def render(template: str, package: str, **context: Any) -> str:
    return render_template(_HERE / "templates" / template, package, **context)


def support_files(package: str, *stems: str) -> dict[str, str]:
    """The support code's headers and sources with these stems."""
    folder = _HERE / "support"
    return {
        renamed(f"cpp/{path.relative_to(folder).as_posix()}", package): _copy(path, package)
        for path in sorted(folder.rglob("*"))
        if path.stem in stems and path.suffix in (".h", ".cc")
    }


def _copy(path: Path, package: str) -> str:
    text = renamed(path.read_text(encoding="utf-8"), package)
    text = text.replace("ops::opgen", f"ops::{names.support_namespace(package)}")
    return f"// Copied here by opgen. Do not edit.\n{text}"
