import numpy as np


def pool(x):
    return np.einsum("nl->n", x)
