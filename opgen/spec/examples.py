"""Reads an example's tensors and attributes as the types that its op declares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

from opgen.diagnostics import SpecError, Text, did_you_mean, mistake
from opgen.spec import literals
from opgen.spec.forms import first_line
from opgen.spec.grammar import EXAMPLE
from opgen.spec.model import Example, Spec
from opgen.spec.nodes import Entries, Items, Node, is_null, quoted
from opgen.spec.reading import Reading


def read_examples(nodes: Sequence[Node], spec: Spec, reading: Reading) -> tuple[Example, ...]:
    """A faulty example is reported and left out: the rule itself can still be compiled."""
    examples = []
    for node in nodes:
        own = Reading()
        try:
            example = _example(node, spec, own)
        except SpecError as error:
            own.lose(error)
        finally:
            reading.note(*own.diagnostics)
        if not own.losses and not own.diagnostics:
            examples.append(example)
    return tuple(examples)


def _example(node: Node, spec: Spec, reading: Reading) -> Example:
    entries = EXAMPLE.entries(node, reading)
    values = EXAMPLE.values(entries, reading)
    fails = "error" in values
    if fails == ("outputs" in values or "exported" in values) and not reading.diagnostics:
        raise mistake(first_line(node), "an example states either its `outputs` or an `error`")
    bodies = (spec, *spec.cases)
    inputs = {name: input.variadic for name, input in spec.inputs.items()}
    outputs = {name: False for body in bodies for name in body.outputs}
    outputs |= {name: True for body in bodies for name, y in body.outputs.items() if y.variadic}
    exported = {name for body in bodies if body.export for name in body.export.attrs}

    def attribute(name: Text, value: Node) -> Any:
        try:
            return literals.attribute(spec.attrs[name].type, value, names=True)
        except (KeyError, SpecError):
            if fails:  # the wrong attribute may be the very error that it shows
                return literals.untyped(value)
            raise

    parts: dict[str, tuple[str, Collection[str] | None, Callable[[Text, Node], Any]]] = {
        "inputs": ("input", inputs, lambda name, value: _tensors(value, inputs[name])),
        "attrs": ("attribute", None if fails else spec.attrs, attribute),
        "outputs": ("output", outputs, lambda name, value: _tensors(value, outputs[name])),
        "exported": ("exported attribute", exported, lambda _, value: literals.untyped(value)),
    }
    for key, (what, known, read) in parts.items():
        if key in values:
            values[key] = _named(values[key], what, known, read, reading)
    example: Example = EXAMPLE.made(values, entries, reading)
    return example


def _named(
    node: Node,
    what: str,
    known: Collection[str] | None,
    read: Callable[[Text, Node], Any],
    reading: Reading,
) -> dict[Text, Any]:
    if not isinstance(node, Entries):
        raise literals.expected(f"a mapping from each {what}'s name to its value", node)
    values = {}
    for name, value in node.entries.items():
        try:
            if known is not None and name not in known:
                message = f"the op has no {what} {quoted(name)}"
                raise mistake(name.span, message, did_you_mean(name, known))
            if what == "output" or not is_null(value):
                values[name] = read(name, value)
        except SpecError as error:
            reading.lose(error)
    return values


def _tensors(node: Node, variadic: bool) -> Any:
    if not variadic:
        return literals.tensor(node)
    if not isinstance(node, Items):
        raise literals.expected("a list of tensors, since this one is variadic", node)
    return tuple(map(literals.tensor, node.items))
