"""`opgen model` with `--solve`, `--where`, `--memory` and formulas in `--dim`."""

import json

import onnx
import pytest

from opgen.cli import main

MODEL = """<ir_version: 10, opset_import: ["" : 21]>
    g (float[N, 2, H] x) => (float[] y) <int64[3] times = {1, 1, 4}> {
        small = MaxPool <kernel_shape = [4], strides = [4]> (x)
        large = Tile (small, times)
        y = Concat <axis = 1> (x, large)
    }"""


@pytest.fixture
def ask(tmp_path, capsys):
    onnx.save(onnx.parser.parse_model(MODEL), tmp_path / "m.onnx")

    def run(*arguments):
        status = main(["model", str(tmp_path / "m.onnx"), *arguments])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["--solve"], 0, "H: 4, 8, 12, ..."),
        (["--solve", "small=1,?,7"], 0, "H: 28\n"),
        (["--solve", "?,?,8"], 0, "H: 8\n"),
        (["--solve", "?,?,7"], 1, "no solution"),
        (["--where", "peak_bytes <= 400", "--where", "N == 1"], 0, "H: 4, 8, 12\n"),
        (["--input", "x=1,2,L", "--where", "y.nbytes < 99"], 0, "L: 4\n"),
        (["--dim", "H=4*h"], 0, "(N, 4, 4*h)"),
        (["--dim", "H=2**3", "--dim", "N=1", "--memory"], 0, "Peak bytes: 256"),
        (["--dim", "H=7"], 1, "the nearest valid H are 4 and 8"),
        (["--dim", "H=4*"], 2, "H=32*h"),
        (["--where", "h < 3"], 2, "did you mean `H`"),
        (["--solve", "smal=1,2,3"], 2, "did you mean 'small'"),
    ],
    ids=str,
)
def test_questions(ask, arguments, status, shown):
    found, text = ask(*arguments)
    assert found == status and shown in text, text


def test_answers_as_json(ask):
    found = json.loads(ask("--json", "--memory", "--dim", "H=4*h", "--where", "h < 3")[1])
    assert found["solution"]["names"]["h"] == {"exact": True, "values": "1, 2", "min": 1, "max": 2}
    assert (found["peak_bytes"], found["largest"]["x"]) == ("128*N*h", "32*N*h")
