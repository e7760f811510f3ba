"""The parameters and the docstring of a generated function."""

from __future__ import annotations

import re

from opgen.ir.rule import Attribute, Input, Op, Rule
from opgen.targets.python.literals import docstring_lines, literal
from opgen.targets.python.names import Names

_ANNOTATIONS = {
    "int": "int",
    "float": "float",
    "bool": "bool",
    "str": "str",
    "ints": "Sequence[int]",
    "floats": "Sequence[float]",
    "strs": "Sequence[str]",
    "dtype": "str",
    "layout": "str",
    "tensor": "Tensor",
}


def parameters(rule: Rule, names: Names, annotated: bool = True) -> list[str]:
    if not annotated:
        return [
            re.sub(r": [^=]*(?:= |$)", lambda m: "=" * ("=" in m[0]), p, count=1)
            for p in parameters(rule, names)
        ]
    fixed = [x for x in rule.inputs if not x.variadic]
    required = max((i for i, x in enumerate(fixed) if not x.optional), default=-1)
    params = [
        f"{names.local(x.name)}: Tensor{' | None' * x.optional}{' = None' * (i > required)}"
        for i, x in enumerate(fixed)
    ]
    params += ["/"] * bool(fixed)
    keywords = [_keyword(attr, names) for attr in rule.attrs]
    keywords += ["output_count: int | None = None"] * rule.counts_outputs
    keywords += [f"opset: int = {rule.opsets[-1]}"] * (len(rule.opsets) > 1)
    if len(fixed) < len(rule.inputs):
        return [*params, f"*{names.local(rule.inputs[-1].name)}: Tensor", *keywords]
    return [*params, *["*"] * bool(keywords), *keywords]


def _keyword(attr: Attribute, names: Names) -> str:
    head = f"{names.local(attr.name)}: {_ANNOTATIONS[attr.kind]}"
    if attr.optional:
        return f"{head} | None = None"
    if attr.default is None:
        return head
    if attr.kind == "tensor":
        parts = (attr.default.shape, attr.default.dtype, attr.default.value)
        return f"{head} = Tensor({', '.join(map(literal, parts))})"
    return f"{head} = {literal(attr.default)}"


def docstring(op: Op, rule: Rule, names: Names) -> list[str]:
    lines = docstring_lines(rule.doc or f"The output shapes and dtypes of {op.name}.", 4)
    args = [(names.local(x.name), _describe_input(rule, x)) for x in rule.inputs]
    args += [(names.local(attr.name), _describe_attribute(rule, attr)) for attr in rule.attrs]
    if rule.counts_outputs:
        args.append(("output_count", "How many outputs to make."))
    if len(rule.opsets) > 1:
        args.append(("opset", f"Decides which dtypes are admitted; {rule.since} or later."))
    returns = []
    for output in rule.outputs:
        stated = rule.spec.outputs.get(output.name)  # type: ignore[call-overload]
        shape = stated and (stated.shape or stated.shapes)
        facts = [
            output.doc,
            f"Shape {_flat(shape)}." if shape else "",
            "Optional." * output.optional,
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
    return _sentences([x.doc, shape, value]) or (
        "One or more tensors." if x.variadic else "A tensor."
    )


def _describe_attribute(rule: Rule, attr: Attribute) -> str:
    stated = rule.spec.attrs[attr.name]  # type: ignore[index]
    bounds = [
        f"at {side} {_flat(text)}"
        for side, text in (("least", stated.min), ("most", stated.max))
        if text
    ]
    facts = [
        attr.doc,
        f"Of length {_flat(stated.len)}." if stated.len else "",
        f"{'Each is' if attr.type.item else 'Must be'} {' and '.join(bounds)}." if bounds else "",
        f"One of {', '.join(map(str, attr.choices))}." if attr.choices else "",
        f"All {attr.repeated} by default." if attr.repeated is not None else "",
    ]
    return _sentences(facts)
