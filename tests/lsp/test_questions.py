import pytest

from opgen.lsp.questions import answer
from opgen.lsp.workspace import Workspace
from opgen.spec import index
from tests.project import scaling

HEAD = "op: A\nattrs:\n  k: {type: int, min: 1}\n  j: int\ndtypes: {T: [float]}\n"
BODY = HEAD + "inputs:\n  x: {shape: (N, C), dtype: T}\n"
WHOLE = BODY + "outputs: {y: (N)}\n"


def ask(folder, kind, text, name="specs/a.yaml"):
    workspace, path = Workspace(), str(folder / name)
    workspace.update({path: text.replace("|", "")})
    return answer(workspace, kind, path, text.find("|"))


@pytest.mark.parametrize(
    ("text", "some", "none"),
    [
        ("|", "op inputs examples", "shape"),
        (BODY + "out|", "outputs", "N"),
        (HEAD + "inputs:\n  x:\n    |", "shape dtype optional", "op"),
        (HEAD + "inputs:\n  x: {shape: (N, C), |", "dtype", "op"),
        (HEAD + "inputs:\n  x: {shape: (N, C), dtype: |}", "T float int8", "k shape"),
        (HEAD + "inputs:\n  x: {optional: |}", "true false", "k"),
        ("op: A\nattrs:\n  k: i|", "int ints layout", "abs"),
        (BODY + "outputs:\n  y: |", "N C k x T abs", "dtypes"),
        (BODY + "outputs:\n  y: (x.|", "shape rank", "N"),
        (BODY + "outputs:\n  y: >-\n    (N,\n     |)", "N C", "shape"),
        (BODY + "outputs:\n  y: (di| for dim in x.shape)", "dim", ""),
        (WHOLE + "require:\n- N > 1\n- |\n", "check message N", "op"),
        (WHOLE + "cases:\n  - {when: k > 1, let: {a: 1}}\n  - let: {b: 2, c: |}\n", "b k", "a"),
        (WHOLE + "examples:\n  - attrs: {|}", "k j", "x"),
        (WHOLE + "---\nop: B\ninputs: {w: (M)}\noutputs: {z: (|)}", "M w", "N k"),
        (WHOLE + "---\nop: B\nextends: |", "A onnx", "B"),
        (WHOLE + "examples:\n  - inputs: {x: {|}}", "shape value", "x"),
        (BODY + "# |", "", "op"),
    ],
)
def test_completion(tmp_path, text, some, none):
    labels = {item[0] for item in ask(tmp_path, "complete", text)[1]}
    assert set(some.split()) - labels == set()
    assert labels & set(none.split()) == set()


@pytest.mark.parametrize(
    ("pattern", "told"),
    [
        ("(N, |C * k**2)", ["C = x.shape[1] // k**2", "`x.shape[1] % k**2 == 0`"]),
        ("(*_, j * |C + 1, _)", ["C = (x.shape[-2] - 1) // j", "`j != 0`", "// j >= 0`"]),
        ("(|C * (k // 2))", ["C = x.shape[0] // (k // 2)"]),
        ("(N, *|C, _)", ["a sequence of integers", "C = x.shape[1:-1]"]),
        ("(N, ceil_|div(N, k))", ["ceil_div(", "=="]),
        ("{dty|pe: T}", ["A type variable"]),
        ("{dtype: |T}", ["a dtype, a type variable", "`float`"]),
    ],
)
def test_hover_works_despite_a_mistake_elsewhere(tmp_path, pattern, told):
    text = ask(tmp_path, "meaning", f"{HEAD}inputs:\n  x: {pattern}\noutputs:\n  y: (oops +)\n")[1]
    assert [part for part in told if part not in text] == []


def test_a_namespace_file_has_its_own_keys_and_names(tmp_path):
    def asked(kind, text):
        return ask(tmp_path, kind, text, "specs/_namespace.yaml")[1]

    text = "functions:\n  f(a): a\n  g(size, k): size + "
    labels = {item[0] for item in asked("complete", text + "|")}
    assert {"size", "k", "f", "abs"} <= labels and "a" not in labels
    assert "a parameter of `g(size, k)`" in asked("meaning", text + "|k")
    assert "uses" in {item[0] for item in asked("complete", "|")}
    assert "calls itself" in asked("diagnose", text + "g(1, 2)")[0].message


def test_the_settings_name_the_spec_folder(tmp_path):
    (tmp_path / "ops/vision").mkdir(parents=True)
    (tmp_path / "ops/vision/up.yaml").write_text(scaling("Up"))
    text = "op: A\nextends: vision.Up\n"
    assert ask(tmp_path, "diagnose", text, "ops/a.yaml")[1]
    (tmp_path / "opgen.toml").write_text('specs = "ops"\n')
    assert ask(tmp_path, "diagnose", text, "ops/a.yaml")[1] == []
    assert ask(tmp_path, "diagnose", "jobs: {}\n", "ci.yaml") is None


def test_a_keystroke_reads_only_what_the_file_depends_on(tmp_path, monkeypatch):
    (tmp_path / "specs").mkdir()
    for name in "BCD":
        (tmp_path / f"specs/{name}.yaml").write_text(scaling(name))
    workspace, path = Workspace(), str(tmp_path / "specs/a.yaml")
    text = "op: A\ninputs: {x: {}}\nrequire: [custom.B(x)]\noutputs: {y: x.shape}\n"
    workspace.update({path: text})
    assert workspace.analysis(path).diagnostics == []
    read, read_bytes = set(), index.read_bytes
    monkeypatch.setattr(index, "read_bytes", lambda *args: read.add(args[0]) or read_bytes(*args))
    (tmp_path / "specs/B.yaml").write_text(scaling("B", "typo"))
    workspace.update({path: text + "\n"})
    assert "`typo`" in workspace.analysis(path).diagnostics[0].message
    assert read == {path, str(tmp_path / "specs/B.yaml")}
