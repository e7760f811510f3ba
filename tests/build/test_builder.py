"""A build loses nothing of the user's."""

import os
import shutil
from pathlib import Path

import pytest

from opgen.build.manifest import content_hash
from tests.project import scaling

PYTHON = ("build", "--target", "python")
A, B = (Path(f"generated/python/opinfer/custom/{name}.py") for name in "ab")
MANIFEST = Path("generated/.opgen-manifest")


@pytest.fixture
def project(project):
    project.write("specs/a.yaml", scaling("A"))
    project.write("specs/b.yaml", scaling("B"))
    return project


def test_a_mistake_in_any_spec_writes_nothing(project):
    project.succeed(*PYTHON)
    before = project.stamps()
    project.write("specs/a.yaml", scaling("A", 3))
    project.write("specs/b.yaml", scaling("B", "M"))
    assert project.run(*PYTHON).status == 1
    assert project.stamps() == before


@pytest.mark.parametrize("built", [True, False])
def test_a_file_of_the_users_is_overwritten_only_by_force(project, built):
    if built:
        project.succeed(*PYTHON)
    project.write(A, "mine")
    project.write("specs/b.yaml", scaling("B", 3))
    before = project.files()
    result = project.run(*PYTHON)
    assert (result.status, project.files()) == (1, before)
    assert f"{A} {'was edited since' if built else 'was not written by opgen'}" in result.err
    project.succeed(*PYTHON, "--force")
    assert "infer_a" in A.read_text()


def test_a_stale_file_that_was_edited_stays(project):
    project.succeed(*PYTHON)
    project.write(A, "mine")
    os.remove("specs/a.yaml")
    assert "was edited, so it stays" in project.run(*PYTHON).err
    assert A.read_text() == "mine"


def test_a_deleted_file_or_manifest_comes_back(project):
    project.succeed(*PYTHON)
    before = project.files()
    for path in (A, MANIFEST):
        path.unlink()
        assert project.run(*PYTHON, "--check").status == 1
        project.succeed(*PYTHON)
        assert project.files() == before


def test_a_manifest_cannot_name_files_outside_the_folder(project):
    project.succeed(*PYTHON)
    precious = project.write("outside/precious.txt", "mine")
    Path("generated/link").symlink_to(precious.parent)
    hash = content_hash(b"mine")
    with MANIFEST.open("a") as manifest:
        manifest.write("<<<<<<< ours\n[1, 2]\n")
        for n, path in enumerate(["../outside/precious.txt", precious, "link/precious.txt"]):
            manifest.write(
                f'["python", ["x", "X{n}", [1], [], null], "", {{"{path}": "{hash}"}}]\n'
            )
    project.succeed(*PYTHON, "--force")
    assert precious.read_text() == "mine"


def test_a_build_never_writes_through_a_link(project):
    precious = project.write("outside/a.py", "mine")
    A.parent.mkdir(parents=True)
    A.symlink_to(precious)
    assert project.run(*PYTHON).status == 1
    project.succeed(*PYTHON, "--force")
    shutil.rmtree(A.parent)
    A.parent.symlink_to(precious.parent)
    assert "is a link where the build needs a folder" in project.run(*PYTHON, "--force").err
    assert project.files("outside") == {"a.py": b"mine"}


def test_the_output_folder_itself_may_be_a_link(project):
    os.mkdir("real")
    os.symlink("real", "generated")
    project.succeed(*PYTHON)
    assert "python/opinfer/custom/a.py" in project.files("real")


def test_a_folder_or_file_in_the_way_is_not_removed_even_by_force(project):
    project.write(A / "inner.txt", "mine")
    assert "is not a regular file" in project.run(*PYTHON, "--force").err
    project.write("other/python", "mine")
    assert "is a file where" in project.run(*PYTHON, "--force", "-o", "other").err
    assert project.run(*PYTHON, "-o", "other/python").status == 2


def test_check_passes_in_a_fresh_clone_without_writing(project, own_cache):
    project.succeed(*PYTHON)
    shutil.rmtree(own_cache)
    for path in project.folder.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        os.utime(path, (0, 0))
    before = project.stamps()
    assert project.succeed(*PYTHON, "--check") == "generated is up to date.\n"
    assert project.stamps() == before
    assert not own_cache.exists()


def test_check_lists_what_is_stale_and_leaves_it(project):
    assert (project.run(*PYTHON, "--check").status, os.path.exists("generated")) == (1, False)
    project.succeed(*PYTHON)
    before = project.stamps()
    project.write("specs/a.yaml", scaling("A", 3))
    project.write("specs/b.yaml", scaling("C"))
    status, out, _ = project.run(*PYTHON, "--check")
    assert (status, project.stamps()) == (1, before)
    for line in (f"stale: {A}", f"no longer generated: {B}", f"missing: {B.with_stem('c')}"):
        assert line in out.splitlines()
