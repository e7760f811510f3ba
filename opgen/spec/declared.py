"""The names of the ops in a file, found without validating it or importing pydantic."""

from __future__ import annotations

import re

from opgen.diagnostics import Source, Text
from opgen.spec.nodes import Entries, Items, Scalar
from opgen.spec.scalars import sliced
from opgen.spec.tree import read_documents


def declared_ops(source: Source) -> list[Text]:
    """Each name once. Raises `SpecError` only if the file is not YAML."""
    names: dict[Text, None] = {}
    for document in read_documents(source, []):
        entries = document.entries if isinstance(document, Entries) else {}
        for node in (value for key, value in entries.items() if key.lower() == "op"):
            for item in node.items if isinstance(node, Items) else [node]:
                if isinstance(item, Scalar):
                    for word in re.finditer(r"[^\s(),]+", item.text):
                        names.setdefault(sliced(item.text, *word.span()))
    return list(names)
