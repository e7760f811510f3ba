# Copied here by opgen, as support for the generated tests. Do not edit.
"""Compiles generated C++ rules into one program, once for each content. Standard library only."""

from __future__ import annotations

import functools
import os
import posixpath
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import cache

# The text of a file, by its path within the generated `cpp` folder; None if there is no such file.
Reader = Callable[[str], "str | None"]
# A source file and then all that it includes, from path to text.
_Sources = dict[str, str]

_FLAGS = ("-std=c++17", "-O0", "-Wall", "-Wextra", "-Werror", "-Iinclude", "-DPARTS=1", "-DPART=0")
_SANITIZERS = ("-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all")
_SUPPORT = ("src/runtime.cc", "harness/driver.cc")
_RULES = "harness/rules.cc"
_INCLUDE = re.compile(r'^#include "(.*)"$', re.MULTILINE)
# Each part reads the headers again, which takes as long as six ops do.
_OPS_PER_PART = 60


class HarnessError(RuntimeError):
    """The C++ could not be compiled, or it crashed."""


def find_compiler() -> tuple[str, ...] | None:
    """The command in $CXX, or else the first C++ compiler on the path."""
    chosen = os.environ.get("CXX")
    commands = [shlex.split(chosen)] if chosen else [["g++"], ["clang++"], ["c++"]]
    return next((tuple(words) for words in commands if words and shutil.which(words[0])), None)


def build(read: Reader, program: Path, ops: Collection[str] | None = None) -> bool:
    """Writes the program, with all rules or those of `ops`. Returns whether it has sanitizers."""
    compiler = find_compiler()
    if compiler is None:
        raise HarnessError("no C++ compiler was found: install g++, or name one in $CXX")
    sanitized = _has_sanitizers(compiler)
    units = [_sources(path, _text(path, read), read) for path in _SUPPORT]
    units += [_sources(_RULES, part, read) for part in _parts(_text(_RULES, read), ops)]
    _write_program((*compiler, *_FLAGS, *(_SANITIZERS if sanitized else ())), units, program)
    return sanitized


def _parts(rules: str, ops: Collection[str] | None) -> list[str]:
    """The list of rules, cut into files that compile side by side and are cached one by one."""
    head, *entries = re.split(r"(?m)^(?=#if IN_PART)", rules)
    if ops is not None:
        entries = [entry for entry in entries if any(f'"{op}"' in entry for op in ops)]
    count = -(-len(entries) // _OPS_PER_PART)
    return [head + "".join(entries[part::count]) for part in range(count)]


@functools.cache
def _has_sanitizers(compiler: tuple[str, ...]) -> bool:
    """Whether a program with them links and runs here."""
    with tempfile.TemporaryDirectory() as work:
        program = Path(work, "empty")
        try:
            _write_program((*compiler, *_SANITIZERS), [{"empty.cc": "int main() {}\n"}], program)
            _run([str(program)], work)
        except HarnessError:
            return False
    return True


def _write_program(command: tuple[str, ...], units: list[_Sources], program: Path) -> None:
    program.write_bytes(_cached(_link, command, units))
    program.chmod(0o700)


def _cached(make: Callable[..., bytes], command: tuple[str, ...], sources: object) -> bytes:
    key = ascii((make.__name__, _version(command), command, sources))
    with cache.locked(key):
        return cache.cached(key, lambda: make(command, sources))


@functools.cache
def _version(command: tuple[str, ...]) -> tuple[bytes, ...]:
    """With the machine's type, as a home folder may be shared by several."""
    asked = ([*command, option] for option in ("--version", "-dumpmachine"))
    return tuple(subprocess.run(words, capture_output=True).stdout for words in asked)


def _link(command: tuple[str, ...], units: list[_Sources]) -> bytes:
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        objects = pool.map(functools.partial(_cached, _compile, command), units)
        files = {f"{number}.o": data for number, data in enumerate(objects)}
    return _output([*command, *files], files)


def _compile(command: tuple[str, ...], sources: _Sources) -> bytes:
    files = {path: text.encode() for path, text in sources.items()}
    return _output([*command, "-c", next(iter(sources))], files)


def _output(command: list[str], files: dict[str, bytes]) -> bytes:
    """What the compiler makes of these files."""
    with tempfile.TemporaryDirectory() as work:
        for path, data in files.items():
            Path(work, path).parent.mkdir(parents=True, exist_ok=True)
            Path(work, path).write_bytes(data)
        _run([*command, "-o", "output.bin"], work)
        return Path(work, "output.bin").read_bytes()


def _run(command: list[str], folder: str) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise HarnessError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode != 0:
        raise HarnessError(f"{shlex.join(command)} failed:\n{done.stderr[:6000]}")


def _text(path: str, read: Reader) -> str:
    text = read(path)
    if text is None:
        raise HarnessError(f"cpp/{path} is missing: run `opgen build` with the cpp target")
    return text


def _sources(root: str, text: str, read: Reader) -> _Sources:
    files, pending = {root: text}, [root]
    while pending:
        path = pending.pop()
        for name in _INCLUDE.findall(files[path]):
            # A public header starts with the package's name, whatever that is.
            folder = "include" if re.match(r"\w+/", name) else posixpath.dirname(path)
            included = posixpath.normpath(posixpath.join(folder, name))
            if included.startswith(("../", "/")):
                raise HarnessError(f"cpp/{path} includes {name}, which is outside the cpp folder")
            if included not in files:
                files[included] = _text(included, read)
                pending.append(included)
    return files
