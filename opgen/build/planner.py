"""Works out what the output folder should hold, compiling only the units that it must."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from opgen.build.manifest import SHARED, Manifest, Product, content_hash, is_safe
from opgen.build.memo import Memo
from opgen.build.output import Output
from opgen.build.selection import Selection
from opgen.build.targets import TARGETS, load_target, with_needs
from opgen.build.units import Unit, chosen_units, find_units, name_clashes, reported
from opgen.diagnostics import Diagnostic, Source, Span, SpecError, in_order
from opgen.fingerprint import digest, fingerprint
from opgen.naming import module_name
from opgen.spec.source import file_mistake
from opgen.targets.target import Listing

# Told how many files are done, of how many, and which is next.
Progress = Callable[[int, int, str], None]


@dataclass
class Plan:
    manifest: Manifest = field(default_factory=dict)
    # The content of each file that is not in the folder as it should be.
    writes: dict[str, bytes] = field(default_factory=dict)
    # The products that this build answers for; the rest of the manifest is carried over.
    built: list[Product] = field(default_factory=list)
    # Whether it covers more than was asked for, as the rest would not work with new support code.
    widened: bool = False


class Planner:
    def __init__(
        self, selection: Selection, targets: Sequence[str], output: Output, memo: Memo
    ) -> None:
        self.selection = selection
        self.targets = targets
        self.output = output
        self.memo = memo
        self.plan = Plan()
        self.problems: list[Diagnostic] = []

    def run(self, progress: Progress) -> Plan:
        """Raises `SpecError` with the mistakes of every selected file."""
        if self.breaks_carried_ops():
            self.widen()
        units = self.chosen(find_units(self.selection, self.problems))
        outdated = [unit for unit in units if not self.is_current(unit)]
        for done, unit in enumerate(outdated):
            progress(done, len(outdated), unit.relative)
            self.compile(unit)
        named = [(unit, name) for unit in units for name in self.names(unit)]
        self.problems += name_clashes(named)
        self.stop_on_errors()
        self.plan.built = [product for unit in units for product in self.products(unit)]
        self.problems += self.missing_specs()
        self.stop_on_errors()
        self.plan.manifest = self.carried_over()
        self.plan.manifest |= {product.key: product for product in self.plan.built}
        for target in self.targets:
            with reported(self.problems, str(self.selection.folder)):
                shared = self.shared(target)
                self.plan.built.append(shared)
                self.plan.manifest[shared.key] = shared
        self.problems += self.path_clashes({unit.relative: unit for unit in units})
        self.stop_on_errors()
        return self.plan

    def breaks_carried_ops(self) -> bool:
        """Whether this build would replace the support code under ops that it leaves alone."""
        if not any(product.listing for product in self.carried_over().values()):
            return False
        present = {target for target, op in self.output.manifest if op and target in TARGETS}
        # A target that is new to the folder has to fit those that are there.
        touched = self.targets if present.issuperset(self.targets) else present
        return any(self.has_other_support(target) for target in touched)

    def has_other_support(self, target: str) -> bool:
        """Whether this opgen would write other shared files for the ops that the folder has."""
        listings = _listings(self.output.manifest, target)
        old = self.output.manifest.get((target, SHARED))
        if old in self.memo.recall(f":{target}", digest(fingerprint(), json.dumps(listings))):
            return False
        texts = load_target(target).shared_files(listings)
        return old is None or self.hashed(texts, wanted=False) != old.files

    def widen(self) -> None:
        products = [p for p in self.output.manifest.values() if p.target in TARGETS]
        added = frozenset(
            (p.spec, p.listing.namespace, p.listing.name)
            for p in products
            if p.listing and not self.covers(p)
        )
        self.selection = replace(self.selection, added=added)
        self.targets = with_needs({*self.targets, *(p.target for p in products)})
        self.plan.widened = True

    def missing_specs(self) -> Iterator[Diagnostic]:
        """Widening must not remove an op that the user did not name."""
        found = {product.key[1] for product in self.plan.built}
        for spec, namespace, name in sorted(self.selection.added):
            if f"{namespace}.{name}" not in found:
                yield from file_mistake(
                    str(self.selection.folder / spec),
                    f"the spec of `{namespace}.{name}` is no longer here",
                    "put it back, or build the whole spec folder to remove the op's files",
                ).diagnostics

    def stop_on_errors(self) -> None:
        errors = in_order(problem for problem in self.problems if problem.severity == "error")
        if errors and self.plan.widened:
            errors += file_mistake(
                str(self.output.folder),
                "another version of opgen wrote this folder, so all its ops must be built again",
                "nothing was written; correct the mistakes above, or choose a new folder with -o",
            ).diagnostics
        if errors:
            raise SpecError(*errors)

    def names(self, unit: Unit) -> list[str]:
        if remembered := self.memo.recall(unit.relative, unit.key):
            return list({p.listing.name: None for p in remembered if p.listing})
        return list(unit.declared)

    def chosen(self, units: list[Unit]) -> list[Unit]:
        if not self.selection.patterns:
            return units
        # An op whose spec is gone can still be named, to have its files removed.
        listings = (product.listing for product in self.output.manifest.values())
        gone = [(listing.namespace, listing.name) for listing in listings if listing]
        return chosen_units(self.selection, {unit: self.names(unit) for unit in units}, gone)

    def products(self, unit: Unit) -> list[Product]:
        return [
            product
            for product in self.memo.recall(unit.relative, unit.key)
            if product.target in self.targets and self.covers(product)
        ]

    def covers(self, product: Product) -> bool:
        listing = product.listing
        return listing is None or (
            self.selection.has_file(product.spec)
            and self.selection.has_op(listing.namespace, listing.name)
        )

    def is_current(self, unit: Unit) -> bool:
        products = self.products(unit)
        return {product.target for product in products} == set(self.targets) and all(
            self.output.holds(product.files) for product in products
        )

    def compile(self, unit: Unit) -> None:
        problems: list[Diagnostic] = []
        products = []
        for op in unit.compile(problems):
            wanted = self.selection.has_op(op.namespace, op.name)
            for target in self.targets:
                with reported(problems, op.span.source.path):
                    files = self.hashed(load_target(target).op_files(op), wanted)
                    products.append(Product(target, Listing.of(op), unit.relative, files))
        self.problems += problems
        if all(problem.severity != "error" for problem in problems):
            self.memo.remember(unit.relative, unit.key, products)

    def hashed(self, texts: Mapping[str, str], wanted: bool = True) -> dict[str, str]:
        hashes = {}
        for path, text in texts.items():
            if not is_safe(path):
                raise ValueError(f"a target asked for the path {path!r}")
            data = text.encode()
            hashes[path] = content_hash(data)
            if wanted and self.output.hash_of(path) != hashes[path]:
                self.plan.writes[path] = data
        return hashes

    def carried_over(self) -> Manifest:
        """What earlier builds made of the targets and ops that this one leaves alone."""
        return {
            key: product
            for key, product in self.output.manifest.items()
            if product.target not in self.targets or not self.covers(product)
        }

    def shared(self, target: str) -> Product:
        listings = _listings(self.plan.manifest, target)
        name, key = f":{target}", digest(fingerprint(), json.dumps(listings))
        for product in self.memo.recall(name, key):
            if self.output.holds(product.files):
                return product
        product = Product(target, None, "", self.hashed(load_target(target).shared_files(listings)))
        self.memo.remember(name, key, [product])
        return product

    def path_clashes(self, units: Mapping[str, Unit]) -> Iterator[Diagnostic]:
        """Two contents for one path, here or on a file system that ignores case."""
        claims: dict[str, tuple[str, str, Product]] = {}
        for product in self.plan.built:
            for path, hash in product.files.items():
                claim = claims.setdefault(path.lower(), (path, hash, product))
                if claim[:2] != (path, hash):
                    yield self.clash(path, claim[2], product, units)
        # A narrowed build has not seen the specs of the ops that it carries over.
        for product in self.carried_over().values():
            for path in product.files if product.listing else ():
                owner = claims.get(path.lower(), (path, "", product))[2]
                mine, other = product.listing, owner.listing
                if mine and other and _same_stem(mine, other):
                    yield self.clash(path, owner, product, units)

    def clash(self, path: str, a: Product, b: Product, units: Mapping[str, Unit]) -> Diagnostic:
        owners = [f"`{p.key[1]}`" if p.listing else f"the {p.target} target" for p in (a, b)]
        place = Span(Source(str(self.selection.folder), ""), 0, 0)
        for product in (b, a):
            if product.listing and product.spec in units:
                place = units[product.spec].place_of(product.listing.name)
        message = f"{owners[0]} and {owners[1]} would share the file {path}"
        return Diagnostic(place, message, "rename the op or its namespace")


def _listings(manifest: Manifest, target: str) -> list[Listing]:
    listings = (p.listing for p in manifest.values() if p.target == target and p.listing)
    return sorted(listings, key=lambda listing: (listing.namespace, listing.name))


def _same_stem(a: Listing, b: Listing) -> bool:
    return a[:2] != b[:2] and module_name(a.name) == module_name(b.name)
