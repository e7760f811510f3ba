"""Runs a spec's examples on the function that the Python target generates for it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any

from opgen.diagnostics import Diagnostic, Text
from opgen.ir.rule import Op, Rule
from opgen.naming import function_name
from opgen.runtime.errors import ShapeError
from opgen.runtime.tensor_type import Tensor
from opgen.spec.dims import read_dim
from opgen.spec.model import Example, ExampleTensor


def run_examples(op: Op, module: Mapping[str, Any]) -> Iterator[Diagnostic]:
    """`module` holds the op's generated functions."""
    for rule in op.rules:
        since = rule.since if len(op.rules) > 1 else None
        infer, export = (module.get(function_name(v, op.name, since)) for v in ("infer", "export"))
        for example in rule.spec.examples:
            yield from _run(op, rule, example, infer, export)


def _run(op: Op, rule: Rule, example: Example, infer: Any, export: Any) -> Iterator[Diagnostic]:
    try:
        inputs, attrs = _arguments(rule, example)
        outputs = infer(*inputs, **attrs)
        exported = None
        if export and (example.exported is not None or example.error is not None):
            exported = export(*inputs, **attrs).attrs
    except ShapeError as error:
        message = str(error).partition("\n")[0]
        if example.error is None:
            yield Diagnostic(example.span, f"this example is refused: {message}")
        elif example.error not in str(error):
            yield Diagnostic(
                example.span,
                f"this example is refused, but not with `{example.error}`",
                f"the error is: {message}",
            )
        return
    if example.error is not None:
        found = ", ".join(map(repr, outputs))
        yield Diagnostic(
            example.span, f"this example should be refused, but {op.name} gives {found}"
        )
        return
    positions = {output.name: at for at, output in enumerate(rule.signature.outputs)}
    for name, stated in example.outputs.items():
        at = positions[name]
        if isinstance(stated, tuple):
            yield from _compare_all(op, name, stated, outputs[at:])
        elif at < len(outputs):
            yield from _compare(op, name, name, stated, outputs[at])
        else:
            help = f"add `output_count: {at + 1}` to the example"
            yield Diagnostic(name.span, f"this call does not make the output `{name}`", help)
    if exported is not None and example.exported is not None:
        stated_attrs = {str(name): value for name, value in example.exported.items()}
        if not _same(sorted(stated_attrs.items()), sorted(exported.items())):
            message = (
                f"this example states the export {stated_attrs}, but {op.name} gives {exported}"
            )
            yield Diagnostic(example.span, message)


def _arguments(rule: Rule, example: Example) -> tuple[list[Tensor | None], dict[str, Any]]:
    given: dict[str, Any] = {str(name): value for name, value in example.inputs.items()}
    inputs: list[Tensor | None] = []
    for input in rule.signature.inputs:
        if input.variadic:
            inputs += map(_tensor, given.get(input.name, ()))
        else:
            inputs.append(_tensor(given[input.name]) if input.name in given else None)
    keywords = {attr.name: attr.keyword for attr in rule.signature.attrs}
    attrs = {
        keywords.get(name, str(name)): _tensor(value) if isinstance(value, ExampleTensor) else value
        for name, value in example.attrs.items()
    }
    if example.output_count is not None:
        attrs["output_count"] = example.output_count
    return inputs, attrs


def _tensor(stated: ExampleTensor) -> Tensor:
    return Tensor(_read(stated.shape), stated.dtype, _elements(stated, stated.dtype))


def _elements(stated: ExampleTensor, dtype: str | None) -> Any:
    return stated.value if dtype == "string" else _read(stated.value)


def _read(items: tuple[Any, ...] | None) -> tuple[Any, ...] | None:
    return items and tuple(read_dim(item) if isinstance(item, str) else item for item in items)


def _compare_all(
    op: Op, name: Text, stated: tuple[ExampleTensor, ...], found: tuple[Tensor, ...]
) -> Iterator[Diagnostic]:
    if len(stated) != len(found):
        message = f"this example states {len(stated)} tensors for `{name}`, but {op.name} gives "
        yield Diagnostic(name.span, f"{message}{len(found)}")
        return
    for at, pair in enumerate(zip(stated, found, strict=True)):
        yield from _compare(op, name, f"{name}[{at}]", *pair)


def _compare(
    op: Op, name: Text, label: str, stated: ExampleTensor, found: Tensor
) -> Iterator[Diagnostic]:
    try:
        # Through a tensor, a formula takes its normal form and a float its dtype's precision.
        dtype = stated.dtype or found.dtype
        expected = Tensor(_read(stated.shape), dtype, _elements(stated, dtype))
    except ShapeError as error:
        yield Diagnostic(name.span, f"this example's `{label}` is not a tensor: {error}")
        return
    for part in ("shape", "dtype", "value"):
        want, have = getattr(expected, part), getattr(found, part)
        if part == "value" and want and have is None:
            have = None if any(item is not None for item in want) else want
        if (part == "shape" or getattr(stated, part) is not None) and not _same(want, have):
            message = f"this example states the {part} {want} for `{label}`, but {op.name} gives "
            yield Diagnostic(name.span, f"{message}{'an unknown one' if have is None else have}")
            return


def _same(want: Any, have: Any) -> bool:
    if isinstance(want, tuple | list) and isinstance(have, tuple | list):
        return len(want) == len(have) and all(map(_same, want, have))
    if isinstance(want, float) and isinstance(have, float):
        return want == have or (math.isnan(want) and math.isnan(have))
    if isinstance(want, str) and hasattr(have, "free_symbols"):
        return want.replace(" ", "") == str(have).replace(" ", "")
    return bool((_tensor(want) if isinstance(want, ExampleTensor) else want) == have)
