"""A user's project in a scratch folder, and the `opgen` command run inside it."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import textwrap
from typing import NamedTuple

import pytest

from opgen.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def scaling(op, factor=2):
    """The text of a small, correct spec."""
    return f"op: {op}\ninputs:\n  x: (N,)\noutputs:\n  y: (N * {factor},)\n"


class Project:
    def __init__(self, folder, capsys):
        self.folder = folder
        self._capsys = capsys

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), "utf-8")
        return path

    def run(self, *args):
        self._capsys.readouterr()
        status = main(list(args))
        return Result(status, *self._capsys.readouterr())

    def succeed(self, *args):
        result = self.run(*args)
        assert result.status == 0, result.out + result.err
        return result.out

    def start(self, *args, before="", **options):
        """The command in a process of its own, after the Python code `before`."""
        code = f"{textwrap.dedent(before)}\nimport sys, opgen.cli\nsys.exit(opgen.cli.main())"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", code, *args], **pipes | options)

    def spawn(self, *args, **options):
        with self.start(*args, **options) as process:
            try:
                out, err = process.communicate(timeout=300)
            finally:
                process.kill()
        return Result(process.returncode, out, err)

    def fork(self, *args, before="", **streams):
        """Like `spawn`, in a copy of this process, which need not import opgen again."""
        return self.start_fork(*args, before=before, **streams)()

    def start_fork(self, *args, before="", **streams):
        """Gives a function that waits for the result. `streams` are file descriptors."""
        logs = {name: tempfile.TemporaryFile("w+") for name in ("stdout", "stderr")}  # noqa: SIM115

        def run():
            for name, log in logs.items():
                setattr(sys, name, open(streams.get(name, log.fileno()), "w", buffering=1))  # noqa: SIM115
            exec(textwrap.dedent(before), {})
            sys.exit(main(list(args)))

        def result():
            process.join(300)
            process.kill()
            texts = []
            for log in logs.values():
                with log:
                    log.seek(0)
                    texts.append(log.read())
            return Result(process.exitcode, *texts)

        process = multiprocessing.get_context("fork").Process(target=run)
        process.start()
        return result

    def files(self, folder="generated"):
        root = self.folder / folder
        paths = (path for path in sorted(root.rglob("*")) if path.is_file())
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}

    def stamps(self):
        """What changes whenever a generated file is written, even with the same content."""
        found = {name: os.stat(self.folder / "generated" / name) for name in self.files()}
        return {name: (status.st_ino, status.st_mtime_ns) for name, status in found.items()}


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache. Other tests share the usual one, and with it the compiled C++ runtime."""
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("OPGEN_TRACEBACK", "1")
    for name in ("FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return Project(folder, capsys)
