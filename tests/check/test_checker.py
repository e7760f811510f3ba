import json

import pytest

from opgen.spec.folder import shipped_folder
from tests.project import scaling

HEAD = "op: A\nattrs: {k: {type: int, min: 0}}\ninputs:\n  x: (N, *rest)\n"


def findings(project, *args):
    return json.loads(project.run("check", "--json", *args).out)["diagnostics"]


@pytest.mark.parametrize(
    ("body", "severity", "said"),
    [
        ("outputs:\n  y: (N - 3,)", "warning", "gives a negative dim"),
        ("outputs:\n  y: (N // k,)", "warning", "divides by zero"),
        ("outputs:\n  y: (rest[k],)", "warning", "indexes out of range"),
        ("ensure:\n  - y.rank == x.rank\noutputs:\n  y: (N,)", "error", "promise does not hold"),
        ("let:\n  spare: N\noutputs:\n  y: (N,)", "warning", "`spare` is never used"),
    ],
)
def test_a_likely_slip_is_reported_at_its_formula(project, body, severity, said):
    project.write("specs/a.yaml", HEAD + body)
    (found,) = findings(project)
    assert (found["severity"], found["line"], said in found["message"]) == (severity, 6, True)
    assert project.run("check").status == (severity == "error")
    assert project.run("check", "--strict").status == 1


def test_a_mended_spec_is_searched_again(project):
    project.write("specs/a.yaml", scaling("A", "step()"))
    project.write("specs/_namespace.yaml", "functions:\n  step(): -1")
    assert len(findings(project)) == 1
    project.write("specs/_namespace.yaml", "functions:\n  step(): 1")
    assert findings(project) == []


def test_a_mistake_that_only_a_target_would_meet_is_found(project):
    project.write("specs/a.yaml", scaling("A") + "reference: no kernel")
    assert "does not name a kernel" in project.run("check").err


def test_only_the_named_ops_are_checked(project):
    project.write("specs/a.yaml", scaling("[A, B]"))
    project.write("specs/c.yaml", scaling("C", "M"))
    assert project.succeed("check", "--only", "A").startswith("Checked 1 op ")


def test_a_sample_of_the_shipped_specs_is_clean(project):
    """CI checks them all."""
    sample = "MatMul,DepthToSpace,onnx.Concat,onnx.Gather,onnx.Relu"
    printed = project.succeed("check", "--strict", str(shipped_folder()), "--only", sample)
    assert printed.endswith("no mistakes.\n")
