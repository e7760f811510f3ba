"""numpy's arrays of any layout are read, and PyTorch's symbolic sizes are never fixed."""

import os

import numpy as np
import pytest

import opgen
from opgen import ShapeError, Tensor
from opgen.runtime.tensor_type import as_tensor

ops = opgen.load()
onnx = ops.onnx


@pytest.mark.parametrize("name", ["int16", "uint32", "int64", "float16", "float64", "bfloat16"])
def test_byte_order_and_strides_do_not_matter(name):
    pytest.importorskip("ml_dtypes")
    plain = np.arange(6).astype(name).reshape(2, 3)
    swapped = plain.byteswap().view(plain.dtype.newbyteorder())
    for array in (plain, swapped):
        assert as_tensor(array) == Tensor((2, 3), name, range(6))
        assert as_tensor(array.T[::-2]) == Tensor((2, 2), name, [2, 5, 0, 3])
        assert as_tensor(array[1, 1, ...]) == as_tensor(array[1, 1]) == Tensor((), name, [4])


@pytest.mark.parametrize("name", ["int4", "uint4", "float8_e4m3fn", "float8_e5m2", "float4_e2m1fn"])
def test_narrow_dtypes(name):
    dtype = getattr(pytest.importorskip("ml_dtypes"), name)
    assert as_tensor(np.ones(2, dtype)) == Tensor((2,), dtype, [1, 1]) == Tensor((2,), name, [1, 1])


@pytest.mark.parametrize("dtype", [">U3", "S3", object, str])
def test_strings(dtype):
    assert as_tensor(np.array(["a", "bc"], dtype)) == Tensor((2,), "string")


def test_what_is_no_dtype_is_refused():
    for dtype in ("datetime64[s]", [("a", "i4")]):
        with pytest.raises(ShapeError, match="is not a dtype"):
            as_tensor(np.zeros(2, dtype))


def test_arrays_as_shapes_and_attributes():
    assert Tensor(np.array([2, 3], ">i4")).shape == (2, 3)
    assert onnx.Transpose((2, 3), perm=np.array([1, 0], ">i8")).shape == (3, 2)
    assert onnx.LeakyRelu((2,), alpha=np.array(0.5, ">f4")).shape == (2,)
    y = onnx.DepthToSpace((1, 4, 1, 1), blocksize=np.array(2, ">i2"), mode=np.array("CRD"))
    assert y.shape == (1, 1, 2, 2)


@pytest.fixture(scope="module")
def traced():
    """The fake tensors of an exported program, and a check that the program is as it was."""
    if os.environ.get("OPGEN_REQUIRE_ALL") != "1":
        pytest.importorskip("torch")
    import torch

    class Net(torch.nn.Module):
        def forward(self, x):
            return x[::2], x.nonzero(), x.sum().long()

    sizes = {"x": {0: torch.export.Dim.DYNAMIC}}
    program = torch.export.export(Net(), (torch.ones(7, 4),), dynamic_shapes=sizes)
    x, *_, output = program.graph.nodes
    fakes = [node.meta["val"] for node in (x, *output.args[0])]
    env = fakes[0].fake_mode.shape_env

    def state():
        return str(program), list(env.guards), dict(env.var_to_range), dict(env.replacements)

    before = state()
    yield fakes
    assert state() == before


@pytest.mark.torch
def test_a_fake_tensor_has_named_dims(traced):
    x, halved, found, _ = traced
    name = str(x.shape[0])
    assert repr(onnx.Relu(x)) == f"Tensor(({name}, 4), 'float32')"
    assert onnx.Concat(x, halved, axis=0).subs({name: 9}).shape == (14, 4)
    assert onnx.Identity(found).subs({str(found.shape[0]): 0}).shape == (0, 2)


@pytest.mark.torch
def test_a_symint_is_a_name_wherever_an_integer_goes(traced):
    size = traced[0].shape[0]
    free = Tensor(("n",))
    for y in (
        Tensor((size,)),
        free.subs(n=size),
        onnx.RandomNormal(shape=[size]),
        onnx.ConstantOfShape(Tensor((1,), "int64", [size])),
    ):
        assert y.shape == Tensor((str(size),)).shape
    assert opgen.solve(Tensor((5,)), (size,)) == {str(size): {5}}
    (equal,) = onnx.MatMul((1, "n"), (str(size), 1)).conditions
    assert equal.subs(n=size) is True
    model = pytest.importorskip("onnx.parser").parse_model(
        '<ir_version: 10, opset_import: ["" : 18]> g (float[n] x) => (float[] y) { y = Relu(x) }'
    )
    assert str(opgen.infer_model(model, dims={"n": 2 * size})["y"].shape) == f"(2*{size},)"


@pytest.mark.torch
def test_what_cannot_be_named_is_refused(traced):
    x, *_, scalar = traced
    size, plain = x.shape[0], Tensor((1, 3, 4, 4))
    for call in (
        lambda: Tensor((scalar,)),
        lambda: Tensor(x),
        lambda: Tensor((), "int64", scalar),
        lambda: Tensor((), "float32", [size / 2]),
        lambda: Tensor((), "bool", [size > 5]),
        lambda: Tensor((2**size,)),
        lambda: onnx.Softmax(plain, axis=scalar),
        lambda: onnx.Transpose(plain, perm=x),
        lambda: onnx.LeakyRelu(plain, alpha=size),
        lambda: onnx.MaxPool(plain, kernel_shape=[1, 1], ceil_mode=size),
        lambda: onnx.MaxPool(plain, kernel_shape=[1, 1], ceil_mode=size > 5),
        lambda: onnx.MaxPool(plain, kernel_shape=[1, 1], output_count=size),
    ):
        with pytest.raises(ShapeError):
            call()


@pytest.mark.torch
def test_a_small_torch_tensor_gives_its_values():
    torch = pytest.importorskip("torch")
    assert onnx.Reshape((4, 6), torch.tensor([2, -1])).shape == (2, 12)
    assert onnx.Identity(torch.nn.Parameter(torch.ones(2, dtype=torch.bfloat16))).value == (1, 1)
    hidden = [torch.ones(2, device="meta"), torch.ones(2).to_sparse(), torch.ones(2000)]
    assert [onnx.Identity(x).value for x in hidden] == [None] * 3
    torch.vmap(lambda x: hidden.append(onnx.Identity(x)) or x)(torch.ones(3, 2))
    assert (hidden[-1].shape, hidden[-1].value) == ((2,), None)
