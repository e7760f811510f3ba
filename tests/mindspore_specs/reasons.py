"""Why a spec differs from its built-in. Each file under differences/ has a list `DIFFERENCES`.

`ops` are names with spaces between them. `when` takes any of the arguments by name: a Tensor,
a list of them or an attribute's value, and None for one that is left out and has no default.
"""

import functools
import inspect
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("differences")


class Reason(NamedTuple):
    kind: str
    ops: tuple[str, ...]
    reason: str
    # A part of the spec's message or check, of the built-in's message, or of a signature's fault.
    text: str = ""
    when: Callable | None = None
    # The text of its file.
    source: str = ""

    def holds(self, arguments):
        if self.when is None:
            return True
        try:
            return bool(self.when(*[arguments[name] for name in _parameters(self.when)]))
        # As in a spec, a formula that cannot be evaluated does not hold.
        except (TypeError, IndexError, AttributeError, ZeroDivisionError):
            return False

    def __str__(self):
        return f"{self.kind}({self.text or self.reason!r})"


@functools.cache
def _parameters(when):
    return list(inspect.signature(when).parameters)


def _reasons(kind, ops, reason, texts, when):
    texts = [texts] if isinstance(texts, str) else texts
    return [Reason(kind, tuple(ops.split()), reason, text, when) for text in texts]


def lax(ops, reason, *, rule, when=None):
    """The built-in accepts what the spec refuses. `rule` is a text or a list of them."""
    return _reasons("lax", ops, reason, rule, when)


def strict(ops, reason, *, error="", when=None):
    """The built-in refuses a static call that the spec accepts, or dies of it."""
    return _reasons("strict", ops, reason, error, when)


def wrong(ops, reason, *, when):
    """Both accept a static call, and the built-in's shape or dtype is the wrong one."""
    return _reasons("wrong", ops, reason, "", when)


def sharper(ops, reason, *, when):
    """With something unknown, the built-in rightly tells more than the spec."""
    return _reasons("sharper", ops, reason, "", when)


def signature(ops, reason, *, fault):
    """The spec's signature is not the OpDef's. `fault` is the whole line that says so."""
    return _reasons("signature", ops, reason, fault, None)


def few(ops, reason):
    """There are not enough different calls."""
    return _reasons("few", ops, reason, "", None)


def unrun(ops, reason):
    """A CPU kernel is registered but cannot be run, so the spec has `reference: none`."""
    return _reasons("unrun", ops, reason, "", None)


def missing(ops, reason):
    """There is no spec."""
    return _reasons("missing", ops, reason, "", None)


def read_reasons(folder=FOLDER):
    """By op."""
    found = {}
    for path in sorted(Path(folder).glob("*.py")):
        source = path.read_text("utf-8")
        for reasons in runpy.run_path(str(path))["DIFFERENCES"]:
            for reason in reasons:
                for op in reason.ops:
                    found.setdefault(op, []).append(reason._replace(source=source))
    return found
