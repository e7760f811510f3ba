"""Holds the fake of a shipped op against its generated function, over drawn calls.

`python -m tests.adapters.torch.sweep [DRAWS [NAME ...]]` does so for every rule, or those whose
names start as given.
"""

import collections
import itertools
import sys

import torch
from torch.fx.experimental.symbolic_shapes import has_free_unbacked_symbols

import opgen
from opgen.adapters.rule import Rule, rule_of
from opgen.adapters.torch import register_fake, schema
from opgen.adapters.torch.binding import Binding
from opgen.adapters.torch.checking import _quietly, arguments_of, description
from opgen.adapters.torch.trial import NoSuchCall, Trial
from opgen.testing.choices import sample
from opgen.testing.strategies import nearly_valid_calls, valid_calls
from tests.adapters.torch.tracing import Trace

NOTED = "rules without a call", "calls with a dim left unbacked", "calls that need the sizes"
_numbers = itertools.count()


class Unbacked(Trial):
    """The same call with sizes whose values torch does not know."""

    def __init__(self, binding, arguments):
        super().__init__(binding, arguments)
        self.mode = Trace()

    def size(self, place, dim):
        return self.mode.unbacked(dim)


def shapes(trial, made):
    """Each dim of the rule's tensors beside that of the fake's."""
    for y, result in zip(trial.binding.outputs, trial.results, strict=False):
        fakes = result if isinstance(result, list) else [result]
        for x, fake in zip(made.tensors(y) if y.kind == "tensor" else (), fakes, strict=False):
            yield from zip(x.shape, fake.shape, strict=True)


def problems(binding, call, counts):
    trial = Trial(binding, arguments_of(call))
    yield from (finding.message for finding in list(trial.findings()))
    counts["calls"] += 1
    if not trial.results:
        return
    made = trial.rule(trial.arguments)
    if any(dim is not None and has_free_unbacked_symbols(n) for dim, n in shapes(trial, made)):
        counts["calls with a dim left unbacked"] += 1
    trial = Unbacked(binding, arguments_of(call))
    if failure := trial._failure(trial._passed()):
        # Such as the rank of a Squeeze.
        if "depends on data" in failure or "not known yet" in failure:
            counts["calls that need the sizes"] += 1
        else:
            yield f"on unbacked sizes: {failure}"
        return
    counts["calls on unbacked sizes"] += 1
    for dim, n in shapes(trial, made):
        value = trial.mode.at(n)
        if not getattr(value, "free_symbols", None) and value != dim:
            yield f"on unbacked sizes: {n} is {value}, not {dim}"


def sweep(op, draws, counts):
    """What is wrong with the op's fake. Raises ValueError if no schema can state it."""
    text, rule = schema(op), rule_of(op)
    described = description(op, rule)[1]
    library = torch.library.Library(f"sweep{next(_numbers)}", "DEF")
    library.define(f"op{text}")
    register_fake(f"{library.ns}::op", op, lib=library)
    binding = Binding(f"{library.ns}::op", Rule(described.infer))
    found, before = [], counts["calls"]
    # The first draws are the plainest, and torch has only some of the dtypes.
    valid = sample(valid_calls(described), 4 * draws)[::-1]
    refused = sample(nearly_valid_calls(described, or_valid=True), draws)[::-1]
    for calls, most in (valid, draws), (refused, draws + draws // 2):
        for call in calls:
            if counts["calls"] - before < most:
                try:
                    with _quietly():
                        found += [f"{call}: {text}" for text in problems(binding, call, counts)]
                except NoSuchCall:
                    counts["calls that torch cannot make"] += 1
    library._destroy()
    counts["rules" if counts["calls"] > before else "rules without a call"] += 1
    return found


def main(draws="4", *prefixes):
    catalogue, counts, seen = opgen.load(), collections.Counter(), set()
    for name in catalogue:
        if prefixes and not name.startswith(prefixes):
            continue
        op, counts["ops"] = catalogue[name], counts["ops"] + 1
        span = op._rule().spec.op[0].span
        if (family := (op.path, span.start, op.versions[-1])) in seen:
            continue
        seen.add(family)
        try:
            before = counts.copy()
            found = sweep(op, int(draws), counts)
            found += [f"{name}: {key}" for key in NOTED if counts[key] > before[key]]
        except ValueError as error:
            counts["rules without a schema"] += 1
            found = [f"{name}: {error}"]
        print(*found, sep="\n", end="\n" * bool(found), flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
