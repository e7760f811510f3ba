"""Specs as Python functions and as compiled C++, side by side."""

import functools
import os
import textwrap
from pathlib import Path

import pytest

from opgen.build.selection import Selection
from opgen.build.units import find_units, has_errors
from opgen.catalog.definition import Definition
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source
from opgen.spec.model import Namespace
from opgen.spec.reader import read_namespace, read_specs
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
    problems = []
    ops = [
        op
        for unit in find_units(Selection(Path(folder)), problems)
        for op in unit.compile(problems)
    ]
    assert not has_errors(problems), problems
    return ops


def python_functions(op):
    """The infer function of each version, by its `since`."""
    return {version.signature.since: version.infer for version in Definition.of(op).versions}
