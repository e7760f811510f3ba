import numpy as np


def pool(x, *, size):
    rows, length = x.shape
    if size < 1:
        raise ValueError("no window")
    return np.max(x.reshape(rows, length // size, size), axis=2)
