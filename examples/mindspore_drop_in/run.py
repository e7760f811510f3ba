"""Trains a LeNet and a small transformer with generated infer functions in place of MindSpore's.

Copy this folder anywhere and run `python run.py`. It needs opgen, MindSpore 2.10, CMake and g++.

Replacing a function in a running process, as this does, uses no supported API of MindSpore. The
supported way is to build MindSpore with the files of `opgen build --target mindspore-in-tree`.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# What the two models call, forward, backward and in the optimizer.
OPS = """
    Add AddExt AddN ApplyMomentum AssignAdd BatchMatMul BiasAdd BiasAddGrad Cast Conv2D
    Conv2DBackpropFilter Conv2DBackpropInput Flatten Gather GeLU GeLUGrad LayerNorm LayerNormGrad
    MatMul MaxPool MaxPoolGrad Mul Muls Ones ReLU RealDiv ReduceMean ReduceSum ReluGrad Reshape
    Shape Softmax SoftmaxBackward SparseSoftmaxCrossEntropyWithLogits Sub SumExt Tile Transpose
    TupleToTensor UnsortedSegmentSum ZerosLike
"""
# These compute no tensor. They order a graph's effects, or answer a question while it is compiled.
STRUCTURE = """
    DType Depend IsConstant IsDimUnKnown Load SequenceZerosLike UpdateState identity sequence_len
"""
OURS = [f"ours.{op}" for op in OPS.split()]
WRONG = ["wrong.MaxPool", "wrong.BatchMatMul"]


def run(*command, **options):
    result = subprocess.run(command, cwd=HERE, text=True, **options)
    if result.returncode:
        sys.exit(f"failed: {' '.join(command)}")
    return result.stdout


def build():
    """Compiles the shipped specs of those ops, unchanged, and the wrong ones of specs/."""
    specs = HERE / "build/specs"
    shutil.copytree(HERE / "specs", specs, dirs_exist_ok=True)
    documents = (f"op: {op}\nextends: mindspore.{op}\n" for op in OPS.split())
    (specs / "ours").mkdir(exist_ok=True)
    (specs / "ours/ops.yaml").write_text("---\n".join(documents))
    (specs / "ours/_namespace.yaml").write_text('uses: [mindspore]\nimplements: "*"\n')

    generate = [sys.executable, "-m", "opgen", "build", "build/specs", "-o", "build/generated"]
    run(*generate, "--target", "mindspore-opdef", stdout=sys.stderr)
    options = ["-DOPINFER_MINDSPORE=ON", f"-DPython3_EXECUTABLE={sys.executable}"]
    # Without optimization it compiles several times sooner.
    options.append("-DCMAKE_BUILD_TYPE=None")
    run("cmake", "-S", "build/generated/cpp", "-B", "build/cmake", *options, stdout=sys.stderr)
    run("cmake", "--build", "build/cmake", "--parallel", "2", stdout=sys.stderr)
    return str(HERE / "build/cmake/libopinfer.so")


def train(library, specs):
    """Each time in a new process, since a replacement cannot be undone."""
    printed = run(sys.executable, "train.py", library, *specs, stdout=subprocess.PIPE)
    return [json.loads(line) for line in printed.splitlines()]


def main():
    library, called = build(), set()
    for theirs, ours in zip(train(library, []), train(library, OURS), strict=True):
        if "error" in ours or ours["losses"] != theirs["losses"]:
            sys.exit(f"the results differ: {ours} and {theirs}")
        counts = {name: count for name, count in ours["calls"].items() if name in OURS}
        if left := ours["calls"].keys() - {*counts, *STRUCTURE.split()}:
            sys.exit(f"{ours['run']}: built-in functions ran for {sorted(left)}")
        called |= counts.keys()
        losses = " ".join(f"{loss:.3f}" for loss in ours["losses"])
        print(f"{ours['run']}: the same losses ({losses}), with {len(counts)} generated functions")
        print(f"  calls: {counts}", file=sys.stderr)
    if idle := set(OURS) - called:
        sys.exit(f"never called: {sorted(idle)}")

    for broken in train(library, OURS + WRONG):
        if "error" not in broken:
            sys.exit(f"{broken['run']}: a wrong spec went unnoticed")
        print(f"{broken['run']}, with a wrong spec: {broken['error']}")
    print("This used no supported API of MindSpore. The supported way is the in-tree files.")


if __name__ == "__main__":
    main()
