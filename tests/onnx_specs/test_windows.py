"""Sweeps the ops that slide or scale over every small setting, where off-by-ones hide."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper
from onnx.reference import ReferenceEvaluator
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument

import opgen

OPS = opgen.load().onnx
POOLS = ["MaxPool", "AveragePool", "LpPool"]
SIZES = range(1, 11)


def ones(*shape):
    return np.ones(shape, np.float32)


def on_reference(model, feeds):
    return ReferenceEvaluator(model).run(None, feeds)


def on_onnxruntime(model, feeds):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, feeds)


def real_shape(run, op, inputs, attrs):
    names = ["" if x is None else f"x{i}" for i, x in enumerate(inputs)]
    feeds = {name: x for name, x in zip(names, inputs, strict=True) if name}
    declared = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), None)
        for name, x in feeds.items()
    ]
    node = helper.make_node(op, names, ["y"], **attrs)
    graph = helper.make_graph([node], op, declared, [helper.make_empty_tensor_value_info("y")])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 22)], ir_version=10)
    return run(model, feeds)[0].shape


def windows():
    """Settings of one spatial dim whose padding is narrower than the kernel."""
    for k, stride, dilation in product((1, 2, 3), (1, 2, 3), (1, 2)):
        for pads in product(range(k), repeat=2):
            yield {"kernel_shape": [k], "strides": [stride], "dilations": [dilation], "pads": pads}


def fitting_sizes(attrs):
    span = (attrs["kernel_shape"][0] - 1) * attrs["dilations"][0] + 1
    return [size for size in SIZES if size + sum(attrs["pads"]) >= span]


@pytest.mark.parametrize("ceil_mode", [0, 1])
@pytest.mark.parametrize("op", POOLS)
def test_a_pool_counts_the_windows_that_onnxruntime_does(op, ceil_mode):
    for attrs in windows():
        attrs["ceil_mode"] = ceil_mode
        formula = getattr(OPS, op)((1, 1, "H"), **attrs)
        for size in fitting_sizes(attrs)[:4]:
            expected = real_shape(on_onnxruntime, op, [ones(1, 1, size)], attrs)
            assert formula.subs(H=size).shape == expected, (size, attrs)


@pytest.mark.parametrize("op", POOLS)
def test_no_window_starts_in_the_end_padding_with_ceil_mode(op):
    for size, k, stride, before, after in product(SIZES, (1, 2, 3), (1, 2, 3), (0, 2), range(7)):
        if size + before + after >= k:
            starts = range(0, before + size, stride)
            count = sum(start + k < before + size + after + stride for start in starts)
            attrs = {"kernel_shape": [k], "strides": [stride], "pads": [before, after]}
            assert getattr(OPS, op)((1, 1, size), ceil_mode=True, **attrs).shape[2] == count


@pytest.mark.parametrize("op", ["Conv", "ConvTranspose"])
def test_a_convolution_has_the_size_that_the_reference_gives(op):
    for explicit in windows():
        settings = [explicit]
        if not any(explicit["pads"]):
            bare = {key: value for key, value in explicit.items() if key != "pads"}
            settings += [
                bare | {"auto_pad": mode} for mode in ("VALID", "SAME_UPPER", "SAME_LOWER")
            ]
        for attrs in settings:
            weights = ones(1, 1, *attrs["kernel_shape"])
            formula = getattr(OPS, op)((1, 1, "H"), weights, **attrs)
            for size in range(5, 8):
                expected = real_shape(on_reference, op, [ones(1, 1, size), weights], attrs)
                assert formula.subs(H=size).shape == expected, (size, attrs)


def conv_inputs(op, size, k):
    x, w = ones(1, 1, size), ones(1, 1, k)
    if op in ("Conv", "ConvTranspose"):
        return [x, w]
    x, w, scale, zero = np.uint8(x), np.uint8(w), ones(), np.zeros((), np.uint8)
    return [x, w] if op == "ConvInteger" else [x, scale, zero, w, scale, zero, scale, zero]


@pytest.mark.parametrize("op", ["Conv", "ConvInteger", "QLinearConv", "ConvTranspose"])
def test_a_convolution_is_refused_where_onnxruntime_refuses_it(op):
    for size, k, stride, pad in product((1, 2, 3), (2, 4), (1, 3), (0, 1)):
        inputs, attrs = conv_inputs(op, size, k), {"strides": [stride], "pads": [pad, pad]}
        try:
            expected = real_shape(on_onnxruntime, op, inputs, attrs)
        except (Fail, InvalidArgument):
            with pytest.raises(opgen.ShapeError, match=r"does not fit|leave nothing"):
                getattr(OPS, op)(*inputs, **attrs)
        else:
            assert getattr(OPS, op)(*inputs, **attrs).shape == expected


def test_an_image_must_hold_one_patch():
    y = OPS.Conv((1, 3, "H", 28), (8, 3, 14, 14), strides=[14, 14])
    assert str(y.conditions) == "(H >= 14,)"


@pytest.mark.parametrize("op", POOLS)
def test_an_empty_image_cannot_be_pooled(op):
    attrs = {"kernel_shape": [2], "pads": [1, 1]}
    with pytest.raises(Fail, match="Only N can be zero"):
        real_shape(on_onnxruntime, op, [ones(1, 1, 0)], attrs)
    with pytest.raises(opgen.ShapeError, match="is empty"):
        getattr(OPS, op)((1, 1, 0), **attrs)


@pytest.mark.parametrize("scale", [0.1, 1 / 3, 0.6, 0.7, 1.0, 1.1, 2.5])
def test_resize_takes_the_exact_product_with_a_float32(scale):
    scales = np.float32([scale])
    formula = OPS.Resize(("H",), None, scales)
    for size in (*range(1, 31), 2**24 + 1):
        expected = (size * Fraction(float(scales[0])) // 1,)
        assert OPS.Resize((size,), None, scales).shape == formula.subs(H=size).shape == expected


@pytest.mark.parametrize(("op", "opset"), [("Upsample", 9), ("Resize", 10)])
def test_before_opset_11_a_size_given_as_a_scale_comes_out_as_in_onnxruntime(op, opset):
    model = onnx.parser.parse_model(
        f'<ir_version: 5, opset_import: ["" : {opset}]> g (float[H] x, float[1] s) => (float[?] y)'
        f"{{ y = {op} (x, s) }}"
    )
    session = onnxruntime.InferenceSession(model.SerializeToString())
    rule = opgen.load().get(f"onnx.{op}", version=opset)
    for old, new in combinations(range(7, 34, 2), 2):
        scales = np.float32([new]) / np.float32(old)
        (y,) = session.run(None, {"x": ones(old), "s": scales})
        assert rule((old,), scales).shape == rule(("H",), scales).subs(H=old).shape == y.shape
    assert str(rule(("H",), np.float32([1.5])).shape) == "(3*H//2,)"


@pytest.mark.parametrize("policy", ["not_larger", "not_smaller"])
def test_resize_keeps_the_aspect_ratio_as_the_reference_does(policy):
    attrs = {"keep_aspect_ratio_policy": policy}
    for old, new in product(product((1, 2, 4, 8), repeat=2), product((1, 3, 6), repeat=2)):
        inputs = [ones(*old), None, None, np.int64(new)]
        expected = real_shape(on_reference, "Resize", inputs, attrs)
        assert OPS.Resize(*inputs, **attrs).shape == expected, (old, new)


# Each is a row of the table in docs/catalogue.md: the call, the spec's last dim, onnxruntime's.
DEPARTURES = [
    ("MaxPool", [ones(1, 1, 2)], {"kernel_shape": [3], "strides": [2]}, 0, 1),
    (
        "MaxPool",
        [ones(1, 1, 5)],
        {"kernel_shape": [4], "strides": [4], "auto_pad": "VALID", "ceil_mode": 1},
        1,
        2,
    ),
    (
        "AveragePool",
        [ones(1, 1, 6)],
        {"kernel_shape": [3], "dilations": [2], "auto_pad": "SAME_UPPER"},
        6,
        4,
    ),
    (
        "ConvTranspose",
        [ones(1, 1, 2), ones(1, 1, 2)],
        {"strides": [3], "auto_pad": "SAME_UPPER"},
        6,
        5,
    ),
    ("Resize", [ones(10), None, np.float32([0.7])], {}, 6, 7),
    (
        "Resize",
        [ones(8), np.float32([0.25, 0.75]), np.float32([2])],
        {"coordinate_transformation_mode": "tf_crop_and_resize"},
        8,
        16,
    ),
    (
        "Resize",
        [ones(8), None, None, np.int64([3])],
        {"axes": [-1], "keep_aspect_ratio_policy": "not_larger"},
        3,
        8,
    ),
]


@pytest.mark.parametrize(("op", "inputs", "attrs", "ours", "theirs"), DEPARTURES)
def test_where_onnxruntime_departs_from_the_text(op, inputs, attrs, ours, theirs):
    assert getattr(OPS, op)(*inputs, **attrs).shape[-1] == ours
    assert real_shape(on_onnxruntime, op, inputs, attrs)[-1] == theirs
