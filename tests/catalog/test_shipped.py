import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import opgen
from tests.project import scaling

# The folder is listed only if the table cannot answer.
ASK = """
from opgen import Tensor
from opgen.catalog.shipped import ShippedOps
ops = ShippedOps()
body = ops.find("my.domain", "{op}").body_at(None)
print(body.function(Tensor((5,)))[0].shape, ops.newest_opset("my.domain"), "_shelves" in vars(ops))
"""
SETTINGS = "onnx_domain: my.domain\nonnx_opset: {}\nfunctions:\n  factor(): {}\n"


def ask(op="Scale"):
    command = [sys.executable, "-c", ASK.format(op=op)]
    return subprocess.check_output(command, text=True, timeout=300).strip()


@pytest.mark.slow
@pytest.mark.parametrize("destination", [[], ["wheel"]])
def test_the_table_serves_until_a_file_of_the_op_changes(tmp_path, monkeypatch, destination):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))
    ignored = shutil.ignore_patterns("_compiled", "_specs")
    shutil.copytree(Path(opgen.__file__).parent, "opgen", ignore=ignored)
    (folder := Path("opgen/_specs/mine")).mkdir(parents=True)
    (folder / "_namespace.yaml").write_text(SETTINGS.format(3, 2))
    (folder / "scale.yaml").write_text(scaling("Scale", "factor()"))
    (folder / "other.yaml").write_text(scaling("Other", 7))
    subprocess.run([sys.executable, "-m", "opgen.catalog.prebuild", *destination], check=True)
    if destination:
        os.rename("wheel/_compiled", "opgen/_compiled")
        os.utime("opgen/naming.py")
    assert ask() == "(10,) 3 False"
    assert not Path("cache").exists()

    (folder / "other.yaml").write_text(scaling("Other", 8))
    assert ask() == "(10,) 3 False"
    assert ask("Other") == "(40,) 3 True"
    (folder / "new.yaml").write_text(scaling("New", 9))
    assert ask("New") == "(45,) 3 True"
    (folder / "_namespace.yaml").write_text(SETTINGS.format(4, 3))
    assert ask() == "(15,) 4 True"
