import copy
import pickle
from pathlib import Path

import nbclient
import nbformat
import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell

from tests.project import scaling

EXAMPLE = Path(__file__).parents[2] / "examples" / "shapes.ipynb"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    shell.run_cell("%load_ext opgen\nimport opgen\nops = opgen.load()").raise_error()
    yield shell
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def test_the_magic_defines_and_redefines_ops(shell):
    for factor in (2, 3):
        shell.run_cell(f"%%opgen\n{scaling('[Scale, Zoom]', factor)}").raise_error()
        assert shell.run_cell("Scale((5,)).shape + Zoom((1,)).shape").result == (5 * factor, factor)
    assert pickle.loads(pickle.dumps(shell.user_ns["Zoom"]))((1,)).shape == (factor,)


@pytest.mark.parametrize(
    ("cell", "start"),
    [
        (f"%%opgen\n{scaling('Scale', 'oops')}", "SpecError: <cell>:6:11: error:"),
        (
            f"%%opgen\n{scaling('Scale')}examples: [{{inputs: {{x: [1]}}, outputs: {{y: [3]}}}}]",
            "SpecError: <cell>:7:",
        ),
        ("ops.onnx.Add((2,), (3,))", "ShapeError: onnx.Add: "),
        ("ops.onnx.Addd", "UnknownOp: there is no op 'onnx.Addd'"),
    ],
)
def test_errors_come_without_a_traceback(shell, capsys, cell, start):
    assert not shell.run_cell(cell).success
    assert capsys.readouterr().out.startswith(start)
    assert "Scale" not in shell.user_ns


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ops.open", "openvino"),
        ("ops.onnx.DepthTo", "DepthToSpace"),
        ("ops['onnx.Squ", "onnx.Squeeze"),
        ("ops.onnx.Conv(x, w, stri", "strides="),
    ],
)
def test_tab_completion(shell, typed, offered):
    with provisionalcompleter():
        texts = [found.text for found in shell.Completer.completions(typed, len(typed))]
    assert any(text.endswith(offered) for text in texts), texts


def outputs(notebook):
    return [
        # A picture's bytes depend on the version of matplotlib.
        {key: output.get(key) for key in ("text", "evalue")}
        | {kind: kind == "image/png" or data for kind, data in output.get("data", {}).items()}
        for cell in notebook.cells
        for output in cell.get("outputs", ())
    ]


@pytest.mark.slow
def test_the_example_runs_and_shows_what_it_has_stored():
    stored = nbformat.read(EXAMPLE, as_version=4)
    resources = {"metadata": {"path": EXAMPLE.parent}}
    fresh = nbclient.NotebookClient(copy.deepcopy(stored), resources=resources).execute()
    assert outputs(fresh) == outputs(stored), f"run `jupyter execute --inplace {EXAMPLE}`"
