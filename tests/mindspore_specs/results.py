"""Keeps each op's last comparison in opgen's cache, under a hash of its spec and its reasons."""

import functools
import json
from pathlib import Path

from opgen.cache import cache_folder
from opgen.catalog.library import read_library
from opgen.fingerprint import digest
from tests.mindspore_specs.reasons import read_reasons

HERE = Path(__file__).parent
# MindSpore 2.10 has the class of this op from 1.x, but nothing to infer it with.
_WITHOUT_BUILTIN = ("ROIPooling",)


class Results:
    def __init__(self, specs, differences):
        self.shelf = read_library([specs, None] if specs else None)["mindspore"]
        if specs:
            self.shelf = self.shelf.parts[0]
        self.reasons = read_reasons(differences)
        self._units = {str(name): unit for unit in self.shelf.units for name in unit.declared}
        self.ops = sorted(self._units.keys() - _WITHOUT_BUILTIN)

    def file(self, op):
        return Path(self._units[op].shown)

    def _path(self, op):
        sources = dict.fromkeys(reason.source for reason in self.reasons.get(op, ()))
        key = digest(self.file(op).read_bytes(), *sources)
        return Path(cache_folder(), "mindspore", "comparisons", f"{op}-{key}.json")

    def _stamp(self, op):
        return digest(self._units[op].key, _own_digest())

    def load(self, op, exact=False):
        """None if there is none. Unless `exact`, shared files and opgen may have changed since."""
        path = self._path(op)
        result = json.loads(path.read_text("utf-8")) if path.exists() else None
        return None if result and exact and result["stamp"] != self._stamp(op) else result

    def store(self, op, result):
        path = self._path(op)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(result | {"stamp": self._stamp(op)}), "utf-8")
        partial.replace(path)


@functools.cache
def _own_digest():
    return digest(*(path.read_bytes() for path in sorted([*HERE.glob("*.py"), *HERE.glob("*.cc")])))
