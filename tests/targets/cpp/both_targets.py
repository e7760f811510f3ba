"""Specs as Python functions and as compiled C++, side by side."""

import functools
import os
import random
import textwrap

import pytest

from opgen.catalog.definition import Definition
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source
from opgen.spec.folder import find_namespaces
from opgen.spec.index import Root
from opgen.spec.model import Namespace
from opgen.spec.reader import read_namespace, read_source, read_specs
from opgen.testing.harness import find_compiler

SEED = os.environ.get("OPGEN_FUZZ_SEED", "0")
REQUIRE_ALL = os.environ.get("OPGEN_REQUIRE_ALL") == "1"

needs_compiler = pytest.mark.skipif(
    find_compiler() is None and not REQUIRE_ALL, reason="needs a C++ compiler"
)


def ops_of(text, namespace="custom", settings=None):
    shared = read_namespace(Source("_namespace.yaml", settings)) if settings else Namespace()
    specs = read_specs(Source("a.yaml", textwrap.dedent(text)))
    return compile_ops(specs, namespace, shared, "a.yaml")


@functools.cache
def ops_in(folder, most=None):
    """With `most`, of only so many files of each namespace, which the seed picks."""
    ops = []
    for space in Root(find_namespaces(folder)).spaces.values():
        files = sorted(
            space.folder.specs, key=lambda it: random.Random(SEED + it.relative).random()
        )
        for file in files[:most]:
            specs = read_specs(read_source(file.path), space)
            ops += compile_ops(specs, space.name, space.settings, file.relative, space)
    return ops


def python_functions(op):
    """The infer function of each version, by its `since`."""
    return {version.signature.since: version.infer for version in Definition.of(op).versions}
