"""How the commands find the settings and follow them."""

import json

import pytest

from opgen.settings.project import Project, find_project
from tests.project import scaling


@pytest.fixture
def ops(project):
    for name in ("a/Up", "a/UpDraft", "b/Down"):
        project.write(f"ops/{name.lower()}.yaml", scaling(name[2:]))
    return project


def settle(project, text=""):
    project.write("opgen.toml", f'specs = "ops"\noutput = "out"\ntargets = ["cpp"]\n{text}')


def rules(project):
    return sorted(path.name.split(".")[0] for path in project.folder.glob("out/**/*.rule.cc"))


def test_the_commands_follow_the_settings_from_a_subfolder(ops, monkeypatch):
    settle(ops)
    monkeypatch.chdir(ops.folder / "ops" / "a")
    assert "Built 3 ops into ../../out" in ops.succeed("build")
    assert not [path for path in ops.files("out") if "mindspore" in path or "python" in path]
    assert "Checked 1 op" in ops.succeed("check", "up.yaml")
    assert ops.succeed("infer", "a.Up", "3") == "y: (6,)\n"
    assert "(3,)" in ops.succeed("infer", "onnx.Relu", "3")
    assert ops.succeed("list").split() == ["a.Up", "a.UpDraft", "b.Down"]
    # The settings say which folder is the spec folder, so this file keeps its namespace.
    assert json.loads(ops.succeed("build", "up.yaml", "--json"))["created"] == []


def test_flags_override_the_settings(ops):
    settle(ops, 'only = ["b"]')
    ops.succeed("build", "-o", "other", "--target", "cpp", "--only", "Up")
    assert {"cpp/src/a/up.rule.cc", "cpp/src/a/up.cc"} <= set(ops.files("other"))
    assert "cpp/src/b/down.rule.cc" not in ops.files("other")


def test_a_plain_build_leaves_just_what_only_names(ops):
    settle(ops, 'only = ["a", "!*Draft"]')
    ops.succeed("build", "--all")
    assert rules(ops) == ["down", "up", "up_draft"]
    assert "no longer generated: out/cpp/src/b/down.rule.cc" in ops.run("build", "--check").out
    ops.succeed("build")
    assert rules(ops) == ["up"]
    ops.succeed("build", "--check")
    settle(ops, 'only = ["Dwn"]')
    assert "`Dwn` under `only` in opgen.toml; did you mean `Down`?" in ops.run("build").err


@pytest.mark.parametrize("change", ['package = "mine"', 'header = "Mine"'])
def test_after_a_change_the_folder_equals_a_fresh_one(ops, change):
    settle(ops)
    ops.succeed("build", "--target", "cpp")
    settle(ops, change)
    assert ops.run("build", "--check").status == 1
    ops.succeed("build")
    ops.succeed("build", "-o", "fresh")
    assert ops.files("out") == ops.files("fresh")


def test_a_narrowed_build_renames_the_whole_folder(ops):
    settle(ops)
    ops.succeed("build")
    settle(ops, 'package = "mine"')
    assert "other settings" in ops.run("build", "--only", "Up").err
    assert not (ops.folder / "out/cpp/include/opinfer").exists()
    ops.succeed("build", "--check")


def test_an_idle_build_parses_neither_settings_nor_specs(ops):
    settle(ops, 'only = ["Up"]\npackage = "mine"')
    ops.succeed("build")
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    loaded = set(ops.spawn("build", before=report).out.split())
    assert "opgen.build.builder" in loaded
    assert not loaded & {"pydantic", "tomllib", "yaml", "jinja2"}


def test_two_files_with_settings_are_refused(project):
    project.write("opgen.toml", "")
    project.write("pyproject.toml", '[project]\ndependencies = ["opgen"]')
    assert find_project().file.name == "opgen.toml"
    project.write("pyproject.toml", "[tool.opgen]")
    assert "keep one of the two" in project.run("check").err


@pytest.mark.parametrize("sign", [".git/HEAD", "specs/up.yaml"])
def test_a_project_inside_another_is_left_alone(project, monkeypatch, sign):
    project.write("opgen.toml", 'package = "outer"')
    monkeypatch.chdir(project.write("inner/pyproject.toml", "not [toml").parent)
    assert find_project().package == "outer"
    project.write(f"inner/{sign}", "")
    assert find_project() == Project()
