import subprocess
import sys

import pytest

import opgen
from tests.project import scaling


@pytest.fixture
def specs(tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "specs" / "vision").mkdir(parents=True)
    (tmp_path / "specs" / "scale.yaml").write_text(scaling("Scale"))
    (tmp_path / "specs" / "vision" / "any_name.yaml").write_text(scaling("[Zoom, Grow]", 3))
    return tmp_path / "specs"


def test_importing_opgen_imports_nothing_else():
    code = "import sys, opgen; print(*(m for m in sys.modules if m.startswith('opgen')))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "opgen\n"
    assert all(getattr(opgen, name).__name__ == name for name in dir(opgen))


def test_ops_are_found_by_name_and_listed(specs):
    ops = opgen.load(specs)
    assert list(ops) == ["custom.Scale", "vision.Grow", "vision.Zoom"]
    assert len(ops) == 3 and "vision.Zoom" in ops and "Zoom" not in ops
    for op in (ops.vision.Zoom, ops["vision.Zoom"], ops.get("vision.Zoom"), ops.vision["Zoom"]):
        assert op((2,)).shape == (6,)
    assert dir(ops) == ["custom", "get", "reload", "vision"]
    assert dir(ops.vision) == ["Grow", "Zoom"]


def test_a_wrong_name_gets_a_suggestion(specs):
    ops = opgen.load(specs)
    with pytest.raises(AttributeError, match=r"did you mean vision\.Zoom\?"):
        _ = ops.vision.Zom
    with pytest.raises(AttributeError, match=r"did you mean vision\.Zoom\?"):
        _ = ops.Zoom
    with pytest.raises(KeyError, match=r"did you mean custom\.Scale\?"):
        ops["scale"]


def test_load_reports_every_mistake_at_once(specs):
    (specs / "a.yaml").write_text(scaling("A", "missing"))
    (specs / "b.yaml").write_text("op: [")
    (specs / "c.yaml").write_text(scaling("Scale"))
    for _ in ("cold", "warm"):
        with pytest.raises(opgen.SpecError) as caught:
            opgen.load(specs)
        assert all(part in str(caught.value) for part in ("a.yaml:5:", "b.yaml:", "in two files"))


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("nowhere", "cannot read this folder"),
        ("scale.yaml", "not a spec folder"),
        ("empty", "no specs"),
    ],
)
def test_what_is_no_spec_folder_is_refused(specs, path, message):
    (specs / "empty").mkdir()
    with pytest.raises(opgen.SpecError, match=message):
        opgen.load(specs / path)


def test_reload_updates_ops_that_were_taken_earlier(specs, monkeypatch):
    monkeypatch.chdir(specs.parent)
    ops = opgen.load("specs")
    scale = ops.custom.Scale
    monkeypatch.chdir(specs)
    (specs / "scale.yaml").write_text(scaling("Scale", 5))
    assert scale((1,)).shape == (2,)
    ops.reload()
    assert scale((1,)).shape == (5,)
    (specs / "scale.yaml").write_text(scaling("Scale", "oops"))
    with pytest.raises(opgen.SpecError):
        ops.reload()
    assert scale((1,)).shape == (5,)
