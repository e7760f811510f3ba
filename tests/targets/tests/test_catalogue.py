"""What the tests target needs of the shipped specs."""

import pytest

from benchmarks.mutation import spec_files
from opgen.spec.folder import shipped_folder


@pytest.fixture(scope="module")
def ops():
    return [op for file in spec_files(shipped_folder()) for op in file.ops()]


@pytest.mark.slow
def test_fewer_than_one_op_in_six_needs_sample(ops):
    assert 6 * sum(any(rule.spec.sample for rule in op.rules) for op in ops) < len(ops)
