"""Times generated C++ at -O2 beside MindSpore's built-in, for every op that has a spec.

All go through TryInferAbstract, on the same drawn calls, and their results are compared first. A
call's time is the median, over interleaved rounds, of the thread's CPU time. It needs MindSpore and
CMake: `python -m benchmarks.cpp_calls`. The library is kept, so only the first run compiles it.
"""

from __future__ import annotations

import argparse
import ctypes
import os
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Sequence

from opgen.catalog.library import read_library
from tests.targets.mindspore import library

ROUNDS = 7
REPEATS = 150
STYLES = ("classic", "current")
# The ops that get a row of their own.
SHOWN = ("Add", "Concat", "Conv2D", "DepthToSpace", "MatMul", "PSROIPooling", "ReLU", "Reshape")

# The nanoseconds of the built-in, and of each style.
Times = Sequence[float]


def measure(calls: Sequence[Sequence[str]]) -> Times:
    """The mean over the calls, each of which is a request for each contender."""
    from tests.mindspore_specs.builtin import nanoseconds

    medians = []
    for requests in calls:
        rounds = [[nanoseconds(request, REPEATS) for request in requests] for _ in range(ROUNDS)]
        medians.append([statistics.median(times) for times in zip(*rounds, strict=True)])
    return [statistics.mean(times) for times in zip(*medians, strict=True)]


def report(timed: dict[str, Times], shown: Sequence[str]) -> None:
    rows = {op: timed[op] for op in shown if op in timed}
    rows[f"geometric mean of {len(timed)} ops"] = [
        statistics.geometric_mean(times) for times in zip(*timed.values(), strict=True)
    ]
    print("| op | built-in, µs | classic, µs | ratio | current, µs | ratio |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, (builtin, *ours) in rows.items():
        cells = " | ".join(f"{time / 1000:.2f} | {time / builtin:.2f}" for time in ours)
        print(f"| {name} | {builtin / 1000:.2f} | {cells} |")
    for column, style in enumerate(STYLES, 1):
        ratios = {op: times[column] / times[0] for op, times in timed.items()}
        slower = sorted((op for op in ratios if ratios[op] > 1), key=lambda op: -ratios[op])
        print(
            f"\nIn the {style} style, {sum(ratio <= 0.5 for ratio in ratios.values())} ops take at "
            f"most half the built-in's time, and {len(slower)} are slower:",
            ", ".join(f"{op} ({ratios[op]:.2f})" for op in slower) or "none",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", metavar="OP", help="build and time only these ops")
    parser.add_argument("--sample", type=int, metavar="N", help="or only so many, always the same")
    parser.add_argument("--each", action="store_true", help="print a row for each op")
    options = parser.parse_args()
    if reason := library.missing():
        print(f"Skipped: {reason}.")
        return
    # A fork of this process does the work, and would lack any other thread.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", GLOG_v="4")
    from benchmarks.cpp_requests import Untimed, agreed_calls

    definitions = read_library(None)["mindspore"].definitions
    ops = options.only or sorted(definitions, key=lambda op: random.Random(op).random())
    if unknown := {*ops} - {*definitions}:
        parser.error(f"there is no spec of {', '.join(sorted(unknown))}")
    ops = sorted(ops[: options.sample])
    specs = library.files_in(library.ROOT / "specs", "mindspore/**/*.yaml")
    name = "benchmark" if len(ops) == len(definitions) else "benchmark-part"
    folder = library.build(name, specs, "-O2 -DNDEBUG", [f"mindspore.{op}" for op in ops])
    ctypes.CDLL(str(folder / "build" / "opinfer" / "libopinfer.so"))

    timed, untimed, count = {}, defaultdict(list), 0
    for op in ops:
        try:
            calls = agreed_calls(definitions[op].op)
        except Untimed as reason:
            untimed[str(reason)].append(op)
        else:
            timed[op], count = measure(calls), count + len(calls)
    print(f"{len(timed)} of {len(ops)} ops are timed, on {count} calls.")
    for cause, names in untimed.items():
        print(f"Not timed, as {cause}: {', '.join(names)}.")
    if not timed:
        sys.exit(1)
    print()
    report(timed, ops if options.each or options.only else SHOWN)


if __name__ == "__main__":
    main()
