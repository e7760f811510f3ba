"""Builds specs into a MindSpore library with the generated CMakeLists.txt, as a user would.

A build's folder is kept, so that opgen and CMake redo only what has changed since.
"""

import fcntl
import importlib.metadata
import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from opgen.cache import cache_folder
from opgen.fingerprint import digest

ROOT = Path(__file__).resolve().parents[3]
HERE = Path(__file__).resolve().parent
EXAMPLE = ROOT / "examples" / "mindspore_custom_op"


def missing():
    """What these builds need and this machine lacks, or None."""
    # Not by importing: the folder generated/tests/mindspore would pass for the package.
    if not any(importlib.metadata.distributions(name="mindspore")):
        return "MindSpore is not installed (pip install mindspore==2.10.0)"
    return None if shutil.which("cmake") else "CMake is not installed"


def files_in(folder, *patterns):
    """From each path, relative to `folder`, to its text."""
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def kept_ops():
    """The ops of the namespace mindspore that generated/ holds."""
    only = tomllib.loads((ROOT / "opgen.toml").read_text("utf-8"))["only"]
    return [name for name in only if name.startswith("mindspore.")]


def kept_folder(name):
    folder = Path(cache_folder(), "mindspore", digest(str(ROOT), sys.prefix)[:12], name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def put(folder, files):
    """Leaves alone a file that is already right, as CMake goes by its time."""
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_text("utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=3000)
    assert result.returncode == 0, (result.stdout + result.stderr)[-6000:]
    return result.stdout


def build(name, specs, flags="-O0", only=(), target="mindspore-opdef"):
    """Gives the folder that holds specs/, and libprobe.so under build/."""
    folder = kept_folder(name)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for stale in files_in(folder / "specs", "**/*.yaml").keys() - specs.keys():
            (folder / "specs" / stale).unlink()
            # A build of some ops does not clear away the files of others.
            shutil.rmtree(folder / "generated", ignore_errors=True)
        put(folder / "specs", specs)
        put(folder, files_in(HERE / "cpp", "*") | files_in(EXAMPLE, "cpu_kernels.cmake"))
        put(folder, {"opgen.toml": f"only = {json.dumps([*only])}\n" if only else ""})
        run(sys.executable, "-m", "opgen", "build", "--target", target, cwd=folder)
        options = ["-DOPINFER_MINDSPORE=ON", f"-DPython3_EXECUTABLE={sys.executable}"]
        run("cmake", "-B", "build", f"-DCMAKE_CXX_FLAGS={flags}", *options, cwd=folder)
        run("cmake", "--build", "build", "--parallel", "2", cwd=folder)
    return folder
