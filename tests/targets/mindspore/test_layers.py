"""Both styles through MindSpore's TryInferAbstract."""

import sys

import pytest

from opgen import Tensor
from tests.targets.mindspore import library
from tests.targets.mindspore.probe import Raw, Refused, open_tuple, unknown

pytestmark = pytest.mark.mindspore


def floats(*shape):
    return Tensor(shape, "float32")


def ints(*values, dtype="int64"):
    return Tensor((len(values),), dtype, values)


NO_RANK = Tensor(None, "float32")
PSROI = {"output_dim": 4, "group_size": 15}
CROPPED = [floats(1, 2, 500, 500), floats(1, 2, 256, 256)]
NHWC, NCHW = {"layout": "NHWC"}, {"layout": "NCHW"}
FOUNDING = [
    ("PSROIPooling", [floats(1, 3, 227, 227), floats(100, 5)], PSROI, (100, 4, 15, 15)),
    ("PSROIPooling", [floats(1, 227, 227, 3), floats(100, 5)], PSROI | NHWC, (100, 15, 15, 4)),
    ("PSROIPooling", [NO_RANK, floats(100, 5)], PSROI, (100, 4, 15, 15)),
    (
        "Resample",
        [floats(1, 3, 227, 227)],
        {"height": 384, "width": 512, "factor": 1.0},
        (1, 3, 384, 512),
    ),
    ("Resample", [floats(1, 3, 224, 227)], {"factor": 3.0}, (1, 3, 672, 681)),
    ("Resample", [floats(1, 3, 224, 227)], {"factor": 1.5}, (1, 3, 336, 340)),
    (
        "Resample",
        [floats(1, 224, 227, 3), ints(125, 100)],
        {"fw": "tf", "factor": 1.0} | NHWC,
        (1, 125, 100, 3),
    ),
    ("Resample", [floats(1, 3, 4, 4)], {}, "needs a target"),
    ("DepthToSpace", [floats(1, 1024, 576, 256)], {"block_size": 2}, (1, 2048, 1152, 64)),
    ("DepthToSpace", [floats(1, 256, 1024, 576)], {"block_size": 2} | NCHW, (1, 64, 2048, 1152)),
    ("DepthToSpace", [floats(1024, 576, 256)], {"block_size": 2}, "rank must be 4"),
    ("DepthToSpace", [floats(1, 1024, 576, 255)], {"block_size": 2}, "divisible"),
    ("Crop", CROPPED, {"axis": 2, "offset": [0, 0]}, (1, 2, 256, 256)),
    ("Crop", CROPPED, {"axis": -1, "offset": [0, 0]}, (1, 2, 500, 256)),
    ("Crop", CROPPED, {"axis": 2, "offset": [244]}, (1, 2, 256, 256)),
    ("Crop", CROPPED, {"axis": 2, "offset": [245]}, "out of bounds"),
]


@pytest.mark.parametrize(("op", "inputs", "attrs", "expected"), FOUNDING)
def test_the_founding_ops_give_their_reference_rows(layers, style, op, inputs, attrs, expected):
    if isinstance(expected, str):
        with pytest.raises(Refused, match=f"^ValueError: openvino.{op}: .*{expected}"):
            layers.infer(style, f"openvino.{op}", *inputs, **attrs)
    else:
        assert layers.infer(style, f"openvino.{op}", *inputs, **attrs) == (expected, "float32")


@pytest.mark.parametrize(
    ("features", "rois", "expected"),
    [
        ((2, 16, 32, 32), (10, 5), (10, 7, 6, 16)),
        ((None, 16, None, None), (None, 5), (None, 7, 6, 16)),
        (None, None, (None, 7, 6, None)),
    ],
)
def test_roi_pooling_writes_the_channels_last(layers, style, features, rois, expected):
    inputs = Tensor(features, "float16"), Tensor(rois, "float32")
    result = layers.infer(style, "mindspore.ROIPooling", *inputs, pooled_h=7, pooled_w=6, scale=0.5)
    assert result == (expected, "float16")


X = floats(1, 7, 8)
DEFAULTS = (9, 7, 1, 3, 1, 5, 7, 5, 2, 2, 2, 0)


def test_attributes_have_their_defaults(layers, style):
    assert layers.infer(style, "layer.Kinds", X, count=9) == (DEFAULTS, "float16")


def test_every_kind_of_attribute_is_read(layers, style):
    attrs = {"count": 3, "scale": 1.5, "flag": False, "mode": "narrow", "level": 2, "label": "x"}
    attrs |= {"data_format": "NHWC", "sizes": [4], "steps": [2, 5], "ratios": [1.0, 0.25]}
    attrs |= {"tags": ["c"], "to": "int8", "like": ints(11, dtype="int32")}
    expected = (3, 15, 2, 4, 2, 6, 8, 4, 7, 5, 1, 11)
    assert layers.infer(style, "layer.Kinds", X, **attrs) == (expected, "int8")


@pytest.mark.parametrize(("scale", "expected"), [(0.7, 7), (0.9, 9), (2, 20), (0.69999993, 6)])
def test_a_float_in_single_precision_means_what_was_written(layers, style, scale, expected):
    assert layers.infer(style, "layer.Kinds", X, count=0, scale=scale).shape[1] == expected


