"""Holds `infer_model` and the saved file against onnxruntime on random graphs.

OPGEN_RANDOM_GRAPHS sets their number. With `-s` the figures are printed.
"""

import os
import random
import re
import warnings
from collections import Counter

import numpy as np
import onnx
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors

import opgen
from opgen.onnx.annotate import annotate
from opgen.onnx.shapes import is_known
from tests.onnx import real_models
from tests.onnx.random_graphs import INPUTS, random_model

COUNT = int(os.environ.get("OPGEN_RANDOM_GRAPHS", "50"))
REFUSALS = (errors.Fail, errors.InvalidArgument, errors.RuntimeException)
CONTROL = ("If", "Loop", "Scan")
# onnxruntime's constant folding can lose a tensor when it inlines a branch.
LOST_IN_FOLDING = re.compile("is not a graph input|InlineIfSubgraph|'_if_.*Missing Input")


def session(model, optimize, disabled=()):
    options = onnxruntime.SessionOptions()
    if not optimize:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    options.intra_op_num_threads = 1
    data = model.SerializeToString()
    return onnxruntime.InferenceSession(data, options, disabled_optimizers=list(disabled))


def cases(seed):
    draw = random.Random(seed)
    sizes = [(1, 1), (2, 3), (draw.randint(1, 6), draw.randint(1, 6)), (4, 4), (5, 1)]
    for n, m in [*sizes, (0, draw.randint(1, 3)), (draw.randint(1, 3), 0), (0, 0)]:
        bind = {"N": n, "M": m}
        feed = {"flag": np.array(draw.random() < 0.5), "count": np.array(draw.randint(0, 3))}
        for name, dims in INPUTS.items():
            shape = [bind.get(dim, dim) for dim in dims]
            feed[name] = (np.arange(np.prod(shape), dtype=np.float32) % 3).reshape(shape)
        yield bind, feed


def results(model, feeds, optimize, disabled=()):
    """The outputs for each feed, or None where onnxruntime refuses it."""
    names, found, runner = [value.name for value in model.graph.output], [], None
    for feed in feeds:
        try:
            runner = runner or session(model, optimize, disabled)
            found.append(dict(zip(names, runner.run(names, feed), strict=True)))
        except REFUSALS as error:
            if optimize and not disabled and LOST_IN_FOLDING.search(str(error)):
                return results(model, feeds, optimize, ["ConstantFolding"])
            if runner is None:
                return [None] * len(feeds)
            found.append(None)
    return found


def copy(model):
    return onnx.load_model_from_string(model.SerializeToString())


def constructs(graph, within=""):
    for node in graph.node:
        yield node.op_type
        if within and node.op_type in CONTROL:
            yield f"{node.op_type} in {within}"
        for proto in node.attribute:
            yield from constructs(proto.g, node.op_type)


def alike(a, b):
    return a is not None and all(np.array_equal(a[name], b[name]) for name in b)


def is_allowed(model, real):
    """ONNX forbids both 0 and -1 in a target with `allowzero`, but onnxruntime may run it."""
    reshapes = (node for node in model.graph.node if node.op_type == "Reshape")
    allowing = (node for node in reshapes if node.attribute and node.attribute[0].i)
    return not any({0, -1} <= {*real[node.input[1]]} for node in allowing)


def judge_inferred(model, runs, tally):
    shapes = opgen.infer_model(model)
    for bind, real in runs:
        bound = shapes.subs(bind)
        for name in [name for name, found in real.items() if isinstance(found, list)]:
            assert real_models.admits_items(bound[name], real.pop(name)), (name, bind)
    records = [
        {
            "bind": bind,
            "shapes": {name: list(array.shape) for name, array in real.items()},
            "dtypes": {name: array.dtype.name for name, array in real.items()},
        }
        for bind, real in runs
    ]
    wrong = real_models.score(shapes, records).wrong
    named = opgen.infer_model(model, name_unknowns=True) if shapes.lost_at else shapes
    if named.unknowns:
        wrong += real_models.score(named, real_models.with_unknowns(named, records)).wrong
    for record in records[1:3]:
        wrong += real_models.score(opgen.infer_model(model, record["bind"]), [record]).wrong
    assert not wrong, wrong
    # The int64 tensors are shapes and scalars, whose own dims are easy.
    for name, array in runs[0][1].items():
        if array.dtype == np.float32:
            tally["dims"] += array.ndim
            tally["exact dims"] += sum(dim is not None for dim in shapes[name].shape or ())
    if not all(map(is_known, shapes.values())):
        assert shapes.lost_at
    tally["runs"] += len(runs)


