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
