"""One build: plans under the folder's lock, sees that nothing of the user's is lost, and writes."""

from __future__ import annotations

import copy
import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from opgen.build.manifest import MANIFEST, format_manifest
from opgen.build.memo import Memo
from opgen.build.output import LINK, MISSING, OTHER, Output, locked
from opgen.build.planner import Plan, Planner
from opgen.build.resource_limits import Progress
from opgen.build.selection import Selection
from opgen.build.targets import DEFAULT_TARGETS, TARGETS, load_target, with_needs
from opgen.errors import OutputError, UsageError
from opgen.fingerprint import digest
from opgen.targets.package import DEFAULT_PACKAGE


@dataclass
class Changes:
    """What a build did, or what it would do. Paths are relative to the output folder."""

    ops: int = 0
    unchanged: int = 0
    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    # Files that no spec asks for any more, but that someone has edited.
    kept: list[str] = field(default_factory=list)
    # From each file that stops the build to the reason.
    refused: dict[str, str] = field(default_factory=dict)
    # Whether it built all the folder's ops and targets, although fewer were asked for.
    widened: bool = False


@dataclass
class Build:
    selection: Selection
    folder: Path
    # If empty: the default targets, and any others that the folder already has.
    targets: Sequence[str] = ()
    force: bool = False
    dry_run: bool = False
    progress: Progress = lambda done, total, name: None
    waiting: Callable[[], None] = lambda: None
    package: str = DEFAULT_PACKAGE
    header: str = ""
    # Whether the selection and the targets are all that the folder should hold.
    exclusive: bool = False

    def run(self) -> Changes:
        """Writes nothing if a spec has a mistake, or if `Changes.refused` is not empty."""
        if os.path.lexists(self.folder) and not self.folder.is_dir():
            raise UsageError(f"the output `{self.folder}` is not a folder")
        memo = Memo(digest(self.package, self.header))
        try:
            # A new folder is made only once the specs have proved right.
            early = None if self.folder.exists() else self._plan(memo)
            if early and self.dry_run:
                return self._finish(*early)
            self.folder.mkdir(parents=True, exist_ok=True)
            with locked(self.folder, self.waiting):
                untouched = early and not any(self.folder.iterdir())
                return self._finish(*(early if early and untouched else self._plan(memo)))
        except OSError as error:
            raise OutputError(f"cannot use {error.filename}: {error.strerror}") from None
        finally:
            if not self.dry_run:
                memo.save()

    def _plan(self, memo: Memo) -> tuple[Output, Plan]:
        output = Output(self.folder)
        present = {target for target, _ in output.manifest if target in TARGETS}
        targets = with_needs(self.targets or {*DEFAULT_TARGETS, *present})
        load = functools.partial(load_target, package=self.package, header=self.header)
        seen = output
        if self.exclusive:
            # The planner carries over what the manifest has and the build does not cover.
            seen = copy.copy(output)
            seen.manifest = {k: p for k, p in output.manifest.items() if p.target not in TARGETS}
        return output, Planner(self.selection, targets, seen, memo, load).run(self.progress)

    def _finish(self, output: Output, plan: Plan) -> Changes:
        recorded = {item for product in output.manifest.values() for item in product.files.items()}
        # Lower case, since a file system may show a renamed file under both of its names.
        ours = {(path.lower(), hash) for path, hash in recorded | output.journal}
        built = {path: hash for product in plan.built for path, hash in product.files.items()}
        wanted = {path for product in plan.manifest.values() for path in product.files}
        changes = Changes(
            ops=len({product.key[1] for product in plan.built if product.listing}),
            unchanged=len(built) - len(plan.writes),
            widened=plan.widened,
        )
        known = {path for path, _ in recorded}
        for path in sorted(plan.writes):
            found = output.hash_of(path)
            (changes.created if found == MISSING else changes.updated).append(path)
            if obstacle := output.obstacle(path):
                kind = "a link" if output.hash_of(obstacle) == LINK else "a file"
                changes.refused[obstacle] = f"is {kind} where the build needs a folder of its own"
            elif found == OTHER:
                changes.refused[path] = "is not a regular file"
            elif found != MISSING and (path.lower(), found) not in ours and not self.force:
                edited = path in known and found != LINK
                reason = "was edited since opgen wrote it" if edited else "was not written by opgen"
                changes.refused[path] = reason

        whole = self.exclusive or not (self.selection.is_narrowed or self.targets)
        orphans = {path for path, _ in output.journal} if whole else set()
        for path in sorted((known | orphans) - wanted):
            found = output.hash_of(path)
            if found in (MISSING, LINK, OTHER) or output.obstacle(path):
                continue
            if (path.lower(), found) in ours or (self.force and path in known):
                changes.removed.append(path)
            elif path in known:
                changes.kept.append(path)

        # A narrowed build leaves some of a killed build's files unsettled.
        settled = built.keys() | changes.removed
        journal = {(p, h) for p, h in output.journal if p not in settled and output.hash_of(p) == h}
        if self.dry_run:
            if plan.manifest != output.manifest and not (plan.writes or changes.removed):
                (changes.updated if output.manifest_text else changes.created).append(MANIFEST)
        elif not changes.refused:
            writes = dict(sorted(plan.writes.items()))
            output.commit(writes, changes.removed, format_manifest(plan.manifest), journal)
        return changes
