"""The reference for the ops that take or give a sequence or an optional: a node in onnxruntime."""

import numpy as np
import onnxruntime
from onnx import helper

OPTIONS = onnxruntime.SessionOptions()
OPTIONS.log_severity_level = 4
OPTIONS.intra_op_num_threads = 1
OPTIONS.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL


def run(*inputs, op_info, **_):
    feeds = {f"x{i}": x for i, x in enumerate(inputs) if x is not None}
    arrays = [y for x in feeds.values() for y in (x if isinstance(x, list) else [x])]
    attrs = dict(op_info.given)
    dtypes = [x.dtype for x in arrays] + [attrs[name] for name in {"dtype", "type"} & {*attrs}]
    if not all(_has_kernel(dtype) for dtype in dtypes):
        raise NotImplementedError("onnxruntime takes no such dtype")
    if "dtype" in attrs:
        attrs["dtype"] = _code(attrs["dtype"])
    if "type" in attrs:
        attrs["type"] = helper.make_tensor_type_proto(_code(attrs["type"]), None)
    declared = [
        # An empty list has no dtype of its own.
        helper.make_tensor_sequence_value_info(name, _code([*dtypes, "float32"][0]), None)
        if isinstance(x, list)
        else helper.make_tensor_value_info(name, _code(x.dtype), None)
        for name, x in feeds.items()
    ]
    node = helper.make_node(op_info.name, list(feeds), ["y"], **attrs)
    graph = helper.make_graph([node], "op", declared, [helper.make_empty_tensor_value_info("y")])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    try:
        session = onnxruntime.InferenceSession(model.SerializeToString(), OPTIONS)
    except onnxruntime.capi.onnxruntime_pybind11_state.NotImplemented as error:
        raise NotImplementedError(str(error)) from None
    if any(isinstance(x, list) and len({y.dtype for y in x}) > 1 for x in inputs):
        raise ValueError("the items of a sequence have one type")
    return tuple(session.run(None, feeds))


def _has_kernel(dtype):
    return str(dtype).startswith(("bool", "object", "<U", "string")) or str(dtype) in {
        f"{kind}{bits}" for kind in ("int", "uint", "float") for bits in (8, 16, 32, 64)
    }


def _code(dtype):
    return helper.np_dtype_to_tensor_dtype(np.dtype(object if str(dtype) == "string" else dtype))
