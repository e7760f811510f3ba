from opgen.spec.folder import shipped_folder


def test_an_op_is_shown_as_it_is_at_an_opset(project):
    old, new = (project.succeed("show", "onnx.Squeeze", "--opset", n) for n in ("12", "13"))
    assert "Attributes:\n    axes: ints" in old
    assert "Attributes:" not in new
    assert new.startswith("onnx.Squeeze, since opset 13 (versions: ")


def test_its_spec_and_its_python_can_be_shown(project):
    spec = (shipped_folder() / "openvino/depth_to_space.yaml").read_text("utf-8")
    assert project.succeed("show", "openvino.DepthToSpace", "--source") == spec
    assert "def infer_depth_to_space(" in project.succeed(
        "show", "openvino.DepthToSpace", "--python"
    )
