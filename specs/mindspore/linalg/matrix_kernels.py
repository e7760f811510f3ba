"""Gives a factorization the kind of matrix that it needs."""

import numpy as np


def positive_definite(x, *, op_info, **_):
    if x.ndim >= 2:
        x = np.broadcast_to(np.eye(*x.shape[-2:], dtype=x.dtype), x.shape)
    return op_info.op(x, **op_info.given)
