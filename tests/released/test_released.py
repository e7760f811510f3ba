"""What was written against or stored with release 0.1.0 must keep working. Add here; never edit."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
needs_compiler = pytest.mark.skipif(
    not shutil.which("g++") and os.environ.get("OPGEN_REQUIRE_ALL") != "1", reason="needs g++"
)


def run(folder, *command, path=()):
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTHONPATH": os.pathsep.join([*path, *filter(None, [os.environ.get("PYTHONPATH")])]),
    }
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def stored_project(folder):
    """Specs, and the output folder that the release built from them."""
    shutil.copytree(HERE / "specs", folder / "specs")
    with tarfile.open(HERE / "generated.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    folder = stored_project(tmp_path_factory.mktemp("rebuilt"))
    (folder / "generated/python/notes.txt").write_text("mine")
    run(folder, "opgen", "build")
    return folder


def files(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in found if path.is_file()}


def test_a_stored_output_folder_is_brought_up_to_date(rebuilt):
    run(rebuilt, "opgen", "build", "-o", "fresh")
    mine = {Path("python/notes.txt"): b"mine"}
    assert files(rebuilt / "generated") == files(rebuilt / "fresh") | mine


def test_a_narrowed_build_leaves_the_stored_ops_usable(tmp_path):
    stored_project(tmp_path)
    run(tmp_path, "opgen", "build", "--only", "Pool", "--target", "python")
    run(tmp_path, "python", "-S", PROGRAMS / "generated_python.py")
    run(tmp_path, "pytest", "generated/tests", "-k", "(pool or halve) and (example or hiding)")


def test_the_stored_specs_pass_their_generated_tests(rebuilt):
    assert " passed" in run(rebuilt, "pytest", "generated/tests", "-k", "TestSpec and window")


@pytest.mark.parametrize("package", ["opgen", "opinfer"])
def test_recorded_calls_of_every_op_give_what_they_gave(package):
    path = [str(HERE.parent.parent / "generated/python")]
    *changed, count = run(HERE, "python", "replay.py", package, path=path).splitlines()
    assert not changed, "\n".join(changed)
    assert int(count.split()[0]) > 4000


def test_a_program_that_asks_questions(rebuilt):
    run(rebuilt, "python", PROGRAMS / "queries.py")


def test_a_program_that_calls_generated_python(rebuilt):
    run(rebuilt, "python", "-S", PROGRAMS / "generated_python.py")


def test_tests_that_use_the_generated_strategies(rebuilt):
    shutil.copy(PROGRAMS / "backend_checks.py", rebuilt / "test_backend.py")
    path = ["generated/python", "generated/tests"]
    assert "4 passed" in run(rebuilt, "pytest", "test_backend.py", path=path)


def test_a_shell_script(tmp_path):
    run(stored_project(tmp_path), "bash", PROGRAMS / "commands.sh")


@needs_compiler
def test_a_program_that_calls_generated_cpp(rebuilt):
    names = ("custom/pool", "vision/describe", "vision/regroup", "vision/scale")
    rules = "".join(f'#include "generated/cpp/src/{name}.rule.cc"\n' for name in names)
    (rebuilt / "rules.cc").write_text(rules)
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-Igenerated/cpp/include"]
    run(rebuilt, "g++", *flags, PROGRAMS / "main.cc", "rules.cc", "generated/cpp/src/runtime.cc")
    run(rebuilt, "./a.out")


@needs_compiler
def test_a_program_that_uses_the_cpp_harness(rebuilt):
    run(rebuilt, "python", PROGRAMS / "harness.py")
