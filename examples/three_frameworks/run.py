"""Takes one spec through PyTorch, ONNX and OpenVINO. Run it as `python run.py`."""

import io
import os
import re
import subprocess
import sys
import warnings
from pathlib import Path

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
HERE = Path(__file__).parent.resolve()


def build():
    for command in (
        [sys.executable, "-m", "opgen", "build"],
        ["cmake", "-B", "build", f"-DPython3_EXECUTABLE={sys.executable}"],
        ["cmake", "--build", "build", "--target", "patches_openvino"],
    ):
        subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.DEVNULL)
    sys.path.append(str(HERE / "generated/python"))


def refusal(step):
    """The rule's own words, out of what a framework makes of them."""
    try:
        step()
    except Exception as error:
        return re.search(r"vision\.Patchify: .*?(?=\\n|\n|$)", str(error))[0]
    raise AssertionError("a bad shape was accepted")


def in_torch():
    import torch
    from patches.adapters.torch import register_fake, schema
    from patches.vision import infer_patchify

    torch.library.define("example::patchify", schema(infer_patchify))
    register_fake("example::patchify", infer_patchify)

    @torch.library.impl("example::patchify", "cpu")
    def patchify(images, size=16):
        return torch.nn.functional.unfold(images, size, stride=size).transpose(1, 2).contiguous()

    class Model(torch.nn.Module):
        def forward(self, images):
            return torch.ops.example.patchify(images, 4).relu()

    graphs = []

    def backend(graph, inputs):
        graphs.append(graph)
        return torch._dynamo.lookup_backend("aot_eager")(graph, inputs)

    model, images = Model(), torch.randn(2, 3, 8, 12)
    compiled = torch.compile(model, dynamic=True, fullgraph=True, backend=backend)
    for batch in images, torch.randn(5, 3, 16, 16), torch.randn(3, 3, 32, 8):
        assert torch.equal(compiled(batch), model(batch))
    print(f"torch.compile: {len(graphs)} graph for 3 sizes")
    torch.library.opcheck(torch.ops.example.patchify, (images, 4))
    dims = {0: torch.export.Dim("N"), 2: 4 * torch.export.Dim("rows")}
    exported = torch.export.export(model, (images,), dynamic_shapes=[dims]).module()
    print("torch.export:", tuple(exported(torch.randn(7, 3, 20, 12)).shape))
    print(" ", refusal(lambda: compiled(torch.randn(2, 3, 9, 12))))

    @torch.onnx.symbolic_helper.parse_args("v", "i")
    def as_node(graph, images, size):
        node = graph.op("com.example::Patchify", images, size_i=size)
        return node.setType(images.type().with_sizes([None] * 3))

    torch.onnx.register_custom_op_symbolic("example::patchify", as_node, 17)
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model,
            (images,),
            file,
            dynamo=False,
            input_names=["images"],
            dynamic_axes={"images": {0: "N", 2: "H"}},
        )
    return file.getvalue(), model


def in_onnx(saved):
    import onnx
    from patches.adapters.onnx import register_schema
    from patches.vision import infer_patchify

    register_schema(infer_patchify, domain="com.example")
    model = onnx.load_from_string(saved)
    # The exporter knew only the rank of our op's output, and has made up names for its dims.
    del model.graph.value_info[:]
    model.graph.output[0].type.tensor_type.ClearField("shape")
    model = onnx.shape_inference.infer_shapes(model, strict_mode=True)
    onnx.checker.check_model(model, full_check=True)
    dims = model.graph.output[0].type.tensor_type.shape.dim
    print("onnx:", [dim.dim_param or dim.dim_value for dim in dims])
    saved = model.SerializeToString()
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_value = 9
    print(" ", refusal(lambda: onnx.checker.check_model(model, full_check=True)))
    return saved


def in_openvino(saved, expected):
    import openvino as ov
    import torch

    core = ov.Core()
    core.add_extension(str(HERE / "build/patches/libpatches_openvino.so"))
    model = core.read_model(saved)
    model.reshape("[1..8, 3, 6..34, 12]")
    print("openvino:", model.output().partial_shape)
    images = torch.randn(3, 3, 16, 12)
    result = core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(images.numpy())
    assert (result[0] == expected(images).numpy()).all()
    print("openvino on the CPU:", result[0].shape, "equal to PyTorch's")
    print(" ", refusal(lambda: model.reshape([2, 3, 9, 12])))


if __name__ == "__main__":
    build()
    saved, model = in_torch()
    in_openvino(in_onnx(saved), model)
