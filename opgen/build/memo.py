"""Remembers the hashes of what each spec file gave, so that the next build can skip it."""

from __future__ import annotations

import json

from opgen import cache
from opgen.build.manifest import Product


class Memo:
    """Products by the key of all that went into them. Nothing is written before `save`."""

    def __init__(self, settings: str = "") -> None:
        """`settings` stands for what shapes every product, and is in no key."""
        self._prefix = f"build {settings}"
        self._products: dict[str, list[Product]] = {}
        self._changed: set[str] = set()

    def recall(self, key: str) -> list[Product]:
        if key not in self._products:
            rows = json.loads(cache.load(f"{self._prefix} {key}") or "[]")
            self._products[key] = [Product.from_json(row) for row in rows]
        return self._products[key]

    def remember(self, key: str, products: list[Product]) -> None:
        merged = {product.key: product for product in (*self.recall(key), *products)}
        self._products[key] = list(merged.values())
        self._changed.add(key)

    def save(self) -> None:
        for key in self._changed:
            cache.store(f"{self._prefix} {key}", json.dumps(self._products[key]))
