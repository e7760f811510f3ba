"""Draws calls from a spec, to find where a hand-written fake kernel disagrees with it."""

from __future__ import annotations

import contextlib
import functools
import itertools
import logging
import random
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ..rule import Rule, is_loaded, rule_of
from .binding import Binding


class Disagreement(NamedTuple):
    #: "shape", "dtype", "value", "missing check", "refusal" or "specialization".
    kind: str
    message: str
    #: The smallest call that was found to show it, with its `inputs` and `attrs`.
    call: Any

    def __str__(self) -> str:
        return f"{self.message}\n  in {self.call.as_example()}"


def check_fake(target: Any, op: Any, *, draws: int = 60) -> list[Disagreement]:
    """Where a torch op's fake kernel disagrees with a spec. The same draws are made each time.

    Args:
        target: A name such as "mylib::patchify", an op of `torch.ops`, or a `custom_op`.
        op: A loaded op, or a generated infer function whose tests were built.
        draws: How many valid calls to try, and how many that the spec refuses.

    Raises:
        ValueError: If the op's schema does not fit the spec, or torch can make none of the calls.
    """
    from .trial import Finding, NoSuchCall, Trial

    rule = rule_of(op)
    library, described = description(op, rule)
    binding = Binding(target, Rule(described.infer, rule.opset))
    strategies, choices = (import_module(f"{library}.{name}") for name in ("strategies", "choices"))
    tried: dict[str, dict[tuple[str, str], Finding]] = {}
    smallest: dict[tuple[str, str], Disagreement] = {}

    def findings(call: Any) -> dict[tuple[str, str], Finding]:
        if (text := repr(call)) not in tried:
            try:
                found = Trial(binding, arguments_of(call)).findings()
                tried[text] = {finding[:2]: finding for finding in found}
            except NoSuchCall:
                return {}
            for key, finding in tried[text].items():
                if key not in smallest or _size(call) < _size(smallest[key].call):
                    smallest[key] = Disagreement(finding.kind, finding.message, call)
        return tried[text]

    def shows(key: tuple[str, str], call: Any) -> bool:
        return key in findings(call)

    hypothesis = import_module("hypothesis")
    settings = hypothesis.settings(choices.SETTINGS, max_examples=draws, database=None)
    nearly_valid = strategies.nearly_valid_calls(described, or_valid=True)
    with _quietly():
        for calls in strategies.valid_calls(described), nearly_valid:
            earlier = set(smallest)
            for call in choices.sample(calls, draws):
                findings(call)
            # Shrinking passes through smaller calls, and `findings` keeps the smallest.
            for key in sorted(smallest.keys() - earlier):
                with contextlib.suppress(hypothesis.errors.NoSuchExample):
                    test = functools.partial(shows, key)
                    hypothesis.find(calls, test, settings=settings, random=random.Random(0))
                while any(shows(key, call) for call in _smaller(smallest[key].call)):
                    pass
    if not tried:
        raise binding.misfit("torch can make none of the calls that were drawn")
    return [smallest[key] for key in sorted(smallest)]


def arguments_of(call: Any) -> dict[str, Any]:
    """A drawn call's arguments by the spec's names."""
    arguments: dict[str, Any] = call.named_attrs()
    for at, x in enumerate(call.op.signature.inputs):
        rest = list(call.inputs[at:])
        arguments[x.name] = rest if x.variadic else next(iter(rest), None)
    return arguments


def _size(call: Any) -> tuple[int, int]:
    tensors = [x for it in call.inputs for x in (it if isinstance(it, list) else [it]) if x]
    # A dim of 0 would hide what the call is about, so it counts as a large one.
    dims = [dim or 9 for x in tensors for dim in x.shape]
    return len(call.attrs) + len(tensors) + len(dims), sum(dims)


def _smaller(call: Any) -> Iterator[Any]:
    """The call with one dim made smaller, alone or with all that equal it."""
    shapes = {part: it for part, it in call.draft.items() if part.field == "shape"}
    dims = {(part, axis): dim for part, shape in shapes.items() for axis, dim in enumerate(shape)}
    for place, dim in dims.items():
        alike = [at for at, other in dims.items() if other == dim]
        sizes = sorted(size for size in {*range(1, 9), dim // 2} if 0 < size < (dim or 9))
        for size, places in itertools.product(sizes, ([place], alike)):
            changed = {
                part: tuple(size if (part, i) in places else old for i, old in enumerate(shape))
                for part, shape in shapes.items()
            }
            if _size(other := call.to(call.op, call.draft | changed)) < _size(call):
                yield other


def description(op: Any, rule: Rule) -> tuple[str, Any]:
    """The package that draws calls, and what it knows of the op."""
    if is_loaded(op):
        versions = import_module("opgen.catalog.described").describe(op._find().op).versions
        return "opgen.testing", _version(versions, rule)
    package, _, module = op.__module__.partition(".")
    tests = Path(str(sys.modules[package].__file__)).parents[2] / "tests"
    sys.path.append(str(tests))
    try:
        names = vars(import_module(f"{package}_testing.ops.{module}"))
    except ModuleNotFoundError as error:
        if not str(error.name).startswith(f"{package}_testing"):
            raise
        help = "build the target `tests` too, or pass the op as opgen.load gives it"
        raise ValueError(
            f"no calls of {rule.name} can be drawn without its tests; {help}"
        ) from None
    finally:
        sys.path.pop()
    versions = [it for it in names.values() if hasattr(it, "probed") and not isinstance(it, type)]
    return f"{package}_testing", _version(versions, rule)


def _version(versions: list[Any], rule: Rule) -> Any:
    return next(it for it in versions if it.signature.since == rule.signature.since)


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """Torch logs a traceback for each call that a meta kernel refuses."""
    logger = logging.getLogger("torch._subclasses.fake_tensor")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled
