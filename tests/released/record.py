"""Records generated.tar.gz and calls.json.gz: `python record.py CLONE_OF_THE_RELEASE`."""

import contextlib
import gzip
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from importlib import import_module
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from replay import decoded, described

HERE = Path(__file__).resolve().parent
RELEASE = Path(sys.argv[1]).resolve()
sys.path[:0] = [str(RELEASE / "generated/python"), str(RELEASE / "generated/tests")]
opinfer, testing = import_module("opinfer"), import_module("opinfer_testing")

WINDOW_OPS = {
    "Conv",
    "ConvInteger",
    "QLinearConv",
    "DeformConv",
    "AveragePool",
    "MaxPool",
    "LpPool",
}


def record_folder():
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=archive, mode="w") as tar:
        command = [sys.executable, "-m", "opgen", "build", HERE / "specs", "-o", "generated"]
        environment = os.environ | {"PYTHONPATH": str(RELEASE)}
        subprocess.run(command, cwd=scratch, env=environment, check=True)
        for path in sorted(Path(scratch).rglob("*")):
            if path.is_file():
                entry = tarfile.TarInfo(path.relative_to(scratch).as_posix())
                entry.size = path.stat().st_size
                tar.addfile(entry, io.BytesIO(path.read_bytes()))
    (HERE / "generated.tar.gz").write_bytes(gzip.compress(archive.getvalue(), mtime=0))


def drawn(strategy, count):
    calls = []

    @settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(call):
        calls.append(call)

    # Some ops refuse nothing.
    with contextlib.suppress(Unsatisfiable):
        collect()
    return calls


def encoded(value):
    if not isinstance(value, opinfer.Tensor):
        return value
    return {"shape": value.shape, "dtype": value.dtype, "value": value.value}


def answer(op, inputs, attrs, binding=None):
    try:
        keywords = {name: decoded(value, opinfer) for name, value in attrs.items()}
        outputs = op.infer(*(decoded(x, opinfer) for x in inputs), **keywords)
        outputs = [described(y.subs(**binding) if binding else y) for y in outputs]
    except opinfer.ShapeError:
        return "refused"
    if op.name == "onnx.Pow" and "int" not in (outputs[0]["dtype"] or ""):
        outputs[0]["value"] = None  # Its last bit depends on the machine.
    return outputs


def is_known_fault(op, inputs, attrs):
    """Whether the release's answer to this static call is known to be wrong."""
    namespace, name = op.name.split(".")
    outputs = answer(op, inputs, attrs)
    if outputs == "refused":
        return attrs.get("auto_pad") == "" or (
            name == "BatchNormalization" and attrs.get("output_count", 1) > 1
        )
    if namespace != "onnx" or name not in WINDOW_OPS:
        return False
    sizes = inputs[0]["shape"][2:]
    kernel = attrs.get("kernel_shape") or inputs[3 if name == "QLinearConv" else 1]["shape"][2:]
    dilations = attrs.get("dilations") or [1] * len(sizes)
    pads = attrs.get("pads") or [0] * 2 * len(sizes)
    return 0 in outputs[0]["shape"][2:] or any(
        (kernel[i] - 1) * dilations[i] + 1 > size + pads[i] + pads[i + len(sizes)]
        for i, size in enumerate(sizes)
    )


def with_dims(inputs, change):
    """The inputs with each dim changed, except those of a tensor whose elements are given."""
    return [
        x | {"shape": [change(d) for d in x["shape"]]} if x and x["value"] is None else x
        for x in inputs
    ]


def hidden(inputs, dice):
    inputs = [x | {"value": None} if x and dice.random() < 0.4 else x for x in inputs]
    inputs = with_dims(inputs, lambda d: None if dice.random() < 0.4 else d)
    return [
        x | {"shape": None} if x and x["value"] is None and dice.random() < 0.15 else x
        for x in inputs
    ]


def named_call(op, inputs, attrs, dice):
    sizes = sorted({d for x in inputs if x and x["value"] is None for d in x["shape"] if d > 0})
    names = {d: f"D{d}" for d in sizes if dice.random() < 0.7}
    named = with_dims(inputs, lambda d: names.get(d, d))
    bindings = []
    for factor, step in [(1, 0), (2, 0), (1, 1)] if names else []:
        binding = {name: d * factor + step for d, name in names.items()}
        static = with_dims(named, lambda d, binding=binding: binding.get(d, d))
        outputs = answer(op, named, attrs, binding)
        agrees = (outputs == "refused") == (answer(op, static, attrs) == "refused")
        if agrees and not is_known_fault(op, static, attrs):
            bindings.append({"binding": binding, "outputs": outputs})
    return [{"inputs": named, "attrs": attrs, "at": bindings}] if bindings else []


def calls_of(op):
    dice = random.Random(f"{op.name} {op.since}")
    calls = []
    for call in drawn(testing.valid_calls(op), 6) + drawn(testing.nearly_valid_calls(op), 4):
        inputs = [encoded(x) for x in call.inputs]
        attrs = {name: encoded(value) for name, value in call.attrs.items()}
        attrs = {attr.name: attr.default for attr in op.attrs if attr.name == "opset"} | attrs
        if is_known_fault(op, inputs, attrs):
            continue
        outputs = answer(op, inputs, attrs)
        calls.append({"inputs": inputs, "attrs": attrs, "outputs": outputs})
        if outputs != "refused":
            partial = hidden(inputs, dice)
            if (outputs := answer(op, partial, attrs)) != "refused":
                calls.append({"inputs": partial, "attrs": attrs, "outputs": outputs})
            calls += named_call(op, inputs, attrs, dice)
    return list({json.dumps(call): call for call in calls}.values())


def record_calls():
    versions = []
    for path in sorted(RELEASE.glob("generated/tests/opinfer_testing/ops/*/[!_]*.py")):
        module = import_module(f"opinfer_testing.ops.{path.parent.name}.{path.stem}")
        for op in (value for name, value in vars(module).items() if name.startswith("OP")):
            version = {"op": op.name, "since": op.since, "function": op.infer.__name__}
            versions.append(version | {"calls": calls_of(op)})
    (HERE / "calls.json.gz").write_bytes(gzip.compress(json.dumps(versions).encode(), mtime=0))


record_folder()
record_calls()
