"""Writes a file so that a reader, or a failure, never finds half of it."""

import os
from contextlib import suppress


def write_atomically(path: str, data: bytes) -> None:
    partial = f"{path}.{os.urandom(6).hex()}"
    try:
        with open(partial, "xb") as file:
            file.write(data)
        os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(partial)
