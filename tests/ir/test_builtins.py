"""Every back end has every built-in of the table, and the manual is written from it."""

import re
import runpy

import pytest

from opgen.ir.builtins import BY_NAME, TABLE
from opgen.ir.passes.fold import meaning
from opgen.runtime import Tensor
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules

EXAMPLES = [row.example for row in BY_NAME.values() if row.example]


def at_run_time(example):
    """With constants that the compiler cannot fold."""
    example = re.sub(r"\b\d[\d.]*", r"(\g<0> + zero)", example)
    return re.sub(r"\bu?int\d+\b", r"(\g<0> if zero == 0 else bool)", example)


@pytest.fixture(scope="module")
def op():
    tests = ", ".join(f"int({at_run_time(example)})" for example in EXAMPLES)
    return ops_of(f"op: All\nattrs: {{zero: int}}\ninputs: {{x: ()}}\noutputs:\n  y: ({tests})")[0]


def false_examples(results):
    return [example for example, result in zip(EXAMPLES, results, strict=True) if result != 1]


@pytest.mark.parametrize("row", [row for row in TABLE if row.function], ids=repr)
def test_python_has_the_function(row):
    assert meaning(row).__name__ == row.function


def test_each_example_holds_in_python(op):
    (y,) = python_functions(op)[1](Tensor(()), zero=0)
    assert false_examples(y.shape) == []


@needs_compiler
def test_each_example_holds_in_cpp(op):
    with compile_rules([op]) as rules:
        (y,) = rules.infer("custom.All", [Tensor(())], {"zero": 0})
    assert false_examples(y.shape) == []


def test_only_what_needs_a_tensor_or_a_name_has_no_example():
    assert {name for name, row in BY_NAME.items() if not row.example} == {
        "at",
        "given",
        "is_number",
        "promote",
        "value_range",
    }


def test_the_manual_is_up_to_date(request):
    docs = request.config.rootpath / "docs"
    page = runpy.run_path(str(docs / "write_builtins.py"))["page"]()
    assert (docs / "builtins.md").read_text("utf-8") == page, "run docs/write_builtins.py"
