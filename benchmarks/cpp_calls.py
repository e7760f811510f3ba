"""Times generated C++ at -O2 beside MindSpore's built-in for the same op, through TryInferAbstract.

The results are compared first. Each figure is the median, over interleaved rounds, of the calling
thread's CPU time. It needs MindSpore and CMake: `python -m benchmarks.cpp_calls`.
"""

from __future__ import annotations

import statistics
import sys
from typing import Any, NamedTuple

from opgen import Tensor
from tests.targets.mindspore import library
from tests.targets.mindspore.layers import STYLES, Layers

ROUNDS = 15
REPEATS = 10_000


class Call(NamedTuple):
    inputs: list[Tensor]
    attrs: dict[str, Any]


def floats(*shape: int) -> Tensor:
    return Tensor(shape, "float32")


CALLS = {
    "DepthToSpace": Call([floats(8, 64, 56, 56)], {"block_size": 2}),
    "PSROIPooling": Call(
        [floats(2, 147, 38, 50), floats(2, 5, 128)],
        {"spatial_scale": 0.0625, "group_size": 7, "output_dim": 3},
    ),
    "ROIAlign": Call(
        [floats(2, 256, 50, 50), floats(512, 5)],
        {"pooled_height": 7, "pooled_width": 7, "spatial_scale": 0.25}
        | {"sample_num": 2, "roi_end_mode": 1},
    ),
    "Conv2D": Call(
        [floats(8, 3, 224, 224), floats(64, 3, 7, 7)],
        {"out_channel": 64, "kernel_size": (7, 7), "mode": 1, "pad_mode": "pad", "group": 1}
        | {"pad": (3, 3, 3, 3), "stride": (2, 2), "dilation": (1, 1), "data_format": "NCHW"},
    ),
    "MatMul": Call(
        [floats(128, 768), floats(3072, 768)], {"transpose_a": False, "transpose_b": True}
    ),
    "Concat": Call([floats(8, channels, 28, 28) for channels in (64, 128, 32)], {"axis": 1}),
    "Reshape": Call([floats(8, 128, 768), Tensor((4,), "int64", (8, -1, 12, 64))], {}),
}


def for_builtin(op: str, call: Call) -> tuple[list[Any], dict[str, Any]]:
    """The arguments and attributes that MindSpore's Python class hands to the infer function."""
    if op == "Reshape":
        return [call.inputs[0], call.inputs[1].value], {}
    if op in ("Concat", "MatMul"):
        inputs = [tuple(call.inputs)] if op == "Concat" else call.inputs
        return [*inputs, *call.attrs.values()], {}
    attrs = dict(call.attrs)
    attrs |= {name: (1, 1, *attrs[name]) for name in ("stride", "dilation") if name in attrs}
    attrs["format"] = attrs.pop("data_format", "NCHW")
    return call.inputs, attrs


def measure(layers: Layers, op: str) -> list[float]:
    """The nanoseconds of the built-in and of each style."""
    call = CALLS[op]
    args, attrs = for_builtin(op, call)
    # Reshape's shape is a tuple for all three, as it is in a graph.
    inputs = args if op == "Reshape" else call.inputs
    requests = [(op, args, attrs)]
    requests += [layers.request(style, f"mindspore.{op}", inputs, call.attrs) for style in STYLES]
    results = [layers.probe.infer(*request) for request in requests]
    if len(set(results)) != 1:
        sys.exit(f"{op}: the results differ: {results}")
    rounds = [
        [layers.probe.nanoseconds(*request, REPEATS) for request in requests] for _ in range(ROUNDS)
    ]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    if reason := library.missing():
        print(f"Skipped: {reason}.")
        return
    specs = library.files_in(library.ROOT / "specs", "mindspore/**/*.yaml")
    only = [f"mindspore.{op}" for op in CALLS]
    layers = Layers(library.build("benchmark", specs, "-O2 -DNDEBUG", only))
    print("| op | built-in, µs | classic, µs | ratio | current, µs | ratio |")
    print("| --- | --- | --- | --- | --- | --- |")
    for op in CALLS:
        builtin, *ours = measure(layers, op)
        cells = " | ".join(f"{time / 1000:.2f} | {time / builtin:.2f}" for time in ours)
        print(f"| {op} | {builtin / 1000:.2f} | {cells} |", flush=True)
    layers.probe.close()


if __name__ == "__main__":
    main()
