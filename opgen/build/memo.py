"""Remembers what each unit compiled to, so that the next build can skip it.

A memo holds hashes, not files, and lives in the user's cache. Losing it costs only time.
"""

from __future__ import annotations

import contextlib
import json
import os
from pathlib import Path

from opgen.build.manifest import Product
from opgen.fingerprint import cache_folder, digest

_MOST_MEMOS = 32


class Memo:
    """Products by the key of all that went into them, for one output folder."""

    def __init__(self, output: Path) -> None:
        folder = cache_folder()
        self._path = folder and folder / "builds" / digest(os.path.realpath(output))
        self._saved = self._load()
        self._current: dict[str, tuple[str, list[Product]]] = dict(self._saved)

    def recall(self, name: str, key: str) -> list[Product]:
        known, products = self._current.get(name, ("", []))
        return products if known == key else []

    def remember(self, name: str, key: str, products: list[Product]) -> None:
        kept = {product.key: product for product in (*self.recall(name, key), *products)}
        self._current[name] = (key, list(kept.values()))

    def save(self) -> None:
        if self._path is None or self._current == self._saved:
            return
        text = json.dumps(self._current)
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(f"{digest(text)}\n{text}", "ascii")
            memos = sorted(self._path.parent.iterdir(), key=os.path.getmtime)
            for old in memos[:-_MOST_MEMOS]:
                old.unlink()

    def _load(self) -> dict[str, tuple[str, list[Product]]]:
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            checksum, _, text = (self._path.read_text("ascii") if self._path else "").partition(
                "\n"
            )
            if checksum == digest(text):
                return {
                    name: (key, [Product.from_json(row) for row in rows])
                    for name, (key, rows) in json.loads(text).items()
                }
        return {}
