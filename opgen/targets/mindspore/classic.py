"""The classic style: a primitive class with `set_`, `get_` and `Init`, and a free `<Op>Infer`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.targets.cpp import literals
from opgen.targets.cpp import names as rule_names
from opgen.targets.mindspore import layer, names
from opgen.targets.package import DEFAULT_PACKAGE, cpp_root, renamed
from opgen.targets.target import Listing

if TYPE_CHECKING:
    from opgen.ir.rule import Op
    from opgen.runtime.signature import Attribute

_TYPES = {
    "int": "int64_t",
    "float": "float",
    "number": "opinfer::Element",
    "bool": "bool",
    "str": "std::string",
    "layout": "std::string",
    "dtype": "TypeId",
    "tensor": "api::TensorPtr",
    "ints": "std::vector<int64_t>",
    "floats": "std::vector<float>",
    "strs": "std::vector<std::string>",
}
_BY_VALUE = ("int", "float", "number", "bool", "dtype")


class _Accessor(NamedTuple):
    """The C++ text of one attribute's methods."""

    name: str
    label: str
    comment: str
    type: str
    variable: str
    parameter: str
    stored: str
    loaded: str
    # What `get_` gives for an attribute that is not set; empty if it has nothing to give.
    fallback: str
    required: bool
    # `Init` takes a std::optional, as there is no default that a header could state.
    omissible: bool
    read: str


def op_files(op: Op, package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    listing, signature = Listing.of(op), op.rules[-1].signature
    context = layer.op_context(op, package)
    stem, cls = context["stem"], names.class_name(listing)
    scope = rule_names.Scope(["int64_t", "TypeId"])
    attrs = [
        _accessor(a, i, field, scope.fresh(a.name), package)
        for i, (a, field) in enumerate(layer.parameters(signature))
    ]
    # As in Python, parameters with a default must come last.
    ordered = sorted(attrs, key=lambda attr: not attr.required)
    io_names = [
        layer.braced([literals.string(tensor.name) for tensor in tensors])
        for tensors in (signature.inputs, signature.outputs)
    ]
    ports = [
        literals.string(op.full_name),
        layer.input_ports(op.rules[-1]),
        layer.output_ports(signature),
        *layer.positions(signature, [x.name for x in signature.inputs]),
    ]
    context |= {
        "cls": cls,
        "registered": names.classic_name(listing, package),
        "header": names.header(listing, "primitive", package),
        "attrs": attrs,
        "names": layer.table("static const std::string names[]", [a.label for a in attrs], 2),
        "has_numbers": any(attr.kind == "number" for attr in signature.attrs),
        "io_names": layer.statement("InitIOName", io_names, ";", 2),
        "signature": layer.statement(f"const opgen::Signature kSignature{stem}", ports, ";"),
        "init_declaration": layer.statement("void Init", [*map(_with_default, ordered)], ";", 2),
        "init_head": layer.statement(f"void {cls}::Init", [*map(_init_parameter, ordered)], " {"),
    }
    return {
        f"cpp/include/{context['header']}": layer.render("op.primitive.h.j2", package, **context),
        f"cpp/{names.classic_source(listing)}": layer.render("op.cc.j2", package, **context),
    }


def shared_files(ops: Sequence[Listing], package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    cmake = layer.render(
        "mindspore.cmake.j2", package, layers=[names.classic_source(op) for op in ops]
    )
    support = layer.support_files(package, "values", "members", "inputs", "signature", "classic")
    return {"cpp/frameworks/mindspore.cmake": cmake, **support}


def _accessor(attr: Attribute, index: int, field: str, variable: str, package: str) -> _Accessor:
    type_, label = renamed(_TYPES[attr.kind], package), literals.string(attr.name)
    is_layout = attr.kind == "layout" and not attr.codes
    stored = {
        "dtype": f"api::MakeValue(static_cast<int64_t>({variable}))",
        "number": f"opgen::MakeNumber({variable})",
        "tensor": variable,
    }
    loaded = f"opgen::{'LayoutValue' if is_layout else f'AttrValue<{type_}>'}(*this, {label})"
    if attr.codes:
        codes = (layer.entry(word, literals.number(code)) for word, code in attr.codes.items())
        loaded = f"opgen::EnumValue(*this, {label}, {{{', '.join(codes)}}})"
    reader = "ReadLayout" if is_layout else "ReadAttr"
    traits = ", opgen::kSpreads" * attr.spreads
    return _Accessor(
        name=attr.name,
        label=label,
        comment=literals.comment(attr.doc, 2),
        type=type_,
        variable=variable,
        parameter=f"const {type_} {'' if attr.kind in _BY_VALUE else '&'}{variable}",
        stored=stored.get(attr.kind, f"api::MakeValue({variable})"),
        loaded=loaded,
        fallback=_fallback(attr, package),
        required=attr.required,
        omissible=not attr.required and (attr.default is None or attr.kind in ("dtype", "tensor")),
        read=f"call.{reader}(names[{index}], &attrs.{field}{traits});",
    )


def _fallback(attr: Attribute, package: str) -> str:
    if attr.default is None or attr.kind == "tensor":
        return ""
    if attr.kind == "dtype":
        return f"opgen::ToTypeId({cpp_root(package)}::{rule_names.dtype_constant(attr.default)})"
    if isinstance(attr.default, tuple):
        return f"{{{', '.join(_constant(item, attr.kind) for item in attr.default)}}}"
    return _constant(attr.default, attr.kind)


def _constant(value: Any, kind: str) -> str:
    if isinstance(value, str) and "\0" in value:
        return f"std::string({literals.string(value)})"
    if not kind.startswith("float"):
        return layer.literal(value)
    text = literals.number(float(value))
    return f"{text}f" if value == 0 or 1e-37 < abs(value) < 1e38 else f"static_cast<float>({text})"


def _init_parameter(attr: _Accessor) -> str:
    return (
        f"const std::optional<{attr.type}> &{attr.variable}" if attr.omissible else attr.parameter
    )


def _with_default(attr: _Accessor) -> str:
    default = "std::nullopt" if attr.omissible else attr.fallback
    return _init_parameter(attr) + (f" = {default}" if default else "")
