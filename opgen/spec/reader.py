"""A spec file's text to its specs, each version with all that it inherits filled in."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from opgen.diagnostics import Diagnostic, Source, SpecError, Text, did_you_mean, in_order, mistake
from opgen.spec.containers import inherited
from opgen.spec.limits import MAX_CHARACTERS, MAX_NODES, MAX_VERSIONS
from opgen.spec.model import Header, Namespace, Spec
from opgen.spec.nodes import Entries, Items, Node, Scalar, first_line
from opgen.spec.reading import Reading, TooManyMistakes
from opgen.spec.source import file_mistake, read_source
from opgen.spec.tree import read_documents

__all__ = ["read_namespace", "read_source", "read_specs", "salvage_specs"]

# Built on import, so that forked workers share it.
Spec.model_rebuild()


class _Version(NamedTuple):
    # What the next version inherits.
    body: Entries
    since: int
    document: Entries


def read_specs(source: Source) -> list[Spec]:
    """One spec for each document, or several if its ops inherit from different versions."""
    specs, diagnostics = salvage_specs(source)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise SpecError(*diagnostics)
    return specs


def salvage_specs(source: Source) -> tuple[list[Spec], list[Diagnostic]]:
    """The mistakes and warnings, and the specs that are whole enough to compile even so."""
    reading = Reading()
    file = _File(reading)
    with _noting(reading):
        documents = _documents(source, reading)
        if not documents:
            help = "start one with `opgen new`, or remove the file"
            raise file_mistake(source.path, "this file holds no spec", help)
        for document in documents:
            file.add(document)
    return file.specs, in_order(reading.diagnostics)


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
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.specs: list[Spec] = []
        self.latest: dict[str, _Version] = {}
        self.ops: tuple[Text, ...] = ()
        self.versions = self.nodes = self.characters = 0

    def add(self, node: Node) -> None:
        reading = self.reading
        document = Spec.entries(node, reading)
        changes = {k: v for k, v in document.entries.items() if k not in Header.key_fields()}
        own = {k: v for k, v in document.entries.items() if k not in changes}
        examples = {k: changes.pop(k) for k in document.entries if k == "examples"}
        losses = reading.losses
        header = Header.read(Entries(own, document.span), reading)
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
        for base, ops in self.families(header.extends):
            body: Node = Entries(changes, document.span)
            if base:
                body = inherited(Spec, base.body, body, reading)
            assert isinstance(body, Entries)
            self.count(body, len(ops))
            self.latest |= dict.fromkeys(ops, _Version(body, header.since, document))
            spec = Spec.read(Entries(body.entries | examples, body.span), reading)
            if not reading.losses:
                kept = () if reading.altered else spec.examples
                update = {**dict(header), "op": ops, "examples": kept}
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

    def families(self, extends: Text | None) -> list[tuple[_Version | None, tuple[Text, ...]]]:
        """The document's ops, grouped by the version that they inherit from."""
        if extends is not None:
            if extends not in self.latest:
                message = f"no op `{extends}` comes earlier in this file"
                raise mistake(extends.span, message, did_you_mean(extends, self.latest))
            return [(self.latest[extends], self.ops)]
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
