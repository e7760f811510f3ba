"""The reference for the ops of ai.onnx.ml: onnxruntime's kernels."""


def run(*arrays, op_info, **_):
    return op_info.op(*arrays, **op_info.given)
