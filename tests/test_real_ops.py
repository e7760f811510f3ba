"""Builds the example project, and runs its generated tests against the real kernels."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.frameworks import needs

pytestmark = [*needs("torch"), *needs("mindspore")]
EXAMPLE = Path(__file__).parent.parent / "examples" / "real_ops"


@pytest.mark.parametrize("namespaces", [("aten", "llm"), ("mindspore",)], ids="+".join)
def test_the_example_project_passes_its_tests(tmp_path, namespaces):
    folder = shutil.copytree(EXAMPLE, tmp_path / "ops", ignore=shutil.ignore_patterns("generated"))
    build = ["opgen", "build", "--only", ",".join(namespaces)]
    for command in (build, ["pytest", "-q", "generated/tests"]):
        result = subprocess.run(
            [sys.executable, "-m", *command],
            cwd=folder,
            env=os.environ | {"OPGEN_REQUIRE_ALL": "1"},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout[-5000:] + result.stderr
