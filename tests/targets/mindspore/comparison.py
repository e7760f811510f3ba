"""Compares a spec's generated C++ with MindSpore's built-in infer function for the same op."""

import random
import re
from collections import Counter, defaultdict

from opgen import Tensor
from tests.targets.mindspore.builtin_calls import draw, for_builtin, hidden
from tests.targets.mindspore.layers import STYLES, outcome
from tests.targets.mindspore.library import ROOT

STATIC_CALLS = 500
# The manual's tables of differences.
CANNOT_RUN = "Calls that only the spec refuses"
WRONG_STATIC = "Static shapes that the built-in gets wrong"
WRONG_DYNAMIC = "Dynamic shapes that the built-in gets wrong"


def documented(heading):
    """From each op in the manual's table under `heading` to the rows' last cells."""
    page = (ROOT / "docs" / "mindspore.md").read_text("utf-8")
    section = page.partition(f"### {heading}\n")[2].partition("\n#")[0]
    rows = defaultdict(list)
    for op, last in re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", section, re.MULTILINE):
        rows[op].append(last)
    assert rows, heading
    return rows


def covers(finer, coarser):
    """Whether `finer` says all that `coarser` says."""

    def shape_covers(a, b):
        if a is None or b is None:
            return b is None
        return len(a) == len(b) and all(d in (e, None) for e, d in zip(a, b, strict=True))

    return len(finer) == len(coarser) and all(
        a.dtype == b.dtype and shape_covers(a.shape, b.shape)
        for a, b in zip(finer, coarser, strict=True)
    )


class Comparison:
    def __init__(self, layers, namespace, op):
        self.faults = []
        self.counts = Counter()
        # The calls that only the spec refuses, by the documented part of its message.
        self.stricter = defaultdict(list)
        self._layers, self._name, self._op = layers, f"{namespace}.{op}", op
        cells = documented(CANNOT_RUN)[op] + documented(WRONG_STATIC)[op]
        self._refusals = [text for cell in cells for text in re.findall("`(.*?)`", cell)]
        self._is_known_wrong = op in documented(WRONG_DYNAMIC)
        rng = random.Random(op)
        for _ in range(STATIC_CALLS):
            call = draw(rng, op)
            self._dynamic(hidden(rng, call), self._static(call))

    def _theirs(self, call):
        # MindSpore casts Add's inputs before it infers. The generated tests check to which dtype.
        if self._op == "Add" and type(ours := self._ours(call)) is list:
            call = call._replace(inputs=[Tensor(x.shape, ours[0].dtype) for x in call.inputs])
        return outcome(self._layers.probe.infer, self._op, *for_builtin(self._op, call))

    def _ours(self, call):
        classic, opdef = (
            outcome(self._layers.infer, style, self._name, *call.inputs, **call.attrs)
            for style in STYLES
        )
        if classic != opdef:
            self.faults.append(("the styles differ", call, classic, opdef))
        return classic

    def _static(self, call):
        ours, theirs = self._ours(call), self._theirs(call)
        if type(ours) is list:
            self.counts["valid"] += 1
            if ours != theirs:
                self.faults.append(("static", call, ours, theirs))
            return ours
        self.counts["invalid"] += 1
        if not ours.startswith(f"{self._name}: "):
            self.faults.append(("not refused by the spec", call, ours, theirs))
        elif type(theirs) is list:
            if known := next((text for text in self._refusals if text in ours), None):
                self.stricter[known].append(call)
            else:
                self.faults.append(("static", call, ours, theirs))
        return None

    def _dynamic(self, call, truth):
        ours, theirs = self._ours(call), self._theirs(call)
        self.counts["dynamic"] += 1
        if truth is not None and (type(ours) is str or not covers(truth, ours)):
            self.faults.append(("unsound", call, ours, truth))
        elif truth is None or type(ours) is str:
            return
        elif type(theirs) is list and covers(ours, theirs):
            self.counts["compared"] += 1
        elif self._is_known_wrong and (type(theirs) is str or not covers(truth, theirs)):
            self.counts["built-in wrong"] += 1
        else:
            self.faults.append(("less precise", call, ours, theirs))
