"""Compiles a spec's text in memory, for tests of the language."""

import textwrap

import pytest

from opgen.catalog.definition import Definition
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source, SpecError
from opgen.naming import function_name
from opgen.runtime.tensor_type import as_tensor
from opgen.spec.model import Namespace
from opgen.spec.reader import read_namespace, read_specs


def compiled(text, namespace=""):
    """The op of a spec. Its `op:` line may be left out, and then comes last."""
    text = textwrap.dedent(text).lstrip("\n")
    if not text.startswith("op:"):
        text = f"{text.rstrip()}\nop: Op\n"
    settings = Namespace()
    if namespace:
        settings = read_namespace(Source("_namespace.yaml", textwrap.dedent(namespace)))
    return compile_ops(read_specs(Source("op.yaml", text)), "test", settings, "op.yaml")[0]


def function(text, namespace="", verb="infer"):
    op = compiled(text, namespace)
    return Definition.of(op).module[function_name(verb, op.name)]


def shape_function(text, namespace=""):
    """From inputs and attributes to the first output's shape, as text if it is symbolic."""
    infer = function(text, namespace)

    def shape(*inputs, **attrs):
        y = infer(*(x if x is None else as_tensor(x) for x in inputs), **attrs)[0]
        plain = y.shape is None or all(dim is None or type(dim) is int for dim in y.shape)
        return y.shape if plain else str(y.shape)

    return shape


def marked(diagnostic):
    """The text that a diagnostic's carets stand under."""
    return diagnostic.span.source.text[diagnostic.span.start : diagnostic.span.end]


def mistakes(text, namespace=""):
    with pytest.raises(SpecError) as caught:
        compiled(text, namespace)
    return [d for d in caught.value.diagnostics if d.severity == "error"]
