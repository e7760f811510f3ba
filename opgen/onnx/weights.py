"""The files that hold a model's external weights, and where the model can be saved beside them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from opgen.errors import OutputError


def check_destination(model: Any, source: str, path: str) -> None:
    """Raises OutputError if saving at `path` would destroy the weights or leave them behind."""
    locations = _locations(model)
    if not locations:
        return
    folders = {_folder(source)}
    # The weights of a model that is reached through a link may lie beside the link's target.
    behind = os.path.dirname(os.path.realpath(source))
    if any(os.path.exists(os.path.join(behind, name)) for name in locations):
        folders.add(behind)
    if any(_same_file(os.path.join(f, name), path) for f in folders for name in locations):
        raise OutputError(
            f"`{path}` holds the weights of `{source}`, so save it under another name"
        )
    if _folder(path) not in folders:
        raise OutputError(
            f"`{source}` keeps its weights in files beside it, so save it in the same folder"
        )


def _folder(path: str) -> str:
    return os.path.realpath(os.path.dirname(path) or ".")


def _same_file(a: str, b: str) -> bool:
    if os.path.exists(a) and os.path.exists(b):
        return os.path.samefile(a, b)
    return "\0" not in a and os.path.realpath(a) == os.path.realpath(b)


def _locations(model: Any) -> set[str]:
    """The path of each file of weights, relative to the model's folder."""
    return {
        os.fsdecode({entry.key: entry.value for entry in x.external_data}.get("location", ""))
        for x in _tensors(model)
        if x.data_location
    }


def _tensors(model: Any) -> Iterator[Any]:
    """Follows the schema, so that no field that can hold a tensor is missed."""
    pending = [model]
    while pending:
        message = pending.pop()
        kind = message.DESCRIPTOR.name
        if kind == "TensorProto":
            yield message
        elif kind != "ValueInfoProto":  # these are many, and hold only types
            for field, value in message.ListFields():
                if field.message_type:
                    pending += [value] if hasattr(value, "ListFields") else value
