"""The JSON Schema of a spec file, for completion and early errors in an editor."""

from __future__ import annotations

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from opgen.spec.model import Model, Namespace, Spec
from opgen.spec.validation import Schema

_NULL = {"type": "null"}


class _AsWritten(GenerateJsonSchema):
    """Adds the short forms. No key is required, as a later version states only what changed."""

    def model_schema(self, schema: Any) -> Schema:
        model, generated = schema["cls"], super().model_schema(schema)["properties"]
        values = {
            name: {k: v for k, v in value.items() if k not in ("title", "description", "default")}
            for name, value in generated.items()
        }
        properties = {
            name: {"description": field.description, "anyOf": [values[name], _NULL]}
            for name, field in model.key_fields().items()
        }
        # To an editor, `{shape: (N, C)}` has a second key, `C)`, with no value.
        keys = {"type": "object", "properties": properties, "additionalProperties": _NULL}
        return {"anyOf": [keys, values[model.bare]]} if model.bare else keys

    def tuple_schema(self, schema: Any) -> Schema:
        item = self.generate_inner(schema["items_schema"][0])
        return {"anyOf": [{"type": "array", "items": {"anyOf": [item, {"const": "..."}]}}, item]}

    def dict_schema(self, schema: Any) -> Schema:
        value = self.generate_inner(schema["values_schema"])
        return {"type": "object", "additionalProperties": {"anyOf": [value, _NULL]}}

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def is_instance_schema(self, schema: Any) -> Schema:
        return {"type": "string"}


def spec_schema() -> Schema:
    return schema_of("An opgen spec", Spec)


def namespace_schema() -> Schema:
    return schema_of("An opgen _namespace.yaml", Namespace)


def schema_of(title: str, model: type[Model]) -> Schema:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": title}
    keys = model.model_json_schema(schema_generator=_AsWritten)
    return head | keys | {"additionalProperties": False}
