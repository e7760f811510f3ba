import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SPEC = """\
op: Up
attrs:
  block: {type: int, min: 1}
inputs:
  x: (N, C * block**2)
outputs:
  y: {doc: Süß 😀, shape: "(N, C * blokc)"}
examples:
  - {inputs: {x: [1, 8]}, attrs: {block: 2}, outputs: {y: [1, 5]}}
"""


@pytest.mark.slow
@pytest.mark.skipif(
    not shutil.which("nvim") and os.environ.get("OPGEN_REQUIRE_ALL") != "1", reason="needs Neovim"
)
def test_the_documented_set_up_works_in_neovim(tmp_path):
    page = (HERE.parent.parent / "docs/editors.md").read_text("utf-8")
    (tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1])
    (tmp_path / "specs").mkdir()
    (tmp_path / "specs/up.yaml").write_text(SPEC, "utf-8", newline="\r\n")
    environment = {
        f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")
    }
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = ["nvim", "--headless", "-n", "-u", "init.lua", "specs/up.yaml"]
    command += ["-c", f"luafile {HERE / 'neovim.lua'}", "-c", "qall!"]
    result = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=200,
        check=True,
    )
    assert result.stdout, result.stderr
    seen = json.loads(result.stdout)
    assert seen["marked"] == "blokc"
    assert seen["fixed"] == '  y: {doc: Süß 😀, shape: "(N, C * block)"}'
    assert "C = x.shape[1] // block**2" in seen["hover"]
    assert seen["definition"] == 2
    assert {"block", "C", "ceil_div"} <= set(seen["completions"])
    assert "(1, 4)" in seen["saved"]
