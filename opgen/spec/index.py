"""Finds the files that a spec names, in its own folder or another, without parsing any of them.

Files are searched as text, so that an idle build stays quick. The search may find too much, which
costs a needless rebuild. A name that it misses cannot be used, so no cache ever goes stale.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from opgen.diagnostics import Source, Span, SpecError, Text, did_you_mean, mistake
from opgen.fingerprint import digest
from opgen.spec.folder import NamespaceFolder, SpecFile, find_namespaces, shipped_folder
from opgen.spec.source import decode, read_bytes

if TYPE_CHECKING:
    from opgen.spec.model import Namespace

# What follows a key: the rest of its line, and the lines that may go on with it.
_VALUE = r"""["']?[ \t]*:(.*(?:\n(?:[ \t#-].*)?(?=\n|\Z))*)"""
_CALLED = r"\.\s*([A-Za-z]\w*)\s*\("
_LOOK_BACK = 200


class File:
    """A file read once, so that what is compiled is what was hashed."""

    def __init__(self, file: SpecFile, space: Space) -> None:
        self.space = space
        self.relative = file.relative
        self.shown = str(file.path)
        self._read()
        # What the reader and the compiler have made of it for other files.
        self.made: dict[object, Any] = {}

    def _read(self) -> None:
        self.data = b""
        self.error: SpecError | None = None
        try:
            unsaved = self.space.root.unsaved.get(self.shown)
            self.data = read_bytes(self.shown, self.shown, unsaved)
        except SpecError as error:
            self.error = error
        self.key = digest(self.relative, self.data, str(self.error))

    def __getstate__(self) -> dict[str, Any]:
        return {name: it for name, it in vars(self).items() if name != "_needs"} | {"made": {}}

    def source(self) -> Source:
        if self.error:
            raise self.error
        return decode(self.data, self.shown)

    @functools.cached_property
    def _text(self) -> str:
        with suppress(SpecError):
            return self.source().text
        return ""

    def _words_after(self, key: str) -> list[str]:
        return re.findall(r"[\w.]+", " ".join(re.findall(key + _VALUE, self._text)))

    @functools.cached_property
    def op_words(self) -> frozenset[str]:
        """The names of its ops, and perhaps other words."""
        return frozenset(self._words_after("op"))

    @functools.cached_property
    def declared(self) -> list[Text]:
        """The names of its ops. Raises `SpecError` if it is not YAML."""
        from opgen.spec.declared import declared_ops

        return declared_ops(self.source())

    @functools.cached_property
    def mentions(self) -> list[str]:
        """The full names that it calls or extends, and the namespaces that it uses."""
        names = {*self._words_after("extends"), *self._words_after("uses")}
        for call in re.finditer(_CALLED, self._text):
            before = self._text[max(call.start() - _LOOK_BACK, 0) : call.start()]
            if namespace := re.match(r"\s*(\w+)", before[::-1]):
                names.add(f"{namespace[1][::-1]}.{call[1]}")
        return sorted(names)

    @functools.cached_property
    def _needs(self) -> list[File]:
        found = [self.space.file]
        for name in self.mentions:
            namespace, dot, op = name.partition(".")
            for space in self.space.root.named(namespace):
                found += space.files_with(op) if dot else [space.file]
        return [file for file in found if file]

    def dependencies(self) -> list[File]:
        """Itself, and each file that its ops could take something from."""
        found, seen = [self], {self}
        for file in found:
            found += [other for other in dict.fromkeys(file._needs) if other not in seen]
            seen.update(file._needs)
        return found


class Space:
    """One namespace of one spec folder."""

    def __init__(self, folder: NamespaceFolder, root: Root) -> None:
        self.name, self.folder, self.root = folder.name, folder, root
        self._files: dict[SpecFile, File] = {}

    def open(self, file: SpecFile) -> File:
        if file not in self._files:
            self._files[file] = self.root.opened[str(file.path)] = File(file, self)
        return self._files[file]

    @property
    def file(self) -> File | None:
        """Its `_namespace.yaml`."""
        return self.folder.settings and self.open(self.folder.settings)

    @functools.cached_property
    def content_key(self) -> str:
        files = [self.file, *map(self.open, self.folder.kernels)]
        return digest(*(file.key for file in files if file))

    @functools.cached_property
    def settings(self) -> Namespace | SpecError:
        from opgen.spec.model import Namespace
        from opgen.spec.reader import read_namespace

        try:
            return read_namespace(self.file.source()) if self.file else Namespace()
        except SpecError as error:
            return error

    @functools.cached_property
    def by_word(self) -> dict[str, list[File]]:
        found: dict[str, list[File]] = {}
        for file in map(self.open, self.folder.specs):
            for word in file.op_words:
                found.setdefault(word, []).append(file)
        return found

    def files_with(self, op: str) -> list[File]:
        return self.by_word.get(op, [])


class Root:
    """A spec folder. Its specs see its own ops, then those `beside` it, then the shipped ones."""

    def __init__(
        self,
        namespaces: Iterable[NamespaceFolder],
        is_shipped: bool = False,
        unsaved: Mapping[str, bytes] | None = None,
    ) -> None:
        self.spaces = {folder.name: Space(folder, self) for folder in namespaces}
        self.is_shipped = is_shipped
        # What an editor holds in place of a file's content, by the path that spans show.
        self.unsaved = {} if unsaved is None else unsaved
        self.beside: Sequence[Root] = ()
        # By the path that spans show.
        self.opened: dict[str, File] = {}

    def __getstate__(self) -> dict[str, Any]:
        # The shipped specs are those of whichever opgen reads this again.
        return {name: value for name, value in vars(self).items() if name != "_shipped"}

    @functools.cached_property
    def _shipped(self) -> list[Root]:
        return [] if self.is_shipped else [shipped_root(self.unsaved)]

    def read_again(self, shown: str) -> None:
        """If a file has changed, forgets what was made from it, and keeps all the rest."""
        roots = [self, *vars(self).get("_shipped", ())]
        for file in [root.opened[shown] for root in roots if shown in root.opened]:
            key, words = file.key, file.op_words
            file._read()
            if file.key == key:
                continue
            _forget(file, "_text", "op_words", "declared", "mentions", "_needs")
            is_shared = file is file.space.file or file.op_words != words
            if is_shared:
                _forget(file.space, "by_word", "settings", "content_key")
            for other in [other for root in roots for other in root.opened.values()]:
                if is_shared:
                    _forget(other, "_needs")
                if other.made and (is_shared or file in other.dependencies()):
                    other.made.clear()

    def spaces_in_reach(self) -> list[Space]:
        return [space for root in self._in_reach() for space in root.spaces.values()]

    def _in_reach(self) -> list[Root]:
        return [self, *self.beside, *self._shipped]

    def named(self, namespace: str) -> list[Space]:
        return [root.spaces[namespace] for root in self._in_reach() if namespace in root.spaces]

    def file_of(self, span: Span) -> File | None:
        """None for text that is in no folder."""
        for root in (self, *self.beside, *vars(self).get("_shipped", ())):
            if file := root.opened.get(span.source.path):
                return file
        others = (root.file_of(span) for other in self.beside for root in other._shipped)
        return next(filter(None, others), None)

    def _seen_from(self, name: str, span: Span) -> Root:
        file = self.file_of(span)
        if file and name not in file.mentions:
            help = "write it out in one piece, with no escape or YAML alias"
            raise mistake(span, f"`{name}` cannot be followed to its file", help)
        return file.space.root if file else self

    def spaces_named(self, namespace: str, span: Span) -> list[Space]:
        if spaces := self.named(namespace):
            return spaces
        known = sorted({space.name for space in self.spaces_in_reach()})
        help = did_you_mean(namespace, known) or f"the namespaces are {', '.join(known)}"
        raise mistake(span, f"there is no namespace `{namespace}`", help)

    def used(self, namespace: Text, user: Space) -> Space:
        """The namespace that `uses` names."""
        spaces = self._seen_from(namespace, namespace.span).spaces_named(namespace, namespace.span)
        others = [space for space in spaces if space is not user]
        if not others:
            raise mistake(namespace.span, f"`{namespace}` is this namespace itself", "leave it out")
        return next((space for space in others if space.file), others[0])

    def files_of(self, name: str, span: Span) -> Iterator[File]:
        """The files that define the op `namespace.Op`, nearest first. There is at least one."""
        namespace, _, op = name.partition(".")
        spaces, count = self._seen_from(name, span).spaces_named(namespace, span), 0
        for file in (file for space in spaces for file in space.files_with(op)):
            if op in file.declared:
                count += 1
                yield file
        if not count:
            known = (f"{namespace}.{word}" for space in spaces for word in space.by_word)
            raise mistake(span, f"there is no op `{name}`", did_you_mean(name, known))


def _forget(owner: object, *cached: str) -> None:
    for name in cached:
        vars(owner).pop(name, None)


def shipped_root(unsaved: Mapping[str, bytes] | None = None) -> Root:
    return Root(find_namespaces(shipped_folder()), True, unsaved)


@functools.cache
def loose_space(namespace: str) -> Space:
    """For specs that are in no folder, and so can name only each other and the shipped ops."""
    return Space(NamespaceFolder(namespace, (), None, ()), Root(()))
