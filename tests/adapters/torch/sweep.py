"""Holds the fake of a shipped op against its generated function, over drawn calls.

`python -m tests.adapters.torch.sweep [DRAWS [NAME ...]]` does so for every rule, or those whose
names start as given.
"""

import collections
import itertools
import re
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

NOTED = (
    "rules without a call",
    "calls with a dim left unbacked",
    "calls that need the sizes",
)
_numbers = itertools.count()


class Backed(Trial):
    def __init__(self, binding, arguments):
        super().__init__(binding, arguments)
        self.mode, self.symbols = Trace(), {}

    def size(self, place, dim):
        self.sizes[place] = n = self.new_size(dim)
        if isinstance(n, torch.SymInt) and not n.node.expr.is_number:
            self.symbols[place] = n.node._expr
        return n

    def new_size(self, dim):
        return self.mode.backed(dim)

    def neighbours(self, least):
        """Other dims, at one place or at all that have one dim."""
        dims = {place: self.mode.values[symbol] for place, symbol in self.symbols.items()}
        groups = [(place,) for place in dims]
        groups += [tuple(at for at in dims if dims[at] == dim) for dim in dims.values()]
        for places in dict.fromkeys(groups):
            dim = dims[places[0]]
            for other in sorted({0, 1, 2, dim - 1, dim + 1, 2 * dim, 2 * dim + 17} - {dim}):
                if least <= other < 2**40:
                    yield dict.fromkeys(places, other)

    def takes_with_values(self, others):
        """Without them, the rule may take sizes that no values make valid."""
        given, inputs = self.arguments, self.rule.signature.inputs
        valued = {x.name: self._with_values.get(x.name) for x in inputs if x.value_dependent}
        self.arguments = given | {
            name: x for name, x in valued.items() if name not in self._numbers
        }
        try:
            return self._with(others) is not None
        finally:
            self.arguments = given

    def values(self, others):
        return self.mode.values | {self.symbols[place]: dim for place, dim in others.items()}


class Unbacked(Backed):
    """The same call with sizes whose values torch does not know."""

    def new_size(self, dim):
        return self.mode.unbacked(dim)


class WithIntegers(Backed):
    """The same call with a SymInt for each integer that the schema lets be one."""

    def _for_torch(self, name, value, type_, at=0):
        is_symbolic = re.search(rf"SymInt\S* {name}\b", str(self.binding.op._schema))
        is_attr = name in self.rule.signature.keywords and self.arguments.get(name) is not None
        if type(value) is int and is_attr and is_symbolic:
            n = self.mode.backed(value, is_size=False)
            self.symbols[name, at, None] = n.node._expr
            return n
        return super()._for_torch(name, value, type_, at)

    def neighbours(self, least):
        for (name, at, axis), symbol in self.symbols.items():
            for step in (-2, -1, 1, 3) if axis is None else ():
                yield {(name, at, axis): self.mode.values[symbol] + step}

    def _with(self, others):
        given = self.arguments.copy()
        for (name, at, _), n in others.items():
            old = given[name]
            self.arguments[name] = n if type(old) is int else [*old[:at], n, *old[at + 1 :]]
        try:
            return super()._with({})
        finally:
            self.arguments = given


def shapes(trial, made):
    """Each dim of the rule's tensors beside that of the fake's."""
    for y, result in zip(trial.binding.outputs, trial.results, strict=False):
        fakes = result if isinstance(result, list) else [result]
        for x, fake in zip(made.tensors(y) if y.kind == "tensor" else (), fakes, strict=False):
            yield from zip(x.shape, fake.shape, strict=True)


def on_other_sizes(trial, made, counts):
    """What was traced must be the rule at all sizes that its guards admit."""
    is_backed = type(trial) is not Unbacked
    for others in [{}, *trial.neighbours(2 if is_backed else 0)]:
        values, expected = trial.values(others), trial._with(others)
        if not trial.mode.admits(values):
            if not (is_backed and others) and trial.takes_with_values(others):
                yield f"it refuses {others}"
            continue
        counts["sizes that a trace admits"] += 1
        if expected is None:
            # A check on the elements of a tensor, or on their number, waits for the kernel.
            if not any(x.value_read for x in trial.rule.signature.inputs):
                yield f"it admits {others}, which the rule refuses"
        elif trial._form(expected) != trial._form(made):
            yield f"it admits {others}, which give other outputs"
        else:
            for dim, n in shapes(trial, expected):
                value = trial.mode.at(n, values)
                if not getattr(value, "free_symbols", None) and dim not in (value, None):
                    yield f"at {others}, {n} is {value}, not {dim}"


def form_varies(trial, made):
    """Whether the rule gives another count, rank or dtype, or another float, for other sizes."""
    dims = {place: trial.mode.values[symbol] for place, symbol in trial.symbols.items()}
    shifted = [{place: max(dim + step, 0) for place, dim in dims.items()} for step in (-1, 1)]
    results = filter(None, map(trial._with, [*trial.neighbours(0), *shifted]))
    return any(trial._form(other) != trial._form(made) for other in results)


def problems(binding, call, counts):
    trial = Backed(binding, arguments_of(call))
    found = list(trial.findings())
    yield from (finding.message for finding in found)
    counts["calls"] += 1
    if found or not trial.results:
        return
    made = trial.rule(trial.arguments)
    if any(dim is not None and has_free_unbacked_symbols(n) for dim, n in shapes(trial, made)):
        counts["calls with a dim left unbacked"] += 1
    yield from itertools.islice(on_other_sizes(trial, made, counts), 1)
    trial = WithIntegers(binding, arguments_of(call))
    passed = trial._passed()
    if next(trial.neighbours(0), None):
        counts["calls with symbolic attributes"] += 1
        failure = trial._failure(passed)
        counts["attributes"] += len(integers := [at for at in trial.symbols if at[2] is None])
        fixed = trial.mode.shape_env.replacements
        counts["attributes fixed"] += sum(trial.symbols[at] in fixed for at in integers)
        for text in (
            [failure] if failure else itertools.islice(on_other_sizes(trial, made, counts), 1)
        ):
            yield f"with symbolic attributes: {text}"
    trial = Unbacked(binding, arguments_of(call))
    if failure := trial._failure(trial._passed()):
        # No one graph has outputs of two ranks.
        if re.search("depends on data|not known yet", failure) and form_varies(trial, made):
            counts["calls that need the sizes"] += 1
        else:
            yield f"on unbacked sizes: {failure}"
        return
    counts["calls on unbacked sizes"] += 1
    for text in itertools.islice(on_other_sizes(trial, made, counts), 1):
        yield f"on unbacked sizes: {text}"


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
                        found += [f"{text}, in {call}" for text in problems(binding, call, counts)]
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
