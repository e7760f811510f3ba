"""The JSON Schema of a spec file, for completion and early errors in an editor."""

from __future__ import annotations

from opgen.spec.forms import Record, Schema
from opgen.spec.grammar import NAMESPACE, SPEC


def spec_schema() -> Schema:
    """Describes one document. No key is required, as a later version states only what changed."""
    return _whole("An opgen spec", SPEC)


def namespace_schema() -> Schema:
    return _whole("An opgen _namespace.yaml", NAMESPACE)


def _whole(title: str, record: Record) -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        **record.schema(),
        "additionalProperties": False,
    }
