"""The record, kept in the output folder, of each file that a build wrote there and for whom.

It holds nothing of the machine or the time, so it can be committed with the files.
"""

from __future__ import annotations

import hashlib
import json
import re
from typing import Any, NamedTuple

from opgen.spec.folder import is_cpp_namespace, is_namespace_name
from opgen.spec.limits import MAX_OPSET
from opgen.targets.target import Listing

MANIFEST = ".opgen-manifest"
# The owner of the files that all ops of a target share.
SHARED = ""

_HEADER = "# The files that `opgen build` wrote here. Commit this file with them; do not edit it.\n"
_PART = r"(?!\.\.?(?:/|\Z))[^/\\:\0-\x1f\ud800-\udfff]{1,255}"
_SAFE_PATH = re.compile(f"(?:{_PART}/)*{_PART}")
_OP_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)


class Product(NamedTuple):
    """The files that one target made of one op, or shares among its ops."""

    target: str
    listing: Listing | None
    # The spec file, relative to the spec folder.
    spec: str
    # From each path to the hash of its content.
    files: dict[str, str]

    @property
    def key(self) -> tuple[str, str]:
        listing = self.listing
        return self.target, f"{listing.namespace}.{listing.name}" if listing else SHARED

    @classmethod
    def from_json(cls, row: Any) -> Product:
        """Raises ValueError or TypeError on anything but what `json.dumps` made of a product."""
        target, listed, spec, files = row
        listing = None if listed is None else _read_listing(listed)
        if type(target) is not str or type(spec) is not str or type(files) is not dict:
            raise ValueError(row)
        if not all(is_safe(path) and type(hash) is str for path, hash in files.items()):
            raise ValueError(files)
        return cls(target, listing, spec, files)


Manifest = dict[tuple[str, str], Product]


def _read_listing(row: Any) -> Listing:
    """Each field is written into generated code, so it must be one that a spec could have given."""
    namespace, name, versions, exports, cpp_namespace = row
    if not (
        is_namespace_name(namespace)
        and _OP_NAME.fullmatch(name)
        and (cpp_namespace is None or is_cpp_namespace(cpp_namespace))
        and _are_opsets(versions)
        and _are_opsets(exports)
        and versions
        and set(exports) <= set(versions)
    ):
        raise ValueError(row)
    return Listing(namespace, name, tuple(versions), tuple(exports), cpp_namespace)


def _are_opsets(items: Any) -> bool:
    return (
        type(items) is list
        and all(type(since) is int and 1 <= since <= MAX_OPSET for since in items)
        and items == sorted(set(items))
    )


def is_safe(path: str) -> bool:
    """Whether a path stays inside the folder that it is relative to."""
    return _SAFE_PATH.fullmatch(path) is not None


def content_hash(data: bytes) -> str:
    # Git may check the files out with CRLF, which is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:20]


def parse_manifest(text: str) -> Manifest:
    """A line that is damaged, as by a merge, is dropped: its files then count as the user's."""
    products = []
    for line in text.splitlines():
        try:
            products.append(Product.from_json(json.loads(line)))
        except (ValueError, TypeError, RecursionError):
            continue
    return {product.key: product for product in products}


def format_manifest(manifest: Manifest) -> str:
    rows = (json.dumps(manifest[key], sort_keys=True) + "\n" for key in sorted(manifest))
    return _HEADER + "".join(rows)
