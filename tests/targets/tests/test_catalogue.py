"""What the tests target needs of the shipped specs and of the Python target."""

import ast
import re

import pytest

from benchmarks.mutation import spec_files
from opgen.ir.steps import Check, Fail, Unpack, all_steps
from opgen.spec.folder import shipped_folder
from opgen.targets.tests.loading import load_versions
from opgen.testing.tracing import refusals_in, tracer_of


@pytest.fixture(scope="module")
def ops():
    return [op for file in spec_files(shipped_folder()) for op in file.ops()]


def test_fewer_than_one_op_in_six_needs_sample(ops):
    assert 6 * sum(any(rule.spec.sample for rule in op.rules) for op in ops) < len(ops)


def test_the_refusals_of_an_infer_function_stand_in_the_order_of_its_steps(ops):
    for op in ops[::5]:
        rule, version = op.rules[-1], load_versions(op)[-1]
        steps = [s for s in all_steps(rule.steps) if isinstance(s, Check | Unpack | Fail)]
        for node, step in zip(refusals_in(tracer_of(version).definition), steps, strict=True):
            message = " ".join(part for part in step.failure.message if isinstance(part, str))
            written = set(re.findall(r"\w+", ast.unparse(node)))
            assert set(re.findall(r"\w+", message)) <= written, op.full_name
