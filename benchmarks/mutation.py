"""How many wrong specs do the generated tests catch, with no help from `examples`?

Each mutant is one small change to a formula of a shipped spec that has a reference kernel. Its ops
are compiled and generated again, and their `TestSpec` classes run at the quick profile until one
fails. A change that does not compile is not counted. Neither is a failure that the unchanged spec
has too. A survivor is then compared with its original on many more calls, to tell the gaps
in the tests from the changes that seem to change nothing; both count as survivors.

Run from the checkout: `python -m benchmarks.mutation [--count 300] [--results FILE]`. With a
file, an interrupted run goes on where it stopped.
"""

from __future__ import annotations

import argparse
import functools
import importlib
import importlib.util
import json
import linecache
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pytest
from hypothesis import Phase, settings

from benchmarks.mutants import Mutant, applied, arithmetic, mutants_of
from opgen.catalog.described import describe
from opgen.compiler.ops import compile_ops
from opgen.compiler.reference import kernel_of
from opgen.diagnostics import SpecError
from opgen.ir.formula import functions_in
from opgen.ir.passes import lower
from opgen.ir.rule import Op, Rule
from opgen.ir.steps import assigned
from opgen.spec.folder import find_namespaces, shipped_folder
from opgen.spec.index import Root, Space
from opgen.spec.model import Namespace, Spec
from opgen.spec.reader import read_namespace, read_source, read_specs
from opgen.targets import python, tests
from opgen.targets.tests.description import version_name
from opgen.testing.choices import sample
from opgen.testing.strategies import nearly_valid_calls, valid_calls

TARGET = 0.9
CALLS_TO_COMPARE = 50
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
    claims = (claim.program for claim in (*rule.ensure, *rule.deviations))
    exprs = [e for p in filter(None, (rule.infer, rule.export, *claims)) for e in p.formulas()]
    called = {function.name for function in functions_in(exprs)}
    for head, formula in op.settings.functions.items():
        if head.partition("(")[0] in called:
            yield from arithmetic(formula)


def label(mutant: Mutant, folder: Path) -> str:
    span = mutant.formula.span
    return f"{Path(span.source.path).relative_to(folder).as_posix()}:{span.line}: {mutant}"


def all_mutants(folder: Path) -> dict[str, tuple[Mutant, list[Version]]]:
    """Each with the versions that it changes: those of a family, and those that inherit it."""
    found: dict[str, tuple[Mutant, list[Version]]] = {}
    for file in spec_files(folder):
        for op in file.ops():
            for index, rule in reversed(list(enumerate(op.rules))):
                own = rule_mutants(op, rule) if kernel_of(op, rule) else ()
                for name, mutant in {label(mutant, folder): mutant for mutant in own}.items():
                    found.setdefault(name, (mutant, []))[1].append(Version(file, op, index))
    return found


class Runner:
    """Generates an op's files into a folder, and runs its tests in this process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.write(python.shared_files([]) | tests.shared_files([]))
        sys.dont_write_bytecode = True
        sys.path += [str(folder / "python"), str(folder / "tests")]
        self.plugin = importlib.import_module("opinfer_testing.plugin")
        self.properties = importlib.import_module("opinfer_testing.spec_properties")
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
        group = getattr(self.load(op), f"TestSpec{suffix}")
        self.failing_call = None
        names = [name for name in vars(group) if name.startswith("test_") and only in (None, name)]
        # These go last, so that a kill is put down to a kernel if one makes it.
        for name in sorted(names, key=lambda name: ("stated_rule" in name, "draws" in name)):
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

    passed = []
    for version in versions[:MOST_VERSIONS]:
        try:
            op = changed(version.file.relative)[version.op.name]
        except SpecError:
            return {"fate": "does not compile"}
        test = runner.first_failure(op, version.index)
        if test is None:
            passed.append((version, op))
        elif runner.passes_unchanged(version, test):
            return {"fate": "killed", "by": test}
    if not passed:
        return {"fate": "fails unchanged"}
    return {"fate": "survived", "differs": difference(*passed[0])}


def difference(version: Version, mutated: Op) -> str | None:
    """A call on which the mutant and its original disagree, drawn from either."""
    pair = [describe(op).versions[version.index] for op in (version.op, mutated)]
    for op in pair:
        for calls in (valid_calls(op), nearly_valid_calls(op, or_valid=True)):
            for call in sample(calls, CALLS_TO_COMPARE, run=1):
                if len({answer(each.infer, call) for each in pair}) > 1:
                    return repr(call)
    return None


def answer(infer: Any, call: Any) -> str:
    try:
        return repr(infer(*call.inputs, **call.attrs))
    except ValueError:
        return "refused"


def report(rows: Sequence[dict[str, Any]], population: int) -> float:
    counted = [row for row in rows if row["fate"] in ("killed", "survived")]
    killed = [row for row in counted if row["fate"] == "killed"]
    survivors = sorted(
        (row for row in counted if row["fate"] == "survived"), key=lambda row: row["mutant"]
    )
    for title, differs in (
        ("Survivors that differ", True),
        ("Survivors with no difference found", False),
    ):
        own = [row for row in survivors if bool(row["differs"]) == differs]
        print(f"\n{title}: {len(own)}")
        for row in own:
            print(f"  {row['mutant']}" + (f"\n      on {row['differs']}" if differs else ""))
    print("\n| change | killed | of |\n| --- | --- | --- |")
    for kind, count in Counter(row["kind"] for row in counted).most_common():
        print(f"| {kind} | {sum(row['kind'] == kind for row in killed)} | {count} |")
    print("\nKilled first by:", dict(Counter(row["by"] for row in killed).most_common()))
    print("Not counted:", dict(Counter(row["fate"] for row in rows if row not in counted)))
    share = len(killed) / max(len(counted), 1)
    print(f"Killed {len(killed)} of {len(counted)} ({share:.1%}), sampled from {population}.")
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("specs", nargs="?", type=Path, default=shipped_folder())
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--results", type=Path)
    args = parser.parse_args()
    # A kernel that cannot run must stop the run, not pass for a failing test.
    os.environ.pop("OPGEN_REQUIRE_ALL", None)

    lines = args.results.read_text().splitlines() if args.results and args.results.exists() else []
    done = {row["mutant"]: row for row in map(json.loads, lines)}
    mutants = all_mutants(args.specs)
    # Each mutant has its own place in the order, which edits to other formulas leave alone.
    order = sorted(
        mutants,
        key=lambda name: random.Random(
            f"{args.seed} {name.partition(':')[0]} {name.partition(' ')[2]}"
        ).random(),
    )
    rows: list[dict[str, Any]] = []
    start = time.process_time()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = scratch
        runner = Runner(Path(scratch))
        for name in order:
            if sum(row["fate"] in ("killed", "survived") for row in rows) == args.count:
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
    share = report(rows, len(mutants))
    print(f"{time.process_time() - start:.0f} s of CPU time, without the kernels.")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
