"""The reference for the ops of ai.onnx.ml: onnxruntime's kernels.

What a model has learned lies in long lists that no rule reads. Drawn ones would make no sense, so
those of a small model take their place.
"""

import numpy as np
from onnx import TensorProto, helper


def run(*arrays, op_info, **_):
    attrs, features = dict(op_info.given), arrays[0].shape[-1] if arrays[0].ndim else 1
    if not features and op_info.name.startswith(("Tree", "SVM")):
        raise NotImplementedError("no model can be made of no features")
    if op_info.name == "TreeEnsemble":
        attrs = {"n_targets": attrs["n_targets"]} | _one_split(arrays[0].dtype)
    elif op_info.name.startswith("TreeEnsemble"):
        kept = ("n_targets", "classlabels_int64s", "classlabels_strings")
        attrs = {name: attrs[name] for name in kept if name in attrs} | _one_leaf(op_info.name)
    elif op_info.name.startswith("SVM"):
        attrs |= _support_vectors(attrs, features)
    elif op_info.name == "LabelEncoder":
        attrs = _one_entry(attrs)
    return op_info.op(*arrays, **attrs)


def _one_leaf(op):
    zeros = ["nodes_treeids", "nodes_nodeids", "nodes_featureids"]
    leaf = "class" if op.endswith("Classifier") else "target"
    zeros += ["nodes_truenodeids", "nodes_falsenodeids", f"{leaf}_treeids", f"{leaf}_nodeids"]
    rest = {"nodes_modes": ["LEAF"], "nodes_values": [0.0], f"{leaf}_weights": [1.0]}
    return {name: [0] for name in (*zeros, f"{leaf}_ids")} | rest


def _one_split(dtype):
    zeros = ("tree_roots", "nodes_featureids", "nodes_truenodeids")
    ones = ("nodes_trueleafs", "nodes_falseleafs", "nodes_falsenodeids")
    return {
        **{name: [0] for name in zeros},
        **{name: [1] for name in ones},
        "nodes_modes": np.zeros(1, np.uint8),
        "nodes_splits": np.zeros(1, dtype),
        "leaf_targetids": [0, 0],
        "leaf_weights": np.ones(2, dtype),
    }


def _support_vectors(attrs, features):
    labels = [*attrs.get("classlabels_ints", ()), *attrs.get("classlabels_strings", ())]
    vectors = max(attrs.get("n_supports", sum(attrs.get("vectors_per_class", ()))), 0)
    classes = max(len(labels), 1)
    pairs = max(classes * (classes - 1) // 2, 1)
    sizes = {
        "kernel_params": 3,
        "support_vectors": vectors * features,
        "coefficients": max(classes - 1, 1) * vectors or classes * features,
        "rho": pairs,
    }
    if labels:
        sizes |= dict.fromkeys(("prob_a", "prob_b"), pairs if attrs.get("prob_a") else 0)
    return {name: [1.0] * size or None for name, size in sizes.items()}


def _one_entry(attrs):
    table = {name: value for name, value in attrs.items() if not name.startswith("default")}
    fillers = {"floats": [1.0], "int64s": [1], "strings": ["a"]}
    return {
        name: fillers.get(name.partition("_")[2]) or np.resize(value, 1)
        for name, value in table.items()
    }


def on_map(values, *, op_info, **_):
    if values.ndim != 1:
        raise ValueError("the values of a map are a vector")
    by_name = "string_vocabulary" in op_info.given
    if not values.size or values.dtype != np.float32:
        raise NotImplementedError("Python passes only maps to float32 that are not empty")
    model, _ = op_info.op.model(values, **op_info.given)
    value = helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(values.dtype), [])
    key = TensorProto.STRING if by_name else TensorProto.INT64
    model.graph.input[0].type.CopyFrom(helper.make_map_type_proto(key, value))
    entries = {str(at) if by_name else at: x for at, x in enumerate(values.tolist())}
    return op_info.op.run_model(model, _Feeds(x0=entries))


class _Feeds(dict):
    """`run_model` looks at the dtypes of arrays, and a map has none."""

    def values(self):
        return ()
