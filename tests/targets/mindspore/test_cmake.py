"""The generated CMakeLists.txt on a machine without MindSpore."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from opgen.build.builder import Build
from opgen.build.selection import Selection
from tests.project import scaling
from tests.targets.mindspore import library

MAIN = """
#include <iostream>
#include "opinfer/custom/double.h"
int main() { std::cout << opinfer::custom::InferDouble({opinfer::Tensor({21})})[0].shape[0]; }
"""
PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(user LANGUAGES CXX)
add_subdirectory(generated/cpp)
add_executable(main main.cc)
target_link_libraries(main PRIVATE opinfer)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("cmake"):
        required = os.environ.get("OPGEN_REQUIRE_ALL") == "1"
        (pytest.fail if required else pytest.skip)("CMake is not installed")
    folder = tmp_path_factory.mktemp("with a space [1]")
    library.put(folder, {"specs/double.yaml": scaling("Double"), "main.cc": MAIN})
    library.put(folder, {"CMakeLists.txt": PROJECT})
    library.run(sys.executable, "-m", "opgen", "build", "--target", "cpp", cwd=folder)
    venv.create(folder / "bare")
    return folder


def configure(folder, build, *options):
    python = f"-DPython3_EXECUTABLE={folder / 'bare' / 'bin' / 'python'}"
    command = ["cmake", "-B", build, python, *options]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.returncode, " ".join((result.stdout + result.stderr).split())


def test_the_plain_rules_are_built_alone_and_it_says_so(folder):
    status, printed = configure(folder, "alone")
    assert status == 0
    assert "MindSpore is not installed" in printed
    assert "building the plain rules alone" in printed
    library.run("cmake", "--build", "alone", cwd=folder)
    assert library.run(folder / "alone" / "main", cwd=folder) == "42"


def test_the_cpp_target_needs_no_framework(folder, tmp_path):
    Build(Selection(folder / "specs"), tmp_path / "generated", ["cpp"]).run()
    assert not list((tmp_path / "generated").rglob("*mindspore*"))
    library.put(tmp_path, {"CMakeLists.txt": PROJECT, "main.cc": MAIN})
    assert "MindSpore" not in library.run("cmake", "-B", "build", cwd=tmp_path)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("-DOPINFER_MINDSPORE=ON", "MindSpore is not installed"),
        ("-DMINDSPORE_ROOT=specs", "lacks lib/libmindspore_core.so"),
    ],
)
def test_a_missing_mindspore_is_an_error_when_it_was_asked_for(folder, tmp_path, option, message):
    status, printed = configure(folder, tmp_path, option)
    assert status != 0
    assert message in printed
