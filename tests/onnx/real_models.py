"""Real models, the shapes that onnxruntime gives their tensors, and how opgen's compare."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime

FOLDER = Path(__file__).parent.parent / "data" / "models"
STORED = sorted(path.name.removesuffix(".onnx.gz") for path in FOLDER.glob("*.onnx.gz"))
MORE = sorted(path.name.removesuffix(".onnx.gz") for path in FOLDER.glob("more/*.onnx.gz"))

# The repository and the file on Hugging Face.
PUBLISHED = {
    "minilm": ("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "piper": ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
}


class Score(NamedTuple):
    total: int
    # The tensors with an unknown dim, rank or dtype.
    unknown: list[str]
    wrong: list[str]


def stored(name):
    """The model and its recorded runs."""
    folder = FOLDER if name in STORED else FOLDER / "more"
    model, runs = (
        gzip.decompress((folder / f"{name}.{suffix}.gz").read_bytes())
        for suffix in ("onnx", "json")
    )
    return onnx.load_model_from_string(model), json.loads(runs)["runs"]


def download(name):
    from huggingface_hub import hf_hub_download

    return hf_hub_download(*PUBLISHED[name])


def published_runs(name, model):
    if name == "minilm":
        binds = [{"batch_size": 2, "sequence_length": 7}, {"batch_size": 3, "sequence_length": 18}]
        feeds = [
            {x.name: np.ones(tuple(bind.values()), np.int64) for x in model.graph.input}
            for bind in binds
        ]
    else:
        binds = [{"batch_size": 1, "phonemes": 3}, {"batch_size": 2, "phonemes": 17}]
        feeds = [
            {
                "input": np.full(tuple(bind.values()), 20, np.int64),
                "input_lengths": np.full(bind["batch_size"], bind["phonemes"], np.int64),
                "scales": np.array([0.6, 1.0, 0.8], np.float32),
            }
            for bind in binds
        ]
    return real_runs(model, zip(binds, feeds, strict=True))


def real_runs(model, cases):
    """Runs the model in onnxruntime, with every tensor made an output, on each (bind, feed)."""
    exposed = onnx.ModelProto()
    exposed.CopyFrom(model)
    names = [name for node in model.graph.node for name in node.output if name]
    del exposed.graph.output[:]
    exposed.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(exposed.SerializeToString(), options)
    runs = []
    for bind, feed in cases:
        values = zip(names, session.run(names, feed), strict=True)
        arrays = {name: value for name, value in values if isinstance(value, np.ndarray)}
        runs.append(
            {
                "bind": bind,
                "shapes": {name: list(array.shape) for name, array in arrays.items()},
                "dtypes": {name: array.dtype.name for name, array in arrays.items()},
            }
        )
    return runs


def score(shapes, runs):
    """Raises ShapeError if the inferred conditions refuse a run that worked."""
    unknown, wrong = {}, []
    for run in runs:
        bound = shapes.subs(run["bind"])
        for name, real in run["shapes"].items():
            found, dtype = bound[name], run["dtypes"][name]
            if not (_admits(found.bounds, real) and found.dtype in (None, dtype)):
                wrong.append(f"{name} is {real} of {dtype} at {run['bind']}, not {shapes[name]}")
            general = shapes[name].shape
            if general is None or any(dim is None for dim in general) or found.dtype is None:
                unknown[name] = None
    return Score(len(runs[0]["shapes"]), list(unknown), wrong)


def admits_items(sequence, arrays):
    """Whether what is known of a sequence is true of these arrays."""
    items = sequence.items or [sequence.item] * len(arrays)
    return sequence.length in (None, len(arrays)) and all(
        _admits(x.bounds, array.shape) for x, array in zip(items, arrays, strict=True)
    )


def _admits(bounds, real):
    if bounds is None:
        return True
    return len(bounds) == len(real) and all(
        low <= size and (high is None or size <= high)
        for (low, high), size in zip(bounds, real, strict=True)
    )


def with_unknowns(shapes, runs):
    """The runs, with each name for an unknown size bound as the first tensor that has it tells."""
    sites = {name: size.site for name, size in shapes.unknowns.items()}
    return [
        {
            **run,
            "bind": run["bind"] | {n: run["shapes"][t][axis] for n, (t, axis) in sites.items()},
        }
        for run in runs
    ]
