"""A file's bytes as text, whatever encoding and line ends an editor gave it."""

from __future__ import annotations

import codecs
import os
import re
import stat

from opgen.diagnostics import Source, Span, SpecError, mistake
from opgen.spec.limits import MAX_FILE_BYTES

# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def file_mistake(shown: str, message: str, help: str | None = None) -> SpecError:
    """A fault of a whole file or folder, which has no line to show."""
    return mistake(Span(Source(shown, ""), 0, 0), message, help)


def read_bytes(path: str | os.PathLike[str], shown: str) -> bytes:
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
    if len(data) > MAX_FILE_BYTES:
        raise file_mistake(
            shown, f"this file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
        )
    return data


def read_source(path: str | os.PathLike[str], shown: str | None = None) -> Source:
    """`shown` is the path that diagnostics print."""
    shown = os.fspath(path) if shown is None else shown
    return decode(read_bytes(path, shown), shown)


def decode(data: bytes, shown: str) -> Source:
    encoding = _encoding(data)
    try:
        source = Source(shown, _normalized(data.decode(encoding)))
    except UnicodeDecodeError as error:
        source = Source(shown, _normalized(data.decode(encoding, "replace")))
        start = len(_normalized(data[: error.start].decode(encoding, "replace")))
        raise mistake(
            Span(source, start, start + 1),
            f"this is not valid {encoding[:6].upper()} text",
            "save the file as UTF-8",
        ) from None
    return source


def check_characters(source: Source) -> None:
    if found := _CONTROL.search(source.text):
        raise mistake(
            Span(source, *found.span()),
            f"a spec cannot hold the control character U+{ord(found[0]):04X}",
            "remove it",
        )


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # YAML tells UTF-16 without a mark by the zero byte of its first, ASCII character.
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _normalized(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
