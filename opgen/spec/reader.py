"""A spec file's text to its specs, each version with all that it inherits filled in."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from opgen.diagnostics import Diagnostic, Source, SpecError, Text, did_you_mean, in_order, mistake
from opgen.spec.containers import inherited
from opgen.spec.folder import DEFAULT_NAMESPACE
from opgen.spec.index import File, Space, loose_space
from opgen.spec.limits import MAX_CHAIN, MAX_CHARACTERS, MAX_NODES, MAX_OPSET, MAX_VERSIONS
from opgen.spec.literals import integer
from opgen.spec.model import Document, Header, Namespace, Spec
from opgen.spec.nodes import Entries, Items, Node, Scalar, first_line, is_null
from opgen.spec.reading import Reading, TooManyMistakes
from opgen.spec.renaming import renamed
from opgen.spec.source import file_mistake, read_source
from opgen.spec.tree import read_documents

__all__ = ["read_namespace", "read_source", "read_specs", "salvage_specs", "specs_of"]

# Built on import, so that forked workers share it.
Spec.model_rebuild()


class _Version(NamedTuple):
    # What the next version inherits.
    body: Entries
    since: int
    document: Entries
    # The opset at which each other namespace is read, and the files that came from those.
    borrowed: Mapping[str, int] = {}
    foreign_files: tuple[str, ...] = ()


# The ops whose parents are being looked for, each as its file and its full name.
_Trail = tuple[tuple[str, str], ...]


def read_specs(source: Source, space: Space | None = None) -> list[Spec]:
    """One spec for each document, or several if its ops inherit from different versions."""
    specs, diagnostics = salvage_specs(source, space)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise SpecError(*diagnostics)
    return specs


def salvage_specs(
    source: Source, space: Space | None = None
) -> tuple[list[Spec], list[Diagnostic]]:
    """The mistakes and warnings, and the specs that are whole enough to compile even so."""
    reading = Reading()
    file = _File(reading, space or loose_space(DEFAULT_NAMESPACE), ())
    with _noting(reading):
        documents = _documents(source, reading)
        if not documents:
            help = "start one with `opgen new`, or remove the file"
            raise file_mistake(source.path, "this file holds no spec", help)
        for document in documents:
            file.add(document)
    return file.specs, in_order(reading.diagnostics)


def specs_of(file: File, op: str) -> list[Spec]:
    """The versions of one op, for an op that calls it."""
    return _read_for(file, op, ()).specs


def _read_for(file: File, op: str, trail: _Trail) -> _File:
    """Reads only the documents that lead to `op`, so that two files may extend each other's ops."""
    if (key := ("versions", op)) not in file.made:
        reading, scratch = Reading(), Reading()
        read = _File(reading, file.space, (*trail, (file.shown, f"{file.space.name}.{op}")))
        with _noting(reading):
            documents: list[tuple[Node, tuple[Text, ...], Text | None]] = []
            for node in _documents(file.source(), reading):
                header = _header(Spec.entries(node, scratch), scratch)
                ops = header.op or (documents[-1][1] if documents else ())
                documents.append((node, ops, header.extends))
            wanted, needed = {op}, []
            for node, ops, parent in reversed(documents):
                if wanted.intersection(ops):
                    wanted |= {
                        *ops,
                        (parent or "").removeprefix(f"{file.space.name}.").split("@")[0],
                    }
                    needed.append(node)
            for node in reversed(needed):
                read.add(node)
        if errors := [d for d in reading.diagnostics if d.severity == "error"]:
            raise SpecError(*errors)
        file.made[key] = read
    found: _File = file.made[key]
    return found


def _header(document: Entries, reading: Reading) -> Header:
    own = {key: value for key, value in document.entries.items() if key in Header.key_fields()}
    return Header.read(Entries(own, document.span), reading)


def _carried_over(version: _Version, namespace: str, opset: int) -> _Version:
    """A version as another namespace takes it, which has its own kernels and its own opsets."""
    entries = {key: value for key, value in version.body.entries.items() if key != "reference"}
    for key, parameters in entries.items():
        if key in ("inputs", "attrs") and isinstance(parameters, Entries):
            fixed = {name: _fixed_at(it, opset) for name, it in parameters.entries.items()}
            entries[key] = Entries(fixed, parameters.span)
    return version._replace(
        body=Entries(entries, version.body.span),
        borrowed={**version.borrowed, namespace: opset},
        foreign_files=(*version.foreign_files, version.document.span.source.path),
    )


