"""Builds that are killed, run out of room, run at once or replace a private file."""

import signal
from pathlib import Path

import pytest

from opgen.build.manifest import MANIFEST
from opgen.build.output import locked
from tests.project import scaling

PYTHON = ("build", "--target", "python")


def signalled_at_rename(count, number):
    return f"""
        import itertools, os, signal
        # A test run in the background inherits a SIGINT that is ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        rename, calls = os.replace, itertools.count()
        def replace(source, target):
            if ".opgen-staging" in str(source) and next(calls) == {count}:
                os.kill(os.getpid(), {int(number)})
            rename(source, target)
        os.replace = replace
        """


def write_specs(project, factor, ops="ABC"):
    for old in Path("specs").glob("*"):
        old.unlink()
    for op in ops:
        project.write(f"specs/{op}.yaml", scaling(op, factor))


def visible(files):
    return {item for item in files.items() if not item[0].startswith(".opgen")}


@pytest.mark.parametrize(
    ("count", "number"),
    [(0, signal.SIGKILL), (2, signal.SIGKILL), (5, signal.SIGKILL), (3, signal.SIGINT)],
)
def test_the_next_build_mends_a_killed_one_even_after_more_edits(project, count, number):
    write_specs(project, 2)
    project.succeed(*PYTHON)
    old = project.files()
    write_specs(project, 3, "ABCD")
    project.succeed(*PYTHON, "-o", "new")
    result = project.fork(*PYTHON, before=signalled_at_rename(count, number))
    assert result.status == (130 if number == signal.SIGINT else -number)
    assert "Traceback" not in result.err
    assert visible(project.files()) <= visible(old) | visible(project.files("new"))

    write_specs(project, 4, "ABCE")
    project.succeed(*PYTHON, "--only", "B")
    project.succeed("build")
    project.succeed("build", "-o", "fresh")
    assert project.files() == project.files("fresh")


def test_a_disk_without_room_leaves_the_old_files(project):
    write_specs(project, 2)
    project.succeed(*PYTHON)
    before = project.files()
    write_specs(project, 3)
    project.write("specs/C.yaml", scaling("C") + f"doc: {'word ' * 2000}")
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"
    result = project.fork(*PYTHON, before=no_room)
    assert (result.status, project.files()) == (1, before)
    assert "error: cannot write generated/python/opinfer/custom/c.py: File too large" in result.err
    project.succeed(*PYTHON)


def test_builds_that_start_together_all_succeed(project):
    write_specs(project, 2)
    builds = [project.start_fork(*PYTHON, "--only", op) for op in "ABC"]
    results = [wait() for wait in builds]
    assert [result.status for result in results] == [0, 0, 0], results
    project.succeed(*PYTHON, "-o", "fresh")
    assert project.files() == project.files("fresh")


def test_a_build_waits_for_another_and_then_reads_the_specs(project):
    write_specs(project, 2)
    Path("generated").mkdir()
    with locked(Path("generated"), waiting=pytest.fail):
        build = project.start(*PYTHON)
        assert "waiting for another build" in build.stderr.readline()
        write_specs(project, 3)
        assert project.files() == {}
    build.communicate(timeout=300)
    project.succeed(*PYTHON, "--check")


def test_rewritten_files_keep_their_modes(project):
    project.write("specs/ns/a.yaml", scaling("A"))
    project.succeed(*PYTHON)
    modes = {Path("generated/python/opinfer/ns/a.py"): 0o600, Path("generated", MANIFEST): 0o664}
    before = [path.read_bytes() for path in modes]
    for path, mode in modes.items():
        path.chmod(mode)
    project.write("specs/ns/a.yaml", scaling("A", 3))
    project.succeed(*PYTHON)
    assert all(path.read_bytes() not in before for path in modes)
    assert {path: path.stat().st_mode & 0o777 for path in modes} == modes
