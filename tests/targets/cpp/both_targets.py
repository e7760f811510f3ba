"""Specs as Python functions and as compiled C++, side by side."""

import functools
import os
import textwrap

import pytest

from opgen.catalog.definition import Definition
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source
from opgen.spec.folder import find_namespaces
from opgen.spec.model import Namespace
from opgen.spec.reader import read_namespace, read_source, read_specs
from opgen.testing.harness import find_compiler

REQUIRE_ALL = os.environ.get("OPGEN_REQUIRE_ALL") == "1"

needs_compiler = pytest.mark.skipif(
    find_compiler() is None and not REQUIRE_ALL, reason="needs a C++ compiler"
)


def ops_of(text, namespace="custom", settings=None):
    shared = read_namespace(Source("_namespace.yaml", settings)) if settings else Namespace()
    specs = read_specs(Source("a.yaml", textwrap.dedent(text)))
    return compile_ops(specs, namespace, shared, "a.yaml")


@functools.cache
def ops_in(folder):
    ops = []
    for found in find_namespaces(folder):
        shared = read_namespace(read_source(found.settings.path)) if found.settings else Namespace()
        for file in found.specs:
            specs = read_specs(read_source(file.path))
            ops += compile_ops(specs, found.name, shared, file.relative)
    return ops


def python_functions(op):
    """The infer function of each version, by its `since`."""
    return {version.signature.since: version.infer for version in Definition.of(op).versions}
