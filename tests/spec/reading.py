"""Short ways to read a spec from a string."""

import textwrap

import pytest
from pydantic import BaseModel

from opgen.diagnostics import Source, SpecError
from opgen.spec.reader import read_specs


def specs_of(text):
    return read_specs(Source("a.yaml", textwrap.dedent(text)))


def spec_of(body):
    (spec,) = specs_of("op: A\n" + textwrap.dedent(body))
    return spec


def mistakes_of(body):
    with pytest.raises(SpecError) as caught:
        specs_of("op: A\n" + textwrap.dedent(body))
    return caught.value.diagnostics


def marked(span):
    return span.source.text[span.start : span.end]


def meaning(value):
    """A spec as plain data without its positions, keeping the order of its keys."""
    if isinstance(value, BaseModel):
        return [(name, meaning(item)) for name, item in value if name != "span"]
    if isinstance(value, dict):
        return [(str(name), meaning(item)) for name, item in value.items()]
    if isinstance(value, tuple | list):
        return [meaning(item) for item in value]
    return str(value) if isinstance(value, str) else (type(value), value)
