"""The reference for every ONNX op: a one-node model, run by onnxruntime and by ONNX's evaluator.

Each of the two has gaps and faults of its own, and the evaluator checks little. So where both run a
call the spec may side with either. A call is invalid if ONNX's checker says so, or if onnxruntime
refuses it for a reason other than a limit of its own. Beyond those limits the evaluator is believed
where it finds that shapes do not fit. Its other errors count only as the tables below say.
"""

import copy
import re

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

# onnxruntime runs no earlier opset.
FIRST_OPSET = 7
LAST_OPSET_OF_RUNTIME = 27

# What numpy says of shapes that do not fit. The evaluator's other errors are mostly its own fault.
MISFIT = re.compile(r"broadcast|mismatch in its core dimension|not aligned")
# What else onnxruntime says, op by op, of calls that the standard allows.
# Keep each as narrow as can be: it also excuses a spec that lacks a check with that message.
LIMITS = {
    "Attention": "must be greater than 0|inconsistent (total|q)_sequence_length",
    "AveragePool LpPool MaxPool": "padding values must be non-negative",
    "ConvTranspose": "must be positive|inconsistent with input",
    "DequantizeLinear QuantizeLinear": "block_size must be 0 for per-tensor",
    "DFT": "signal dimension must be greater than zero",
    "GlobalAveragePool GlobalLpPool GlobalMaxPool": "cannot be less than 3|Only N can be zero",
    "GRU LSTM RNN": "clip_ > 0",
    "InstanceNormalization": "number of dimensions is less than 3",
    "LayerNormalization RMSNormalization": "must be at least 1, got 0",
    "LRN": r"NumDimensions\(\) == 4|size_ % 2 == 1|(alpha|beta)_ > 0",
    "MatMulInteger QLinearMatMul": "input1? zero point must be a scalar",
    "MaxRoiPool": "spatial_scale_ > 0",
    "MaxUnpool": "smaller than (kernel|minimum required)",
    "Resize": "exclude_outside can be set|`scales` is incompatible with|Tensor type mismatch",
    "Cast CastLike": "is only used for cast to",
    "ConstantOfShape": "Attribute expected to have a one-dim tensor",
    "Div Mod": "by zero",
    "Pad": "with zero effective input extent",
    "StringNormalizer": "Failed to construct locale",
}
# What onnxruntime says of calls that are invalid, even if a tensor is empty or a dtype is rare.
REFUSALS = {
    "AveragePool LpPool MaxPool": "Only N can be zero",
    "Conv ConvInteger ConvTranspose QLinearConv": "only contain positive values|group must be > 0",
    "GRU LSTM RNN": r'GetAttr\("hidden_size"',
    "Mod": "fmod attribute must be true",
}
# What the evaluator says of invalid calls that onnxruntime runs.
OVERLOOKED = {
    "ArgMax ArgMin": "of an empty sequence",
    "Bernoulli": "p < 0",
    "BlackmanWindow HammingWindow HannWindow": "more than one element|empty array",
    "CenterCropPad": "negative dimensions|0-d",
    "Compress": "out of bounds|must be a 1-d array",
    "DFT": "Invalid number of FFT|can be converted to Python scalars",
    "GatherND": "cannot reshape array of size [1-9]",
    "MaxUnpool": "must be non-negative",
    "MeanVarianceNormalization ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean "
    "ReduceMin ReduceProd ReduceSum ReduceSumSquare": "duplicate value|out of bounds",
    "Resize": "roi cannot be None",
    "RotaryEmbedding": "equal division",
    "Split": "does not return any result",
}
# What it says of some such calls, and of some valid ones too.
DOUBTFUL = {
    "Attention": "mismatch in its core dimension|must match exactly|cannot reshape|^$",
    "AveragePool LpPool MaxPool": "negative",
    "BlackmanWindow HammingWindow HannWindow": "only 0-dimensional arrays",
    "CumProd CumSum": "must be a rank",
    "DFT": "only integer scalar arrays",
    "MelWeightMatrix": "",
    "ReduceLogSum ReduceLogSumExp": "does not support integer input",
    "Resize": "0-d|too many indices",
    "RotaryEmbedding": "cannot reshape",
}
# The ops of which ONNX's checker refuses bad calls that the kernels run. It is asked first.
CHECKED = {"CenterCropPad", "Constant", "GatherND", "GroupNormalization", "STFT"}


