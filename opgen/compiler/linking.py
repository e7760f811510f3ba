"""Compiles the ops of one file as they are asked for, and finds the ops that they call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from opgen.compiler.homes import Homes
from opgen.compiler.records import Record
from opgen.diagnostics import Diagnostic, Span, SpecError, in_order, mistake
from opgen.ir.rule import Op, Rule
from opgen.spec.index import Space
from opgen.spec.limits import MAX_CHAIN, MAX_VERSIONS
from opgen.spec.model import Namespace, Spec
from opgen.spec.reader import specs_of
from opgen.spec.versions import later_opsets

Callee = Callable[[str, Span], Op]
# Gives a version's rule, and the later opsets at which an op that it calls changes.
Compile = Callable[[Spec, int | None, Homes, Callee, Record], tuple[Rule, set[int]]]
# The ops that are being compiled, each as its file and its full name.
Trail = tuple[tuple[str, str], ...]


class Linker:
    def __init__(
        self, specs: Sequence[Spec], space: Space, settings: Namespace, path: str, compile: Compile
    ) -> None:
        self.space, self.path, self.compile = space, path, compile
        self.homes = Homes(space, settings)
        self.versions: dict[str, list[Spec]] = {}
        for spec in specs:
            for name in spec.op:
                self.versions.setdefault(name, []).append(spec)
        self.records: list[Record] = []
        # The ops of a family share their rules.
        self._rules: dict[tuple[int, int | None], list[Rule] | SpecError] = {}

    def ops(self) -> list[Op]:
        ops, mistakes = [], list[Diagnostic]()
        for name in self.versions:
            try:
                ops.append(self.op(name, ()))
            except SpecError as error:
                mistakes += error.diagnostics
        if mistakes := mistakes + self.homes.mistakes:
            raise SpecError(*in_order(mistakes))
        return ops

    def op(self, name: str, trail: Trail) -> Op:
        specs = sorted(self.versions[name], key=lambda spec: spec.since)
        span = next(own for own in self.versions[name][0].op if own == name).span
        callee = partial(self._callee, (*trail, (span.source.path, f"{self.space.name}.{name}")))
        rules, mistakes = list[Rule](), list[Diagnostic]()
        for spec, until in zip(specs, [*(s.since for s in specs[1:]), None], strict=True):
            if (key := (id(spec), until)) not in self._rules:
                try:
                    self._rules[key] = self._document(spec, until, callee)
                except SpecError as error:
                    self._rules[key] = error
            if isinstance(found := self._rules[key], SpecError):
                mistakes += found.diagnostics
            else:
                rules += found
        if mistakes := mistakes + self.homes.mistakes:
            raise SpecError(*in_order(mistakes))
        return Op(self.space.name, str(name), self.path, self.homes.settings, tuple(rules), span)

    def _document(self, spec: Spec, until: int | None, callee: Callee) -> list[Rule]:
        """A rule for each stretch of opsets in which nothing that the document says changes."""
        starts, rules = [spec.since, *later_opsets(spec, until)], list[Rule]()
        while len(rules) < len(starts):
            if len(starts) > MAX_VERSIONS:
                raise mistake(spec.op[0].span, f"this op has more than {MAX_VERSIONS:,} versions")
            since, end = [*starts, until][len(rules) : len(rules) + 2]
            update = {"since": since} | ({} if end == until else {"examples": ()})
            version, record = spec.model_copy(update=update), Record(spec)
            self.records.append(record)
            rule, changes = self.compile(version, end, self.homes, callee, record)
            if within := {at for at in changes if rule.since < at and (end is None or at < end)}:
                starts = sorted({*starts, *within})
            else:
                rules.append(rule)
        return rules

    def _callee(self, trail: Trail, name: str, span: Span) -> Op:
        namespace, _, short = name.partition(".")
        if len(trail) > MAX_CHAIN:
            raise mistake(span, f"ops call each other more than {MAX_CHAIN} deep")
        own_file = trail[-1][0]
        is_own = namespace == self.space.name and self.homes.at(span) is self.homes.own
        if is_own and short in self.versions and (own_file, name) not in trail:
            return self.op(short, trail)
        # An op that takes the place of one in another folder may call that one.
        is_loose = is_own and short in self.versions and not self.space.folder.specs
        files = () if is_loose else self.space.root.files_of(name, span)
        file = next((file for file in files if (file.shown, name) != trail[-1]), None)
        if file is None or (file.shown, name) in trail:
            names = [name for _, name in trail]
            chain = " calls ".join(f"`{it}`" for it in (*names[names.index(name) :], name))
            raise mistake(span, f"an op cannot call itself: {chain}")
        if (key := ("linker", short)) not in file.made:
            if isinstance(settings := file.space.settings, SpecError):
                raise settings
            specs = specs_of(file, short)
            file.made[key] = Linker(specs, file.space, settings, file.relative, self.compile)
        linker: Linker = file.made[key]
        return linker.op(short, trail)
