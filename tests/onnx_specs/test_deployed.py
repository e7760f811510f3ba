"""Small models as onnxruntime's optimizer and quantizers leave them, against real runs."""

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import numpy_helper

import opgen
from tests.onnx.real_models import real_runs, score

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::UserWarning")]

CNN = """
<ir_version: 9, opset_import: ["" : 19]>
cnn (float[N,3,H,W] x) => (float[N,5] y) <float[4] twice = {1, 1, 2, 2}>
{
  a = Conv <pads=[1,1,1,1]> (x, w_24_3_3_3, b_24)
  b = Relu (a)
  c = MaxPool <kernel_shape=[3,3], strides=[2,2], ceil_mode=1> (b)
  d = Conv <pads=[1,1,1,1], group=24> (c, w_24_1_3_3)
  e = Add (d, c)
  f = LeakyRelu (e)
  g = Sigmoid (f)
  h = Mul (f, g)
  i = Concat <axis=1> (h, c)
  j = Conv (i, w_32_48_1_1)
  k = Resize (j, , twice)
  l = AveragePool <kernel_shape=[2,2], strides=[2,2]> (k)
  m = GlobalAveragePool (l)
  n = Flatten (m)
  o = Gemm (n, w_32_8, b_8)
  p = Tanh (o)
  q = MatMul (p, w_8_5)
  y = Softmax (q)
}"""
TRANSFORMER = """
<ir_version: 9, opset_import: ["" : 14]>
block (int64[N,H] x) => (float[H,1,N,4] y)
<float two = {2}, float half = {0.5}, float one = {1}, float root = {1.41421}, float tiny = {1e-5}>
{
  a = Gather (w_50_32, x)
  b = MatMul (a, q_32_32)
  c = Transpose <perm=[0,2,1]> (a)
  d = MatMul (b, c)
  e = Mul (d, half)
  f = Softmax (e)
  g = MatMul (f, a)
  h = Add (g, a)
  mean = ReduceMean <axes=[-1]> (h)
  centred = Sub (h, mean)
  square = Pow (centred, two)
  variance = ReduceMean <axes=[-1]> (square)
  safe = Add (variance, tiny)
  deviation = Sqrt (safe)
  standard = Div (centred, deviation)
  scaled = Mul (standard, g_32)
  i = Add (scaled, b_32)
  j = MatMul (i, w_32_64)
  k = Add (j, b_64)
  l = Div (k, root)
  m = Erf (l)
  n = Add (m, one)
  o = Mul (k, n)
  p = Mul (o, half)
  q = Transpose <perm=[1,0,2]> (p)
  y = LSTM <hidden_size=4> (q, w_1_16_64, r_1_16_4)
}"""
BINDS = [{"N": 1, "H": 9, "W": 12}, {"N": 3, "H": 14, "W": 7}]


def with_weights(text):
    """A name such as `w_8_5` that nothing makes is a weight of that shape."""
    model, random = onnx.parser.parse_model(text), np.random.default_rng(0)
    for name in sorted({name for node in model.graph.node for name in node.input if "_" in name}):
        weight = random.normal(size=[int(dim) for dim in name.split("_")[1:]])
        model.graph.initializer.append(numpy_helper.from_array(weight.astype("float32"), name))
    return model


def feed(model, bind):
    kind = model.graph.input[0].type.tensor_type
    shape = [dim.dim_value or bind[dim.dim_param] for dim in kind.shape.dim]
    return {"x": np.ones(shape, onnx.helper.tensor_dtype_to_np_dtype(kind.elem_type))}


def as_it_is(source, target):
    onnx.save(onnx.load(source), target)


def dynamic(source, target):
    from onnxruntime.quantization import QuantType, quantize_dynamic

    quantize_dynamic(source, target, weight_type=QuantType.QUInt8, per_channel=True)


def static(source, target, form):
    from onnxruntime.quantization import QuantFormat, QuantType, quantize_static

    class Samples:
        feeds = iter([feed(onnx.load(source), BINDS[0])])

        def get_next(self):
            return next(self.feeds, None)

    quantize_static(source, target, Samples(), QuantFormat[form], activation_type=QuantType.QUInt8)


def q_operator(source, target):
    static(source, target, "QOperator")


def qdq(source, target):
    static(source, target, "QDQ")


def optimized(path, level):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, level)
    options.optimized_model_filepath = str(path.with_name(f"{level}.onnx"))
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    onnxruntime.InferenceSession(path, options)
    return onnx.load(options.optimized_model_filepath)


@pytest.mark.parametrize("quantize", [as_it_is, dynamic, q_operator, qdq])
@pytest.mark.parametrize("text", [CNN, TRANSFORMER], ids=["cnn", "transformer"])
def test_every_tensor_is_exact(text, quantize, tmp_path):
    source, target = tmp_path / "source.onnx", tmp_path / "target.onnx"
    onnx.save(with_weights(text), source)
    quantize(source, target)
    levels = ("ORT_DISABLE_ALL", "ORT_ENABLE_BASIC", "ORT_ENABLE_EXTENDED", "ORT_ENABLE_ALL")
    domains = set()
    for model in (optimized(target, level) for level in levels):
        del model.graph.value_info[:]
        domains |= {node.domain for node in model.graph.node}
        names = {dim.dim_param for dim in model.graph.input[0].type.tensor_type.shape.dim}
        binds = [{name: bind[name] for name in names & bind.keys()} for bind in BINDS]
        runs = real_runs(model, [(bind, feed(model, bind)) for bind in binds])
        found = score(opgen.infer_model(model), runs)
        assert (found.wrong, found.unknown) == ([], [])
    assert "com.microsoft" in domains
