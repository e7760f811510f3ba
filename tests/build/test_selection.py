from pathlib import Path

import pytest

from opgen.build.selection import select
from tests.project import scaling


@pytest.mark.parametrize(
    ("path", "folder", "part"),
    [
        ("specs", "specs", ""),
        ("specs/", "specs", ""),
        ("specs/a.yaml", "specs", "a.yaml"),
        ("specs/v", "specs", "v"),
        ("specs/v/b.yaml", "specs", "v/b.yaml"),
        ("my_specs/v/c.yaml", "my_specs", "v/c.yaml"),
        ("my_specs/v", "my_specs/v", ""),
        ("my_specs/w", "my_specs", "w"),
        ("rules", "rules", ""),
        ("rules/d.yaml", "rules", "d.yaml"),
    ],
)
def test_a_path_tells_its_spec_folder(project, path, folder, part):
    for name in ("specs/a.yaml", "specs/v/b.yaml", "my_specs/v/c.yaml", "rules/d.yaml"):
        project.write(name, "")
    project.write("my_specs/w/_namespace.yaml", "")
    selection = select(path)
    assert (selection.folder, selection.part) == (Path(folder), part)


def test_a_file_is_found_from_inside_its_namespace(project, monkeypatch):
    monkeypatch.chdir(project.write("specs/v/b.yaml", "").parent)
    assert (select("b.yaml").folder, select("b.yaml").part) == (Path(".."), "v/b.yaml")


def test_a_lone_file_is_checked_without_its_neighbours(project):
    project.write("a.yaml", scaling("A"))
    project.write("compose.yaml", "services: {}")
    project.write("some-folder/b.yaml", "[")
    assert project.succeed("check", "a.yaml").startswith("Checked 1 op ")
