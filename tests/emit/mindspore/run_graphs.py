"""Runs the ops of specs/layer in MindSpore graphs with dynamic shapes, and prints the shapes."""

import contextlib
import ctypes
import json
import sys

import mindspore
import numpy as np
from mindspore import Tensor, nn, ops

ctypes.CDLL(sys.argv[1])
mindspore.set_device("CPU")
with contextlib.suppress(SystemError), contextlib.redirect_stderr(None):
    Tensor(np.zeros(1)) + 1


class Op(ops.Primitive):
    def __init__(self, prefix, name, **attrs):
        super().__init__(f"{prefix}_layer_{name}")
        for key, value in attrs.items():
            (self.add_prim_attr if prefix == "Opgen" else self._set_prim_arg)(key, value)


class Fill(nn.Cell):
    def __init__(self, prefix):
        super().__init__()
        self.fill = Op(prefix, "Fill")

    def construct(self, sizes):
        # The sum is computed on the device, so its value must be fetched.
        return (self.fill(sizes + 1),)


class Pair(nn.Cell):
    def __init__(self, prefix):
        super().__init__()
        self.pair = Op(prefix, "Pair", **PAIR)

    def construct(self, x, extra):
        return self.pair(x, extra)


class Each(nn.Cell):
    def __init__(self, prefix):
        super().__init__()
        self.each = Op(prefix, "Each", times=3, output_count=None)

    def construct(self, a, b):
        return self.each((a, b))


PAIR = {"sizes": (2, 3), "scale": 0.7, "mode": "narrow", "flag": True}


def zeros(size):
    return np.zeros(size, np.float32)


def shapes(net, declared, *calls):
    dtypes = [Tensor(array).dtype for array in calls[0]]
    pairs = zip(declared, dtypes, strict=True)
    net.set_inputs(*(Tensor(shape=shape, dtype=dtype) for shape, dtype in pairs))
    return [[y.asnumpy().shape for y in net(*map(Tensor, call))] for call in calls]


def run(prefix):
    calls = (zeros(4), np.int32([6])), (zeros(10), np.int32([1]))
    mindspore.set_context(mode=mindspore.PYNATIVE_MODE)
    trailing = PAIR.values() if prefix == "OpgenDef" else ()
    eager = Op(prefix, "Pair", **PAIR)(*map(Tensor, calls[0]), *trailing)
    found = {"eager": [[y.asnumpy().shape for y in eager]]}
    mindspore.set_context(mode=mindspore.GRAPH_MODE)
    for dtype in ("int32", "int64"):
        sizes = [np.array([2, 3], dtype)], [np.array([5, 0], dtype)]
        found[f"Fill {dtype}"] = shapes(Fill(prefix), [[None]], *sizes)
    found["Pair"] = shapes(Pair(prefix), [[None], [None]], *calls)
    found["Each"] = shapes(Each(prefix), [[None]] * 2, (zeros(1), zeros(2)), (zeros(5), zeros(0)))
    return found


print(json.dumps({prefix: run(prefix) for prefix in ("Opgen", "OpgenDef")}))
