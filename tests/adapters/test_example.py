"""The example that takes one spec through all three frameworks, run out of the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.frameworks import needs

ROOT = Path(__file__).parents[2]
pytestmark = [*needs("torch"), *needs("openvino")]


def test_the_example_prints_what_its_readme_shows(tmp_path):
    ignored = shutil.ignore_patterns("build", "generated")
    folder = shutil.copytree(ROOT / "examples/three_frameworks", tmp_path / "it", ignore=ignored)
    env = os.environ | {"CXXFLAGS": "-Wall -Wextra -Werror"}
    run = subprocess.run(
        [sys.executable, "run.py"], cwd=folder, env=env, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert f"```text\n{run.stdout}```" in (folder / "README.md").read_text("utf-8")
