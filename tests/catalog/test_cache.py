import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import opgen
from opgen.catalog import cache
from tests.project import scaling

QUERY = """
import sys, opgen
y = opgen.load("specs").custom.Scale(("N",))
print(y, sorted({"jinja2", "pydantic", "sympy", "yaml"} & set(sys.modules)) == [])
"""


@pytest.fixture(autouse=True)
def specs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))
    Path("specs").mkdir()
    Path("specs/scale.yaml").write_text(scaling("Scale"))


def start(code=QUERY):
    return subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True)


def answer(code=QUERY):
    return start(code).communicate(timeout=300)[0].strip()


def scaled():
    return opgen.load("specs").custom.Scale((5,)).shape


def entries():
    return [path for path in Path("cache/entries").rglob("*") if path.is_file()]


def copy_opgen():
    """The processes that a test starts then import this copy."""
    ignored = shutil.ignore_patterns("_compiled", "_specs")
    shutil.copytree(Path(opgen.__file__).parent, "opgen", ignore=ignored)


def test_a_warm_cache_needs_no_compiler_and_concurrent_writers_agree():
    copy_opgen()
    processes = [start() for _ in range(3)]
    assert {p.communicate(timeout=300)[0].rsplit(" ", 1)[0] for p in processes} == {
        "Tensor((2*N,))"
    }
    assert answer() == "Tensor((2*N,)) True"


def test_a_change_to_the_compiler_is_seen():
    copy_opgen()
    answer()
    template = next(Path("opgen/targets/python").rglob("*.j*"))
    template.write_text(template.read_text() + "\n")
    assert answer() == "Tensor((2*N,)) False"


def test_prebuilt_entries_serve_until_a_spec_changes():
    copy_opgen()
    shutil.copytree("specs", "opgen/_specs")
    subprocess.run([sys.executable, "-m", "opgen.catalog.prebuild"], check=True, timeout=300)
    shipped = QUERY.replace('"specs"', "")
    assert answer(shipped) == "Tensor((2*N,)) True"
    assert entries() == []
    other_python = "import importlib.util; importlib.util.MAGIC_NUMBER = b'else'\n"
    assert answer(other_python + shipped) == "Tensor((2*N,)) True"
    assert len(entries()) == 1
    Path("opgen/_specs/scale.yaml").write_text(scaling("Scale", 3))
    assert answer(shipped) == "Tensor((3*N,)) False"


def test_an_edit_is_seen_even_at_the_same_size_and_time():
    assert scaled() == (10,)
    before = os.stat("specs/scale.yaml")
    Path("specs/scale.yaml").write_text(scaling("Scale", 3))
    os.utime("specs/scale.yaml", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert scaled() == (15,)


def test_an_edit_of_the_namespace_is_seen():
    Path("specs/scale.yaml").write_text(scaling("Scale", "factor(N)"))
    for factor in (2, 3):
        Path("specs/_namespace.yaml").write_text(f"functions:\n  factor(n): n + {factor}")
        assert scaled() == (5 * (5 + factor),)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[:-1],
        lambda data, other: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data, other: other,
    ],
    ids=["emptied", "cut", "flipped", "swapped"],
)
def test_damaged_entries_are_replaced(damage):
    scaled()
    paths = entries()
    contents = [path.read_bytes() for path in paths]
    damaged = [damage(data, contents[at - 1]) for at, data in enumerate(contents)]
    for path, data in zip(paths, damaged, strict=True):
        path.write_bytes(data)
    assert scaled() == (10,)
    assert len(paths) > 1
    assert all(path.read_bytes() != data for path, data in zip(paths, damaged, strict=True))


def test_a_cache_that_cannot_be_written_does_no_harm():
    Path("cache").write_text("a file in the folder's place")
    assert scaled() == (10,)


def test_the_compiler_imports_nothing_that_the_key_leaves_out():
    modules = answer(f"{QUERY}\nprint(*sys.modules)").split()
    unrelated = tuple(
        f"opgen.{folder.replace('/', '.')}" for folder in cache._UNRELATED - {"query"}
    )
    assert "opgen.compiler.ops" in modules
    assert [name for name in modules if name.startswith(unrelated)] == []
