import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_run_tells_kills_from_equivalent_mutants_and_resumes(tmp_path):
    specs, results = tmp_path / "specs", tmp_path / "results.jsonl"
    shutil.copytree(ROOT / "tests/targets/tests/odd_specs/vision", specs / "vision")
    spec = specs / "vision/pool.yaml"
    spec.write_text(spec.read_text() + "require:\n  - N + L > -1\n")
    command = [sys.executable, "-m", "benchmarks.mutation", str(specs), "--results", str(results)]

    first = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    rows = {row["mutant"]: row for row in map(json.loads, results.read_text().splitlines())}
    assert rows["vision/pool.yaml:7: swapped dims: `(N, L)` -> `(L, N)`"]["fate"] == "killed"
    tightened = rows["vision/pool.yaml:3: tightened check: `1` -> `(1) + 1`"]
    assert (tightened["fate"], tightened["diff"]) == ("killed", "differs")
    needless = rows["vision/pool.yaml:10: dropped check: `N + L > -1` -> ``"]
    assert needless["fate"] == "equivalent"
    assert needless["mutant"] in first.stdout

    second = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert second.stderr == "" and second.stdout.split("\n")[:-2] == first.stdout.split("\n")[:-2]
