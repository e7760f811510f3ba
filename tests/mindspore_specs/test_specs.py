"""The shipped specs against MindSpore, and the comparison against specs that are made wrong."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.frameworks import needs

pytestmark = needs("mindspore")
ROOT = Path(__file__).resolve().parents[2]

UNARY = "op: {}\nreference: none\ninputs:\n  input: {{dtype: {}}}\noutputs:\n  output: {}\n"
LIFTED = '{shape: input.shape, dtype: "as_float(input.dtype)"}'
VAGUE = LIFTED.replace("input.shape", '"(d + 0 * numel(input) for d in input.shape)"')
# From each op to its spec, which is a shipped one with a change or a whole text, and to its fault.
WRONG = {
    "DepthToSpace": (
        ("depth_to_space", "W * block_size)", "W * block_size + W // 5)"),
        "shapes differ",
    ),
    "MatMul": (("mat_mul", "a[1] == b[0]", "a[1] >= b[0]"), "the built-in refuses"),
    "Tile": (("tile", "{min: 0}", "{min: 0, max: 3}"), "the built-in accepts, as does the kernel"),
    "ResizeBilinearV2": (
        ("resize_bilinear_v2", "default: false", "default: true"),
        "has the default False",
    ),
    "AcosExt": (UNARY.format("AcosExt", "all", "input.shape"), "the dtypes differ"),
    "AsinExt": (UNARY.format("AsinExt", "numeric", LIFTED), "the built-in accepts"),
    "AtanExt": (UNARY.format("AtanExt", "all", VAGUE), "the spec is less precise"),
    "Sin": (UNARY.format("Sin", "all", LIFTED), "it needs a `reference`"),
    "AcoshExt": (UNARY.format("AcoshExt", "all", LIFTED), "never applies"),
    "AsinhExt": (UNARY.format("AsinhExt", "all", "input.shape"), "excuses|too broad"),
}
REASONS = """
from tests.mindspore_specs.reasons import lax, wrong

DIFFERENCES = [
    lax("AcoshExt", "There is no such rule.", rule="must be even"),
    wrong("AsinhExt", "It fits every call.", when=lambda: True),
]
"""


def run(*arguments):
    command = [sys.executable, "-m", "tests.mindspore_specs", *map(str, arguments)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=1200)
    return result.returncode, result.stdout + result.stderr


def test_each_signature_is_that_of_the_op_def():
    status, output = run("signatures")
    assert status == 0, output


def test_a_sample_agrees_with_the_built_ins_and_the_kernels():
    status, output = run("compare", "--sample", 12, "--seed", os.environ.get("OPGEN_SEED", 0))
    assert status == 0 and "12 of 12 agree" in output, output


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    folder, shipped = tmp_path_factory.mktemp("wrong"), ROOT / "specs" / "mindspore"
    (specs := folder / "specs" / "mindspore").mkdir(parents=True)
    for name in ("_namespace.yaml", "kernels.py"):
        (specs / name).write_bytes((shipped / name).read_bytes())
    for op, (spec, _) in WRONG.items():
        if isinstance(spec, tuple):
            stem, old, new = spec
            spec = (shipped / f"{stem}.yaml").read_text("utf-8")
            assert old in spec
            spec = spec.replace(old, new)
        (specs / f"{op.lower()}.yaml").write_text(spec, "utf-8")
    (folder / "reasons.py").write_text(REASONS, "utf-8")
    status, output = run("compare", *WRONG, "--specs", specs.parent, "--differences", folder)
    assert status == 1, output
    return {block.split()[0]: block for block in output.split("FAIL ")[1:]}


@pytest.mark.parametrize("op", WRONG)
def test_the_comparison_tells_what_is_wrong(faults, op):
    assert re.search(WRONG[op][1], faults[op])


def test_a_built_in_answers_single_calls_and_may_die_of_one():
    answers = {
        "SplitTensor scalar split_size=1 dim=0": "it kills the process (SIGFPE)",
        "Add 2,? 3:int32": "2,3:float32",
        "Conv2D 1,3,8,8 4,3,3,3 out_channel=4 kernel_size=3": "1,4,6,6:float32",
    }
    _, output = run("ask", *answers)
    assert output.splitlines() == [f"{call} -> {answer}" for call, answer in answers.items()]
