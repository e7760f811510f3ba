"""Compares the specs of the namespace mindspore with MindSpore: python -m tests.mindspore_specs"""

import argparse
import fnmatch
import os
import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from opgen import ShapeError, SpecError
from opgen.errors import UsageError
from tests.mindspore_specs import reasons
from tests.mindspore_specs.results import Results

_MOST_FAULTS = 6


def _chosen(results, patterns):
    chosen = []
    for pattern in patterns or ["*"]:
        if os.path.exists(pattern):
            place = Path(pattern).resolve()
            found = [op for op in results.ops if results.file(op).resolve().is_relative_to(place)]
        else:
            found = fnmatch.filter(results.ops, pattern.removeprefix("mindspore."))
        if not found:
            raise UsageError(f"no spec fits `{pattern}`; if it is a file, try `opgen check` on it")
        chosen += found
    # A family's ops share their draws, and a file's ops its compilation.
    return sorted({*chosen}, key=lambda op: (results.file(op), op))


def _compared(results, ops):
    """Each op with its result. MindSpore is imported only if one is not known."""
    known = {op: results.load(op, exact=True) for op in ops}
    if all(known.values()):
        yield from known.items()
        return
    from opgen.catalog.described import describe
    from tests.mindspore_specs.comparison import Comparison
    from tests.mindspore_specs.cpu import cpu_kernels

    with cpu_kernels(map(results.file, ops)):
        for op in ops:
            try:
                if (result := known[op]) is None:
                    described = describe(results.shelf.definitions[op].op).versions[-1]
                    result = Comparison(described, results.reasons.get(op, ())).result()
                    results.store(op, result)
            except SpecError as error:
                result = {"faults": [{"what": str(error)}]}
            except Exception:
                result = {"faults": [{"what": traceback.format_exc(limit=-3)}]}
            yield op, result


def _fault_text(fault):
    lines = [fault["what"], fault.get("call")]
    if fault.get("builtin") is not None:
        lines += [f"spec:     {fault['spec']}", f"built-in: {fault['builtin']}"]
    return "  - " + "\n      ".join(filter(None, lines))


def compare(results, args):
    ops = _chosen(results, args.ops)
    if args.new:
        ops = [op for op in ops if not (found := results.load(op)) or found["faults"]]
    if args.sample:
        sample = random.Random(args.seed).sample(ops, min(args.sample, len(ops)))
        ops = [op for op in ops if op in sample]
    passed, shown = [], {}
    for op, result in _compared(results, ops):
        if args.verbose:
            print(op, *(f"{count} {what}," for what, count in result.get("counts", {}).items()))
            for finding in result.get("findings", ()):
                print(_fault_text(finding | {"what": f"finding: {finding['what']}"}))
        texts = [_fault_text(fault) for fault in result["faults"]]
        key = "\n".join(texts).replace(op, "")
        if not texts:
            passed.append(op)
        elif key in shown:
            print(f"FAIL {op}: as {shown[key]}")
        else:
            shown[key] = op
            more = len(texts) - _MOST_FAULTS if not args.verbose else 0
            print(f"FAIL {op}", *(texts[:_MOST_FAULTS] if more > 0 else texts), sep="\n")
            print(f"  and {more} more, which -v shows\n" * (more > 0), end="", flush=True)
    seconds = time.process_time() + sum(os.times()[2:4])
    print(f"{len(passed)} of {len(ops)} agree ({seconds:.0f} s of CPU)")
    return len(passed) < len(ops)


def totals(results, args):
    found = {op: results.load(op) for op in _chosen(results, args.ops)}
    passed = [result for result in found.values() if result and not result["faults"]]
    counts = sum((Counter(result["counts"]) for result in passed), Counter())
    registered = sum(result["has_kernel"] for result in passed)
    print(f"{len(passed)} of {len(found)} specs agree, {registered} of them with a CPU kernel")
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    print("differ:", *(op for op, result in found.items() if result and result["faults"]))
    print("not compared as they stand:", *(op for op, result in found.items() if not result))
    return len(passed) < len(found)


def signatures(results, args):
    from tests.mindspore_specs.excuses import signature_faults
    from tests.mindspore_specs.signatures import mismatches

    ops, wrong = _chosen(results, args.ops), set()
    for op in ops:
        found = mismatches(op, results.shelf.definitions[op].versions[-1].signature)
        for fault in signature_faults(found, results.reasons.get(op, ())):
            wrong.add(op)
            print(f"FAIL {op}: {fault}")
    print(f"{len(ops) - len(wrong)} of {len(ops)} agree")
    return bool(wrong)


def page(results, args):
    from tests.mindspore_specs.page import PAGE, page_text

    PAGE.write_text(page_text(results), "utf-8")


def probe(args):
    from tests.mindspore_specs import probing
    from tests.mindspore_specs.frontend import Inexpressible

    for line in filter(None, map(str.strip, args.calls or sys.stdin)):
        try:
            if args.command == "accepts":
                print(probing.accepts(line))
            else:
                print(f"{line} -> {probing.ask(line, args.kernel)}")
        except (UsageError, ShapeError, Inexpressible, ValueError, TypeError) as error:
            print(f"{line}: cannot ask: {error}")


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.mindspore_specs", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for run, help in (
        (compare, "hold specs against the built-in infer functions and the CPU kernels"),
        (totals, "sum up the results that are kept"),
        (signatures, "hold specs against the OpDefs"),
        (page, "write docs/mindspore_ops.md from the results that are kept"),
    ):
        command = commands.add_parser(run.__name__, help=help)
        command.set_defaults(run=run)
        command.add_argument("ops", nargs="*", help="names, globs, spec files or folders")
        command.add_argument("--specs", help="a spec folder in place of the shipped one")
        command.add_argument("--differences", default=reasons.FOLDER, help="a folder of reasons")
    command = commands.choices["compare"]
    command.add_argument("--new", action="store_true", help="only ops that have not passed yet")
    command.add_argument("--sample", type=int, help="only this many ops")
    command.add_argument("--seed", default="0", help="chooses the sample")
    command.add_argument("-v", "--verbose", action="store_true", help="show counts and findings")
    for name, help in (
        ("ask", "print a built-in's answer to each call"),
        ("accepts", "print the dtypes and ranks that a built-in takes, near each call or op"),
    ):
        command = commands.add_parser(name, help=help)
        command.add_argument("calls", nargs="*", help="as for `opgen infer`; by default from stdin")
    commands.choices["ask"].add_argument("--kernel", action="store_true", help="run it eagerly too")
    return parser


def main():
    args = _parser().parse_args()
    # A copy of this process would lack any other thread.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", GLOG_v="4")
    try:
        if args.command in ("ask", "accepts"):
            return probe(args)
        return args.run(Results(args.specs, args.differences), args)
    except (UsageError, SpecError) as error:
        return str(error)


if __name__ == "__main__":
    status = main()
    sys.exit(int(status) if isinstance(status, bool) else status)
