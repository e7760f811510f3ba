"""Compiles the shipped specs ahead of time, so that a first query is as quick as any other.

`python -m opgen.catalog.prebuild [FOLDER]` fills `_compiled` with entries of the cache: in the
package, or in that folder for a wheel. An edit of a spec, or of the code in a checkout, makes them
unused, not stale.
"""

from __future__ import annotations

import functools
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from opgen.catalog import cache
from opgen.catalog.library import read_library
from opgen.catalog.shipped import ShippedOps
from opgen.diagnostics import SpecError


def _prebuild(destination: str) -> None:
    shutil.rmtree(destination, ignore_errors=True)
    os.makedirs(destination)
    workers = min(os.cpu_count() or 1, 8)
    with ProcessPoolExecutor(workers) as pool:
        list(pool.map(functools.partial(_build_share, destination, workers), range(workers)))
    is_for_wheel = destination != cache.PREBUILT
    cache.PREBUILT, cache.is_prebuilding = destination, True
    with suppress(SpecError):
        ShippedOps().newest_opset("")
    if is_for_wheel:
        cache.seal()


def _build_share(destination: str, shares: int, share: int) -> None:
    cache.PREBUILT, cache.is_prebuilding = destination, True
    for shelf in read_library(None).values():
        # A mistake is reported to whoever uses that spec; it must not stop an installation.
        with suppress(SpecError):
            _ = shelf.onnx_domain
        paths = {unit.shown for unit in shelf.units[share::shares]}
        for definition in shelf.definitions.values():
            with suppress(SpecError):
                if definition.path in paths:
                    _ = definition.versions, shelf.onnx_domain is None or definition.opsets


if __name__ == "__main__":
    _prebuild(os.path.join(sys.argv[1], "_compiled") if sys.argv[1:] else cache.PREBUILT)
