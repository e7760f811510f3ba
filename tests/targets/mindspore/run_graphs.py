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


class Scale(nn.Cell):
    def __init__(self, prefix):
        super().__init__()
        self.scale = Op(prefix, "Scale", **SCALE)

    def construct(self, x):
        return (self.scale(x),)


# In single precision 5 / 6 is a little less, and 1 / 3 a little more.
SCALE = {"factor": 5 / 6, "ratios": (5 / 6, 1 / 3)}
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
    trailing = SCALE.values() if prefix == "OpgenDef" else ()
    scaled = Op(prefix, "Scale", **SCALE)(Tensor(zeros(6)), *trailing)
    found["Scale eager"] = scaled.asnumpy().shape
    mindspore.set_context(mode=mindspore.GRAPH_MODE)
    found["Scale static"] = Scale(prefix)(Tensor(zeros(6)))[0].asnumpy().shape
    found["Scale dynamic"] = shapes(Scale(prefix), [[None]], [zeros(6)], [zeros(12)])
    for dtype in ("int32", "int64"):
        sizes = [np.array([2, 3], dtype)], [np.array([5, 0], dtype)]
        found[f"Fill {dtype}"] = shapes(Fill(prefix), [[None]], *sizes)
    found["Pair"] = shapes(Pair(prefix), [[None], [None]], *calls)
    found["Each"] = shapes(Each(prefix), [[None]] * 2, (zeros(1), zeros(2)), (zeros(5), zeros(0)))
    return found


print(json.dumps({prefix: run(prefix) for prefix in ("Opgen", "OpgenDef")}))
