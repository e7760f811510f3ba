import pytest

from opgen.cli.lookup import find_op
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


@pytest.mark.parametrize(
    ("name", "namespace"),
    [("Squeeze", "onnx"), ("Crop", "openvino"), ("CropAndResize", "mindspore")],
)
def test_a_name_in_several_namespaces_means_the_op_that_claims_it(name, namespace):
    assert find_op(name, None, None)[0].namespace == namespace
