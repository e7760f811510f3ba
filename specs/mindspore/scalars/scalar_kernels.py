"""Helps the ops on numbers that eager mode cannot run just as they are called."""


def bool_not(*, x, op_info):
    """The CPU kernel takes only truth values."""
    return op_info.op(x=bool(x))


def cast(*, op_info, **attrs):
    """Eager mode gives the number as a tensor."""
    return op_info.op(**attrs).item()


def to_tensor(*, input_x, dtype=None):
    """The class has its own name for the number, and its own default for the dtype."""
    import mindspore

    name = dtype or {bool: "bool", int: "int64", float: "float32"}[type(input_x)]
    theirs = getattr(mindspore, "bool_" if name == "bool" else name)
    return mindspore.ops.ScalarToTensor()(input_x, theirs).asnumpy()