def _for_another_op(version: _Version) -> _Version:
    """An op does not implement what the one that it extends does."""
    entries = {key: value for key, value in version.body.entries.items() if key != "implements"}
    return version._replace(body=Entries(entries, version.body.span))


def _fixed_at(parameter: Node, opset: int) -> Node:
    """A parameter that is there at every opset, or at none."""
    since = parameter.get("since") if isinstance(parameter, Entries) else None
    if since is None or is_null(since) or not isinstance(parameter, Entries):
        return parameter
    is_there = integer(since) <= min(opset, MAX_OPSET - 1)
    fixed = Scalar(Text("null" if is_there else str(MAX_OPSET), since.span), plain=True)
    return Entries(parameter.entries | {Text("since", since.span): fixed}, parameter.span)


def read_namespace(source: Source) -> Namespace:
    reading = Reading()
    namespace = Namespace()
    with _noting(reading):
        documents = _documents(source, reading)
        if len(documents) > 1:
            raise mistake(first_line(documents[1]), "a namespace file holds one document")
        if documents:
            namespace = Namespace.read(documents[0], reading)
    if any(diagnostic.severity == "error" for diagnostic in reading.diagnostics):
        raise SpecError(*in_order(reading.diagnostics))
    return namespace


@contextlib.contextmanager
def _noting(reading: Reading) -> Iterator[None]:
    with contextlib.suppress(TooManyMistakes):
        try:
            yield
        except SpecError as error:
            reading.lose(error)


def _documents(source: Source, reading: Reading) -> list[Node]:
    problems: list[Diagnostic] = []
    try:
        return read_documents(source, problems)
    finally:
        reading.note(*problems)


