"""The adapters as `opgen build` writes them."""

import subprocess
import sys

from tests.project import project, scaling  # noqa: F401

PROGRAM = """
import sys
sys.path.insert(0, "generated/python")
sys.modules.update(opgen=None, torch=None, openvino=None)
import onnx
from acme.adapters.onnx import register_schema
from acme.custom import infer_twice

register_schema(infer_twice, domain="com.acme")
model = onnx.parser.parse_model('''<ir_version: 9, opset_import: ["com.acme": 1]>
    g (float[N] x) => (float[?] y) { y = com.acme.Twice(x) }''')
print(onnx.shape_inference.infer_shapes(model).graph.output[0].type.tensor_type.shape.dim[0].dim_param)
for framework in "torch", "openvino":
    try:
        __import__(f"acme.adapters.{framework}")
    except ImportError as error:
        print(error)
"""


def test_an_adapter_needs_only_its_framework_and_goes_with_its_target(project):  # noqa: F811
    project.write("specs/twice.yaml", scaling("Twice"))
    project.write("opgen.toml", 'package = "acme"\ntargets = ["torch", "onnx", "openvino"]')
    project.succeed("build")
    project.succeed("build", "--check")
    printed = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert printed.stdout.splitlines() == [
        "2*N",
        "this adapter needs PyTorch: pip install torch",
        "this adapter needs OpenVINO: pip install openvino",
    ], printed.stderr

    project.write("opgen.toml", 'package = "acme"\ntargets = ["onnx"]')
    project.succeed("build")
    left = {path.name for path in (project.folder / "generated/python/acme/adapters").rglob("*.py")}
    assert left == {"__init__.py", "rule.py", "onnx.py"}
