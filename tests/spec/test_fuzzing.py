"""Whatever a file holds, only SpecError comes out, and it points into the file.

Set OPGEN_FUZZ_EXAMPLES to try more files.
"""

import os
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from opgen.catalog.definition import Definition
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source, SpecError
from opgen.ir.builtins import BY_NAME
from opgen.spec.folder import find_namespaces, shipped_folder
from opgen.spec.model import Namespace
from opgen.spec.reader import read_namespace, read_source, salvage_specs
from opgen.spec.source import decode

EXAMPLES = int(os.environ.get("OPGEN_FUZZ_EXAMPLES", "40"))
fuzz = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)

SHIPPED = [
    (file, folder.settings) for folder in find_namespaces(shipped_folder()) for file in folder.specs
]
SIGNS = st.sampled_from(
    [
        *"()[]{},:*&!|>'\"#-?%@`\\\n\t _.=",
        *(": ", "- ", " #", "\n---\n", "&a ", "*a", "<<: ", "null", "~", "!!str ", "\u2028", "é"),
        *("0", "-1", "1e999", "9" * 30, "op", "since", "shape", "true", "None", "if", "for"),
    ]
)
NAMES = st.sampled_from(
    [
        *("N", "rest", "x", "w", "xs", "k", "ks", "f", "s", "T", "y", "new", "_", "output_count"),
        *("x.shape", "x.rank", "x.dtype", "x.value", "w.value", "float", "int8", "True", "None"),
        *("0", "1", "-1", "2", "0.5", "1e308", "9223372036854775807", '"a"', "()"),
    ]
)
FUNCTIONS = st.sampled_from(sorted(BY_NAME))
OPERATORS = st.sampled_from(
    ["+", "-", "*", "/", "//", "%", "**", "==", "<", "and", "or", "in", "^"]
)
FORMULAS = st.recursive(
    NAMES,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, OPERATORS, inner),
        st.builds("{}({})".format, FUNCTIONS, st.lists(inner, max_size=3).map(", ".join)),
        *(
            st.builds(template.format, inner, inner, inner)
            for template in (
                "({} if {} else {})",
                "({} for new in {} if {})",
                "({}, *{})",
                "({},)",
                "{}[{}]",
                "{}[{}:{}]",
                "-{}",
                "(not {})",
            )
        ),
    ),
    max_leaves=6,
)
HOST = """\
op: A
attrs: {k: int, ks: ints, f: float, s: str}
dtypes: {T: [number]}
inputs: {x: {shape: "(N, *rest)", dtype: T}, w: {optional: true}, xs: {variadic: true}}
outputs: {y: (N,)}
---
since: 2
"""
PLACES = st.sampled_from(
    [
        "let: {a: HOLE}",
        "require: [HOLE]",
        "ensure: [HOLE]",
        "inputs: {w: HOLE}",
        "outputs: {y: HOLE}",
        "outputs: {y: {dtype: HOLE}}",
        "outputs: {y: {value: HOLE}}",
        "attrs: {ks: {len: HOLE}}",
        "export: {attrs: {a: HOLE}}",
        "cases: [{when: HOLE}, {}]",
    ]
)


def read_or_refuse(source, namespace=None):
    specs, diagnostics = salvage_specs(source)
    assert specs or any(d.severity == "error" for d in diagnostics)
    try:
        for op in compile_ops(specs, "custom", namespace or Namespace(), "a.yaml"):
            assert Definition.of(op).versions
    except SpecError as error:
        assert error.diagnostics
        diagnostics += error.diagnostics
    for diagnostic in diagnostics:
        assert 0 <= diagnostic.span.start <= len(diagnostic.span.source.text)
        assert re.match(r".*:\d+:\d+: (error|warning): .", diagnostic.render())


@fuzz
@given(st.binary(max_size=40) | st.lists(SIGNS, max_size=20).map(lambda s: "".join(s).encode()))
def test_any_bytes(data):
    try:
        source = decode(data, "a.yaml")
        read_or_refuse(source)
        read_namespace(source)
    except SpecError as error:
        assert str(error).startswith("a.yaml:")


@fuzz
@given(st.sampled_from(SHIPPED), st.randoms(use_true_random=True), st.lists(SIGNS, max_size=3))
def test_a_shipped_spec_with_slips(shipped, random, signs):
    file, settings_file = shipped
    words = re.findall(r"\w+|\s+|.", read_source(file.path).text)
    for replacement in [*signs, random.choice(["", *words])]:
        at = random.randrange(len(words))
        words[at : at + random.randrange(2)] = [replacement]
    namespace = settings_file and read_namespace(read_source(settings_file.path))
    read_or_refuse(Source("a.yaml", "".join(words)), namespace)


@fuzz
@given(PLACES, FORMULAS | st.lists(SIGNS | NAMES | FUNCTIONS, max_size=8).map("".join))
def test_any_formula_in_any_place(place, formula):
    quoted = "'" + formula.replace("'", "''") + "'"
    read_or_refuse(Source("a.yaml", HOST + place.replace("HOLE", quoted)))
