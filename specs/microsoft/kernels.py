"""The references for the ops of com.microsoft: onnxruntime's kernels, or its shape inference."""

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

# What a kernel says of a call that it leaves to another device.
ELSEWHERE = ("CUDA", "CPU EP", "on CPU", "for CPU")
# What it says of a dim that has no meaning if it is 0.
NEVER_EMPTY = "hidden_size must be positive and"


def run(*arrays, op_info, **_):
    """Inputs that only steer the kernel, and that no rule reads, get elements that make sense."""
    names = [x.name for x in op_info.op.signature.inputs]
    named = dict(zip(names, arrays, strict=False))
    steering = _steering(named)
    arrays = [*(steering.get(name, x) for name, x in named.items()), *arrays[len(names) :]]
    # Some ops cannot do without an attribute that their schemas leave optional.
    given = {"activation": "Relu"} if op_info.name == "FusedGemm" else {}
    if "hidden_size" in op_info.op.attrs and named["R"].ndim == 3:
        given["hidden_size"] = min(named["R"].shape[1:])
    if "opset_" in op_info.op.attrs:
        return _with_opset(arrays, op_info)
    return _run(op_info, *op_info.op.model(*arrays, **given | op_info.given))


def _steering(named):
    found = {}
    for name in ("cumulative_sequence_length", "cu_seqlens"):
        if (offsets := named.get(name)) is not None:
            tokens = next(iter(named.values())).shape[:1] or (0,)
            spread = np.linspace(0, tokens[0], offsets.size).astype(offsets.dtype)
            found[name] = spread.reshape(offsets.shape)
    if "seqlens_k" in named and named["total_sequence_length"].size:
        last = named["total_sequence_length"].flat[0] - 1
        found["seqlens_k"] = np.full_like(named["seqlens_k"], last)
    return found


def _run(op_info, model, feeds):
    try:
        return op_info.op.run_model(model, feeds)
    except ValueError as error:
        # Many kernels refuse an empty tensor that their op has a meaning for.
        is_empty = not all(map(np.size, feeds.values())) and NEVER_EMPTY not in str(error)
        if is_empty or any(words in str(error) for words in ELSEWHERE):
            raise NotImplementedError(str(error)) from None
        raise


def _with_opset(arrays, op_info):
    given = dict(op_info.given)
    opset = helper.make_attribute("opset", given.pop("opset_"))
    model, feeds = op_info.op.model(*arrays, **given)
    model.graph.node[0].attribute.append(opset)
    return _run(op_info, model, feeds)


