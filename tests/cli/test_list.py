import json

from tests.project import scaling


def test_each_op_is_listed_with_its_first_sentence(project):
    project.write(
        "specs/a.yaml", scaling("[Bb, A]") + "doc: Doubles. Really.\n---\nop: A\nsince: 4"
    )
    project.write("specs/v/c.yaml", scaling("C"))
    listed = project.succeed("list", "--specs", "specs")
    assert listed == "custom.A   Doubles.\ncustom.Bb  Doubles.\nv.C\n"
    assert json.loads(project.succeed("list", "a", "--specs", "specs", "--json")) == [
        {"op": "custom.A", "spec": "a.yaml", "versions": [1, 4], "doc": "Doubles. Really."}
    ]


def test_the_shipped_ops_are_listed_by_default(project):
    names = [line.split()[0] for line in project.succeed("list", "onnx.Reduce*").splitlines()]
    assert "onnx.ReduceSum" in names
    assert all(name.startswith("onnx.Reduce") for name in names)
