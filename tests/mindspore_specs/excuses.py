"""Applies an op's stated reasons, and holds each to being needed and narrow."""

from collections import Counter, defaultdict

from opgen.testing.agreement import excused
from tests.mindspore_specs.calls import named
from tests.mindspore_specs.reasons import Reason

_SHORTEST_TEXT = 4
_MOST_RULES = 3
_WITHOUT_CALLS = ("signature", "few", "unrun")


def signature_faults(faults, reasons):
    stated = [it.text for it in reasons if it.kind == "signature"]
    idle = [f"`{text}` is excused, but is no fault" for text in stated if text not in faults]
    return [fault for fault in faults if fault not in stated] + idle


class Excuses:
    def __init__(self, op, reasons):
        self._op, self._reasons = op, [it for it in reasons if it.kind != "missing"]
        self._applied, self._needless = Counter(), Counter()
        # The rules of the spec that each reason has excused.
        self._rules = defaultdict(set)
        defaults = {attr.name: attr.default for attr in op.attrs}
        self._defaults = dict.fromkeys(op.signature.order) | defaults

    def of_signature(self, faults):
        """Those that no reason excuses."""
        self._applied.update(it for it in self._reasons if it.kind == "signature")
        return signature_faults(faults, self._reasons)

    def waive(self, kind):
        found = [it for it in self._reasons if it.kind == kind]
        self._applied.update(found)
        return bool(found)

    def find(self, kind, call, message="", rule=None):
        """A reason for a disagreement. What the spec says of its kernel need not be said again."""
        arguments = self._defaults | named(call)
        for reason in self._reasons:
            if reason.kind == kind and reason.text in message and reason.holds(arguments):
                break
        else:
            reason = self._in_the_spec(kind, call, message)
        if reason:
            self._applied[reason] += 1
            self._rules[reason].add(rule)
        return reason

    def _in_the_spec(self, kind, call, message):
        kernel = self._op.kernel
        if kernel and kind in ("lax", "strict"):
            for each in kernel.lenient if kind == "lax" else kernel.wrong:
                if excused([each], call, message):
                    return Reason(kind, (), each.reason, each.rule or each.error or "")
        return None

    def note_agreement(self, *kinds, call):
        for reason in self._reasons:
            if reason.kind in kinds and not reason.text:
                self._needless[reason] += reason.holds(self._defaults | named(call))

    def faults(self, counts, is_complete):
        """A comparison that has found faults stops early, so a reason may not have had its turn."""
        kernel = self._op.kernel
        for each in (*kernel.wrong, *kernel.lenient) if kernel else ():
            if not (each.when or each.rule or each.error):
                yield f"the spec excuses its kernel from every call: {each.reason}"
        for reason in dict.fromkeys([*self._reasons, *self._applied]):
            applied = self._applied[reason]
            among = counts["dynamic" if reason.kind == "sharper" else "valid"]
            alike = counts["as precise" if reason.kind == "sharper" else "equal"]
            if not applied:
                if is_complete:
                    yield f"{reason} never applies"
            elif reason.kind in _WITHOUT_CALLS:
                continue
            elif reason.ops and not reason.when and len(reason.text) < _SHORTEST_TEXT:
                yield f"{reason} needs a `when`, or a text of {_SHORTEST_TEXT} letters or more"
            elif len(self._rules[reason]) > _MOST_RULES:
                yield f"{reason} excuses {len(self._rules[reason])} rules; name each"
            elif reason.kind != "lax" and 2 * applied > among:
                yield f"{reason} excuses {applied} of {among} calls, which is over half"
            elif self._needless[reason] > min(2 * applied + 4, alike // 2):
                agreeing = self._needless[reason]
                yield f"{reason} is too broad: {agreeing} of its calls agree, {applied} differ"

    def stated(self):
        """The reasons that have no call to show."""
        return [
            {"kind": it.kind, "text": it.text, "reason": it.reason}
            for it in self._applied
            if it.kind in _WITHOUT_CALLS
        ]