def judge_saved(model, dims, runs, tally):
    saved = copy(model)
    shapes = opgen.infer_model(model, dims)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "no shapes are saved")
            warnings.filterwarnings("error", "the saved model may not load")
            annotate(saved, shapes)
    except (opgen.ShapeError, UserWarning) as error:
        assert dims and "body that must fail" in str(error)
        tally["files with a failing body"] += 1
        return
    tally["files left unchanged"] += saved == model
    tally["files saved"] += 1
    onnx.checker.check_model(saved, full_check=True)
    found = results(saved, [feed for _, feed, _ in runs], optimize=True)
    for (bind, _, real), got in zip(runs, found, strict=True):
        assert alike(got, real), f"saved with {dims}, and run at {bind}"
        tally["saved runs"] += 1
        tally["saved runs at 0"] += 0 in bind.values()
    for value in saved.graph.value_info:
        if not dims and value.type.tensor_type.elem_type == onnx.TensorProto.FLOAT:
            for dim in value.type.tensor_type.shape.dim:
                tally["saved dims"] += 1
                tally["exact saved dims"] += dim.WhichOneof("value") is not None


def judge(seed, tally):
    model = random_model(seed)
    exposed = copy(model)
    del exposed.graph.output[:]
    exposed.graph.output.extend(
        onnx.ValueInfoProto(name=name) for node in model.graph.node for name in node.output
    )
    binds, feeds = zip(*cases(seed), strict=True)
    plain = results(exposed, feeds, optimize=False)
    runs = [(b, real) for b, real in zip(binds, plain, strict=True) if real and all(b.values())]
    runs = [(bind, real) for bind, real in runs if is_allowed(model, real)]
    if not runs:
        try:
            opgen.infer_model(model)
        except opgen.ShapeError as error:
            assert str(error).isascii()
        return
    judge_inferred(model, [(bind, dict(real)) for bind, real in runs], tally)
    tally.update({"graphs that ran", *constructs(model.graph)})
    # An optimizer may skip a node that would fail, so a run counts if it works without one too.
    optimized = zip(binds, feeds, results(model, feeds, optimize=True), plain, strict=True)
    both = [
        (bind, feed, real) for bind, feed, real, same in optimized if real and alike(same, real)
    ]
    if both:
        judge_saved(model, {}, both, tally)
        n = runs[-1][0]["N"]
        judge_saved(model, {"N": n}, [run for run in both if run[0]["N"] == n], tally)


def test_random_graphs():
    tally = Counter()
    for seed in range(COUNT):
        try:
            judge(seed, tally)
        except Exception as error:
            error.add_note(f"seed {seed}:\n{onnx.printer.to_text(random_model(seed))}")
            raise
    print(dict(tally))
    assert tally["graphs that ran"] >= 0.75 * COUNT
    # Most of the rest depend on a mask, on `flag` or on `count`.
    assert tally["exact dims"] >= 0.75 * tally["dims"] > 0
    assert tally["exact saved dims"] >= 0.75 * tally["saved dims"] > 0
    assert tally["saved runs at 0"] >= COUNT
    failing = tally["files with a failing body"] + tally["files left unchanged"]
    assert failing <= 0.05 * tally["files saved"]
    for op in ("Slice", "Pad", "Reshape", "Mul", "Div", "Range", "Expand", "SequenceAt", *CONTROL):
        assert tally[op] >= 0.05 * COUNT, op
    for op in CONTROL:
        assert any(tally[f"{op} in {outer}"] for outer in CONTROL), op
        assert any(tally[f"{inner} in {op}"] for inner in CONTROL), op
