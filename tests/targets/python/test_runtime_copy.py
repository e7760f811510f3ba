"""A generated package holds the part of the runtime that it can reach, and no more."""

import subprocess
import sys

from opgen.targets.python import shared_files

SCRIPT = """
import sys
from opinfer import Tensor
Tensor(("N", 2)).shape
for name, module in sys.modules.items():
    if name.startswith("opinfer"):
        print(module.__file__)
"""


def test_a_shape_with_a_name_loads_every_copied_module(tmp_path):
    for path, text in shared_files([]).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    root = (tmp_path / "python").resolve()
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=root, text=True)
    assert set(loaded.splitlines()) == set(map(str, root.rglob("*.py")))
