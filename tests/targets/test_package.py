"""Two generated packages, test folders and libraries in one process."""

import contextlib
import importlib
import os
import shutil
import sys

import pytest

import opgen
from opgen.cli import main
from tests.targets.mindspore import library

# The second is also the name of the specs' namespace.
FACTORS = {"first": 2, "vision": 3}
SPEC = """\
op: Split
doc: Mentions opinfer.
attrs:
  to: {{type: dtype, default: float32}}
inputs:
  x: ({factor} * L,)
require:
  - check: L != 7
    message: from opinfer import opinfer::Tensor
outputs:
  y: (L,)
  z: (unknown(0, L),)
examples:
  - {{inputs: {{x: [{factor}]}}, outputs: {{y: [1], z: [null]}}}}
"""
MAIN = """
#include <iostream>
#include "first/vision/split.h"
#include "vision/vision/split.h"
int main() {
  std::cout << first::vision::InferSplit({first::Tensor({12})})[0].shape[0]
            << vision::vision::InferSplit({vision::Tensor({12})})[0].shape[0];
}
"""
CMAKE = """
cmake_minimum_required(VERSION 3.18)
project(both LANGUAGES CXX)
add_subdirectory(first/generated/cpp)
add_subdirectory(vision/generated/cpp)
add_executable(main main.cc)
target_link_libraries(main PRIVATE first vision)
"""
# Asks MindSpore's registry for each library's op, and infers with it.
REGISTRY = """
#include "abstract/ops/primitive_infer_map.h"
#include "ops/op_def.h"
extern "C" int Infer(const char *name) {
  using namespace mindspore;
  auto primitive = std::make_shared<Primitive>(name);
  auto x = std::make_shared<abstract::AbstractTensor>(kFloat32, ShapeVector{12});
  auto shapes = abstract::GetPrimitiveInferImpl(primitive)->InferShape(primitive, {x});
  return shapes->cast<abstract::TupleShapePtr>()->shape()[0]->GetShapeVector()[0];
}
extern "C" int HasOpDef(const char *name) { return mindspore::ops::GetOpDef(name) != nullptr; }
"""
LOAD = """
import ctypes, mindspore
both = ctypes.CDLL("build/libregistry.so")
for name in (b"first", b"vision"):
    print(both.Infer(name + b"_Opgen_vision_Split"))
    print(both.HasOpDef(name + b"_OpgenDef_vision_Split"))
"""


def generate(folder):
    for name, factor in FACTORS.items():
        settings = f"package = '{name}'\nheader = 'Mine \\'\ntargets = 'tests, mindspore-opdef'"
        files = {"opgen.toml": settings, "specs/vision/split.yaml": SPEC.format(factor=factor)}
        library.put(folder / name, files)
        with contextlib.chdir(folder / name):
            assert main(["build"]) == 0
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("packages"))


@pytest.fixture
def packages(folder, monkeypatch):
    for name in FACTORS:
        monkeypatch.syspath_prepend(folder / name / "generated/python")
        importlib.import_module(f"{name}.vision")
    yield [sys.modules[name] for name in FACTORS]
    for name in [name for name in sys.modules if name.partition(".")[0] in FACTORS]:
        del sys.modules[name]


def needs(reason):
    if reason:
        (pytest.fail if os.environ.get("OPGEN_REQUIRE_ALL") == "1" else pytest.skip)(reason)


def test_each_file_has_the_header_and_only_spec_text_has_the_default_name(folder):
    files = library.files_in(folder / "first/generated", "*/**/*.py", "cpp/**/*.*")
    for path, text in files.items():
        assert text.startswith(("# Mine \\\n", "// Mine \\ .\n")), path
        for kept in ("Mentions opinfer.", "from opinfer import opinfer::Tensor"):
            text = text.replace(kept, "")
        assert "opinfer" not in path + text and "OPINFER" not in text, path
    for path in ("python/first/vision/split.py", "cpp/src/vision/split.rule.cc"):
        assert "from opinfer import opinfer::Tensor" in files[path]


def test_a_tensor_takes_its_names_bounds_and_conditions_to_another_package(packages):
    first, second = packages
    half, some = first.vision.infer_split(opgen.Tensor(("N",), "int8"))
    sixth, _ = second.vision.infer_split(half)
    assert type(sixth) is second.Tensor
    assert sixth.subs(N=12) == second.Tensor((2,), "int8")
    with pytest.raises(second.ShapeError):
        sixth.subs(N=13)  # which only the first op refuses
    assert second._runtime.tensor_type.as_tensor(some).subs(N=12).bounds == ((0, 6),)


def test_both_test_folders_pass_in_one_run(folder):
    tests = [f"{name}/generated/tests" for name in FACTORS]
    command = [sys.executable, "-m", "pytest", "-q", *tests, "-k", "example or hiding"]
    assert "4 passed" in library.run(*command, cwd=folder)


@pytest.mark.slow
def test_one_program_links_both_libraries(folder):
    needs(not shutil.which("cmake") and "CMake is not installed")
    library.put(folder, {"main.cc": MAIN, "CMakeLists.txt": CMAKE})
    off = [f"-D{name.upper()}_MINDSPORE=OFF" for name in FACTORS]
    library.run("cmake", "-B", "build", *off, cwd=folder)
    library.run("cmake", "--build", "build", "--parallel", "2", cwd=folder)
    assert library.run(folder / "build/main", cwd=folder) == "64"


@pytest.mark.mindspore
def test_mindspore_loads_both_layers():
    needs(library.missing())
    folder = generate(library.kept_folder("packages"))
    cmake = CMAKE.replace("add_executable(main main.cc)", "add_library(registry SHARED main.cc)")
    cmake = cmake.replace("(main PRIVATE", "(registry PRIVATE")
    library.put(folder, {"main.cc": REGISTRY, "CMakeLists.txt": cmake})
    library.run("cmake", "-B", "build", f"-DPython3_EXECUTABLE={sys.executable}", cwd=folder)
    library.run("cmake", "--build", "build", "--parallel", "2", cwd=folder)
    assert library.run(sys.executable, "-c", LOAD, cwd=folder).split() == ["6", "1", "4", "1"]
