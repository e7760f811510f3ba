"""A file's bytes as text, whatever encoding and line ends an editor gave it."""

from __future__ import annotations

import io
import json
import os
import re
import stat

from opgen.diagnostics import Source, Span, SpecError, mistake
from opgen.spec.limits import MAX_FILE_BYTES

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def file_mistake(shown: str, message: str, help: str | None = None) -> SpecError:
    """A fault of a whole file or folder, which has no line to show."""
    return mistake(Span(Source(shown, ""), 0, 0), message, help)


def read_bytes(path: str | os.PathLike[str], shown: str, unsaved: bytes | None = None) -> bytes:
    """`unsaved` is what an editor holds in place of the file's content."""
    data = _stored(path, shown) if unsaved is None else unsaved
    if len(data) > MAX_FILE_BYTES:
        raise file_mistake(
            shown, f"this file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
        )
    return data


def _stored(path: str | os.PathLike[str], shown: str) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise file_mistake(shown, "this is not a regular file")
        with open(path, "rb") as file:
            # Asking for the limit at once would allocate that much for every small file.
            data = file.read(min(status.st_size, MAX_FILE_BYTES) + 1)
            if status.st_size < len(data):
                data += file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise file_mistake(shown, f"cannot read this file: {error.strerror}") from None
    return data


def read_source(path: str | os.PathLike[str], shown: str | None = None) -> Source:
    """`shown` is the path that diagnostics print."""
    shown = os.fspath(path) if shown is None else shown
    return decode(read_bytes(path, shown), shown)


def decode(data: bytes, shown: str) -> Source:
    try:
        return Source(shown, _text(data, "strict"))
    except UnicodeDecodeError as error:
        start = len(_text(data.removesuffix(error.object[error.start :]), "replace"))
        span = Span(Source(shown, _text(data, "replace")), start, start + 1)
        message = f"this is not valid {error.encoding[:6].upper()} text"
        raise mistake(span, message, "save the file as UTF-8") from None


def _text(data: bytes, errors: str) -> str:
    # JSON and YAML tell UTF-8, UTF-16 and UTF-32 apart by the same rule.
    file = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors)
    return file.read().lstrip("\ufeff")


def check_characters(source: Source) -> None:
    if found := _CONTROL.search(source.text):
        raise mistake(
            Span(source, *found.span()),
            f"a spec cannot hold the control character U+{ord(found[0]):04X}",
            "remove it",
        )
