"""The reference for the ops of com.microsoft.nchwc: onnxruntime's kernels."""


def run(*arrays, op_info, **_):
    """A kernel reads and writes whole blocks of channels, whose size depends on the processor."""
    image, *rest = arrays
    counts = [*image.shape[1:2]] if op_info.name != "ReorderInput" else []
    if op_info.name == "Conv":
        counts += rest[0].shape[:2]
    if any(count % 16 for count in counts):
        raise NotImplementedError("the channels may not fill whole blocks")
    return op_info.op(*arrays, **op_info.given)