@pytest.mark.parametrize("format_", ["NHWC", 1])
def test_data_format_is_found_as_mindspore_stores_it(layers, format_):
    assert layers.probe.infer("Opgen_layer_Kinds", [X], {"count": 9, "format": format_})[0][6] == 8


@pytest.mark.parametrize(
    ("attrs", "error"),
    [
        ({"count": None}, "ValueError: layer.Kinds: the attribute count is required"),
        ({"count": 1.5}, "TypeError: layer.Kinds: count must be an integer, not 1.5"),
        ({"flag": 2}, "TypeError: layer.Kinds: flag must be True or False, not 2"),
        ({"sizes": 3}, "TypeError: layer.Kinds: sizes must be a tuple or a list, not 3"),
        ({"label": 3}, "TypeError: layer.Kinds: label must be a string, not 3"),
        ({"to": 2**40}, "TypeError: layer.Kinds: to must be a dtype"),
        ({"mode": "tall"}, "ValueError: layer.Kinds: mode must be one of 'wide', 'narrow'"),
    ],
)
def test_a_bad_attribute_is_named(layers, style, attrs, error):
    with pytest.raises(Refused, match=f"^{error}"):
        layers.infer(style, "layer.Kinds", X, **{"count": 1} | attrs)


def test_a_dtype_that_mindspore_lacks_is_a_type_error(layers):
    with pytest.raises(Refused, match=r"^TypeError: layer.Kinds: y would be uint4, a dtype that"):
        layers.probe.infer("Opgen_layer_Kinds", [X], {"count": 1, "to": "uint4"})


@pytest.mark.parametrize(
    ("attr", "value", "place"),
    [
        ("count", unknown("int64"), 0),
        ("scale", unknown("float32"), 1),
        ("flag", unknown("bool"), 2),
        ("mode", unknown("string"), 3),
        ("level", unknown("int64"), 4),
        ("data_format", unknown("int64"), 6),
        ("sizes", (2, unknown("int64")), 7),
        ("sizes", open_tuple(unknown("int64")), 7),
        ("like", Tensor((1,), "int64"), 11),
    ],
)
def test_an_unknown_attribute_hides_only_what_depends_on_it(layers, attr, value, place):
    expected = tuple(None if i == place else dim for i, dim in enumerate(DEFAULTS))
    result = layers.infer("opdef", "layer.Kinds", X, **{"count": 9, attr: value})
    assert result == (expected, "float16")


def test_a_value_of_an_unknown_flag_that_must_fail_is_dropped(layers):
    flags = {"transpose_a": unknown("bool"), "transpose_b": unknown("bool")}
    result = layers.infer("opdef", "mindspore.MatMul", floats(3, 2), floats(3, 4), **flags)
    assert result.shape == (2, 4)
    with pytest.raises(Refused, match="cannot be multiplied"):
        layers.infer("opdef", "mindspore.MatMul", floats(1, 2), floats(3, 4), **flags)


def test_an_unknown_text_without_choices_is_refused(layers):
    with pytest.raises(Refused, match="the value of label must be known"):
        layers.infer("opdef", "layer.Kinds", X, count=9, label=unknown("string"))


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        (ints(2, 3), (2, 3)),
        (ints(2, 3, dtype="int32"), (2, 3)),
        (ints(), ()),
        (Tensor((2,), "int32"), (None, None)),
        (Tensor((None,), "int64"), None),
        ((2, unknown("int64")), (2, None)),
        (open_tuple(unknown("int64")), None),
    ],
)
def test_a_value_reaches_the_shape(layers, style, sizes, expected):
    assert layers.infer(style, "layer.Fill", sizes) == (expected, "float32")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Opgen_layer_Fill", {0}),
        ("OpgenDef_layer_Fill", {0}),
        ("Opgen_layer_Pick", set()),
        ("OpgenDef_layer_Pick", set()),
        ("Opgen_layer_Pair", {1}),
        ("OpgenDef_layer_Pair", {1, 2, 3, 4, 5}),
    ],
)
def test_value_dependence_is_declared(layers, name, expected):
    assert layers.probe.value_dependent(name) == expected


def test_a_constant_is_checked_though_no_shape_depends_on_it(layers, style):
    with pytest.raises(Refused, match=r"^ValueError: layer.Pick: .*at most"):
        layers.infer(style, "layer.Pick", floats(3), ints(0, 3))


def test_optional_inputs_may_be_left_out_or_none(layers, style):
    def shape(*inputs):
        return layers.infer(style, "layer.Parts", *inputs, output_count=2)[0].shape

    assert shape(floats(2)) == (2, 0, 0)
    assert shape(floats(2), floats(3)) == (2, 3, 0)
    assert shape(floats(2), None, floats(4)) == (2, 0, 4)


