"""Specs as the prover takes them."""

import importlib.util

import pytest

from tests.targets.cpp.both_targets import REQUIRE_ALL, ops_of

if importlib.util.find_spec("z3") is None and not REQUIRE_ALL:
    pytest.skip("needs z3-solver", allow_module_level=True)

from opgen.prover.comparing import Version, compare
from opgen.prover.proving import prove_ops

PROMOTION = """
promotion:
  order: [[bool, uint8, int16, int32, int64, float16, float32, float64, complex128],
          [bool, int8, int16], [int64, bfloat16, float32, complex64, complex128]]
  pairs: [[uint8, float16, none]]
  numbers: [bool, int64, float32, complex64]
  rank_0_yields: true
"""


def mostly_slow(names, count):
    """A plain `pytest` runs only the first few."""
    return [pytest.param(it, marks=[pytest.mark.slow] * (i >= count)) for i, it in enumerate(names)]


def op_of(body):
    return ops_of(f"op: A\n{body}", settings=PROMOTION)[0]


def proofs_of(body, rank=4):
    return list(prove_ops([op_of(body)], rank))


def proof_of(body, rank=4):
    return proofs_of(body, rank)[-1]


def diff_of(first, second, **match):
    versions = (Version(op, op.rules[-1]) for op in map(op_of, (first, second)))
    return compare(*versions, 4, match)
