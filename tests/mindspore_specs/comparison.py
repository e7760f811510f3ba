"""Compares one op's generated Python with its built-in infer function and its CPU kernel."""

import itertools
import random
from collections import Counter, defaultdict

import pytest

from opgen.testing import spec_properties
from opgen.testing.breaking import rule_broken
from opgen.testing.kernel import ask_kernel
from opgen.testing.report import Disagreement, NoVerdict
from opgen.testing.runtime import flat
from opgen.testing.tracing import tracer_of
from tests.mindspore_specs import builtin, calls
from tests.mindspore_specs.answers import (
    KILLED,
    Item,
    answer_text,
    call_text,
    covers,
    from_spec,
    gist,
    is_nonsense,
    pattern,
)
from tests.mindspore_specs.excuses import Excuses
from tests.mindspore_specs.frontend import Frontend, Inexpressible, Refused
from tests.mindspore_specs.signatures import mismatches

LEAST_CALLS = 200
LEAST_RUN = 10
_DYNAMIC_CALLS = 100
_MOST_MORE_DRAWS = 1500
_MOST_IDLE_DRAWS = 150
_MOST_DEATHS = 80
_TRIES_OF_A_RULE = 8
# Many CPU kernels stop short of the ranks that other devices take.
_HIGHEST_RANK_TO_RUN = 6


