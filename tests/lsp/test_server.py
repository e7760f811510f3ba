import importlib.util
import os
import random

import pytest

from opgen.spec.folder import shipped_folder
from tests.project import scaling

UP = """\
op: Up
doc: Süß 😀
attrs:
  block: {type: int, min: 1, doc: The side of a block.}
inputs:
  x: {doc: 😀😀, shape: "(N, C, *rest)", dtype: float32}
let:
  part: ceil_div(C, block)
outputs:
  y: (N, part)
examples:
  - {inputs: {x: [1, 9]}, attrs: {block: 2}, outputs: {y: [1, 5]}}
---
since: 2
let: {more: part + 1}
outputs:
  y: (N, more)
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    if not importlib.util.find_spec("pygls") and os.environ.get("OPGEN_REQUIRE_ALL") != "1":
        pytest.skip("needs pygls")
    from tests.lsp.editor import Editor

    editor = Editor(tmp_path_factory.mktemp("editor"))
    yield editor
    editor.quit()


@pytest.fixture
def specs(tmp_path, editor):
    (folder := tmp_path / "my project" / "specs").mkdir(parents=True)
    yield folder
    for path in list(editor.texts):
        editor.close(path)


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("float32", "flaot32"),
        ("ceil_div(C, block)", "ceil_dv(C, block)"),
        ("more)", "mroe)"),
        ("op:", "Op:"),
    ],
)
def test_a_slip_in_unsaved_text_is_marked_and_fixed(editor, specs, start, line_end, right, wrong):
    path, text = specs / "up.yaml", start + UP.replace("\n", line_end)
    editor.type(path, text.replace(right, wrong))
    assert editor.marked(path) == [wrong if "(" in wrong else wrong.rstrip(":)")]
    assert editor.fixed(path, editor.diagnostics(path)[0]) == [text]
    editor.type(path, text)
    assert editor.diagnostics(path) == []


def test_hover_definition_and_completion(editor, specs):
    editor.type(path := specs / "up.yaml", UP.replace("\n", "\r\n"))
    assert "an integer, an attribute, bound on line 4" in editor.hover(path, "C, bl|ock)")
    assert "rest = x.shape[2:]" in editor.hover(path, "*|rest")
    assert "y: (1, 5)" in editor.hover(path, "  |y: (N, part")
    assert editor.hover(path, "S|üß") is None
    place = editor.definition(path, "(|C, block").range.start
    assert (place.line, place.character) == (5, len('  x: {doc: 😀😀, shape: "(N, ') + 2)
    assert editor.definition(path, "pa|rt + 1").range.start.line == 7
    editor.type(path, UP.replace("y: (N, more)", "y: {shape: (N, mo"))
    items = editor.complete(path, "(N, mo|")
    assert {"more", "block", "rest", "ceil_div", "int8", "onnx"} <= items.keys()
    assert items["more"].text_edit.range.start.character == len("  y: {shape: (N, ")


def test_a_file_follows_the_unsaved_text_of_those_it_uses(editor, specs):
    base, shared, user = (specs / f"{name}.yaml" for name in ("base", "_namespace", "user"))
    base.write_text(scaling("Base"))
    editor.type(user, "op: User\nextends: custom.Base\noutputs:\n  y: (twice(N),)\n")
    assert editor.marked(user) == ["twice(N)"]
    editor.type(shared, "functions:\n  twice(n): 2 * n\n")
    editor.diagnostics(user, lambda found: not found)
    assert editor.definition(user, "tw|ice").uri == shared.as_uri()
    assert (
        editor.definition(user, "(|N)").uri
        == editor.definition(user, "custom.|Base").uri
        == base.as_uri()
    )
    editor.type(base, scaling("Base").replace("N", "M"))
    assert "`N` is not defined" in editor.diagnostics(user, bool)[0].message
    editor.close(base)
    editor.diagnostics(user, lambda found: not found)


@pytest.mark.slow
def test_saving_runs_the_examples_and_imports_no_kernel(editor, specs):
    (specs / "kernels.py").write_text(f"open({str(specs / 'imported')!r}, 'w')\ndef run(x): ...\n")
    text = UP.replace("[1, 5]", "[1, 4]").replace(
        "inputs:\n", "reference: kernels:run\ninputs:\n", 1
    )
    editor.type(path := specs / "up.yaml", text)
    assert editor.diagnostics(path) == []
    editor.save(path)
    assert "(1, 5)" in editor.diagnostics(path, bool)[0].message
    editor.type(path, text.replace("[1, 4]", "[1, 5]").replace("part + 1", "part - 3"))
    assert editor.diagnostics(path) == []
    editor.save(path)
    assert "negative" in editor.diagnostics(path, bool)[0].message
    assert not (specs / "imported").exists()


@pytest.mark.slow
def test_saving_proves_what_no_search_would_find(editor, specs):
    if os.environ.get("OPGEN_REQUIRE_ALL") != "1":
        pytest.importorskip("z3")
    text = "op: A\ninputs:\n  x: (N, M)\noutputs:\n  y: (M - 1 if N % 9973 * 3 == 12345 else M,)\n"
    editor.type(path := specs / "a.yaml", text)
    editor.save(path)
    (found,) = editor.diagnostics(path, bool)
    assert found.severity == 1  # the search would only warn
    assert "4115" in found.message


@pytest.mark.slow
def test_no_half_typed_text_makes_it_fail(editor, specs):
    path, draw = specs / "any.yaml", random.Random(0)
    texts = [UP[:cut] for cut in range(0, len(UP), 5)]
    for _ in range(40):
        at = draw.randrange(len(UP))
        texts.append(
            UP[:at] + draw.choice("{[(\"'*&:-#\t\0\u2028\r😀.") + UP[at + draw.randrange(9) :]
        )
    texts += [
        "op: A\nlet: " + "[" * 10**4,
        "op: A\n" + "- " * 10**4,
        "#" * 2**21,
        "op: " + "a." * 10**4,
    ]
    for text in texts:
        editor.type(path, text)
        assert not any("opgen failed" in it.message for it in editor.diagnostics(path)), text[:500]
        last = text.count("\n")
        for at in ((last, 10**6), (draw.randint(0, last + 1), draw.randrange(30))):
            editor.hover(path, at), editor.complete(path, at)
    editor.type(path, UP)
    assert editor.diagnostics(path) == []


@pytest.mark.slow
def test_a_spec_that_never_compiles_is_stopped(editor, specs):
    # Each line starts a version, and each version has all the lines.
    lines = "".join(f"- opset >= {number} or N > {number}\n" for number in range(2, 900))
    editor.type(path := specs / "a.yaml", f"{scaling('A')}require:\n{lines}")
    assert "limit of" in editor.diagnostics(path)[0].message
    assert editor.hover(path, "  |y") is None
    editor.type(path, scaling("A", "typo"))
    assert editor.marked(path) == ["typo"]


@pytest.mark.slow
def test_a_call_leads_to_a_shipped_op(editor, specs):
    editor.type(
        path := specs / "a.yaml", "op: A\ninputs: {x: {}}\noutputs:\n  y: onnx.Resize(x).shape\n"
    )
    assert editor.definition(path, "on|nx").uri == (shipped_folder() / "onnx/resize.yaml").as_uri()
    assert "onnx.Resize(X, roi" in editor.hover(path, "Res|ize")
    assert {"Resize", "MatMul", "Add"} <= editor.complete(path, "onnx.|").keys()
