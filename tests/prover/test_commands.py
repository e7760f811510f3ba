"""`opgen prove`, `opgen diff`, and the functions of the same names."""

import json

import pytest

import opgen
import tests.prover.fixtures  # noqa: F401
from opgen import prover
from tests.project import own_cache, project, scaling

# isort: split
from opgen.prover import proving

__all__ = ["own_cache", "project"]

SHRINK = "op: Shrink\ninputs: {x: (L)}\nrequire: [L >= 0]\noutputs: {y: (900 - L)}\n"


def test_a_refutation_fails_and_a_warning_only_if_strict(project):
    project.write("specs/shrink.yaml", SHRINK)
    result = project.run("prove", "--json")
    (op,) = json.loads(result.out)["ops"]
    assert result.status == 1 and op["counterexamples"] == ["{inputs: {x: [901]}}"]
    project.write("specs/shrink.yaml", SHRINK.replace("[L >= 0]", "[L >= 0, L <= 900]"))
    assert project.run("prove").status == 0
    assert project.run("prove", "--strict").status == 1


def test_only_an_edited_file_is_proved_again(project, own_cache, monkeypatch):
    project.write("specs/a.yaml", scaling("A"))
    project.write("specs/b.yaml", scaling("B", 3))
    project.succeed("prove")
    monkeypatch.setattr(proving, "suspects", None)
    monkeypatch.delenv("OPGEN_TRACEBACK")
    project.write("specs/b.yaml", scaling("B", 4))
    result = project.run("prove")
    assert "custom.A: proved" in result.out and "b.yaml" in result.err and result.status == 1


def test_two_folders_are_compared_op_by_op(project):
    for folder, factor in (("old", 2), ("new", 3)):
        project.write(f"{folder}/a.yaml", scaling("A"))
        project.write(f"{folder}/b.yaml", scaling("B", factor))
    project.write("new/c.yaml", scaling("C"))
    result = project.run("diff", "old", "new", "--json")
    found = json.loads(result.out)
    verdicts = {it["first"]: it["verdict"] for it in found["ops"]}
    assert verdicts == {"custom.B": "different", "custom.C": "second accepts more"}
    assert (result.status, found["unchanged"]) == (1, 1)
    project.succeed("diff", "old", "new", "--only", "A")
    project.write("new/a.yaml", "op: [")
    assert "new/a.yaml:1" in project.run("diff", "old", "new").err


def test_an_opset_at_which_only_one_file_changes_is_compared(project):
    project.write("a.yaml", scaling("A"))
    project.write("b.yaml", scaling("A") + "---\nsince: 9\nrequire: [N > 0]\n")
    (found,) = opgen.diff("a.yaml", "b.yaml").comparisons
    assert (found.first, found.verdict) == ("custom.A@9", "first accepts more")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["prove", "--rank", "0"], "from 1 to 12"),
        (["diff", "onnx.Relu@x", "onnx.Relu"], "an opset is a number"),
        (["diff", "onnx.Relu", "onnx.Abs", "--match", "X"], "pairs such as"),
        (["diff", "onnx.Relu", "onnx.Abs", "--match", "Z=X"], "no input or attribute `Z`"),
        (["diff", "gone/", "onnx.Relu"], "there is no file or folder"),
    ],
)
def test_wrong_usage_is_named(project, words, message):
    result = project.run(*words)
    assert result.status == 2 and message in result.err


def test_without_z3_the_extra_is_named(project, monkeypatch):
    monkeypatch.setattr(prover, "find_spec", lambda name: None)
    assert "opgen[prove]" in project.run("prove").err
    with pytest.raises(ImportError, match=r"opgen\[prove\]"):
        opgen.diff("a", "b")


def test_a_notebook_shows_a_spec_as_text(project):
    project.write("specs/shrink.yaml", SHRINK.replace("(900 - L)}", "(900 - L)}  # <script>"))
    html = opgen.prove(opgen.load("specs").custom.Shrink)._repr_html_()
    assert "&lt;script&gt;" in html and "x: [901]" in html
