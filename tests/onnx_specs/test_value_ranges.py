"""Indices that are counted from a dim must fit their table, however many they are."""

import random
import re

import numpy as np
import onnx.parser
import onnxruntime
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument

import opgen

MODEL = """
<ir_version: 10, opset_import: ["": 22]>
g (float[seq] x, float[{rows},8] table) => (y) <{constants}> {{
  s = Shape (x)  n = Squeeze (s)  r = Range (0, n, 1)
  {nodes}
}}
"""


def model_of(nodes, rows=448):
    """A list or a number among the inputs of a node is an int64 constant."""
    constants = []

    def named(found):
        items = found[0].strip("[]")
        shape = f"[{items.count(',') + 1}]" if items != found[0] else ""
        constants.append(f"int64{shape} k{len(constants)} = {{{items}}}")
        return f"k{len(constants) - 1}"

    head, body = MODEL.split("{{")
    body = re.sub(
        r"\(.*?\)",
        lambda inputs: re.sub(r"\[.*?\]|-?\b\d+", named, inputs[0]),
        body.format(nodes=nodes),
    )
    return onnx.parser.parse_model(
        head.format(rows=rows, constants=", ".join(constants)) + "{" + body
    )


def runner(model, rows=448):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # An optimizer would turn some of these lookups into a Slice, which refuses nothing.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def runs(seq):
        feeds = {"x": np.zeros(seq, np.float32), "table": np.zeros((rows, 8), np.float32)}
        try:
            session.run(None, feeds)
        except (Fail, InvalidArgument):
            return False
        return True

    return runs


def passes(function, *args, **keywords):
    try:
        function(*args, **keywords)
    except opgen.ShapeError:
        return False
    return True


GATHER = "  y = Gather (table, i)"


@pytest.mark.parametrize(
    ("nodes", "longest"),
    [
        ("i = Identity (r)" + GATHER, 448),
        ("u = Unsqueeze (r, [0])  i = Cast <to=6> (u)" + GATHER, 448),
        ("i = Add (r, 2)" + GATHER, 446),
        ("i = Sub (r, [2])" + GATHER, 450),
        ("i = Mul (2, r)" + GATHER, 224),
        ("i = Neg (r)" + GATHER, 449),
        ("i = Range (n, 0, -1)" + GATHER, 447),
        ("t = Concat <axis=0> ([3], s)  i = Expand (r, t)" + GATHER, 448),
        ("u = Reshape (r, [1, -1])  i = Transpose (u)" + GATHER, 448),
        ("i = Tile (r, [2])" + GATHER, 448),
        ("i = Slice (r, [1], [-1])" + GATHER, 449),
        (
            "u = Range (0, 5000, 1)  v = Unsqueeze (u, [0])  i = Slice (v, [0], s, [1])" + GATHER,
            448,
        ),
        ("i = Unsqueeze (r, [1])  y = GatherElements (table, i)", 448),
        ("i = Unsqueeze (r, [1])  y = GatherND (table, i)", 448),
        ("i = Unsqueeze (r, [1])  u = Cast <to=1> (i)  y = ScatterElements (table, i, u)", 448),
        (
            "i = Unsqueeze (r, [1])  f = Cast <to=1> (i)  u = Tile (f, [1, 8])"
            "  y = ScatterND (table, i, u)",
            448,
        ),
    ],
)
def test_a_table_bounds_the_length(nodes, longest):
    model = model_of(nodes)
    runs, y = runner(model), opgen.infer_model(model)["y"]
    assert runs(longest) and not runs(longest + 1)
    assert f"seq <= {longest}" in map(str, y.conditions)
    assert passes(opgen.infer_model, model, dims={"seq": longest})
    for seq in (longest + 1, 1025, 10**6):
        assert not passes(y.subs, seq=seq)
        with pytest.raises(opgen.ShapeError, match="must be at") as error:
            opgen.infer_model(model, dims={"seq": seq})
        assert len(str(error.value).replace(f"; the nearest valid seq is {longest}", "")) < 400


STEPS = [
    "Add ({}, 3)",
    "Add ({0}, {0})",
    "Sub (4, {})",
    "Sub ({}, n)",
    "Mul ({}, -2)",
    "Mul ({0}, {0})",
    "Neg ({})",
    "Tile ({}, [3])",
    "Slice ({}, [2], [-1])",
    "Slice ({}, [0], [9999], [0], [2])",
    "Slice ({}, [-2], [-9999], [0], [-3])",
    "Slice ({}, [-1], [-9999], [0], [-1])",
]


@pytest.mark.parametrize("seed", range(60))
def test_no_length_that_runs_is_refused(seed):
    draw = random.Random(seed)
    steps = zip("rab", "abi", draw.choices(STEPS, k=3), strict=True)
    model = model_of("  ".join(f"{y} = {step.format(x)}" for x, y, step in steps) + GATHER, rows=9)
    for seq in filter(runner(model, rows=9), range(1, 14)):
        assert passes(opgen.infer_model(model)["y"].subs, seq=seq), seq


def test_a_stride_may_skip_the_greatest_element():
    ops, ends = opgen.load().onnx, [np.int64([n]) for n in (0, 9999, 0, 4)]
    # Every fourth of 0, 1, 0, 1, ... is 0.
    pairs = ops.Tile(np.arange(2), np.int64([1001]))
    zeros = ops.Slice(pairs, *ends)
    assert ops.Gather((1, 8), zeros).shape == (501, 8)
    assert not passes(ops.Gather, (1, 8), pairs)


def test_a_long_value_is_abridged_in_a_message():
    with pytest.raises(opgen.ShapeError) as error:
        opgen.load().onnx.Gather((448, 8), np.arange(449))
    assert str(error.value).count("(0, 1, 2, 3, 4, 5, ..., 447, 448)") == 2
