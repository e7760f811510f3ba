"""Chooses the bounds of each proof, remembers its result, and gathers those of a file's ops."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import z3

from opgen import cache
from opgen.diagnostics import Diagnostic, in_order
from opgen.fingerprint import digest, fingerprint
from opgen.ir.rule import Op, Rule
from opgen.prover.bounds import Bounds, bounds_for, length_limits, widened
from opgen.prover.content import program_key, signature_key
from opgen.prover.idle import Suspect, idle_among, suspects
from opgen.prover.machine import passing
from opgen.prover.proof import Attempt, Findings, encoded, programs_of
from opgen.prover.questions import INSIDE
from opgen.prover.results import Proof, Status
from opgen.prover.solver import Undecided
from opgen.prover.terms import Unencodable


class Outcome(NamedTuple):
    """A proof without its warnings of idle checks and cases, which other versions may clear."""

    proof: Proof
    suspects: list[Suspect]
    idle: list[Suspect]


@functools.cache
def prover_key() -> str:
    return digest("prover", fingerprint(), z3.get_full_version())


def version_name(op: Op, rule: Rule, opset: int | None = None) -> str:
    return f"{op.full_name}@{opset or rule.since}" if opset or op.rules[1:] else op.full_name


def prove_version(op: Op, rule: Rule, rank: int, opset: int | None = None) -> Outcome:
    """A rule that has been proved is not proved again, under any name or in any file."""
    name, asked = version_name(op, rule, opset), suspects(op, rule)
    key = digest(
        prover_key(),
        signature_key(rule.signature),
        *map(program_key, programs_of(rule)),
        repr((rank, opset, [[what for _, what in it.marks] for it in asked])),
    )
    if known := cache.load(key):
        rank, length, assumptions, idle = known
        proof = Proof(name, "proved", rank, length, assumptions)
        return Outcome(proof, asked, [asked[at] for at in idle])
    bounds = bounds_for(programs_of(rule), rank)
    try:
        bounds, found, idle = _examined(op, rule, bounds, opset, asked)
    except (Unencodable, RecursionError, OverflowError) as error:
        reason = error if isinstance(error, Unencodable) else "its formulas are too large"
        found, idle = Findings(undecided=[_open(op, f"{op.name} cannot be encoded: {reason}")]), []
    status: Status = "undecided" if found.undecided else "proved"
    status = "refuted" if found.counterexamples else status
    parts = tuple(found.assumptions), tuple(found.counterexamples), tuple(found.undecided)
    if status == "proved":
        cache.store(key, (*bounds, parts[0], [asked.index(it) for it in idle]))
    return Outcome(Proof(name, status, bounds.rank, bounds.length, *parts), asked, idle)


def _open(op: Op, message: str) -> Diagnostic:
    return Diagnostic(op.span, f"undecided: {message}", severity="warning")


def _examined(
    op: Op, rule: Rule, bounds: Bounds, opset: int | None, asked: list[Suspect], again: bool = True
) -> tuple[Bounds, Findings, list[Suspect]]:
    questions, events = encoded(rule, bounds, opset)
    wider = widened(bounds, programs_of(rule), by=2)
    try:
        valid, doubt = questions.find(passing(events, INSIDE)), f"no call with {bounds}"
    except Undecided:
        valid, doubt, again = None, "no call that the solver can find", False
    idle = [] if valid is None else idle_among(asked, questions, events, valid)
    if again and idle:
        # Higher ranks or longer lists may wake them. The proof must then cover such a case.
        try:
            still = idle_among(idle, *encoded(rule, wider, opset))
        except Unencodable:
            still = []
        if any(it.is_case and it not in still for it in idle):
            return _examined(op, rule, wider, opset, still, again=False)
        idle = still
    if again and valid is None:
        return _examined(op, rule, wider, opset, asked, again=False)
    if any(
        limit >= wider.rank for program in programs_of(rule) for limit in length_limits(program)
    ):
        idle = []
    found = Attempt(op, rule, questions, events).findings()
    if valid is None:
        found.undecided.append(_open(op, f"{op.name} accepts {doubt}"))
    return bounds, found, idle


def with_idle_warnings(outcomes: Sequence[Outcome]) -> Iterator[Proof]:
    """A check or a case is idle only if it is so in every version that has it."""
    busy = {it.span for outcome in outcomes for it in outcome.suspects if it not in outcome.idle}
    for proof, _, idle in outcomes:
        warnings = (it.warning for it in idle if it.span not in busy)
        yield replace(proof, warnings=(*proof.warnings, *warnings))


def prove_ops(ops: Iterable[Op], rank: int) -> Iterator[Proof]:
    outcomes = [prove_version(op, rule, rank) for op in ops for rule in op.rules]
    return with_idle_warnings(outcomes)


def diagnostics_of(proofs: Iterable[Proof]) -> list[Diagnostic]:
    """Versions and families share formulas, and each is reported once."""
    found = {
        (it.span, it.message.partition(":")[0], it.severity == "warning" and it.message): it
        for proof in proofs
        for it in proof.diagnostics
    }
    return in_order(found.values())
