"""Times `opgen build` of the whole catalogue beside the import of the libraries that it uses.

Every figure is the CPU time of a fresh process and its children, and its ratio is to the imports
just before and after it: the median over the rounds. Run it with `python -m benchmarks.build`.
"""

from __future__ import annotations

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import spec_growth
from opgen.spec.folder import shipped_folder

ROUNDS = 3
BASELINE = ("-c", "import sympy, pydantic.main, jinja2")
BUILD = ("-m", "opgen", "build")
# A spec of usual size, one whose pattern needs sympy, and the two that take longest to rebuild.
EDITED = (
    "onnx/gather.yaml",
    "openvino/depth_to_space.yaml",
    "onnx/pool.yaml",
    "microsoft/attention.yaml",
)


class Cost(NamedTuple):
    seconds: float
    # Of the largest process. A build has at most two.
    megabytes: float
    printed: str


def measure(folder: Path, arguments: tuple[str, ...]) -> Cost:
    # Bytecode is kept, as in any installation, but outside the checkout.
    environment = os.environ | {
        "OPGEN_CACHE_DIR": str(folder / "cache"),
        "PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    with tempfile.TemporaryFile("w+") as log:
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        printed = log.read()
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{printed}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(usage.ru_utime + usage.ru_stime, kilobytes / 1024, printed)


def baseline(folder: Path) -> Cost:
    """The middle one of three runs."""
    return sorted(measure(folder, BASELINE) for _ in range(3))[1]


def from_nothing(folder: Path) -> Cost:
    for name in ("generated", "cache"):
        shutil.rmtree(folder / name, ignore_errors=True)
    return build(folder, writes=True)


def build(folder: Path, writes: bool) -> Cost:
    cost = measure(folder, BUILD)
    if ("written" in cost.printed) != writes:
        raise SystemExit(f"the build did not do the work that it is timed for:\n{cost.printed}")
    return cost


def after_edit(folder: Path, spec: str, number: int) -> Cost:
    path = folder / "specs" / spec
    text = path.read_text("utf-8")
    path.write_text(re.sub(r"(?m)^doc: (>-?\n +)?", rf"\g<0>Edit {number}. ", text), "utf-8")
    return build(folder, writes=True)


def multiplied(folder: Path, times: int) -> Path:
    """A project with the `onnx` namespace several times over, under new names."""
    for copy in range(times):
        own = folder / "specs" / (f"onnx_{copy}" if copy else "onnx")
        shutil.copytree(shipped_folder() / "onnx", own)
        if copy:
            settings = own / "_namespace.yaml"
            text = re.sub(r"(?m)^(cpp_namespace|onnx_domain):.*", "", settings.read_text("utf-8"))
            settings.write_text(text, "utf-8")
    return folder


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        usual = Path(scratch, "all")
        shutil.copytree(shipped_folder(), usual / "specs")
        summary = from_nothing(usual).printed.splitlines()[-1]
        share = 100 / int(summary.split()[1])
        measure(usual, BASELINE)  # for its bytecode
        baselines = [baseline(usual)]
        rows: dict[tuple[str, float], list[tuple[Cost, float]]] = {}

        def note(name: str, target: float, cost: Cost) -> None:
            baselines.append(baseline(usual))
            ratio = cost.seconds / statistics.mean(it.seconds for it in baselines[-2:])
            rows.setdefault((name, target), []).append((cost, ratio))

        for number in range(ROUNDS):
            cold = from_nothing(usual)
            note("from nothing, for each 100 ops", 2, cold._replace(seconds=cold.seconds * share))
            for spec in EDITED:
                note(f"after an edit of {spec}", 2, after_edit(usual, spec, number))
            note("with nothing to do", 0.5, build(usual, writes=False))
        once, tenfold = (from_nothing(multiplied(Path(scratch, str(n)), n)) for n in (1, 10))

    print(f"{summary}\n")
    print("| `opgen build` | CPU time | ratio | target | peak memory |")
    print("| --- | --- | --- | --- | --- |")
    print(_row("(the baseline: importing sympy, pydantic and jinja2)", baselines, "", ""))
    for (name, target), found in rows.items():
        costs, ratios = zip(*found, strict=True)
        print(_row(name, costs, f"{statistics.median(ratios):.2f}", f"{target:g}"))
    time, memory = tenfold.seconds / once.seconds, tenfold.megabytes / once.megabytes
    growth = f"{time:.1f} in time, {memory:.1f} in memory"
    print(_row("ten times the `onnx` specs, beside those alone", [tenfold], growth, "12"))
    print()
    spec_growth.main()


def _row(name: str, costs: Sequence[Cost], ratio: str, target: str) -> str:
    seconds = statistics.median(cost.seconds for cost in costs)
    megabytes = max(cost.megabytes for cost in costs)
    return f"| {name} | {seconds:.2f} s | {ratio} | {target} | {megabytes:.0f} MB |"


if __name__ == "__main__":
    main()
