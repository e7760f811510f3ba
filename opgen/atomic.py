"""Writes a file so that a reader, or a failure, never finds half of it."""

import os
import stat
import sys
from contextlib import suppress


def write_atomically(path: str, data: bytes) -> None:
    partial = os.path.join(os.path.dirname(path), f".opgen-{os.urandom(6).hex()}")
    try:
        write_replacement(partial, data, path)
        os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(partial)


def write_replacement(path: str, data: bytes, replaced: str) -> None:
    """A new file with the mode and the owner of the one that it will be renamed over, if any."""
    old = os.lstat(replaced) if os.path.isfile(replaced) and not os.path.islink(replaced) else None
    # Nobody else may open it before it has its mode.
    mode = 0o600 if old else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
    if old is None:
        return
    # Only root can give a file away, and some file systems have no owners or modes.
    if sys.platform != "win32":
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, *owner)
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(old.st_mode))
