"""Draws valid calls of a MindSpore op, and puts each to its built-in and to both generated styles.

All get the arguments that MindSpore's frontend hands to the built-in, after defaults and casts.
"""

from __future__ import annotations

import itertools
from typing import Any

from opgen.catalog.described import describe
from opgen.ir.rule import Op
from opgen.runtime.signature import Attribute
from opgen.targets.mindspore import layer, names
from opgen.targets.target import Listing
from tests.mindspore_specs import builtin, calls
from tests.mindspore_specs.answers import answer_text, call_text, covers, from_spec
from tests.mindspore_specs.frontend import (
    NONE,
    Frontend,
    Inexpressible,
    Refused,
    request_of,
    value_words,
)

CALLS = 8
MOST_DRAWS = 80


class Untimed(Exception):
    """The message is the reason."""


def agreed_calls(op: Op) -> list[tuple[str, ...]]:
    """Different calls that all answer as the spec does, each as a request for each contender."""
    described = describe(op).versions[-1]
    builtin.restart()
    frontend = Frontend(op.name, described.signature)
    agreed: dict[str, tuple[str, ...]] = {}
    reason = "no drawn call reaches the built-in"
    for call in filter(None, itertools.islice(calls.more_valid_calls(described), MOST_DRAWS)):
        named, expected = calls.named(call), from_spec(call)
        if "output_count" in call.attrs or isinstance(expected, str):
            continue
        try:
            request = frontend.request(named, is_static=True)
        except (Inexpressible, Refused):
            continue
        theirs = builtin.infer(request)
        if isinstance(theirs, str) and "no infer function" in theirs:
            raise Untimed("MindSpore has no infer function in C++")
        if isinstance(theirs, str) or not covers(expected, theirs):
            reason = "the built-in refuses every drawn call, or differs from the spec"
            continue
        requests = _generated_requests(op, frontend.words(named, is_static=True), named)
        for ours in map(builtin.infer, requests):
            if isinstance(ours, str) or not (covers(ours, expected) or ours == theirs):
                raise SystemExit(
                    f"{call_text(op.name, named)}: generated C++ gives {answer_text(ours)}, "
                    f"and generated Python {answer_text(expected)}"
                )
        agreed[request] = (request, *requests)
        if len(agreed) == CALLS:
            break
    if not agreed:
        raise Untimed(reason)
    return [*agreed.values()]


def _generated_requests(op: Op, words: dict[str, str], named: dict[str, Any]) -> tuple[str, str]:
    listing, signature = Listing.of(op), op.rules[-1].signature
    inputs = {x.name: words.get(x.name, NONE) for x in signature.inputs}
    attrs = {a.name: _attribute(a, words, named) for a, _ in layer.parameters(signature)}
    arguments = inputs | attrs
    order = [name for name in dict.fromkeys([*signature.order, *arguments]) if name in arguments]
    # On a primitive, an attribute is a bare value.
    stored = {
        name: it.replace("known ", "").replace("list ", "tuple ")
        for name, it in attrs.items()
        if it != NONE
    }
    return (
        request_of(names.classic_name(listing), stored, [inputs[n] for n in order if n in inputs]),
        request_of(names.opdef_name(listing), {}, [arguments[name] for name in order]),
    )


def _attribute(attr: Attribute, words: dict[str, str], named: dict[str, Any]) -> str:
    """As the built-in gets it, unless that is on its primitive or as a code that the spec lacks."""
    is_word = attr.kind == "str" and not attr.codes
    if attr.name in words and not (is_word and words[attr.name].startswith("known int")):
        return words[attr.name]
    value = named.get(attr.name)
    value = attr.default if value is None else value
    if value and attr.kind == "dtype":
        value = builtin.TYPE_IDS[value]
    return f"known {value_words(value)}"
