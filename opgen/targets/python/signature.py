"""The parameters and the docstring of a generated function."""

from __future__ import annotations

from opgen.diagnostics import Text
from opgen.ir.rule import Op, Rule
from opgen.runtime.signature import Attribute, Input, Signature
from opgen.targets.python.literals import docstring_lines, literal

_ANNOTATIONS = {
    "int": "int",
    "float": "float",
    "number": "float",
    "bool": "bool",
    "str": "str",
    "ints": "Sequence[int]",
    "floats": "Sequence[float]",
    "strs": "Sequence[str]",
    "dtype": "str",
    "layout": "str",
    "tensor": "Tensor",
}


def parameters(signature: Signature, annotated: bool = True) -> list[str]:
    def parameter(name: str, annotation: str, default: str | None) -> str:
        if not annotated:
            return name if default is None else f"{name}={default}"
        return f"{name}: {annotation}" + ("" if default is None else f" = {default}")

    fixed = signature.fixed_inputs
    required = max((i for i, x in enumerate(fixed) if not x.optional), default=-1)
    params = [
        parameter(
            x.keyword, _input_type(x) + " | None" * x.optional, "None" if i > required else None
        )
        for i, x in enumerate(fixed)
    ]
    params += ["/"] * bool(fixed)
    keywords = [
        parameter(a.keyword, _attribute_type(a) + " | None" * a.optional, _default(a))
        for a in signature.keywords.values()
    ]
    rest = [parameter(f"*{x.keyword}", "Tensor", None) for x in signature.inputs if x.variadic]
    return [*params, *(rest or ["*"] * bool(keywords)), *keywords]


def _input_type(x: Input) -> str:
    return f"Sequence[Tensor{' | None' * x.optional_items}]" if x.is_list else "Tensor"


def _attribute_type(attr: Attribute) -> str:
    other = " | int" if attr.codes else f" | {attr.kind[:-1]}" * attr.spreads
    return _ANNOTATIONS[attr.kind] + other


def _default(attr: Attribute) -> str | None:
    if attr.kind == "tensor" and attr.default is not None:
        parts = (attr.default.shape, attr.default.dtype, attr.default.value)
        return f"Tensor({', '.join(map(literal, parts))})"
    return None if attr.required else literal(attr.default)


def docstring(op: Op, rule: Rule) -> list[str]:
    signature = rule.signature
    lines = docstring_lines(rule.spec.doc or f"The output shapes and dtypes of {op.name}.", 4)
    args = [(x.keyword, _describe_input(rule, x)) for x in signature.inputs]
    args += [(a.keyword, _describe_attribute(rule, a)) for a in signature.keywords.values()]
    returns = []
    for output in signature.outputs:
        stated = rule.spec.outputs.get(output.name)  # type: ignore[call-overload]
        shape = stated and (stated.shape or stated.shapes)
        facts = [
            output.doc,
            f"Shape {_flat(shape)}." if shape else "",
            "Optional." * output.optional,
            "A list of tensors." * output.is_list,
            f"The input {output.alias}, written in place." if output.alias else "",
            f"A value of type {output.kind}." * (output.kind != "tensor"),
            f"Made only if {_flat(stated.when)}." if stated and stated.when else "",
        ]
        returns.append((output.name, _sentences(facts) or "A tensor."))
    for title, entries in (("Args", args), ("Returns", returns)):
        described = [(name, text) for name, text in entries if text]
        lines += ["", f"{title}:"] * bool(described)
        for name, text in described:
            lines += [f"    {line}" for line in docstring_lines(f"{name}: {text}", 8, hanging=4)]
    return lines


def _flat(text: str) -> str:
    return " ".join(text.split())


def _sentences(parts: list[str]) -> str:
    return " ".join(part.strip() for part in parts if part)


def _describe_input(rule: Rule, x: Input) -> str:
    stated = rule.spec.inputs[x.name]  # type: ignore[index]
    shape = f"Shape {_flat(stated.shape)}." if stated.shape else ""
    if stated.shape and stated.layout:
        shape = f"{shape[:-1]}, permuted as {_flat(stated.layout)} says."
    value = "Its value decides the shape." * x.value_dependent
    numbers = f"May be passed by keyword, as {x.kind}." * (x.kind != "tensor")
    facts = [x.doc, shape, value, "Written in place." * x.written, numbers]
    several = "A list of tensors." if x.is_list else "One or more tensors." * x.variadic
    return _sentences(facts) or several or "A tensor."


def _describe_attribute(rule: Rule, attr: Attribute) -> str:
    stated = rule.spec.attrs.get(attr.name)  # type: ignore[call-overload]
    if stated is None:
        return attr.doc
    bounds = [
        f"at {side} {_flat(text)}"
        for side, text in (("least", stated.min), ("most", stated.max))
        if text
    ]
    choices = [f"{c} ({attr.codes[c]})" if attr.codes else str(c) for c in attr.choices or ()]
    facts = [
        attr.doc,
        f"Of length {_flat(stated.len)}." if stated.len else "",
        f"{'Each is' if attr.is_list else 'Must be'} {' and '.join(bounds)}." if bounds else "",
        f"One of {', '.join(choices)}." if choices else "",
        f"By default {_flat(stated.default)}." if isinstance(stated.default, Text) else "",
        f"All {attr.repeated} by default." if attr.repeated is not None else "",
    ]
    return _sentences(facts)
