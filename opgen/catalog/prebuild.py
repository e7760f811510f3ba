"""Compiles the shipped specs ahead of time, so that a first query is as quick as any other.

`python -m opgen.catalog.prebuild [FOLDER]` fills `_compiled` in that folder, or in the package,
with entries of the cache. They are keyed like any other, so an edit makes them unused, not stale.
"""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress

from opgen.catalog import cache
from opgen.catalog.library import read_library
from opgen.diagnostics import SpecError


def _prebuild(destination: str) -> None:
    cache.PREBUILT, cache.is_prebuilding = destination, True
    shutil.rmtree(destination, ignore_errors=True)
    os.makedirs(destination)
    for shelf in read_library(None).values():
        # A mistake is reported to whoever uses that spec; it must not stop an installation.
        with suppress(SpecError):
            _ = shelf.onnx_domain
        for definition in shelf.definitions.values():
            with suppress(SpecError):
                _ = definition.versions


if __name__ == "__main__":
    _prebuild(os.path.join(sys.argv[1], "_compiled") if sys.argv[1:] else cache.PREBUILT)
