"""How pydantic validates YAML nodes: each mistake is reported at its place, and reading goes on."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

import pydantic
from pydantic import ValidatorFunctionWrapHandler as Handler
from pydantic.fields import FieldInfo
from pydantic_core import PydanticUseDefault, core_schema

from opgen.diagnostics import Diagnostic, SpecError, Text, closest, did_you_mean
from opgen.spec.nodes import (
    Entries,
    Items,
    Node,
    Scalar,
    expected,
    first_line,
    is_null,
    quoted,
    written,
)
from opgen.spec.reading import Reading

T = TypeVar("T")
Schema = dict[str, Any]

# Marks a key that no formula depends on: if its value is faulty, the spec is compiled without it.
Dispensable = Annotated[T, "dispensable"]


def key(default: Any, help: str, **options: Any) -> Any:
    """A field with the help that editors show. A default of `...` makes it required."""
    return pydantic.Field(default, description=help, **options)


class Place(NamedTuple):
    """Where a node is being read."""

    type: Any
    # pydantic's own validation of that type.
    validate: Handler
    reading: Reading
    # The fields that come earlier in the same model.
    earlier: dict[str, Any]


@dataclass(eq=False)
class Written:
    """Annotates a type with how a spec writes it, and with its JSON Schema if that differs.

    It comes after the type's constraints: `Annotated[int, Field(ge=1), Written(...)]`.
    """

    read: Callable[[Node, Place], Any]
    schema: Schema | None = None

    def __get_pydantic_core_schema__(self, type: Any, handler: Any) -> Any:
        def validate(value: Any, inner: Handler, info: Any) -> Any:
            if not isinstance(value, Node):
                return inner(value)
            return self.read(value, Place(type, inner, info.context, info.data))

        return core_schema.with_info_wrap_validator_function(validate, handler(type))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return dict(self.schema) if self.schema else handler(schema)


def converted(convert: Callable[[Node], Any], schema: Schema | None = None) -> Written:
    return Written(lambda node, place: place.validate(convert(node)), schema)


class Model(pydantic.BaseModel):
    """A mapping whose keys the language fixes. Each field that has a help text is one key."""

    # Building a validator is slow, and most models are only ever read as a part of a spec.
    model_config = pydantic.ConfigDict(
        extra="forbid", frozen=True, arbitrary_types_allowed=True, defer_build=True
    )
    # What messages call it.
    what: ClassVar[str]
    # The key that a bare value stands for.
    bare: ClassVar[str | None] = None

    @classmethod
    @functools.cache
    def key_fields(cls) -> dict[str, FieldInfo]:
        return {name: field for name, field in cls.model_fields.items() if field.description}

    @classmethod
    def read(cls, node: Node, reading: Reading) -> Self:
        return cls.model_validate(node, context=reading)

    @classmethod
    def entries(cls, node: Node, reading: Reading) -> Entries:
        """The node with a bare value spelled out, and its misspelt keys reported and corrected."""
        if not isinstance(node, Entries):
            if cls.bare is None:
                raise expected(f"the keys of {cls.what}", node, mapping_help(node))
            return Entries({Text(cls.bare, node.span): node}, node.span)
        keys, entries = cls.key_fields(), {}
        for name, value in node.entries.items():
            if name in keys:
                entries[name] = value
                continue
            unused = [known for known in keys if known not in node.entries]
            meant, help = closest(name, unused), did_you_mean(name, unused)
            reading.altered = True
            if meant and not is_null(value):
                entries[Text(meant, name.span)] = value
            elif is_null(value) and written(node).startswith("{"):
                help = colon_help(name) or "inside `{}` a comma ends the value: put it in quotes"
            elif not isinstance(value, Scalar) and "inputs" in keys:
                reading.losses += 1  # it may define names that the rest uses
            help = help or "its keys are " + ", ".join(map(quoted, keys))
            reading.note(Diagnostic(name.span, f"{cls.what} has no key {quoted(name)}", help))
        return Entries(entries, node.span)

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _from_node(cls, node: Any, validate: Handler, info: Any) -> Any:
        if not isinstance(node, Node):
            return validate(node)
        entries = cls.entries(node, info.context).entries
        values = {str(name): value for name, value in entries.items() if not is_null(value)}
        span = {"span": first_line(node)} if "span" in cls.model_fields else {}
        try:
            return validate(values | span)
        except pydantic.ValidationError as error:
            missing = [fault["loc"][0] for fault in error.errors() if fault["type"] == "missing"]
        needs = (f"{cls.what} needs the key `{name}`" for name in missing)
        raise SpecError(*(Diagnostic(first_line(node), message) for message in needs))

    @pydantic.field_validator("*", mode="wrap")
    @classmethod
    def _past_mistakes(cls, node: Any, validate: Handler, info: Any) -> Any:
        if not isinstance(node, Node):
            return validate(node)
        field = cls.key_fields()[info.field_name]
        with info.context.part(node, vital="dispensable" not in field.metadata):
            return validate(node)
        raise ValueError("already reported") if field.is_required() else PydanticUseDefault()


def mapping_help(node: Node) -> str | None:
    if isinstance(node, Items):
        return "write `name: value` lines, with no `-` before them"
    return colon_help(node.text) if isinstance(node, Scalar) else None


def colon_help(text: str) -> str | None:
    found = re.match(r"([A-Za-z_][A-Za-z0-9_]*)(?::| *=)\s*(\S.*)", text)
    return found and "write " + quoted(f"{found[1]}: {found[2]}")
