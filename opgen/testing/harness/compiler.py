"""Compiles generated C++ rules into one program, once for each content. Standard library only."""

from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import os
import posixpath
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The text of a file, by its path within the generated `cpp` folder; None if there is no such file.
Reader = Callable[[str], "str | None"]

_FLAGS = ("-std=c++17", "-O0", "-Wall", "-Wextra", "-Werror", "-Iinclude")
_SANITIZERS = ("-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all")
_SUPPORT = ("src/runtime.cc", "harness/driver.cc")
_RULES = "harness/rules.cc"
_INCLUDE = re.compile(r'^#include "(.*)"$', re.MULTILINE)
# Fewer ops than this do not repay a compiler of their own.
_OPS_PER_PART = 30
_MOST_CACHED = 48


class HarnessError(RuntimeError):
    """The C++ could not be compiled, or it crashed."""


def find_compiler() -> tuple[str, ...] | None:
    """The command in $CXX, or else the first C++ compiler on the path."""
    chosen = os.environ.get("CXX")
    commands = [shlex.split(chosen)] if chosen else [["g++"], ["clang++"], ["c++"]]
    return next((tuple(words) for words in commands if words and shutil.which(words[0])), None)


def build(read: Reader) -> tuple[Path, bool]:
    """The program, and whether it has the sanitizers, which it does wherever they work."""
    compiler = find_compiler()
    if compiler is None:
        raise HarnessError("no C++ compiler was found: install g++, or name one in $CXX")
    version, sanitized = _probe(compiler)
    command = [*compiler, *_FLAGS, *(_SANITIZERS if sanitized else ())]
    sources = {root: _closure(root, read) for root in (*_SUPPORT, _RULES)}
    keys = {root: _key(version, command, files) for root, files in sources.items()}
    cache = _cache_folder()
    program = cache / _key(keys)
    with _locked(program):
        if not program.is_file():
            with tempfile.TemporaryDirectory(dir=cache, prefix="work-") as work:
                _compile(Path(work), command, sources, keys, program)
            _prune(cache)
        os.utime(program)
    return program, sanitized


def _compile(
    work: Path,
    command: list[str],
    sources: dict[str, dict[str, str]],
    keys: dict[str, str],
    program: Path,
) -> None:
    for path, text in (pair for files in sources.values() for pair in files.items()):
        (work / path).parent.mkdir(parents=True, exist_ok=True)
        (work / path).write_text(text, encoding="utf-8")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    count = sources[_RULES][_RULES].count("#if IN_PART")
    parts = max(1, min(cores, 8, count // _OPS_PER_PART))
    jobs = {f"rules{i}.o": [f"-DPARTS={parts}", f"-DPART={i}", _RULES] for i in range(parts)}
    # These change only with opgen, so every set of rules shares their objects.
    support = {f"{keys[root]}.o": root for root in _SUPPORT}
    for name, root in support.items():
        try:
            shutil.copyfile(program.with_name(name), work / name)
            os.utime(program.with_name(name))
        except FileNotFoundError:
            jobs[name] = [root]
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(lambda name: _run([*command, "-c", *jobs[name], "-o", name], work), jobs))
    _run([*command, *sorted({*jobs, *support}), "-o", program.name], work)
    for name in (*support, program.name):
        os.replace(work / name, program.with_name(name))


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise HarnessError(f"{shlex.join(command)} failed:\n{done.stderr[:6000]}")


@functools.cache
def _probe(compiler: tuple[str, ...]) -> tuple[str, bool]:
    """The compiler's version, and whether a program with sanitizers links and runs here."""
    version = subprocess.run([*compiler, "--version"], capture_output=True).stdout
    with tempfile.TemporaryDirectory(dir=_cache_folder(), prefix="work-") as work:
        Path(work, "empty.cc").write_text("int main() {}\n")
        try:
            _run([*compiler, *_SANITIZERS, "empty.cc", "-o", "empty"], Path(work))
            _run([os.path.join(work, "empty")], Path(work))
        except HarnessError:
            return repr(version), False
    return repr(version), True


def _closure(root: str, read: Reader) -> dict[str, str]:
    """A file and all that it includes."""
    files: dict[str, str] = {}
    pending = [root]
    while pending:
        path = pending.pop()
        if path in files:
            continue
        text = read(path)
        if text is None:
            raise HarnessError(f"cpp/{path} is missing: run `opgen build` with the cpp target")
        files[path] = text
        for name in _INCLUDE.findall(text):
            folder = "include" if name.startswith("opinfer/") else posixpath.dirname(path)
            pending.append(posixpath.normpath(posixpath.join(folder, name)))
            if pending[-1].startswith(("../", "/")):
                raise HarnessError(f"cpp/{path} includes {name}, which is outside the cpp folder")
    return files


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = Path(os.environ.get("OPGEN_CACHE_DIR") or Path(base, "opgen"), "cpp").absolute()
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Its programs are run, so it must be this user's own.
        ours = sys.platform == "win32" or folder.stat().st_uid == os.geteuid()
        if ours and os.access(folder, os.W_OK):
            return folder
    return _scratch_folder()


@functools.cache
def _scratch_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="opgen-cpp-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


@contextlib.contextmanager
def _locked(program: Path) -> Iterator[None]:
    """Makes test processes that run side by side wait for one compile."""
    with open(program.with_suffix(".lock"), "w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _prune(cache: Path) -> None:
    with contextlib.suppress(OSError):
        entries = sorted(cache.iterdir(), key=lambda path: path.stat().st_mtime, reverse=True)
        for path in entries[_MOST_CACHED:]:
            if path.is_dir():
                continue
            path.unlink()