class Comparison:
    def __init__(self, op, reasons):
        self.op, self.name = op, op.name.partition(".")[2]
        self.counts = Counter()
        self._excuses = Excuses(op, reasons)
        # Each maps a kind to the least call of that kind, with both answers.
        self._faults, self._findings = {}, {}
        self._problems = []
        self._seen = set()
        # The static calls that both accept alike, with the spec's answer.
        self._agreed = []
        # By the rule that they break, the calls that only the spec refuses.
        self._lax = defaultdict(list)
        self._tried = Counter()
        self._last_doubt = ""

    def result(self):
        """What JSON can hold."""
        op = self.op
        wrong = mismatches(self.name, op.signature)
        self._problems += [f"signature: {it}" for it in self._excuses.of_signature(wrong)]
        if not any("the arguments are" in it or "no such op" in it for it in self._problems):
            self._compare()
        faults = [fault for _, fault in self._faults.values()]
        return {
            "counts": self.counts,
            "has_kernel": builtin.has_cpu_kernel(self.name),
            "faults": [{"what": problem} for problem in self._problems] + faults,
            "findings": [finding for _, finding in self._findings.values()],
            "stated": self._excuses.stated(),
        }

    def _compare(self):
        self._frontend = Frontend(self.name, self.op.signature)
        builtin.restart()
        try:
            for call in calls.static_calls(self.op):
                self._static(call)
            self._dynamic_calls()
            self._fill_up()
            self._judge_lax()
            spec_properties.assert_draws_reach_everything(self.op)
        except (pytest.fail.Exception, pytest.skip.Exception) as error:
            self._problems.append(str(error))
            return
        self._problems += self._shortfalls()
        self._problems += self._excuses.faults(self.counts, is_complete=not self._faults)

    def _note(self, into, kind, what, call, ours, theirs, **more):
        size = calls.size(call)
        if kind not in into or size < into[kind][0]:
            text = call_text(self.name, calls.named(call))
            answers = {
                "spec": answer_text(ours),
                "builtin": None if theirs is None else answer_text(theirs),
            }
            into[kind] = size, {"what": what, "call": text, **answers, **more}

    def _ask(self, call, is_static=True):
        """None for a call that MindSpore cannot be given, or has been."""
        named = calls.named(call)
        try:
            key = self._frontend.request(named, is_static)
        except Inexpressible:
            return None
        except Refused as error:
            key, theirs = call_text(self.name, named), " ".join(str(error).split())
        else:
            theirs = None
        # Calls that are cast to the same one may still differ for the spec.
        dtypes = [getattr(named.get(n), "dtype", None) for g in self._frontend.groups for n in g]
        if (key := (key, *dtypes, *call.attrs)) in self._seen:
            return None
        self._seen.add(key)
        self.counts["calls"] += 1
        return builtin.infer(key[0]) if theirs is None else theirs

    def _static(self, call):
        ours = from_spec(call)
        is_valid = not isinstance(ours, str)
        self._hold(spec_properties.assert_error_is_explicit, call, ours, not is_valid)
        self._hold(spec_properties.assert_ensure_holds, call, ours, is_valid and self.op.ensure)
        if (not is_valid and calls.has_rare_dtype(call)) or (theirs := self._ask(call)) is None:
            return
        self.counts["valid" if is_valid else "invalid"] += 1
        is_killed = isinstance(theirs, str) and theirs.startswith(KILLED)
        if is_killed:
            self.counts["deaths"] += 1
            kind = pattern(ours) if not is_valid else ""
            self._note(self._findings, ("killed", kind), "killed", call, ours, theirs)
        if is_valid:
            self._valid(call, ours, theirs, is_killed)
        elif not isinstance(theirs, str):
            self._refused(call, ours, theirs)
        elif self._can_run(call) and not is_killed and self._is_worth_running(call):
            self._hold(spec_properties.assert_kernel_refuses, call, ours)

    def _can_run(self, call):
        ranks = (len(x.shape) for x in flat(call.inputs))
        return self.op.kernel and max(ranks, default=0) <= _HIGHEST_RANK_TO_RUN

    def _is_worth_running(self, call):
        """Eager mode mostly refuses what the built-in does, so it gets few calls for each rule."""
        rule = rule_broken(tracer_of(self.op).run(call.draft))
        self._tried[rule] += 1
        return self._tried[rule] <= _TRIES_OF_A_RULE

    def _hold(self, holds, call, ours, is_due=True):
        """Whether a property of the generated tests holds; None if it has no verdict."""
        try:
            return is_due and holds(call) is None
        except NoVerdict as reason:
            self._last_doubt = str(reason)
            return None
        except Disagreement as error:
            for kind, text in error.by_kind.items():
                what = text.partition("\nThe call")[0].partition(f"{self.op!r}: ")[2]
                self._note(self._faults, (holds, kind), gist(what), call, ours, None)
            return False

    def _valid(self, call, ours, theirs, is_killed):
        is_run = False
        if self._can_run(call) and not is_killed:
            is_run = self._hold(spec_properties.assert_kernel_agrees, call, ours)
            self.counts["run"] += bool(is_run)
        is_refused = isinstance(theirs, str)
        self.counts["accepted"] += not is_refused
        # Where the built-in leaves a static dim unknown, only the kernel can back the spec.
        if not is_refused and covers(ours, theirs) and (is_run or _is_as_vague(ours, theirs)):
            self.counts["equal"] += 1
            self._agreed.append((call, ours))
            self._excuses.note_agreement("wrong", "strict", call=call)
            return
        kind = "strict" if is_refused else "wrong"
        self.counts["stricter than its kernel"] += is_refused and bool(is_run)
        if reason := self._excuses.find(kind, call, theirs if is_refused else ""):
            self._note(self._findings, reason, kind, call, ours, theirs, reason=reason.reason)
        elif is_refused:
            what = "the built-in refuses" + ", though the kernel runs it" * bool(is_run)
            self._note(self._faults, pattern(theirs), what, call, ours, theirs)
        else:
            what = (
                f"the {_differing(ours, theirs)} differ"
                + ", and the kernel backs the spec" * bool(is_run)
            )
            self._note(self._faults, what, what, call, ours, theirs)

    def _refused(self, call, ours, theirs):
        verdict = tracer_of(self.op).run(call.draft)
        self.counts["accepted"] += 1
        if self._can_run(call):
            self._hold(spec_properties.assert_kernel_refuses, call, ours)
        if is_nonsense(theirs):
            self._note(self._findings, "negative", "negative", call, ours, theirs)
        else:
            self._lax[pattern(ours) if "dtype" in ours else rule_broken(verdict)].append(
                (call, ours, theirs, verdict)
            )

    def _kernel_refuses(self, call, verdict):
        """None if it has no opinion."""
        try:
            answers = ask_kernel(call, None) if self.op.kernel else None
        except NoVerdict:
            return None
        if answers and not all(isinstance(answer, str) for answer in answers):
            return None if spec_properties._is_empty_by_the_way(call, verdict) else False
        return answers and True

    def _judge_lax(self):
        for rule, found in self._lax.items():
            refusals = [self._kernel_refuses(call, verdict) for call, _, _, verdict in found]
            for (call, ours, theirs, verdict), refuses in zip(found, refusals, strict=True):
                check = verdict.check.rule if verdict.check else ""
                reason = self._excuses.find("lax", call, f"{ours}\n{check}", check or pattern(ours))
                # A dtype that the CPU lacks says nothing of the other devices.
                is_backed = refuses or (refuses is None and any(refusals) and "dtype" not in ours)
                if reason:
                    self._note(
                        self._findings, reason, "lax", call, ours, theirs, reason=reason.reason
                    )
                elif is_backed and self.counts["run"]:
                    self.counts["refused by the kernel"] += 1
                else:
                    what = "the built-in accepts" + ", as does the kernel" * (refuses is False)
                    self._note(self._faults, rule, what, call, ours, theirs)

    def _dynamic_calls(self, wanted=_DYNAMIC_CALLS):
        rng, opdef = random.Random(self.counts["calls"]), self._frontend.opdef
        free = {each.name for each in opdef.arguments if not each.at_init} if opdef else set()
        open_attrs = {a.name for a in self.op.attrs if a.kind in ("int", "ints")} & free
        goal = self.counts["dynamic"] + wanted
        for _ in range(3 * wanted if self._agreed else 0):
            if self.counts["dynamic"] >= goal or self.counts["deaths"] > _MOST_DEATHS:
                break
            call, truth = rng.choice(self._agreed)
            hidden = next(calls.hidden_calls(call, open_attrs, rng))
            if call_text("", calls.named(hidden)) != call_text("", calls.named(call)):
                self._dynamic(hidden, truth)

    def _dynamic(self, call, truth):
        if (theirs := self._ask(call, is_static=False)) is None:
            return
        ours = from_spec(call)
        self.counts["dynamic"] += 1
        is_open = isinstance(ours, str) and " is not known yet" in ours
        ours = [Item("open")] if is_open else ours
        if isinstance(ours, str) or not covers(truth, ours):
            what = f"the spec contradicts its static answer {answer_text(truth)}"
            self._note(self._faults, "unsound", what, call, ours, theirs)
        elif isinstance(theirs, str):
            what = "killed" if theirs.startswith(KILLED) else "dynamic refused"
            self.counts["deaths"] += what == "killed"
            self._note(self._findings, (what, "dynamic"), what, call, ours, theirs)
        else:
            self.counts["accepted"] += 1
            if covers(_typed_like(ours, theirs, call), theirs):
                self.counts["as precise"] += 1
                self._excuses.note_agreement("sharper", call=call)
            elif (other := self._counterexample(call, truth, theirs)) is not None:
                self._note(self._findings, "unsound", "unsound", call, ours, theirs, truth=other)
            elif reason := self._excuses.find("sharper", call):
                self._note(
                    self._findings, reason, "sharper", call, ours, theirs, reason=reason.reason
                )
            else:
                kind = _differing(ours, theirs), any(y.content is None for y in ours)
                self._note(self._faults, kind, "the spec is less precise", call, ours, theirs)

    def _counterexample(self, hidden, truth, claim):
        """The static answer, the built-in's own too, of a filling that its claim is false of."""
        if not covers(truth, claim):
            return answer_text(truth)
        for call in calls.fillings(hidden):
            ours = from_spec(call)
            if not isinstance(ours, str) and not covers(ours, claim):
                try:
                    theirs = self._frontend.ask(calls.named(call))
                except Inexpressible:
                    continue
                if not isinstance(theirs, str) and covers(ours, theirs):
                    return answer_text(ours)
        return None

    def _is_enough(self):
        counted = self.counts["calls"] - self.counts["stricter than its kernel"]
        return self.counts["calls"] >= LEAST_CALLS and 2 * self._alike() >= counted

    def _alike(self):
        return self.counts["equal"] + self.counts["as precise"]

    def _fill_up(self):
        idle = 0
        for call in itertools.islice(calls.more_valid_calls(self.op), _MOST_MORE_DRAWS):
            if self._is_enough() or self._faults or idle > _MOST_IDLE_DRAWS:
                break
            before = self._alike()
            if call and "output_count" not in call.attrs:
                self._static(call)
                self._dynamic_calls(1)
            idle = idle + 1 if self._alike() == before else 0

    def _shortfalls(self):
        counts = self.counts
        if not self._faults and not self._is_enough():
            if (
                counts["calls"] >= LEAST_CALLS
                or not self._excuses.waive("few")
                or not self._alike()
            ):
                yield (
                    f"too little is compared: {self._alike()} of {counts['calls']} calls are "
                    f"accepted alike, and half of at least {LEAST_CALLS} must be"
                )
        if not self.op.kernel:
            if builtin.has_cpu_kernel(self.name) and not self._excuses.waive("unrun"):
                yield "it has a CPU kernel, so it needs a `reference`"
        elif counts["run"] < min(LEAST_RUN, counts["valid"]) and not self._faults:
            advice = "name calls that it runs under `sample`"
            if not builtin.has_cpu_kernel(self.name):
                advice = "none is registered, so state `reference: none`"
            doubt = gist(self._last_doubt)[:200]
            yield f"the kernel ran {counts['run']} calls; {advice}. Last: {doubt}"


def _is_as_vague(ours, theirs):
    def unknowns(answer):
        return [y.kind == "tensor" and (y.content is None or y.content.count(None)) for y in answer]

    return len(ours) == len(theirs) and all(map(int.__ge__, unknowns(ours), unknowns(theirs)))


def _typed_like(ours, theirs, call):
    """A list of unknown length has no dtype for a spec, though it has one for MindSpore."""
    if not any(x is ... for x in call.inputs) or len(ours) != len(theirs):
        return ours
    return [a._replace(dtype=a.dtype or b.dtype) for a, b in zip(ours, theirs, strict=True)]


def _differing(ours, theirs):
    if len(ours) != len(theirs):
        return "numbers of outputs"
    same = [(a.dtype, a.kind) == (b.dtype, b.kind) for a, b in zip(ours, theirs, strict=True)]
    return "shapes" if all(same) else "dtypes"
