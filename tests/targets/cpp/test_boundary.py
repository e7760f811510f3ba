"""The generated functions as a C++ caller sees them, optimized and without the harness."""

import subprocess
from pathlib import Path

import pytest

from opgen.targets.cpp import names, op_files, shared_files
from opgen.targets.target import Listing
from opgen.testing.harness import find_compiler
from tests.targets.cpp.both_targets import needs_compiler, ops_of

SPECS = """
op: Window
attrs:
  kernel: {type: ints, len: len(spatial), min: 1}
  scale: {type: float, default: 1}
  padding: {type: str, choices: [valid, same], default: valid}
dtypes:
  T: [float32, bfloat16 since 3]
inputs:
  x: {shape: "(N, C, *spatial)", dtype: T}
  bias: {shape: "(C,)", dtype: T, optional: true}
let:
  out: (d if padding == "same" else d - k + 1 for d, k in zip(spatial, kernel))
outputs:
  y: (N, floor(C * scale), *out)
---
op: Fill
inputs:
  dims: {shape: "(_,)", dtype: int64}
outputs:
  y: {shape: dims.value, value: "fill(7, numel(y))"}
---
since: 5
outputs:
  y: {shape: reversed(dims.value)}
"""


@needs_compiler
@pytest.mark.slow
def test_a_cpp_caller(tmp_path):
    ops = ops_of(SPECS)
    listings = [Listing.of(op) for op in ops]
    files = shared_files(listings) | {
        path: text for op in ops for path, text in op_files(op).items()
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    sources = [
        Path(__file__).with_name("caller.cc"),
        names.RUNTIME_SOURCE,
        *map(names.source, listings),
    ]
    flags = ["-std=c++17", "-O2", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-pthread"]
    for command in [*find_compiler(), *flags, "-Iinclude", *sources, "-o", "caller"], ["./caller"]:
        done = subprocess.run(command, cwd=tmp_path / "cpp", capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert done.stdout == "all held\n"
