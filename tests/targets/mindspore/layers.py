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
        if style == "classic":
            values = {key: _dtype(value, kinds[key], "type") for key, value in attrs.items()}
            return names.classic_name(listing), list(inputs), values
        count = len(rule.signature.inputs)
        args = [*inputs, *[None] * (count - len(inputs))]
        if rule.signature.inputs and rule.signature.inputs[-1].variadic:
            args[count - 1 :] = [tuple(inputs[count - 1 :])]
        args += [_dtype(attrs.get(key), kind, "constant type-id") for key, kind in kinds.items()]
        return names.opdef_name(listing), args, {}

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
