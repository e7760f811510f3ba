"""Lets the generated tests' properties reach MindSpore's CPU kernels with no second import."""

import contextlib
import pickle
import sys
from pathlib import Path
from unittest import mock

from opgen.testing import kernel, kernel_worker
from tests.mindspore_specs.worker import Died, Worker

_loaded = {}


def _run(pickled):
    request = pickle.loads(pickled)
    key = repr([request[part] for part in ("kernel", "setup", "signature")])
    try:
        if key not in _loaded:
            _loaded[key] = kernel_worker.load(request)
    except kernel_worker.frameworks().Misfit as error:
        return "misfit", str(error)
    except Exception as error:
        return "broken", repr(error)
    return kernel_worker.answer(*_loaded[key], request)


class _Kernels:
    def __init__(self):
        self.worker = Worker(_run)

    def ask(self, request, is_valid):
        try:
            return self.worker(request, seconds=3)
        except Died as error:
            return "crashed", str(error)


@contextlib.contextmanager
def cpu_kernels(spec_files):
    """The functions that references name are looked for beside these files, and further up."""
    kernels = _Kernels()
    folders = {
        str(folder)
        for file in spec_files
        for folder in Path(file).resolve().parents
        if "mindspore" in folder.parts
    }
    with (
        mock.patch.object(kernel, "_worker", lambda *_: kernels),
        mock.patch.object(sys, "path", [*sys.path, *sorted(folders)]),
    ):
        try:
            yield
        finally:
            kernels.worker.stop()
