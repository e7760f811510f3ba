"""Calls a generated op in either of MindSpore's styles, with the arguments of a Python call."""

import functools

import opgen
from opgen.targets.mindspore import layer, names
from opgen.targets.target import Listing
from tests.targets.mindspore.probe import TYPES, Output, Probe, Raw, Refused

STYLES = ("classic", "opdef")


class Layers:
    def __init__(self, folder):
        self.folder = folder
        self.ops = opgen.load(folder / "specs")
        self.compiled = functools.cache(lambda name: self.ops._definition(name).op)
        self.probe = Probe(folder / "build" / "libprobe.so")

    def request(self, style, name, inputs, attrs):
        """The registered name, the arguments and the primitive's attributes."""
        op = self.compiled(name)
        rule, listing = op.rules[-1], Listing.of(op)
        kinds = {attr.name: attr.kind for attr, _ in layer.parameters(rule.signature)}
        signature = rule.signature
        listed = [x.name for x in signature.inputs]
        args = [*inputs, *[None] * (len(listed) - len(inputs))]
        if listed and signature.inputs[-1].variadic:
            args[len(listed) - 1 :] = [tuple(inputs[len(listed) - 1 :])]
        named = dict(zip(listed, args, strict=False))
        order = list(dict.fromkeys([*signature.order, *kinds]))
        if style == "classic":
            values = {key: _dtype(value, kinds[key], "type") for key, value in attrs.items()}
            if listed != (ordered := [name for name in order if name in named]):
                inputs = [named[name] for name in ordered]
            return names.classic_name(listing), list(inputs), values
        named |= {k: _dtype(attrs.get(k), kind, "constant type-id") for k, kind in kinds.items()}
        return names.opdef_name(listing), [*map(named.get, order), *args[len(listed) :]], {}

    def infer(self, style, name, /, *inputs, **attrs):
        return self.probe.infer(*self.request(style, name, inputs, attrs))


def _dtype(value, kind, word):
    return Raw(f"{word} {TYPES[value]}") if kind == "dtype" and type(value) is str else value


def outcome(infer, /, *args, **attrs):
    """A list of outputs, or the first line of the refusal."""
    try:
        result = infer(*args, **attrs)
    except Refused as error:
        return error.message
    except opgen.ShapeError as error:
        return str(error).splitlines()[0]
    several = type(result) in (list, tuple)
    return [Output(y.shape, y.dtype) for y in (result if several else [result])]
