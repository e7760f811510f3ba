"""Times compiling and generating one spec as a part of it grows tenfold.

It does so in this process, as the start of another would hide a cliff. `python -m benchmarks.build`
prints the same table after its own.
"""

from __future__ import annotations

import gc
import statistics
import time
from collections.abc import Callable

from opgen.build.resource_limits import OBJECTS_BETWEEN_COLLECTIONS
from opgen.build.targets import DEFAULT_TARGETS, load_target
from opgen.compiler.ops import compile_ops
from opgen.diagnostics import Source
from opgen.spec.model import Namespace
from opgen.spec.reader import read_specs

ROUNDS = 3
HEAD = "op: A\ninputs:\n  x: (N, C)\n"
OUTPUT = "outputs:\n  y: (N, C)\n"


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(i=i, next=i + 1) + "\n" for i in range(count))


def chain(pattern: str, start: int, end: int, count: int) -> str:
    return f"{HEAD}outputs:\n  y: (v{end}, C)\nlet:\n  v{start}: N\n" + lines(pattern, count)


# The smaller size, and the spec of a size. The larger sizes are near the limits of the language.
SPECS: dict[str, tuple[int, Callable[[int], str]]] = {
    "lets that each read the last": (150, lambda n: chain("  v{next}: v{i} + C", 0, n, n)),
    "lets that each read the next": (150, lambda n: chain("  v{i}: v{next} + C", n, 0, n)),
    "requirements": (150, lambda n: f"{HEAD}{OUTPUT}require:\n" + lines("  - N != C + {i}", n)),
    "cases": (
        4,
        lambda n: (
            f"{HEAD}attrs:\n  k: int\ncases:\n"
            + lines(
                "  - when: k == {i}\n    require: [N > {i}]\n    outputs:\n      y: (N, {i})", n
            )
        ),
    ),
    "inputs of one shape": (100, lambda n: HEAD + lines("  x{i}: (N, C)", n) + OUTPUT),
    "inputs with a dim of their own": (
        100,
        lambda n: HEAD + lines("  x{i}: (N, size{i})", n) + OUTPUT,
    ),
    "inputs with a dim to solve for": (
        50,
        lambda n: HEAD + lines("  x{i}: (N, 2 * k{i} + C)", n) + OUTPUT,
    ),
    "attributes": (
        100,
        lambda n: f"{HEAD}{OUTPUT}attrs:\n" + lines("  a{i}: {{type: int, min: 0}}", n),
    ),
    "outputs": (100, lambda n: f"{HEAD}outputs:\n" + lines("  y{i}: (N, C + {i})", n)),
    "versions": (
        50,
        lambda n: HEAD + OUTPUT + lines("---\nsince: {next}0\noutputs:\n  y: (N, C + {i})", n),
    ),
}


def seconds(text: str, number: int) -> float:
    # Each has a name of its own, so that nothing is remembered of the last.
    path = f"a{number}.yaml"
    gc.collect()
    start = time.process_time()
    for op in compile_ops(read_specs(Source(path, text)), "custom", Namespace(), path):
        for target in DEFAULT_TARGETS:
            load_target(target).op_files(op)
    return time.process_time() - start


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    print("| a spec with | from | to | ratio |")
    print("| --- | --- | --- | --- |")
    for name, (size, spec) in SPECS.items():
        seconds(spec(2), 0)
        gc.freeze()
        rounds = [[seconds(spec(n), at) for n in (size, 10 * size)] for at in range(ROUNDS)]
        small, large = (statistics.median(times) * 1000 for times in zip(*rounds, strict=True))
        ratio = statistics.median(b / a for a, b in rounds)
        sizes = f"{size:,} to {10 * size:,}"
        print(f"| {sizes} {name} | {small:,.0f} ms | {large:,.0f} ms | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main()
