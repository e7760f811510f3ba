"""How many wrong specs do the generated tests catch, with no help from `examples`?

Each mutant is one small change to a formula that decides a shape or a call's validity, in a shipped
spec that has a reference kernel, or to a shared function that its rule calls. `opgen diff` sets it
aside if it is equivalent to its original. Otherwise its ops are generated again, and their
`TestSpec` classes run at the quick profile until one fails. A change that does not compile is not
counted. Neither is a failure that the unchanged spec has too.

Run from the checkout: `python -m benchmarks.mutation [--count 300] [--results FILE]`. With a
file, an interrupted run goes on where it stopped.
"""

from __future__ import annotations

import argparse
import functools
import importlib
import importlib.util
import itertools
import json
import linecache
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pytest
from hypothesis import Phase, settings

from benchmarks.mutants import Mutant, applied, arithmetic, mutants_of
from opgen.build.selection import Selection
from opgen.compiler.ops import compile_ops
from opgen.compiler.reference import kernel_of
from opgen.diagnostics import SpecError
from opgen.ir.formula import Elements, functions_in
from opgen.ir.passes import lower
from opgen.ir.rule import Op, Rule
from opgen.ir.steps import assigned
from opgen.prover import comparing
from opgen.prover.bounds import RANK
from opgen.prover.results import Comparison
from opgen.settings.project import find_project
from opgen.spec.folder import find_namespaces, shipped_folder
from opgen.spec.index import Root, Space
from opgen.spec.model import Namespace, Spec
from opgen.spec.reader import read_namespace, read_source, read_specs
from opgen.targets import python, tests
from opgen.targets.tests.description import version_name

DECIDED, KILLED = 0.95, 0.97
COUNTED = ("equivalent", "killed", "survived")
# Of the ops and versions that share a formula. Trying the rest too could only add kills.
MOST_VERSIONS = 3


class File(NamedTuple):
    namespace: str
    relative: str
    settings: Namespace
    specs: tuple[Spec, ...]
    space: Space

    def ops(self, mutant: Mutant | None = None) -> list[Op]:
        specs, settings = self.specs, self.settings
        if mutant:
            specs, settings = applied(specs, mutant), applied(settings, mutant)
        return compile_ops(specs, self.namespace, settings, self.relative, self.space)


class Version(NamedTuple):
    file: File
    op: Op
    index: int


def spec_files(folder: Path) -> Iterator[File]:
    for space in Root(find_namespaces(folder)).spaces.values():
        namespace = space.folder
        shared = namespace.settings
        settings = read_namespace(read_source(shared.path)) if shared else Namespace()
        for file in namespace.specs:
            specs = [
                s.model_copy(update={"examples": ()})
                for s in read_specs(read_source(file.path), space)
            ]
            yield File(namespace.name, file.relative, settings, tuple(specs), space)


def rule_mutants(op: Op, rule: Rule) -> Iterator[Mutant]:
    yield from mutants_of(rule.spec, assigned(lower(rule.infer).steps))
    # `diff` does not compare a `value_range`, and so would pass any change to one as equivalent.
    exprs = [
        replace(expr, value_range=None) if isinstance(expr, Elements) else expr
        for program in filter(None, (rule.infer, rule.export))
        for expr in lower(program).formulas()
    ]
    called = {function.name for function in functions_in(exprs)}
    for head, formula in op.settings.functions.items():
        if head.partition("(")[0] in called:
            yield from arithmetic(formula)


def label(mutant: Mutant, folder: Path) -> str:
    span = mutant.formula.span
    return f"{Path(span.source.path).relative_to(folder).as_posix()}:{span.line}: {mutant}"


def all_mutants(selection: Selection) -> dict[str, tuple[Mutant, list[Version]]]:
    """Each with the versions that it changes: those of a family, and those that inherit it."""
    found: dict[str, tuple[Mutant, list[Version]]] = {}
    folder = selection.folder
    for file in spec_files(folder):
        wanted = {op for it in file.specs for op in it.op if selection.has_op(file.namespace, op)}
        for op in (it for it in file.ops() if it.name in wanted) if wanted else ():
            for index, rule in reversed(list(enumerate(op.rules))):
                own = rule_mutants(op, rule) if kernel_of(op, rule) else ()
                for name, mutant in {label(mutant, folder): mutant for mutant in own}.items():
                    found.setdefault(name, (mutant, []))[1].append(Version(file, op, index))
    return found


