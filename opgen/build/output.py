"""The output folder: what is in it, and changing it so that no failure leaves half a file.

New files are written in full to a staging folder, and only then renamed into place. A journal
names them first, so that the build after a killed one still knows them for its own.
"""

from __future__ import annotations

import contextlib
import glob
import os
import shutil
import stat
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from opgen.atomic import write_replacement
from opgen.build.manifest import MANIFEST, Manifest, content_hash, is_safe, parse_manifest
from opgen.errors import OutputError

JOURNAL = ".opgen-journal"
STAGING = ".opgen-staging"

# What `Output.hash_of` gives where there is no regular file to hash.
MISSING, LINK, OTHER = "missing", "link", "other"


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._hashes: dict[str, str] = {}
        self._obstacles: dict[str, str | None] = {"": None}
        self.manifest_text = self._text(MANIFEST)
        self.manifest: Manifest = parse_manifest(self.manifest_text)
        rows = (line.partition(" ") for line in self._text(JOURNAL).splitlines())
        # The files that unfinished builds may have written, as paths with their hashes.
        self.journal = {(path, hash) for hash, _, path in rows if is_safe(path)}

    def _text(self, name: str) -> str:
        path = self.folder / name
        return path.read_text("utf-8", "replace") if os.path.isfile(path) else ""

    def hash_of(self, path: str) -> str:
        if path not in self._hashes:
            self._hashes[path] = _hash_file(f"{self.folder}/{path}")
        return self._hashes[path]

    def holds(self, files: Mapping[str, str]) -> bool:
        return all(self.hash_of(path) == hash for path, hash in files.items())

    def obstacle(self, path: str) -> str | None:
        """A link or a file that stands where the path needs a folder."""
        parent = path.rpartition("/")[0]
        if parent not in self._obstacles:
            found = self.hash_of(parent)
            blocks = found != MISSING and (found == LINK or not (self.folder / parent).is_dir())
            self._obstacles[parent] = parent if blocks else self.obstacle(parent)
        return self._obstacles[parent]

    def commit(
        self,
        writes: Mapping[str, bytes],
        removals: Collection[str],
        manifest_text: str,
        journal: Collection[tuple[str, str]],
    ) -> None:
        """`journal` is what remains of the old one once these changes are made."""
        staging = self.folder / STAGING
        _discard(staging)
        same = manifest_text == self.manifest_text and set(journal) == self.journal
        if same and not writes and not removals:
            return
        pending = self.journal | {(path, content_hash(data)) for path, data in writes.items()}
        steps = [(JOURNAL, _journal_bytes(pending)), *writes.items()]
        if manifest_text != self.manifest_text:
            steps.append((MANIFEST, manifest_text.encode()))
        if journal:
            steps.append((JOURNAL, _journal_bytes(journal)))
        path = STAGING
        try:
            staging.mkdir()
            for number, (path, data) in enumerate(steps):
                write_replacement(f"{staging}/{number}", data, f"{self.folder}/{path}")
            for path in removals:
                self._remove(path)
            for parent in sorted({os.path.dirname(path) for path in writes}):
                path = parent
                (self.folder / parent).mkdir(parents=True, exist_ok=True)
            for number, (path, _) in enumerate(steps):
                if self.hash_of(path) != MISSING:
                    self._forget_bytecode(path)
                os.replace(f"{staging}/{number}", f"{self.folder}/{path}")
            if not journal:
                (self.folder / JOURNAL).unlink()
        except OSError as error:
            raise OutputError(f"cannot write {self.folder / path}: {error.strerror}") from None
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def _remove(self, path: str) -> None:
        self._forget_bytecode(path)
        (self.folder / path).unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # stops at the first folder that holds something else
            for parent in PurePosixPath(path).parents[:-1]:
                (self.folder / parent).rmdir()

    def _forget_bytecode(self, path: str) -> None:
        """Python trusts bytecode whose source has the same size and second of writing."""
        file = self.folder / path
        cache = file.parent / "__pycache__"
        if file.suffix == ".py" and not cache.is_symlink():
            with contextlib.suppress(OSError):
                for compiled in cache.glob(f"{glob.escape(file.stem)}.*.pyc"):
                    compiled.unlink()
                cache.rmdir()


def _hash_file(path: str) -> str:
    try:
        mode = os.lstat(path).st_mode
        if not stat.S_ISREG(mode):
            return LINK if stat.S_ISLNK(mode) else OTHER
        with open(path, "rb", buffering=0) as file:
            return content_hash(file.read())
    except (FileNotFoundError, NotADirectoryError):
        return MISSING
    except OSError as error:
        raise OutputError(f"cannot read {path}: {error.strerror}") from None


def _journal_bytes(journal: Collection[tuple[str, str]]) -> bytes:
    return "".join(f"{hash} {path}\n" for path, hash in sorted(journal)).encode()


def _discard(staging: Path) -> None:
    if staging.is_symlink() or staging.is_file():
        staging.unlink()
    else:
        shutil.rmtree(staging, ignore_errors=True)


@contextlib.contextmanager
def locked(folder: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Keeps other builds out of a folder. The lock is on the folder, and dies with its process."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            waiting()
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        except OSError:  # some network file systems have no locks; writes are whole all the same
            pass
        yield
    finally:
        os.close(descriptor)