def run(*arrays, op_info, **_):
    model, feeds = _model(arrays, op_info)
    # The ops that onnxruntime adds to the default domain are for it alone to judge.
    if not onnx.defs.has(op_info.name, op_info.op.opset):
        return op_info.op.run_model(model, feeds)
    if op_info.name in CHECKED:
        _check(model, feeds)
    if op_info.name in ("GRU", "LSTM", "RNN"):
        runtime = _attempt(_run_recurrent, arrays, op_info)
    else:
        runtime = _attempt(op_info.op.run_model, model, feeds)
    if _is_listed(REFUSALS, op_info.name, runtime):
        raise ValueError(runtime)
    is_limit = isinstance(runtime, NotImplementedError) or _is_listed(LIMITS, op_info.name, runtime)
    # Many of its kernels refuse an empty tensor that the standard allows, unlike the op's schema.
    is_empty = not all(array.size for array in feeds.values())
    is_empty &= f"Op ({op_info.name}) [" not in str(runtime)
    if isinstance(runtime, Exception) and not is_limit and not is_empty:
        raise runtime
    evaluator = _attempt(_run_evaluator, model, feeds)
    if isinstance(evaluator, ImportError):
        raise evaluator
    is_new = not onnx.defs.has(op_info.name, LAST_OPSET_OF_RUNTIME)
    if is_new and not isinstance(evaluator, Exception):
        return evaluator
    if is_limit and not is_empty and not isinstance(evaluator, NotImplementedError):
        if is_new or (isinstance(evaluator, ValueError) and MISFIT.search(str(evaluator))):
            return evaluator
        if op_info.opset > LAST_OPSET_OF_RUNTIME and not isinstance(evaluator, Exception):
            return op_info.either(evaluator, *_earlier_answer(op_info.op, model, feeds))
    if is_limit and isinstance(evaluator, Exception):
        raise NotImplementedError(f"{runtime}; {evaluator}")
    if isinstance(evaluator, Exception) and not isinstance(runtime, Exception):
        cause = evaluator.__cause__ or evaluator
        if _is_listed(OVERLOOKED, op_info.name, cause):
            raise evaluator
        if not _is_listed(DOUBTFUL, op_info.name, cause):
            return runtime
    return op_info.either(evaluator, runtime)


def evaluator(*arrays, op_info, **_):
    """For an op on which onnxruntime departs from the standard too often to be of use."""
    model, feeds = _model(arrays, op_info)
    onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    return _run_evaluator(model, feeds)


def runtime(*arrays, op_info, **_):
    """For an op on which the evaluator does."""
    return op_info.op.run_model(*_model(arrays, op_info))


def _check(model, feeds):
    """ONNX's shape inference checks the elements of an input only if that is a constant."""
    own = copy.deepcopy(model)
    constants = {name: x for name, x in feeds.items() if x.dtype == np.int64 and x.ndim <= 1}
    own.graph.initializer.extend(numpy_helper.from_array(x, name) for name, x in constants.items())
    onnx.shape_inference.infer_shapes(own, check_type=True, strict_mode=True)


def _run_recurrent(arrays, op_info):
    """onnxruntime must be told the hidden size, and takes the batch only as the second dim."""
    op, attrs = op_info.op, dict(op_info.given)
    attrs.setdefault("hidden_size", arrays[2].shape[-1])
    if not attrs.pop("layout", False):
        return op.run_model(*op.model(*arrays, **attrs))
    # X, and the initial states.
    inputs = [
        x.swapaxes(0, 1) if at in (0, 5, 6) and x is not None else x for at, x in enumerate(arrays)
    ]
    y, *states = op.run_model(*op.model(*inputs, **attrs))
    return [np.moveaxis(y, 2, 0), *(state.swapaxes(0, 1) for state in states)]


def _earlier_answer(op, model, feeds):
    """What onnxruntime says at the last opset that it has, unless the call needs a later one."""
    earlier = helper.make_model_gen_version(
        model.graph, opset_imports=[helper.make_opsetid("", LAST_OPSET_OF_RUNTIME)]
    )
    answer = _attempt(op.run_model, earlier, feeds)
    return [] if isinstance(answer, Exception) and "INVALID_GRAPH" in str(answer) else [answer]


def _is_listed(table, op, answer):
    patterns = [pattern for ops, pattern in table.items() if op in ops.split()]
    return isinstance(answer, Exception) and any(re.search(p, str(answer)) for p in patterns)


def _attempt(implementation, *arguments):
    try:
        return implementation(*arguments)
    except Exception as error:
        return error


def _run_evaluator(model, feeds):
    with np.errstate(all="ignore"):
        return ReferenceEvaluator(model).run(None, feeds)


def _model(arrays, op_info):
    op_info.op.opset = max(op_info.opset, FIRST_OPSET)
    return op_info.op.model(*arrays, **op_info.given)
