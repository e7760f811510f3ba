import json

import pytest


@pytest.mark.parametrize(
    ("call", "printed"),
    [
        ("openvino.DepthToSpace N,H,W,12 block_size=2", "y: (N, 2*H, 2*W, 3)"),
        ("openvino.DepthToSpace 1,?,_,C block_size=2", "y: (1, ?, ?, C//4)\nwhere C % 4 == 0"),
        ("onnx.Relu -1,3:float16", "Y: (?, 3) float16"),
        ("onnx.Relu 1x3x8", "Y: (1, 3, 8)"),
        ("onnx.Relu (2*N,max(H,W))", "Y: (2*N, max(H, W))"),
        ("onnx.Relu [N]", "Y: (N,)"),
        ("onnx.Relu scalar", "Y: ()"),
        ("onnx.Relu ...:int8", "Y: ... int8"),
        ("onnx.Shape N,3", "shape: (2,) int64 = (N, 3)"),
        ("onnx.Reshape N,6 3:int64=N,-1,2", "reshaped: (N, 3, 2)"),
        ("onnx.Reshape shape=:int64=-1 data=2,3", "reshaped: (6,)"),
        ("onnx.Clip 2,3 none scalar", "output: (2, 3)"),
        ("onnx.Clip 2,3 max=scalar", "output: (2, 3)"),
        ("onnx.Squeeze --opset 11 1,N,1 axes=0", "squeezed: (N, 1)"),
        ("onnx.Transpose 2,3 perm=[1,0] --opset 13", "transposed: (3, 2)"),
        ("onnx.Cast 2 to=bool", "output: (2,) bool"),
        ("onnx.Softmax 2,3 axis=a+1", "output: (2, 3)\nwhere a >= -3\nwhere a <= 0"),
        ("onnx.Conv 1,3,3 8,3,5 pads=p,p", "Y: (1, 8, 2*p - 1)\nwhere p >= 1"),
        ("onnx.Split 6 output_count=2 --opset 13", "outputs[0]: (3,)\noutputs[1]: (3,)"),
        ("ConstantOfShape :int64=2 value=1:int8=7", "output: (2,) int8 = (7, 7)"),
    ],
)
def test_a_query(project, call, printed):
    assert project.succeed("infer", *call.split()) == printed + "\n"


def test_a_query_of_ones_own_spec_as_json(project):
    project.write(
        "mine/a.yaml",
        """
        op: A
        attrs: {lambda: float, flag: bool, names: strs}
        inputs: {x: "(N, 2 * C)"}
        outputs: {y: "(N, C, len(names))"}
        export: {attrs: {scale: lambda if flag else 0.0}}
        """,
    )
    call = "infer A ?,C:int8 lambda=1e-2 flag=true names=a,1 --specs mine --export --json"
    assert json.loads(project.succeed(*call.split())) == {
        "op": "custom.A",
        "outputs": [{"name": "y", "shape": [None, "C//2", 2], "dtype": "int8", "value": None}],
        "conditions": ["C % 2 == 0"],
        "export": {"attrs": {"scale": 0.01}, "drop": []},
    }


@pytest.mark.parametrize(
    ("call", "status", "said"),
    [
        ("openvino.DepthToSpace 1,2,2,7 block_size=2", 1, "divisible"),
        ("openvino.DepthToSpace 1,2,2,8 block=2", 1, "has no attribute 'block'"),
        ("openvino.DepthToSpace 1,2,2,8 block_size=1.5", 1, "must be an integer"),
        ("openvino.DepthToSpace 1,2,2,8", 1, "block_size is required"),
        ("DepthToSpace 1,2,2,8", 2, "several namespaces"),
        ("onnx.Rellu 1", 2, "did you mean `onnx.Relu`?"),
        ("onnx.Gelu 1 --opset 3", 2, "from opset 20 on"),
        ("onnx.Relu 1,,2", 2, "is not a dim"),
        ("onnx.Relu 2,1.5", 2, "is not a dim"),
        ("onnx.Relu 9**9**9**9", 2, "is not a dim"),
        ("onnx.Relu print(1)", 2, "is not a dim"),
        ("onnx.Relu 2:flaot", 2, "not a dtype"),
        ("onnx.Relu 3:int64=1,2", 2, "has 3 elements, not 2"),
        ("onnx.Relu 2 X=3", 2, "given twice"),
    ],
)
def test_a_bad_query(project, call, status, said):
    result = project.run("infer", *call.split())
    assert (result.status, result.out, said in result.err) == (status, "", True), result.err