class _File:
    def __init__(self, reading: Reading, space: Space, trail: _Trail) -> None:
        self.reading, self.space, self.trail = reading, space, trail
        self.history: dict[str, list[_Version]] = {}
        self.specs: list[Spec] = []
        self.latest: dict[str, _Version] = {}
        self.ops: tuple[Text, ...] = ()
        self.versions = self.nodes = self.characters = 0

    def add(self, node: Node) -> None:
        reading = self.reading
        document = Spec.entries(node, reading)
        changes = {k: v for k, v in document.entries.items() if k not in Header.key_fields()}
        examples = {k: changes.pop(k) for k in document.entries if k == "examples"}
        losses = reading.losses
        header = _header(document, reading)
        if "op" in header.model_fields_set:
            self.ops = header.op
        if not self.ops:
            if reading.losses == losses and not self.versions:
                help = "start the file with a line such as `op: MyOp`"
                reading.lose(mistake(first_line(document), "a spec needs the key `op`", help))
            if not self.versions:
                Spec.read(Entries(changes, document.span), reading)
            self.versions += 1
            return
        if reading.losses == losses:
            self.check_order(document, header.since)
        for base, ops in self.families(header):
            body: Node = Entries(changes, document.span)
            if base:
                before = renamed(base.body, header.rename) if header.rename else base.body
                body = inherited(Spec, before, body, reading)
            elif header.rename:
                help = "name the op to inherit from with `extends`"
                raise mistake(next(iter(header.rename)).span, "there is nothing to rename", help)
            assert isinstance(body, Entries)
            self.count(body, len(ops))
            version = _Version(body, header.since, document, *(base[3:] if base else ()))
            self.latest |= dict.fromkeys(ops, version)
            for op in ops:
                self.history.setdefault(op, []).append(version)
            whole = Entries(body.entries | examples, body.span)
            spec = Spec.read(whole, reading)
            if not reading.losses:
                kept = () if reading.altered else spec.examples
                update = {**dict(header), "op": ops, "examples": kept, "document": Document(whole)}
                update |= {"borrowed": version.borrowed, "foreign_files": version.foreign_files}
                self.specs.append(spec.model_copy(update=update))

    def check_order(self, document: Entries, since: int) -> None:
        seen: set[str] = set()
        for op in self.ops:
            before = self.latest.get(op)
            if op in seen:
                self.reading.lose(mistake(op.span, f"`{op}` is listed twice"))
            elif before and since <= before.since:
                place, earlier = (
                    first_line(node.get("since") or node) for node in (document, before.document)
                )
                message = f"`{op}` already has a version since opset {before.since}"
                help = f"versions go from old to new: give this one a `since` above {before.since}"
                related = ((earlier, "that version is here"),)
                self.reading.lose(SpecError(Diagnostic(place, message, help, related=related)))
                return
            seen.add(op)

    def parent(self, name: Text, header: Header) -> _Version:
        """The version of `namespace.Op` or `namespace.Op@11` that a document inherits."""
        full, _, pinned = name.partition("@")
        namespace, _, op = full.partition(".")
        is_own, here = namespace == self.space.name, name.span.source.path
        versions, space = self.history.get(op) if is_own else None, self.space
        if not versions:
            # An op that takes the place of one in another folder may extend that one.
            files = self.space.root.files_of(full, name.span)
            file = next((file for file in files if file.shown != here), None)
            if file is None:
                raise mistake(name.span, f"`{full}` must come earlier in this file to be extended")
            if (file.shown, full) in self.trail or len(self.trail) > MAX_CHAIN:
                chain = " extends ".join(f"`{it}`" for it in (*(n for _, n in self.trail), full))
                fault = (
                    f"more than {MAX_CHAIN} deep" if len(self.trail) > MAX_CHAIN else "in a circle"
                )
                raise mistake(name.span, f"ops extend each other {fault}: {chain}")
            versions, space = _read_for(file, op, self.trail).history[op], file.space
        follows = is_own and "since" in header.model_fields_set
        opset = int(pinned) if pinned else header.since if follows else MAX_OPSET
        if pinned and opset < versions[0].since:
            raise mistake(name.span, f"`{full}` has a spec from opset {versions[0].since} on")
        version = next((it for it in reversed(versions) if it.since <= opset), versions[0])
        if not is_own:
            return _carried_over(version, namespace, opset)
        # A kernel is found beside its spec, so it does not come along to another folder.
        kept = {
            k: v for k, v in version.body.entries.items() if space is self.space or k != "reference"
        }
        return version._replace(body=Entries(kept, version.body.span))

    def families(self, header: Header) -> list[tuple[_Version | None, tuple[Text, ...]]]:
        """The document's ops, grouped by the version that they inherit from."""
        if (extends := header.extends) is not None:
            if "." in extends:
                return [(_for_another_op(self.parent(extends, header)), self.ops)]
            if extends not in self.latest:
                message = f"no op `{extends}` comes earlier in this file"
                help = f"for one in another file, write `{self.space.name}.{extends}`"
                raise mistake(extends.span, message, did_you_mean(extends, self.latest) or help)
            return [(_for_another_op(self.latest[extends]), self.ops)]
        known = [self.latest[op] for op in self.ops if op in self.latest]
        if not known:
            return [(None, self.ops)]
        groups: dict[int, tuple[_Version, list[Text]]] = {}
        for op in self.ops:
            base = self.latest.get(op, known[0])  # a newcomer joins the family
            groups.setdefault(id(base), (base, []))[1].append(op)
        return [(base, tuple(ops)) for base, ops in groups.values()]

    def count(self, body: Entries, ops: int) -> None:
        """Inheritance multiplies a file's content, as aliases do."""
        self.versions += ops
        pending: list[Node] = [body]
        while pending:
            node = pending.pop()
            self.nodes += 1
            if isinstance(node, Scalar):
                self.characters += len(node.text)
            else:
                pending += node.items if isinstance(node, Items) else node.entries.values()
        if self.versions > MAX_VERSIONS:
            excess = f"{MAX_VERSIONS:,} versions of ops"
        elif self.nodes > MAX_NODES:
            excess = f"{MAX_NODES:,} values, counting what its versions inherit"
        elif self.characters > MAX_CHARACTERS:
            excess = f"{MAX_CHARACTERS:,} characters, counting what its versions inherit"
        else:
            return
        message = f"this file holds more than the limit of {excess}"
        raise mistake(first_line(body), message, "split it into several files")
