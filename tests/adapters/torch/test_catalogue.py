import collections
import os
import random

import pytest

import opgen
from tests.frameworks import needs

pytestmark = needs("torch")

# Broadcasts, cases, lists, data-dependent dims and floats.
ALWAYS = ["onnx.Where", "onnx.MatMul", "onnx.Concat", "onnx.Unique", "openvino.Resample"]


def compared(op, draws):
    from tests.adapters.torch.sweep import sweep

    counts = collections.Counter()
    assert sweep(op, draws, counts) == []
    return counts


@pytest.mark.parametrize("name", ALWAYS)
def test_the_fake_is_the_rule_on_backed_and_unbacked_sizes(ops, name):
    counts = compared(ops[name], 6)
    assert counts["calls on unbacked sizes"] >= 4 and not counts["calls with a dim left unbacked"]


@pytest.mark.parametrize(
    "name", ["mindspore.Chunk", "mindspore.LstsqV2", "onnx.Expand", "onnx.Slice"]
)
def test_a_size_is_needed_only_where_the_rule_gives_other_outputs_for_another(ops, name):
    assert compared(ops[name], 3)["calls"] >= 3


def test_every_kind_of_signature(ops):
    for name in ops.kit:
        assert compared(ops.kit[name], 4)["calls"] >= 3, name


def test_a_sample_of_the_shipped_ops():
    from opgen.adapters.torch import schema

    shipped, calls = opgen.load(), 0
    for name in random.Random(os.environ.get("OPGEN_SEED", "0")).sample(list(shipped), 20):
        try:
            schema(shipped[name])
        except ValueError as error:
            assert "none of the dtypes" in str(error)
        else:
            calls += compared(shipped[name], 3)["calls"]
    assert calls >= 40
