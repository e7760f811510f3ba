from numpy.lib.stride_tricks import sliding_window_view


def window(x, *, size, step, op_info):
    assert op_info.name.endswith("Window")
    assert (op_info.opset, op_info.output_count) == (1, 1)
    assert "size" in op_info.given
    if x.dtype == "float64":
        raise NotImplementedError
    if x.ndim != 2 or min(size, step) < 1 or not len(x):
        raise ValueError("not a window")
    if size > 7:
        raise ValueError("at most 7 elements in a window")
    if size > x.shape[1]:
        return x[:, :0]
    y = sliding_window_view(x, size, axis=1)[:, ::step].max(axis=2)
    return op_info.either(y, ValueError("a second implementation refuses it"))