def shuffled(names: Iterable[str], seed: int) -> list[str]:
    """Each mutant has its own place in the order, which edits to other formulas leave alone."""
    alike, places = Counter[str](), {}
    for name in names:
        change = f"{name.partition(':')[0]} {name.partition(' ')[2]}"
        alike[change] += 1
        places[name] = random.Random(f"{seed} {change} {alike[change]}").random()
    return sorted(places, key=places.__getitem__)


class Runner:
    """Generates an op's files into a folder, and runs its tests in this process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.write(python.shared_files([]) | tests.shared_files([]))
        sys.dont_write_bytecode = True
        sys.path += [str(folder / "python"), str(folder / "tests")]
        self.plugin = importlib.import_module("opinfer_testing.plugin")
        self.properties = importlib.import_module("opinfer_testing.spec_properties")
        self.strategies = importlib.import_module("opinfer_testing.strategies")
        self.report = importlib.import_module("opinfer_testing.report")
        self.families = importlib.import_module("opinfer_testing.families").FAMILIES
        # The first failing call settles a mutant's fate, so none is shrunk and no other sought.
        self.report.Report.add = self.note
        quick = self.plugin.PROFILES["quick"]
        self.plugin.PROFILES["quick"] = settings(quick, phases=[Phase.generate], database=None)
        self.failing_call: Any = None

    def note(self, holds: Any, call: Any, error: Exception) -> None:
        self.failing_call = call
        raise error

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")

    def load(self, op: Op) -> ModuleType:
        files = python.op_files(op) | tests.op_files(op)
        self.write(files)
        for name in files:
            sys.modules.pop(name.partition("/")[2].removesuffix(".py").replace("/", "."), None)
        importlib.invalidate_caches()
        linecache.clearcache()
        self.families.clear()
        path = next(name for name in files if name.startswith(f"tests/{op.namespace}/"))
        spec = importlib.util.spec_from_file_location("generated_test", self.folder / path)
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self.plugin.apply_profile(module, "quick")
        return module

    def first_failure(self, op: Op, index: int, only: str | None = None) -> str | None:
        suffix = "" if index == len(op.rules) - 1 else f"V{op.rules[index].since}"
        module = self.load(op)
        group = getattr(module, f"TestSpec{suffix}")
        self.failing_call = None
        names = [name for name in vars(group) if name.startswith("test_") and only in (None, name)]
        # These go last, so that a kill is put down to a kernel if one makes it.
        names.sort(key=lambda name: ("stated_rule" in name, "draws" in name))
        draws = self.strategies.valid_draws(getattr(module, version_name(op, op.rules[index])))
        if not any(itertools.islice(draws, 4)):
            # With no valid call, the other tests would search for minutes.
            names.sort(key=lambda name: "draws" not in name)
        for name in names:
            try:
                getattr(group(), name)()
            except pytest.skip.Exception as skip:
                if "no call could be judged" not in str(skip):
                    raise
            except (Exception, pytest.fail.Exception):
                return name
        return None

    def passes_unchanged(self, version: Version, test: str) -> bool:
        """Whether the unchanged spec gets through the call, or else the test, that just failed."""
        if self.failing_call is None:
            return self.first_failure(version.op, version.index, test) is None
        name = version_name(version.op, version.op.rules[version.index])
        call = self.failing_call.of(getattr(self.load(version.op), name), self.failing_call.draft)
        call.usual_outputs = self.failing_call.usual_outputs
        p = self.properties
        claims = [p.assert_kernel_refuses, *[p.assert_error_is_explicit] * ("stated_rule" in test)]
        if call.refusal() is None:
            claims += [p.assert_ensure_holds, p.assert_kernel_agrees]
        try:
            for holds in claims:
                self.report.Report().judge(holds, call)
        except AssertionError:
            return False
        return True


def judge(runner: Runner, mutant: Mutant, versions: Sequence[Version]) -> dict[str, Any]:
    @functools.cache
    def changed(relative: str) -> dict[str, Op]:
        file = next(version.file for version in versions if version.file.relative == relative)
        return {op.name: op for op in file.ops(mutant)}

    found: dict[str, Any] = {"fate": "equivalent", "diff": "equivalent"}
    tested, compared = 0, dict[tuple[str, str], Comparison]()
    for version in versions:
        try:
            op = changed(version.file.relative)[version.op.name]
        except SpecError:
            return {"fate": "does not compile"}
        old, new = (comparing.Version(it, it.rules[version.index]) for it in (version.op, op))
        if (key := (old.key, new.key)) not in compared:
            compared[key] = comparing.compare(old, new, RANK, {}, is_brief=True)
        if compared[key]:
            continue
        if compared[key].differences:
            call = f"{old.name} {compared[key].differences[0].examples[0]}"
            found |= {"diff": "differs", "on": call}
        elif found["diff"] != "differs":
            found |= {"diff": "undecided", "on": "; ".join(compared[key].notes)}
        test = runner.first_failure(op, version.index)
        if test is None:
            found["fate"] = "survived"
        elif runner.passes_unchanged(version, test):
            return found | {"fate": "killed", "by": test}
        elif found["fate"] != "survived":
            found["fate"] = "fails unchanged"
        if (tested := tested + 1) == MOST_VERSIONS:
            break
    return found


def report(rows: Sequence[dict[str, Any]], population: int) -> bool:
    """Whether both targets are met."""
    counted = [row for row in rows if row["fate"] in COUNTED]
    groups = {
        verdict: sorted(
            (it for it in counted if it["diff"] == verdict), key=lambda it: it["mutant"]
        )
        for verdict in ("equivalent", "undecided", "differs")
    }
    differing = groups["differs"]
    killed = [row for row in differing if row["fate"] == "killed"]
    survivors = [row for row in differing if row not in killed]
    for title, own in (
        ("Equivalent", groups["equivalent"]),
        ("Undecided", groups["undecided"]),
        ("Survivors that differ", survivors),
    ):
        print(f"\n{title}: {len(own)}")
        for row in own:
            print(
                f"  {row['mutant']}"
                + (f"\n      {row['fate']}: {row['on']}" if "on" in row else "")
            )
    print("\n| change | killed | of |\n| --- | --- | --- |")
    for kind, count in Counter(row["kind"] for row in differing).most_common():
        print(f"| {kind} | {sum(row['kind'] == kind for row in killed)} | {count} |")
    print("\nKilled first by:", dict(Counter(row["by"] for row in killed).most_common()))
    print("Not counted:", dict(Counter(row["fate"] for row in rows if row not in counted)))
    decided = len(counted) - len(groups["undecided"])
    shares = decided / max(len(counted), 1), len(killed) / max(len(differing), 1)
    print(f"Decided {decided} of {len(counted)} ({shares[0]:.1%}), sampled from {population}.")
    print(f"Killed {len(killed)} of the {len(differing)} that differ ({shares[1]:.1%}).")
    return shares[0] >= DECIDED and shares[1] >= KILLED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("specs", nargs="?", type=Path, help="default: the ops in generated/")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--results", type=Path)
    args = parser.parse_args()
    # A kernel that cannot run must stop the run, not pass for a failing test.
    os.environ.pop("OPGEN_REQUIRE_ALL", None)

    only = () if args.specs else find_project().only
    selection = Selection(args.specs or shipped_folder(), patterns=only)
    lines = args.results.read_text().splitlines() if args.results and args.results.exists() else []
    done = {row["mutant"]: row for row in map(json.loads, lines)}
    mutants = all_mutants(selection)
    rows: list[dict[str, Any]] = []
    start = time.process_time()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = scratch
        runner = Runner(Path(scratch))
        for name in shuffled(mutants, args.seed):
            if sum(row["fate"] in COUNTED for row in rows) == args.count:
                break
            mutant, versions = mutants[name]
            if name not in done:
                done[name] = {
                    "mutant": name,
                    "kind": mutant.kind,
                    **judge(runner, mutant, versions),
                }
                print(f"{len(rows) + 1} {done[name]['fate']}: {name}", file=sys.stderr, flush=True)
                if args.results:
                    with args.results.open("a") as file:
                        print(json.dumps(done[name]), file=file)
            rows.append(done[name])
    is_met = report(rows, len(mutants))
    print(f"{time.process_time() - start:.0f} s of CPU time, without the kernels.")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
