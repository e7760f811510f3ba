"""The target `mindspore-opdef`: each op in the current style, as an OpFuncImpl and its OpDef."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from opgen.targets.cpp import literals
from opgen.targets.layout import Doc
from opgen.targets.mindspore import layer, names
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing

if TYPE_CHECKING:
    from opgen.ir.rule import Op
    from opgen.runtime.signature import Attribute

_TYPES = {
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


def op_files(op: Op, package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    listing, signature = Listing.of(op), op.rules[-1].signature
    attrs = layer.parameters(signature)
    ports = [
        literals.string(op.full_name),
        layer.input_ports(signature),
        layer.braced(
            [layer.port(a.name, _TYPES[a.kind], Optional=not a.required) for a, _ in attrs]
        ),
        layer.output_ports(signature),
    ]
    context = layer.op_context(op, package) | {
        "registered": names.opdef_name(listing, package),
        "header": names.header(listing, "opdef", package),
        "signature": layer.statement(": RuleFuncImpl", ports, " {}", 4),
        "reads": [_read(attr, field) for attr, field in attrs],
    }
    return {
        f"cpp/include/{context['header']}": layer.render("op.opdef.h.j2", package, **context),
        f"cpp/{names.opdef_source(listing)}": layer.render("op.opdef.cc.j2", package, **context),
    }


def shared_files(ops: Sequence[Listing], package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    cmake = layer.render("opdef.cmake.j2", package, layers=[names.opdef_source(op) for op in ops])
    return {"cpp/opdef.cmake": cmake, **layer.support_files(package, "opdef")}


def _read(attr: Attribute, field: str) -> str:
    arguments: list[Doc] = [literals.string(attr.name), f"&attrs.{field}"]
    if attr.choices and attr.kind in ("int", "float", "str", "layout"):
        choices = map(float, attr.choices) if attr.kind == "float" else attr.choices
        arguments.append(layer.braced([layer.literal(choice) for choice in choices]))
    method = "ReadLayout" if attr.kind == "layout" else "Read"
    return layer.statement(f"args->{method}", arguments, ";", 2)
