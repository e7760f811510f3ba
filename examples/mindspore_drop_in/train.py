"""Trains each model in each mode, and prints the losses and the calls of infer functions as JSON.

`python train.py LIBRARY [SPEC ...]` first replaces the infer functions that those specs implement.
"""

import contextlib
import ctypes
import io
import json
import sys

import mindspore
import numpy as np
from mindspore import Tensor, nn, ops
from models import CLASSES, MODELS

BATCHES = (4, 7, 2, 5)
MODES = {"graph": mindspore.GRAPH_MODE, "eager": mindspore.PYNATIVE_MODE}


def load(path):
    library = ctypes.CDLL(path)
    library.opinfer_replace.restype = ctypes.c_char_p
    library.opinfer_watch.restype = ctypes.c_bool
    library.opinfer_calls.restype = ctypes.c_int64
    return library


def primitive_names(cls=ops.Primitive):
    return {cls.__name__}.union(*map(primitive_names, cls.__subclasses__()))


def train(model, mode):
    mindspore.set_context(mode=MODES[mode])
    make_network, make_batch = MODELS[model]
    random, network = np.random.default_rng(0), make_network()
    for weight in network.trainable_params():
        weight.set_data(Tensor(random.normal(scale=0.1, size=weight.shape).astype(np.float32)))
    loss = nn.SoftmaxCrossEntropyWithLogits(sparse=True, reduction="mean")
    optimizer = nn.Momentum(network.trainable_params(), 0.01, 0.9)
    step = nn.TrainOneStepCell(nn.WithLossCell(network, loss), optimizer).set_train()
    batches = [
        [Tensor(make_batch(random, size)), Tensor(random.integers(CLASSES, size=size, dtype="i"))]
        for size in BATCHES
    ]
    if mode == "graph":
        step.set_inputs(*(Tensor(shape=[None, *x.shape[1:]], dtype=x.dtype) for x in batches[0]))
    return [step(*batch).asnumpy().item() for batch in batches]


def main(path, *specs):
    mindspore.set_device("CPU")
    # Under NumPy 2, MindSpore's first call with a Python number fails, and only the first.
    with contextlib.suppress(SystemError), contextlib.redirect_stderr(io.StringIO()):
        Tensor(np.zeros(1)) + 1

    library = load(path)
    # Watching every built-in function shows which of them still run after the replacement.
    counted = [name for name in primitive_names() if library.opinfer_watch(name.encode())]
    for spec in specs:
        if reason := library.opinfer_replace(spec.encode()):
            sys.exit(reason.decode())
        counted.append(spec)

    for model in MODELS:
        for mode in MODES:
            before = {name: library.opinfer_calls(name.encode()) for name in counted}
            try:
                found = {"losses": train(model, mode)}
            except (RuntimeError, ValueError, TypeError) as error:
                found = {"error": str(error).splitlines()[0]}
            calls = {name: library.opinfer_calls(name.encode()) - before[name] for name in counted}
            found["calls"] = {name: count for name, count in sorted(calls.items()) if count}
            print(json.dumps({"run": f"{model}, {mode}", **found}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
