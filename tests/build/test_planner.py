"""What a build compiles, skips and carries over."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import opgen
from opgen.build.manifest import content_hash
from tests.project import scaling

PYTHON = ("build", "--target", "python")
A, B, C = (f"python/opinfer/{name}.py" for name in ("custom/a", "custom/b", "vision/c"))
SHOW_IMPORTS = """
    import atexit, sys
    heavy = {"jinja2", "pydantic", "sympy", "yaml"}
    atexit.register(lambda: print(sorted(heavy & set(sys.modules))))
    """


@pytest.fixture
def project(project):
    project.write("specs/a.yaml", scaling("A"))
    project.write("specs/b.yml", scaling("B"))
    project.write("specs/vision/c.yaml", scaling("C", "factor()"))
    project.write("specs/vision/_namespace.yaml", "functions:\n  factor(): 2")
    return project


def infer(call):
    code = f"from opinfer import *; from opinfer import custom, vision; print({call}[0].shape)"
    environment = os.environ | {"PYTHONPATH": "generated/python"}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip()


def test_the_output_is_the_same_from_any_place_and_on_any_run(project, tmp_path):
    project.succeed("build")
    elsewhere = shutil.copytree("specs", tmp_path / "elsewhere")
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    assert project.spawn("build", str(elsewhere), "-o", "again", env=environment).status == 0
    assert project.files("again") == project.files()
    assert {name.partition("/")[0] for name in project.files()} >= {"python", "cpp", "tests"}
    assert not [name for name, data in project.files().items() if str(tmp_path).encode() in data]


def test_with_nothing_to_do_nothing_is_written_or_imported(project):
    project.succeed("build")
    before = project.stamps()
    assert project.spawn("build", before=SHOW_IMPORTS).out.endswith("files unchanged.\n[]\n")
    assert project.stamps() == before


def test_an_edit_rewrites_only_the_files_that_it_changes(project):
    project.succeed(*PYTHON)
    before = project.stamps()
    project.write("specs/a.yaml", scaling("A", 3))
    project.write("specs/b.yml", scaling("B") + "# a comment\n")
    project.succeed(*PYTHON)
    changed = {name for name, stamp in project.stamps().items() if stamp != before[name]}
    assert changed == {A, A.replace("a.py", "_a.py"), ".opgen-manifest"}


def test_an_edit_that_keeps_size_and_time_still_reaches_python(project, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    project.succeed(*PYTHON)
    assert infer("vision.infer_c(Tensor((5,)))") == "(10,)"
    kept = {path: os.stat(path) for path in ("specs/vision/_namespace.yaml", f"generated/{C}")}

    def restore_times():
        for path, status in kept.items():
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    project.write("specs/vision/_namespace.yaml", "functions:\n  factor(): 3")
    restore_times()
    project.succeed(*PYTHON)
    restore_times()
    assert infer("vision.infer_c(Tensor((5,)))") == "(15,)"


def test_a_change_to_a_template_of_opgen_is_noticed(project, tmp_path):
    copy = shutil.copytree(Path(opgen.__file__).parent, tmp_path / "copy/opgen")
    own = f"import sys; sys.path.insert(0, {str(copy.parent)!r})"
    assert project.spawn(*PYTHON, before=own).status == 0
    for template in (copy / "targets").rglob("*.j*"):
        template.write_text("# changed\n" + template.read_text("utf-8"), "utf-8")
    assert "another version of opgen" in project.spawn(*PYTHON, "--only", "B", before=own).err
    assert b"# changed" in project.files()[A]


@pytest.mark.parametrize("damage", ["garbage", "one digit", "no folder"])
def test_a_damaged_or_unusable_memo_does_no_harm(project, own_cache, damage):
    project.succeed(*PYTHON)
    before = project.files()
    memos = {path: path.read_bytes() for path in (own_cache / "entries").iterdir()}
    assert any(b"[1]" in data for data in memos.values())
    for path, data in memos.items():
        path.write_bytes(b"\xff[" if damage == "garbage" else data.replace(b"[1]", b"[2]"))
    if damage == "no folder":
        shutil.rmtree(own_cache)
        own_cache.write_text("a file")
    project.succeed(*PYTHON)
    assert project.files() == before


def test_a_removed_spec_takes_its_files_along_and_no_others(project):
    project.succeed("build")
    project.write("generated/python/notes.txt", "mine")
    shutil.rmtree("specs/vision")
    project.succeed("build")
    project.succeed("build", "-o", "fresh")
    assert project.files() == project.files("fresh") | {"python/notes.txt": b"mine"}
    assert not os.path.exists("generated/python/opinfer/vision")


@pytest.mark.parametrize(
    ("narrowing", "built"),
    [
        (["--only", "A"], {A}),
        (["--only", "custom.b,vision"], {B, C}),
        (["--only", "a", "--only", "*.C"], {A, C}),
        (["specs/vision"], {C}),
        (["specs/vision/c.yaml"], {C}),
        (["specs/vision/_namespace.yaml"], {C}),
        (["specs/b.yml"], {B}),
    ],
)
def test_a_build_can_be_narrowed(project, narrowing, built):
    project.succeed(*PYTHON, *narrowing)
    assert project.files().keys() & {A, B, C} == built


def test_narrowed_builds_add_up_to_a_whole_one(project):
    project.succeed(*PYTHON, "--only", "A")
    assert project.run("build", "specs/vision").err == ""
    project.succeed("build", "--target", "tests")
    project.succeed("build", "--target", "cpp", "--only", "custom")
    project.succeed("build", "-o", "fresh")
    assert project.files() == project.files("fresh")


def test_a_narrowed_build_leaves_other_ops_and_targets_alone(project):
    project.succeed("build")
    before = project.files()
    project.write("specs/a.yaml", scaling("A", 3))
    project.write("specs/b.yml", "op: [")
    os.remove("specs/vision/c.yaml")
    project.succeed(*PYTHON, "--only", "A")
    changed = {name for name, _ in before.items() ^ project.files().items()}
    assert changed == {A, A.replace("a.py", "_a.py"), ".opgen-manifest"}
    assert infer("custom.infer_a(*custom.infer_b(Tensor((1,))))") == "(6,)"
    assert "b.yml:1:" in project.run(*PYTHON, "--only", "B").err
    project.succeed(*PYTHON, "--only", "C")
    assert C not in project.files()


def age(project):
    """Makes the output folder look as if another opgen wrote all its Python."""
    manifest = Path("generated/.opgen-manifest")
    text = manifest.read_text()
    for name, data in project.files().items():
        if name.endswith(".py"):
            project.write(f"generated/{name}", "old")
            text = text.replace(content_hash(data), content_hash(b"old"))
    manifest.write_text(text)


@pytest.mark.parametrize("narrowing", [["--only", "A,B"], ["specs/vision/c.yaml"], []])
def test_a_narrowed_build_over_other_support_code_covers_the_whole_folder(project, narrowing):
    project.succeed("build", "--target", "tests")
    before = project.files()
    age(project)
    if narrowing:
        project.write("specs/unbuilt.yaml", scaling("Unbuilt"))
    status, _, err = project.run(*PYTHON, *narrowing)
    assert (status, project.files()) == (0, before)
    assert (len(err.splitlines()), "covers all the ops and targets" in err) == (1, True)
    assert project.run(*PYTHON, *narrowing).err == ""


@pytest.mark.parametrize("text", [None, scaling("Other"), scaling("B", "M"), "op: ["])
@pytest.mark.parametrize("narrowing", [["--only", "A"], ["specs/a.yaml"]])
def test_it_writes_nothing_if_another_spec_is_missing_or_wrong(project, text, narrowing):
    project.succeed(*PYTHON)
    age(project)
    before = project.files()
    os.remove("specs/b.yml")
    if text:
        project.write("specs/b.yml", text)
    status, _, err = project.run(*PYTHON, *narrowing)
    assert (status, project.files()) == (1, before)
    assert "specs/b.yml" in err
    assert "choose a new folder with -o" in err


def test_a_target_that_was_asked_for_once_stays_up_to_date(project):
    project.succeed("build")
    usual = project.files().keys()
    project.succeed("build", "--target", "mindspore-opdef")
    assert project.files().keys() > usual
    project.write("specs/d.yaml", scaling("D"))
    project.succeed("build")
    project.succeed("build", "--target", "mindspore-opdef", "--check")


@pytest.mark.parametrize(
    ("name", "op", "said"),
    [
        ("specs/again.yaml", "A", "`custom.A` is defined in two files"),
        ("specs/custom/a.yaml", "a", "would share the file name `a`"),
        ("specs/Vision/d.yaml", "D", "differ only in case"),
    ],
)
@pytest.mark.parametrize("command", ["build", "check"])
def test_two_ops_cannot_share_a_file(project, command, name, op, said):
    project.write(name, scaling(op))
    result = project.run(command)
    assert (result.status, said in result.err) == (1, True)
    assert not os.path.exists("generated")


def test_a_narrowed_build_cannot_take_another_ops_file(project):
    project.succeed(*PYTHON)
    before = project.files()
    project.write("specs/lower.yaml", scaling("a"))
    assert "would share the file" in project.run(*PYTHON, "specs/lower.yaml").err
    assert project.files() == before
