import onnx
import pytest

from opgen.importers.onnx import outline
from tests.importers.outlines import assert_only_outputs_are_left, signature_of

NAMES = sorted(f"{s.domain}.{s.name}".lstrip(".") for s in onnx.defs.get_all_schemas())


def test_a_schema_leaves_only_outputs_to_write():
    for name in [*NAMES[::8], "SequenceMap", "GRU@1", "com.microsoft.QLinearSoftmax"]:
        assert_only_outputs_are_left(outline(name))


def test_a_version_has_its_own_arguments():
    old, new = (signature_of(outline(name)) for name in ("Squeeze@12", "ai.onnx.Squeeze@13"))
    assert (old.since, [a.name for a in old.attrs], len(old.inputs)) == (11, ["axes"], 1)
    assert (list(new.attrs), new.inputs[1].optional) == ([], True)


def test_a_dtype_is_written_only_where_the_schema_fixes_it():
    assert [y.keys["dtype"] for y in outline("TopK").outputs] == ["T", "int64"]
    assert outline("Cast").outputs[0].left == ["shape", "dtype"]


def test_a_float_default_reads_as_it_was_written():
    assert "alpha: {type: float, default: 0.01}" in outline("LeakyRelu").text("Op")


def test_the_command_says_what_is_left(project):
    said = project.succeed("new", "--from", "onnx:Scan")
    assert "Left to write: the shapes and dtype of final_state_and_scan_outputs." in said
    assert "Left out, since a spec cannot state it: body (graph)." in said
    project.succeed("new", "mine.Top", "--from", "onnx:TopK")
    status, _, err = project.run("check", "specs/mine")
    assert (status, err.count("error:"), err.count("has no `shape`")) == (1, 2, 2)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("Conv", "does not name a framework"),
        ("onnx:", "does not name a framework"),
        ("onnx:Convv", "did you mean `Conv`"),
        ("onnx:Gelu@3", "only since opset 20"),
        ("onnx:../Conv", "names no op"),
    ],
)
def test_a_wrong_source_is_explained(project, source, said):
    status, _, err = project.run("new", "--from", source)
    assert (status, said in err, list(project.folder.iterdir())) == (2, True, [])


def test_a_missing_framework_names_its_install_command(project):
    hidden = "import sys; sys.modules['torch'] = None; sys.modules.pop('opgen.importers.torch', 0)"
    status, _, err = project.fork("new", "--from", "torch:aten.relu", before=hidden)
    assert (status, "pip install 'opgen[torch]'" in err) == (2, True)
