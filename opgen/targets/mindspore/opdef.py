"""The target `mindspore-opdef`: each op in the current style, as an OpFuncImpl and its OpDef."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from opgen.targets.cpp import literals
from opgen.targets.cpp import names as rule_names
from opgen.targets.layout import Doc
from opgen.targets.mindspore import layer, names
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing

if TYPE_CHECKING:
    from opgen.ir.rule import Op, Rule
    from opgen.runtime.signature import Attribute


def op_files(op: Op, package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    listing, builtin = Listing.of(op), layer.builtin_of(op)
    context = layer.op_context(op, package) | {
        "registered": names.opdef_name(listing, package),
        "header": names.header(listing, "opdef", package),
        "signature": layer.statement(": RuleFuncImpl", ["RunRule", *description(op)], " {}", 4),
        "reads": reads(op),
        "replacement": builtin and _replacement(op, builtin.name),
    }
    return {
        f"cpp/include/{context['header']}": layer.render("op.opdef.h.j2", package, **context),
        f"cpp/{names.opdef_source(listing)}": layer.render("op.opdef.cc.j2", package, **context),
    }


def shared_files(ops: Sequence[Listing], package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    cmake = layer.render("opdef.cmake.j2", package, layers=[names.opdef_source(op) for op in ops])
    support = layer.support_files(package, "arguments", "opdef", "builtin", "replace")
    return {"cpp/opdef.cmake": cmake, **support}


def description(op: Op) -> list[Doc]:
    """What a RuleFuncImpl is made from, after its function."""
    rule = op.rules[-1]
    signature = rule.signature
    attrs = [attr for attr, _ in layer.parameters(signature)]
    return [
        literals.string(op.full_name),
        layer.input_ports(rule),
        layer.braced([_attribute(attr, rule) for attr in attrs]),
        layer.output_ports(signature),
        *layer.positions(signature, [x.name for x in signature.inputs] + [a.name for a in attrs]),
    ]


def reads(op: Op) -> list[str]:
    """The statements that fill the rule's attribute struct."""
    return [_read(attr, field) for attr, field in layer.parameters(op.rules[-1].signature)]


def _replacement(op: Op, builtin: str) -> str:
    stem, implements = rule_names.type_name(op.name), op.rules[-1].spec.implements
    arguments: list[Doc] = [literals.string(builtin), f"gFuncImpl{stem}"]
    if implements and implements.sets:
        copies = implements.sets.items()
        arguments.append(layer.braced([layer.entry(a, literals.string(b)) for a, b in copies]))
    return layer.statement(
        f"const opgen::ReplacementRegistration kReplacement{stem}", arguments, ";"
    )


def _attribute(attr: Attribute, rule: Rule) -> str:
    is_fixed = any(name == attr.name and it.len for name, it in rule.spec.attrs.items())
    traits = layer.flags(
        Optional=not attr.required, Spreads=attr.spreads, FixedLength=attr.spreads and is_fixed
    )
    return layer.entry(attr.name, layer.TYPES["int" if attr.codes else attr.kind], traits)


def _read(attr: Attribute, field: str) -> str:
    arguments: list[Doc] = [literals.string(attr.name), f"&attrs.{field}"]
    if attr.choices and attr.kind in ("int", "float", "str", "layout"):
        choices = map(float, attr.choices) if attr.kind == "float" else attr.choices
        arguments.append(layer.braced([layer.literal(choice) for choice in choices]))
    method = "ReadLayout" if attr.kind == "layout" and not attr.codes else "Read"
    return layer.statement(f"args->{method}", arguments, ";", 2)