def _session(model, level=onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level, options.log_severity_level = level, 4
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def inference(*arrays, op_info, **_):
    """For an op with no kernel for the CPU: the shapes that onnxruntime infers.

    It folds a `Shape` of each output to a constant, and so never looks for the kernel.
    """
    return _inferred(arrays, op_info, op_info.output_count)


def cache_in_place(*arrays, op_info, **_):
    """onnxruntime infers only the first output. The second is the very buffer of the past."""
    return [*_inferred(arrays, op_info, 1), arrays[4]]


def _inferred(arrays, op_info, count):
    model, feeds = op_info.op.model(*arrays, **op_info.given)
    graph = model.graph
    if any(x.dtype.isbuiltin == 2 or not x.size for x in feeds.values()):
        raise NotImplementedError("a dtype that numpy lacks, or an empty tensor")
    del graph.input[:]
    for name, x in feeds.items():
        if x.dtype == np.int64:
            graph.initializer.append(numpy_helper.from_array(x, name))
        else:
            code = helper.np_dtype_to_tensor_dtype(x.dtype)
            graph.input.append(helper.make_tensor_value_info(name, code, x.shape))
    del graph.output[count:]
    for output in graph.output:
        graph.node.append(helper.make_node("Shape", [output.name], [f"{output.name}_shape"]))
        output.name += "_shape"
    try:
        session = _session(model, onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC)
    except onnxruntime.capi.onnxruntime_pybind11_state.NotImplemented:
        raise NotImplementedError("it infers no whole shape") from None
    shapes = session.run(None, {x.name: feeds[x.name] for x in session.get_inputs()})
    return [np.zeros(dims, _dtype_of_output(op_info, at, arrays)) for at, dims in enumerate(shapes)]


def _dtype_of_output(op_info, at, arrays):
    schema = op_info.op.schemas[1]
    variable = schema.outputs[at].typeStr
    for parameter, x in zip(schema.inputs, arrays, strict=False):
        if x is not None and parameter.typeStr == variable:
            return x.dtype
    if "dtype" in op_info.op.attrs:
        if (name := op_info.given.get("dtype", "float32")) not in ("float16", "float32"):
            raise NotImplementedError("a dtype that numpy lacks")
        return name
    (only,) = next(
        t for t in schema.type_constraints if t.type_param_str == variable
    ).allowed_type_strs
    return helper.tensor_dtype_to_np_dtype(onnx.TensorProto.DataType.Value(only[7:-1].upper()))


def sparse(a, b, *, op_info, **_):
    model, feeds = op_info.op.model(a, b, **op_info.given)
    code = helper.np_dtype_to_tensor_dtype(a.dtype)
    model.graph.input[0].CopyFrom(helper.make_sparse_tensor_value_info("x0", code, a.shape))
    cpu = onnxruntime.OrtDevice.make("cpu", 0)
    values, places = a.ravel(), np.indices(a.shape, np.int64).reshape(a.ndim, -1).T.copy()
    matrix = onnxruntime.SparseTensor.sparse_coo_from_numpy(list(a.shape), values, places, cpu)
    feeds = {
        "x0": onnxruntime.OrtValue.ort_value_from_sparse_tensor(matrix),
        "x1": onnxruntime.OrtValue.ortvalue_from_numpy(b),
    }
    return _session(model).run_with_ort_values(None, feeds)[0].numpy().copy()


def sparse_attention(*arrays, op_info, **_):
    """The kernel wants each present cache to be the very buffer of the past one."""
    arrays = list(arrays)
    query, _, _, past, _, rows, columns, total, lengths = arrays[:9]
    if past.ndim == 4 and query.ndim == 3 and rows.ndim == columns.ndim == 2:
        # Every block sees the first one.
        blocks = max(-(-past.shape[2] // max(op_info.given["sparse_block_size"], 1)), 1)
        arrays[5] = np.tile(np.arange(blocks + 1, dtype=rows.dtype), (len(rows), 1))
        arrays[6] = np.zeros((len(columns), blocks), columns.dtype)
        arrays[7:9] = (np.full_like(x, query.shape[1]) for x in (total, lengths))
    if query.dtype.isbuiltin == 2:
        raise NotImplementedError("a dtype that numpy lacks")
    model, feeds = op_info.op.model(*arrays, **op_info.given)
    session = _session(model)
    binding = session.io_binding()
    values = {name: onnxruntime.OrtValue.ortvalue_from_numpy(x) for name, x in feeds.items()}
    for name, value in values.items():
        binding.bind_ortvalue_input(name, value)
    binding.bind_output("y0")
    binding.bind_ortvalue_output("y1", values["x3"])
    binding.bind_ortvalue_output("y2", values["x4"])
    session.run_with_iobinding(binding)
    return binding.copy_outputs_to_cpu()


def quantized_experts(x, router, first, _scales, _bias, second, *rest, op_info, k, **_):
    """The spec leaves the packing open, so these are experts of 8 bits that fit the input."""
    if x.ndim == 0 or first.ndim != 3 or second.ndim != 3:
        raise ValueError("no experts can be made to fit")
    width, inner = x.shape[-1], 16
    weights = (
        np.ones((len(first), 2 * inner, width), np.uint8),
        np.ones((len(first), 2 * inner), x.dtype),
        None,
        np.ones((len(second), width, inner), np.uint8),
        np.ones((len(second), width), x.dtype),
        rest[1],
    )
    attrs = {"k": k, "expert_weight_bits": 8, "activation_type": "swiglu", "swiglu_fusion": 1}
    return _run(op_info, *op_info.op.model(x, router, *weights, *[None] * 6, rest[8], **attrs))


WORDS = 5
# A decoder that always likes the same word best, and whose cache holds zeros.
_DECODER = """
decoder (int32[B,S] input_ids, int32[B,S] position_ids, int32[B,T] attention_mask,
         float[2,B,1,P,1] past_0) => (float[B,S,{words}] logits, float[2,B,1,T,1] present_0)
<float[1,{words}] likes = {{{likes}}}, int64[1] last = {{2}}, int64[3] heads = {{0, 2, 4}},
 float[2,1,1,1,1] zeros = {{0, 0}}, int32 none = {{0}}>
{{
  firsts = Mul (input_ids, none)
  logits = Gather (likes, firsts)
  floats = Cast <to=1> (firsts)
  spread = Unsqueeze (floats, heads)
  new = Mul (spread, zeros)
  present_0 = Concat <axis=3> (past_0, new)
}}"""
_BODY = """
<float[1,{words}] likes = {{{likes}}}, int64[2] heads = {{1, 3}}, int32 none = {{0}},
 int64[1] last = {{2}}>
{{
  firsts = Mul ({ids}, none)
  logits = Gather (likes, firsts)
  floats = Cast <to=1> (firsts)
  {rest}
}}"""
_ENCODER = """
encoder ({source}, int32[B,S] decoder_input_ids)
  => (float[B,S,{words}] logits, float[B,M,F] encoder_hidden_states,
      float[B,1,S,1] present_key_self_0, float[B,1,S,1] present_value_self_0,
      float[B,1,S,1] present_key_cross_0, float[B,1,S,1] present_value_cross_0)"""
_ATTENDING_DECODER = """
decoder (int32[B,1] input_ids, {mask}
         float[B,1,P,1] past_key_self_0, float[B,1,P,1] past_value_self_0,
         float[B,1,E,1] past_key_cross_0, float[B,1,E,1] past_value_cross_0)
  => (float[B,1,{words}] logits, float[B,1,T,1] present_key_self_0,
      float[B,1,T,1] present_value_self_0)"""


def _graphs(model_type, words):
    fill = {"words": words, "likes": ", ".join(map(str, range(words)))}
    if model_type == 0:
        return {"decoder": _DECODER.format(**fill)}
    if model_type == 1:
        mask = "int32[B,M] encoder_attention_mask"
        fill |= {"source": f"int32[B,M] encoder_input_ids, {mask}", "mask": f"{mask},"}
        first = "read = Cast <to=1> (encoder_input_ids)\n"
        first += "encoder_hidden_states = Unsqueeze (read, last)\n"
    else:
        fill |= {"source": "float[B,M,F] encoder_input_ids", "mask": ""}
        first = "encoder_hidden_states = Identity (encoder_input_ids)\n"
    caches = [f"{part}_{kind}_0" for kind in ("self", "cross") for part in ("key", "value")]
    first += "\n".join(f"present_{name} = Unsqueeze (floats, heads)" for name in caches)
    later = "new = Unsqueeze (floats, heads)\n"
    later += "\n".join(
        f"present_{name} = Concat <axis=2> (past_{name}, new)" for name in caches[:2]
    )
    return {
        "encoder": (_ENCODER + _BODY).format(**fill, ids="decoder_input_ids", rest=first),
        "decoder": (_ATTENDING_DECODER + _BODY).format(**fill, ids="input_ids", rest=later),
    }


def generate(*arrays, op_info, model_type, vocab_size, **_):
    """Runs a search with tiny graphs. Attributes that only tune it are left at their defaults."""
    words = vocab_size if vocab_size > 0 else WORDS
    named = {p.name: x for p, x in zip(op_info.op.signature.inputs, arrays, strict=True)}
    for name in ("vocab_mask", "prefix_vocab_mask", "presence_mask"):
        if (mask := named.get(name)) is not None:
            named[name] = np.ones(mask.shape and (*mask.shape[:-1], words), np.int32)
    tokens = {"eos_token_id": 0, "pad_token_id": 0, "decoder_start_token_id": 1}
    sizes = {"model_type": model_type, "vocab_size": vocab_size}
    model, feeds = op_info.op.model(*named.values(), **tokens, **sizes)
    for name, text in _graphs(model_type, words).items():
        model.graph.node[0].attribute.append(
            helper.make_attribute(name, onnx.parser.parse_graph(text))
        )
    return _run(op_info, model, feeds)
