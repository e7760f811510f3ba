"""Kernels in Python."""

import numpy as np
import pytest

from opgen import ShapeError
from tests.frameworks import needs

pytestmark = needs("openvino")


def run(cls, arrays, **attrs):
    import openvino as ov

    inputs = [ov.opset13.parameter([-1] * x.ndim, x.dtype) for x in arrays]
    model = ov.Model(cls(inputs, **attrs).outputs(), inputs)
    return ov.Core().compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(arrays)[0]


@pytest.mark.parametrize(
    ("name", "shapes", "attrs"),
    [
        ("Crop", [(1, 2, 5, 5), (1, 2, 3, 2)], {"axis": 2, "offset": [1]}),
        ("DepthToSpace", [(1, 2, 3, 8)], {"block_size": 2, "layout": "NHWC"}),
        ("Resample", [(1, 2, 2, 3), (1, 1, 4, 5)], {"fw": "caffe", "layout": "NCHW"}),
    ],
)
def test_a_reference_kernel_runs_as_it_is(ops, name, shapes, attrs):
    from opgen.adapters.openvino import op_class
    from tests.adapters.openvino.kernels import KERNELS

    kernel = KERNELS[f"openvino.{name}"]
    arrays = [np.arange(np.prod(shape), dtype=np.float32).reshape(shape) for shape in shapes]
    found = run(op_class(ops.openvino[name], kernel), arrays, **attrs)
    assert np.array_equal(found, kernel(*arrays, **attrs))


def test_a_kernel_gets_the_defaults_and_none_for_an_omitted_input(ops):
    import openvino as ov

    from opgen.adapters.openvino import op_class

    def kernel(first, gain, *rest, mode, pads=None):
        assert (gain, mode, pads) == (None, "append", None)
        return np.concatenate([first, *rest], 1), np.array([x.shape[1] for x in (first, *rest)])

    x = ov.opset13.parameter([2, -1], np.float32)
    model = ov.Model(op_class(ops.demo.Join, kernel)([x, None, x, x]).outputs(), [x])
    y, sizes = ov.Core().compile_model(model, "CPU")(np.ones((2, 4), np.float32)).values()
    assert (y.shape, sizes.tolist()) == ((2, 12), [4, 4, 4])


def test_a_kernel_may_make_all_its_optional_outputs(ops):
    import openvino as ov

    from opgen.adapters.openvino import op_class

    x = ov.opset13.parameter([2, 3], np.float32)

    def kernel(x, size):
        return x, np.pad(x, ((0, 0), (0, 1))), np.ones((1, 4))

    for count, expected in (None, [(2, 3)]), (2, [(2, 3), (2, 4)]):
        model = ov.Model(op_class(ops.demo.Frames, kernel)([x], output_count=count).outputs(), [x])
        results = ov.Core().compile_model(model, "CPU")(np.ones((2, 3), np.float32))
        assert [y.shape for y in results.values()] == expected


def test_a_kernel_is_held_to_the_rule(ops):
    from opgen.adapters.openvino import op_class

    with pytest.raises(
        Exception, match=r"the kernel gave the shape \(2, 3\), and the rule \(2, 6\)"
    ):
        run(op_class(ops.demo.Fit, lambda x, limit: x), [np.ones((2, 3), np.float32)])


def test_an_input_may_be_numbers_by_keyword_and_a_misspelt_attribute_is_refused(ops):
    from opgen.adapters.openvino import op_class

    assert list(op_class(ops.kit.Fill)([], shape=(3, 4)).shape) == [3, 4]
    with pytest.raises(ShapeError, match="has no attribute 'sise'; it has size"):
        op_class(ops.demo.Patchify)([np.ones((1, 1, 4, 4))], sise=2)
