"""An example: a literal call and its result, read as the types that its op declares."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic_core import PydanticOmit

from opgen.diagnostics import Span, SpecError, Text, did_you_mean, mistake
from opgen.spec import literals
from opgen.spec.literals import ExampleTensor
from opgen.spec.nodes import Entries, Items, Node, Scalar, expected, first_line, is_null, quoted
from opgen.spec.parameters import Coded
from opgen.spec.validation import Model, Place, Written, key
from opgen.spec.words import Integer, String


def _named(what: str, read: Callable[[Any, Node, Place], Any]) -> Written:
    def read_all(node: Node, place: Place) -> Any:
        if not isinstance(node, Entries):
            raise expected(f"a mapping from each {what}'s name to its value", node)
        known, values = _declared(place.reading.op)[what], {}
        any_name = what == "attribute" and place.earlier["error"] is not None
        for name, value in node.entries.items():
            with place.reading.part(value):
                if name not in known and not any_name:
                    message = f"the op has no {what} {quoted(name)}"
                    raise mistake(name.span, message, did_you_mean(name, known))
                if what == "output" or not is_null(value):
                    values[name] = read(known.get(name), value, place)
        return values

    return Written(read_all, {"type": "object"})


def _declared(op: dict[str, Any]) -> dict[str, Mapping[Text, Any]]:
    bodies = [op, *map(vars, op["cases"])]
    outputs = [output for body in bodies for output in body["outputs"].items()]
    exports = [body["export"].attrs for body in bodies if body["export"]]
    return {
        "input": op["inputs"],
        "attribute": op["attrs"] | {name: x for name, x in op["inputs"].items() if x.type},
        "output": dict(outputs)
        | {name: y for name, y in reversed(outputs) if y.several or y.type or y.alias or y.when},
        "exported attribute": {name: None for attrs in exports for name in attrs},
    }


def _input(declared: Any, node: Node, place: Place) -> Any:
    if declared.variadic or declared.list:
        return _several(declared, node, declared.optional_items)
    return literals.number(node) if literals.is_number(node) else literals.tensor(node)


def _output(declared: Any, node: Node, place: Place) -> Any:
    if declared.when and is_null(node):
        return None
    if declared.type:
        value = literals.untyped(node)
        if declared.type.endswith("s") != isinstance(value, tuple) and value is not None:
            raise expected(f"a value of type `{declared.type}`", node)
        if declared.type.endswith("s"):
            return ExampleTensor(shape=(None if value is None else len(value),), value=value)
        return ExampleTensor(shape=(), value=(value,))
    source = place.reading.op["inputs"].get(declared.alias, declared)
    if declared.several or source.list:
        return _several(source if source.list else declared, node)
    return literals.tensor(node)


def _several(declared: Any, node: Node, has_gaps: bool = False) -> Any:
    if declared.list and isinstance(node, Scalar) and node.text == "...":
        return "..."
    if not isinstance(node, Items):
        why = "" if declared.list else ", since this one is variadic"
        raise expected(f"a list of tensors{why}", node)
    return tuple(None if has_gaps and is_null(x) else literals.tensor(x) for x in node.items)


def _attribute(attr: Any, node: Node, place: Place) -> Any:
    if any(isinstance(choice, Coded) for choice in getattr(attr, "choices", None) or ()):
        return literals.integer(node) if literals.is_number(node) else literals.string(node)
    try:
        return literals.attribute(attr.type, node, names=True) if attr else literals.untyped(node)
    except SpecError:
        if place.earlier["error"] is None:
            raise
        return literals.untyped(node)  # the wrong attribute may be the very error that it shows


# Each is an ExampleTensor or a number. Several are a tuple, or "..." if their number is unknown.
Tensors = dict[Text, Any]
Exported = Annotated[
    dict[Text, Any], _named("exported attribute", lambda _, node, __: literals.untyped(node))
]


class Example(Model):
    what = "an example"
    span: Span
    error: String | None = key(None, "A part of the message that the call must be refused with.")
    inputs: Annotated[Tensors, _named("input", _input)] = key(
        {}, "Each input as a list of dims, or as {shape, dtype, value}."
    )
    attrs: Annotated[dict[Text, Any], _named("attribute", _attribute)] = key(
        {}, "The attributes of the call."
    )
    output_count: Integer | None = key(None, "How many outputs the call asks for.")
    outputs: Annotated[Tensors, _named("output", _output)] = key(
        {}, "Each output as a list of dims, or as {shape, dtype, value}."
    )
    exported: Exported | None = key(None, "The attributes that `export` gives.")

    def plain(self) -> dict[str, Any]:
        """What it states, in Python's own types. A tensor is its dims, or a dict of its parts."""

        def tensors(stated: Any) -> Any:
            if not isinstance(stated, ExampleTensor):
                return list(map(tensors, stated)) if isinstance(stated, tuple) else stated
            parts = stated.parts()
            return parts if len(parts) > 1 or stated.shape is None else stated.shape

        attrs = {
            str(name): value.parts() if isinstance(value, ExampleTensor) else value
            for name, value in self.attrs.items()
        }
        attrs |= {} if self.output_count is None else {"output_count": self.output_count}
        stated = {
            "line": self.span.line,
            "inputs": {str(name): tensors(x) for name, x in self.inputs.items()} or None,
            "attrs": attrs or None,
            "outputs": {str(name): tensors(y) for name, y in self.outputs.items()} or None,
            "exported": self.exported,
            "error": self.error,
        }
        return {key: part for key, part in stated.items() if part is not None}


def read_example(node: Node, place: Place) -> Any:
    """A faulty example is reported and left out: the rule itself can still be compiled."""
    reading = place.reading
    if reading.losses:
        raise PydanticOmit
    reading.op, altered, before = place.earlier, reading.altered, len(reading.diagnostics)
    with reading.part(node, vital=False):
        node = Example.entries(node, reading)
        stated = {name for name, value in node.entries.items() if not is_null(value)}
        fails, gives = "error" in stated, "outputs" in stated or "exported" in stated
        misspelt = len(reading.diagnostics) > before
        if fails or gives or misspelt:
            example = place.validate(node)
        if fails == gives and not misspelt:
            raise mistake(first_line(node), "an example states either its `outputs` or an `error`")
    reading.altered = altered
    if len(reading.diagnostics) > before:
        raise PydanticOmit
    return example
