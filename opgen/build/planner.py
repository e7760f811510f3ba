"""Works out what the output folder should hold, compiling only the units that it must."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from opgen import cache
from opgen.build.manifest import SHARED, Manifest, Product, content_hash, is_safe
from opgen.build.memo import Memo
from opgen.build.output import Output
from opgen.build.resource_limits import Limit, Progress, run_limited
from opgen.build.selection import Selection
from opgen.build.targets import TARGETS, load_target, with_needs
from opgen.build.units import Unit, chosen_units, find_units, has_errors, name_clashes, reported
from opgen.diagnostics import Diagnostic, Source, Span, SpecError, in_order
from opgen.fingerprint import digest, fingerprint
from opgen.naming import module_name
from opgen.spec.source import file_mistake
from opgen.targets.target import Listing, Target

# The content of each file, by its path.
_Files = dict[str, bytes]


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
        self,
        selection: Selection,
        targets: Sequence[str],
        output: Output,
        memo: Memo,
        load_target: Callable[[str], Target] = load_target,
    ) -> None:
        self.selection = selection
        self.targets = targets
        self.output = output
        self.memo = memo
        self.load_target = load_target
        self.plan = Plan()
        self.problems: list[Diagnostic] = []

    def run(self, progress: Progress) -> Plan:
        """Raises `SpecError` with the mistakes of every selected file."""
        if self.breaks_carried_ops():
            self.widen()
        units = self.chosen(find_units(self.selection, self.problems))
        self.compile([unit for unit in units if not self.is_current(unit)], progress)
        named = [(unit, name) for unit in units for name in self.names(unit)]
        self.problems += name_clashes(named)
        self.stop_on_errors()
        self.plan.built = [product for unit in units for product in self.products(unit)]
        self.problems += self.missing_specs()
        self.stop_on_errors()
        self.plan.manifest = self.carried_over()
        self.plan.manifest |= {product.key: product for product in self.plan.built}
        for target in self.targets:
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
        if old in self.memo.recall(_shared_key(target, listings)):
            return False
        files = _encoded(self.load_target(target).shared_files(listings))
        return old is None or self.hashed(files, wanted=False) != old.files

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
                "another version of opgen wrote this folder, or other settings did, so all its "
                "ops must be built again",
                "nothing was written; correct the mistakes above, or choose a new folder with -o",
            ).diagnostics
        if errors:
            raise SpecError(*errors)

    def names(self, unit: Unit) -> list[str]:
        if remembered := self.memo.recall(unit.key):
            return list({p.listing.name: None for p in remembered if p.listing})
        # The specs that `only` leaves out are never compiled, and should not be parsed each time.
        return cache.cached(f"declared {unit.key}", lambda: [*map(str, unit.declared)])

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
            for product in self.memo.recall(unit.key)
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

    def compile(self, units: list[Unit], progress: Progress) -> None:
        for unit, (generated, problems) in run_limited(units, self.generate, progress).items():
            products = []
            for target, listing, files in generated:
                hashes = self.hashed(files, self.selection.has_op(listing.namespace, listing.name))
                products.append(Product(target, listing, unit.relative, hashes))
            self.problems += problems
            if not has_errors(problems):
                self.memo.remember(unit.key, products)

    def generate(self, unit: Unit) -> Iterator[tuple[str, Listing, _Files] | Diagnostic | Limit]:
        """Runs in the worker process."""
        problems: list[Diagnostic] = []
        for op in unit.compile(problems):
            # A name that knows its place would take the whole spec along.
            listing = Listing.of(op)._replace(name=str(op.name))
            for target in self.targets:
                yield Limit()
                with reported(problems, unit.shown):
                    yield target, listing, _encoded(self.load_target(target).op_files(op))
        yield from problems

    def hashed(self, files: _Files, wanted: bool = True) -> dict[str, str]:
        """Also plans to write those that are `wanted`, and not in the folder yet."""
        hashes = {}
        for path, data in files.items():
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
        key = _shared_key(target, listings)
        for product in self.memo.recall(key):
            if self.output.holds(product.files):
                return product
        files = _encoded(self.load_target(target).shared_files(listings))
        product = Product(target, None, "", self.hashed(files))
        self.memo.remember(key, [product])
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


def _encoded(texts: Mapping[str, str]) -> _Files:
    for path in texts:
        if not is_safe(path):
            raise ValueError(f"a target asked for the path {path!r}")
    return {path: text.encode() for path, text in texts.items()}


def _shared_key(target: str, listings: Sequence[Listing]) -> str:
    return digest(fingerprint(), target, json.dumps(listings))


def _listings(manifest: Manifest, target: str) -> list[Listing]:
    listings = (p.listing for p in manifest.values() if p.target == target and p.listing)
    return sorted(listings, key=lambda listing: (listing.namespace, listing.name))


def _same_stem(a: Listing, b: Listing) -> bool:
    return a[:2] != b[:2] and module_name(a.name) == module_name(b.name)
