import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.project import scaling


def test_a_new_spec_builds_and_passes_as_it_stands(project):
    for op in ("Upscale", "vision.Null"):
        project.succeed("new", op)
    assert project.files("specs").keys() == {"upscale.yaml", "vision/null.yaml"}
    assert project.succeed("check", "--strict") == "Checked 2 ops and 4 examples: no mistakes.\n"
    project.succeed("build")
    command = [sys.executable, "-m", "pytest", "-q", "generated/tests"]
    tests = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert tests.returncode == 0, tests.stdout


@pytest.mark.parametrize("op", ["Scale", "Family"])
def test_an_existing_op_or_file_is_left_alone(project, op):
    project.write("specs/family.yaml", scaling("[Scale, Other]"))
    before = project.files("specs")
    status, _, err = project.run("new", op)
    assert (status, "already exists" in err, project.files("specs")) == (1, True, before)


@pytest.mark.parametrize("op", ["../Up", "a/Up", "a.b.Up", ".Up", "my-op", "Ü", ""])
def test_a_name_cannot_lead_elsewhere(project, op):
    assert (project.run("new", op).status, os.listdir()) == (2, [])


def test_a_new_spec_points_an_editor_at_a_saved_schema(project):
    project.write("opgen.schema.json", project.succeed("schema"))
    project.succeed("new", "vision.Up")
    first = Path("specs/vision/up.yaml").read_text().splitlines()[0]
    assert first == "# yaml-language-server: $schema=../../opgen.schema.json"
