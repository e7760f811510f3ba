"""Runs the tests' ops in MindSpore's graphs and eagerly, and prints the shapes."""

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
        super().__init__(f"{prefix}_{name}" if "_" in name else f"{prefix}_layer_{name}")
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
    return found | run_signatures(prefix)


class Applied(nn.Cell):
    def __init__(self, function, op):
        super().__init__()
        self.function, self.op = function, op
        self.total = mindspore.Parameter(Tensor(np.ones(3, np.float16)))

    def construct(self, x):
        return self.function(self.op, x, self.total)


def join(op, x, total):
    return op((x[0], x[:, 0]), Tensor(np.int32([4])) + 1, (x[0], x[0], x[0]))


def halve(op, x, total):
    return (ops.relu(op(x)), op(x[:1]))


def plain(op, x, total):
    return (op(x),)


def factor(op, x, total):
    return op(x, None)


def loss_classic(op, x, total):
    return (op(x, x[0]),)


def loss_opdef(op, x, total):
    return (op(x, 2, x[0]),)


def mul(op, x, total):
    return (op(x.astype(mindspore.int8), 2),)


def fill(op, x, total):
    return (op((x.shape[0], 7)),)


def accumulate(op, x, total):
    return (op(op(total, total), total),)


def store(op, x, total):
    op(mindspore.ops.zeros((9, 3)), x)
    return (x,)


def run_signatures(prefix):
    """Each op eagerly, in a static graph, and in a dynamic one."""
    is_classic = prefix == "Opgen"
    window = {
        "kernel": 2,
        "stride": None,
        "pad": None,
        "zoom": None,
        "depth": None,
    }
    cases = {
        "Join": (join, {}),
        "Halve": (halve, {}),
        "kit_Window": (plain, window),
        "kit_Factor": (factor, {"vectors": True, "extra": 3}),
        "kit_Loss": (loss_classic, {"reduction": 2}) if is_classic else (loss_opdef, {"scale": 1}),
        "kit_Mul": (mul, {}),
        "kit_Fill": (fill, {}),
        "kit_Accumulate": (accumulate, {}),
        "kit_Store": (store, {}),
    }
    x, found = Tensor(zeros((4, 3))), {}
    for name, (function, attrs) in cases.items():
        op, found[name] = Op(prefix, name, **attrs), []
        for mode in ("eager", "static", "dynamic"):
            is_eager = mode == "eager"
            mindspore.set_context(
                mode=mindspore.PYNATIVE_MODE if is_eager else mindspore.GRAPH_MODE
            )
            passes_attrs = is_eager and not is_classic
            net = Applied(function, ending_in(attrs.values(), op) if passes_attrs else op)
            if mode == "dynamic":
                net.set_inputs(Tensor(shape=[None, 3], dtype=mindspore.float32))
            found[name].append([f"{y.asnumpy().dtype}{y.asnumpy().shape}" for y in net(x)])
    return found


def ending_in(trailing, op):
    return lambda *args: op(*args, *trailing)


print(json.dumps({"classic": run("Opgen"), "opdef": run("OpgenDef")}))
