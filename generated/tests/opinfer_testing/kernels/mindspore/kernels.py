"""Runs MindSpore's own CPU kernels, as the reference for the specs in this folder."""

import contextlib
import io
import re
from typing import Any

import mindspore
import numpy as np
from mindspore import ops
from mindspore.ops.operations.nn_ops import PSROIPooling

# Inputs that MindSpore takes as Python numbers, by their place.
_AS_NUMBERS = {
    "CropAndResize": 3,
    "ReduceSum": 1,
    "Reshape": 1,
    "ResizeBilinearV2": 1,
    "Tile": 1,
    "Transpose": 1,
}
_NO_KERNEL = re.compile(r"Unsupported data type|does not support this kernel data type")

mindspore.set_device("CPU")
# Otherwise the error of one call can come out of the next.
mindspore.runtime.launch_blocking()
# Under NumPy 2 the first call that takes a Python number fails, and only the first.
with contextlib.suppress(SystemError), contextlib.redirect_stderr(io.StringIO()):
    mindspore.Tensor(np.zeros(1)) + 1


def run(*arrays: Any, op_info: Any, **attrs: Any) -> Any:
    name, inputs = op_info.name.rpartition(".")[2], list(arrays)
    # A region starts with the index of its image, which must be whole.
    if name in ("PSROIPooling", "ROIAlign"):
        inputs[1] = np.zeros_like(inputs[1])
    outputs = run_op(name, inputs, attrs)
    if name == "Split" and op_info.output_count not in (None, len(outputs)):
        raise ValueError(f"Split made {len(outputs)} outputs")
    return outputs


def run_op(name: str, arrays: list[Any], attrs: dict[str, Any]) -> Any:
    # Only the GPU takes channels last.
    if attrs.get("data_format") == "NHWC":
        arrays = [array.transpose(0, 3, 1, 2) for array in arrays]
        return run_op(name, arrays, attrs | {"data_format": "NCHW"}).transpose(0, 2, 3, 1)
    # Eager mode caches shapes under a key that is the same for the axes () and (0,).
    if name == "ReduceSum" and len(arrays) > 1 and arrays[1] is not None:
        x, axis = arrays
        arrays = [x, np.where(axis == 0, -x.ndim, axis).astype(axis.dtype)]
    inputs = [
        _numbers(array) if place == _AS_NUMBERS.get(name) else _tensor(array)
        for place, array in enumerate(arrays)
        if array is not None
    ]
    attrs = {key: tuple(value) if type(value) is list else value for key, value in attrs.items()}
    # A pool's constructor takes two numbers, and makes the four itself.
    for key in ("strides", "kernel_size"):
        if name.endswith("Pool") and len(attrs.get(key, ())) == 4:
            attrs[key] = attrs[key][2:]
    primitive = (PSROIPooling if name == "PSROIPooling" else getattr(ops, name))(**attrs)
    try:
        result = primitive(tuple(inputs)) if name == "Concat" else primitive(*inputs)
        return tuple(y.asnumpy() for y in result) if name == "Split" else result.asnumpy()
    except (RuntimeError, TypeError) as error:
        if _NO_KERNEL.search(str(error)):
            raise NotImplementedError(f"the CPU has no kernel for these dtypes: {error}") from None
        raise


def _tensor(array: Any) -> Any:
    if array.dtype.kind not in "biufc" or array.dtype.isbuiltin != 1:
        raise NotImplementedError(f"MindSpore reads no {array.dtype} from NumPy")
    return mindspore.Tensor(array.copy())


def _numbers(array: Any) -> Any:
    if array.dtype not in (np.int32, np.int64) or array.ndim > 1:
        return _tensor(array)
    return tuple(array.tolist()) if array.ndim else array.item()