def test_optional_outputs_are_counted(layers, style):
    y, mask = ((2, 0, 0), "float32"), ((2,), "bool")
    assert layers.infer(style, "layer.Parts", floats(2), output_count=2) == [y, mask]
    assert layers.infer(style, "layer.Parts", floats(2)) == (y if style == "classic" else [y])


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("count", [1, 2, 20])
def test_a_variadic_input_comes_loose_or_as_one_tuple(layers, style, packed, count):
    xs = [floats(size) for size in range(count)]
    args = [tuple(xs)] if packed else xs
    if style == "classic":
        result = layers.probe.infer("Opgen_layer_Each", args, {"times": 3})
    else:
        result = layers.probe.infer("OpgenDef_layer_Each", [*args, 3, None])
    assert result == [((3 * size,), "float32") for size in range(count)]


@pytest.mark.parametrize(
    ("inputs", "error"),
    [
        ([Tensor((2,), "int8")], "TypeError: layer.Parts: .*int8"),
        ([floats(2), Tensor((2,), "float16")], "TypeError: layer.Parts: .*float16"),
        ([Raw("tensor HiFloat8 1 2")], "TypeError: layer.Parts: x must be .*, not HiFloat8"),
        (["text"], "TypeError: layer.Parts: x must be a tensor, not String"),
        ([(floats(2),)], "TypeError: layer.Parts: x must be a tensor or a tuple of numbers"),
        ([Raw("tensor Float32 1 -3")], "ValueError: layer.Parts: .*-3"),
        ([floats(2, 2)], "ValueError: layer.Parts: x .* rank must be 1"),
        ([None], "ValueError: layer.Parts: "),
        ([floats(2)] * 4, "ValueError: layer.Parts: |.*doesn't match|.*Abstract"),
    ],
)
def test_a_bad_input_is_refused_in_our_words(layers, style, inputs, error):
    with pytest.raises(Refused, match=f"^{error}"):
        layers.infer(style, "layer.Parts", *inputs)


def test_a_variadic_input_of_unknown_length_is_refused(layers):
    with pytest.raises(Refused, match="the length of xs must be known"):
        layers.probe.infer("Opgen_layer_Each", [open_tuple(floats(2))])


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_eager_mode_infers_from_values(layers, dtype):
    x = Tensor((4,), "float32", (0.0,) * 4)
    args = [x, ints(6, dtype=dtype), (2, 3), 0.5, "narrow", True]
    result = layers.probe.infer_eager("OpgenDef_layer_Pair", args)
    assert result == [((4, 2, 3, 6), "float32"), ((2, 4, 1), "int32")]
    assert layers.probe.infer_eager("OpgenDef_layer_Each", [(x,), None, None]) == [
        ((8,), "float32")
    ]


def test_names_and_text_that_mean_something_in_cpp(layers, style):
    odd = [name for name in layers.ops if layers.compiled(name).path == "layer/names.yaml"]
    assert len(odd) == 10
    for name in odd:
        assert layers.infer(style, name, **{"class": 5, "attrs": "é"}) == ((5, 2), "float32")


def test_ops_of_one_name_keep_apart(layers, style):
    x = floats(1, 4, 8, 12)
    assert layers.probe.infer("DepthToSpace", [x], {"block_size": 2, "format": "NCHW"}).shape == (
        layers.infer(style, "mindspore.DepthToSpace", x, block_size=2).shape
    )
    assert layers.infer(style, "openvino.DepthToSpace", x, block_size=2).shape == (1, 8, 16, 3)
    assert layers.infer(style, "abstract.DepthToSpace", x).shape == (12, 8, 4, 1)


def test_the_primitive_classes(layers):
    script = """
import ctypes, mindspore
use = ctypes.CDLL("build/libfixtures.so").UseClasses
use.restype = ctypes.c_char_p
print(use().decode())
"""
    printed = library.run(sys.executable, "-c", script, cwd=layers.folder)
    assert dict(line.split("=") for line in printed.splitlines()) == {
        "unset": "Opgen_mindspore_ROIPooling: the attribute scale is not set",
        "pooling": "7 5 0.5",
        "pooled": "Tensor[Float32](10, 7, 5, 16)",
        "defaults": "0.7 1 wide 3 Float16 0",
        "initialized": f"Tensor[Float16]{DEFAULTS}",
        "set": "NHWC 0.25 c Int8 1 1",
        "changed": "Tensor[Int8](9, 15, 2, 4, 2, 6, 8, 4, 7, 5, 1, 11)",
        "loss": "mean 1 none 1",
        "registered": "DepthToSpace is theirs;Opgen_mindspore_DepthToSpace is ours;",
    }


def test_running_graphs_take_their_shapes_from_both_styles(graphs, style):
    pair = [[4, 2, 3, 6], [2, 4, 1]], [[10, 2, 3, 1], [7, 4, 1]]
    both = {
        "Fill int32": [[[3, 4]], [[6, 1]]],
        "Fill int64": [[[3, 4]], [[6, 1]]],
        "Pair": list(pair),
        "Each": [[[3], [6]], [[15], [0]]],
        "eager": [pair[0]],
        "Scale eager": [5, 5, 2],
        "Scale static": [5, 5, 2],
        "Scale dynamic": [[[5, 5, 2]], [[10, 10, 4]]],
    }
    assert {key: graphs[style][key] for key in both} == both
