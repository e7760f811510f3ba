"""Writes the manual's page on MindSpore's ops from the results that are kept."""

import textwrap
from collections import Counter, defaultdict

from opgen.errors import UsageError
from opgen.importers.opdef import opdef_names
from tests.mindspore_specs.answers import pattern
from tests.mindspore_specs.builtin import has_cpu_kernel
from tests.mindspore_specs.results import HERE

PAGE = HERE.parents[1] / "docs" / "mindspore_ops.md"
_LONGEST_CELL = 160
_FINDINGS = {
    "killed": "Calls that kill the process",
    "wrong": "Static results that the built-in gets wrong",
    "negative": "Negative dims",
    "unsound": "Dynamic results that the built-in gets wrong",
    "dynamic refused": "Valid calls that the built-in refuses once a part is unknown",
    "strict": "Static calls that only the built-in refuses",
    "lax": "Calls that only the spec refuses",
    "sharper": "Where the built-in is more precise",
}
_STATED = {
    "signature": "Signatures that differ",
    "few": "Ops with fewer than 200 different calls",
    "unrun": "CPU kernels that are not run",
}


def page_text(results):
    found = {op: results.load(op) for op in results.ops}
    if unsettled := [op for op, result in found.items() if not result or result["faults"]]:
        raise UsageError(f"these have not passed the comparison: {' '.join(unsettled)}")
    opdefs = opdef_names()
    counts = sum((Counter(result["counts"]) for result in found.values()), Counter())
    kernels = {op for op in opdefs if has_cpu_kernel(op)}
    introduction = (
        (HERE / "page.md.in")
        .read_text("utf-8")
        .format(
            specs=len(found.keys() & opdefs),
            opdefs=len(opdefs),
            covered=len(found.keys() & kernels),
            kernels=len(kernels),
            classic=len(found.keys() - opdefs),
            backed=counts["refused by the kernel"],
            **{what: counts[what] for what in ("calls", "invalid", "dynamic", "run")},
        )
    )
    parts = [introduction.rstrip(), "## What is covered", *_covered(found)]
    parts += ["## What is missing", _missing(results, [op for op in opdefs if op not in found])]
    return "\n\n".join([*parts, "## Findings", *_findings(found), *_stated(found)]) + "\n"


def _covered(found):
    for title, is_run in (("the built-in and a kernel", True), ("the built-in alone", False)):
        ops = [op for op, result in found.items() if bool(result["counts"].get("run")) == is_run]
        if ops:
            yield textwrap.fill(f"Compared with {title} ({len(ops)}): {', '.join(ops)}.", 150)


def _missing(results, ops):
    by_reason = defaultdict(list)
    for op in ops:
        stated = [it.reason for it in results.reasons.get(op, ()) if it.kind == "missing"]
        if op.startswith("Deprecated"):
            stated = ["It is an old form of a call, with no infer function."]
        by_reason[stated[0] if stated else "No spec has been written."].append(op)
    rows = [(why, len(ops), _names(ops)) for why, ops in by_reason.items()]
    return _table(("why", "count", "ops"), rows)


def _names(ops):
    return "`Deprecated*`" if ops[0].startswith("Deprecated") else ", ".join(ops)


def _findings(found):
    for kind, title in _FINDINGS.items():
        # Ops with the same finding share a row, which shows the call of the first.
        rows = {}
        for op, result in found.items():
            for it in (it for it in result["findings"] if it["what"] == kind):
                note = it.get("reason") or (it.get("truth") and f"It can be {_code(it['truth'])}.")
                key = (
                    it.get("reason"),
                    *(pattern(it[k].replace(op, "")) for k in ("builtin", "spec")),
                )
                cells = [*(_code(it[part]) for part in ("call", "builtin", "spec")), note or ""]
                rows.setdefault(key, ({}, cells))[0][op] = None
        if rows:
            yield f"### {title}"
            heads = ("ops", "call", "the built-in", "the generated code", "note")
            yield _table(heads, [(", ".join(ops), *cells) for ops, cells in rows.values()])


def _stated(found):
    for kind, title in _STATED.items():
        rows = defaultdict(list)
        for op, result in found.items():
            for it in (it for it in result["stated"] if it["kind"] == kind):
                rows[
                    " ".join(
                        [it["reason"], *[f"In MindSpore, {_code(it['text'])}."] * bool(it["text"])]
                    )
                ].append(op)
        if rows:
            yield f"### {title}"
            yield _table(("ops", "why"), [(", ".join(ops), why) for why, ops in rows.items()])


def _code(text):
    is_long = text.startswith("refuses") and len(text) > _LONGEST_CELL
    return f"`{(text[:_LONGEST_CELL] + '...' if is_long else text).replace('`', chr(39))}`"


def _table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    cells = ([str(cell).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
