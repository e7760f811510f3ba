"""Calls of an op that start from its examples and stray: invalid, unknown, or near int64's end."""

import math

from opgen.naming import python_name
from opgen.runtime import UNKNOWN, ShapeError, Tensor
from opgen.runtime.dtypes import BITS
from opgen.spec.model import ExampleTensor

_HUGE = [2**63 - 1, 2**63 - 2, 2**62, 2**62 + 2, 2**32, 2**31, 3037000500, 2**53 + 1]
_FLOATS = [0.0, 0.5, 0.7, 1.0, 1.5, 3.0, -1.0, 1e-9, 1e19, 1e300, math.inf, math.nan]


def _tensor(stated):
    return Tensor(stated.shape, stated.dtype, stated.value)


def is_plain(rule):
    signature = rule.signature
    stated = (x for example in rule.spec.examples for x in example.inputs.values())
    return (
        signature.gives_tensors
        and not any(x.is_list or x.kind != "tensor" for x in signature.inputs)
        and not any(attr.codes or attr.kind == "number" for attr in signature.attrs)
        and not any(isinstance(x, int | float) for x in stated)
    )


def example_call(rule, example):
    inputs = []
    for input in rule.signature.inputs:
        stated = example.inputs.get(input.name)
        inputs += map(_tensor, stated or ()) if input.variadic else [stated and _tensor(stated)]
    attrs = {
        python_name(str(name)): _tensor(value) if isinstance(value, ExampleTensor) else value
        for name, value in example.attrs.items()
    }
    if example.output_count is not None:
        attrs["output_count"] = example.output_count
    return inputs, attrs


def is_symbolic(rule, call):
    inputs, attrs = call
    numbers = [
        attrs.get(python_name(a.name)) for a in rule.signature.attrs if a.kind in ("int", "ints")
    ]
    numbers = [n for item in numbers for n in (item if isinstance(item, tuple | list) else [item])]
    tensors = [x for x in (*inputs, *attrs.values()) if isinstance(x, Tensor)]
    return any(isinstance(n, str) for n in numbers) or any(
        x.ledger_state is not None for x in tensors
    )


def starting_calls(op, rule):
    """The examples of any version, as far as this one has their inputs and attributes."""
    known = {python_name(attr.name) for attr in rule.signature.attrs}
    known |= {"output_count"} if rule.signature.counts_outputs else set()
    calls = [([Tensor((2, 3, 4, 4)) for _ in rule.signature.inputs], {})]
    for other in op.rules:
        for example in other.spec.examples:
            inputs, attrs = example_call(rule, example)
            call = inputs, {name: value for name, value in attrs.items() if name in known}
            if not is_symbolic(rule, call):
                calls += [call] * (4 if other is rule else 1)
    return calls


def _number(rng, old, signed=True):
    if isinstance(old, bool):
        return not old
    if isinstance(old, float):
        return rng.choice(_FLOATS)
    near = old if isinstance(old, int) and abs(old) < 2**60 else 2
    options = [None, None, 0, 1, 2, 3, near + 1, near * 2, rng.choice(_HUGE), rng.choice(_HUGE)]
    return rng.choice(options + [-1, -2, -near, -rng.choice(_HUGE) - 1] * signed)


def _numbers(rng, old, signed=True):
    items = list(old)
    roll = rng.random()
    if not items or roll < 0.1:
        items.insert(rng.randint(0, len(items)), rng.randint(0, 4))
    elif roll < 0.2:
        items.pop(rng.randrange(len(items)))
    else:
        at = rng.randrange(len(items))
        items[at] = _number(rng, items[at], signed)
    return tuple(items)


def _varied_tensor(rng, x):
    if x is None:
        return Tensor(rng.choice([None, (), (1,), (2,), (None,)]))
    shape, dtype, value = x.shape, x.dtype, x.value
    roll = rng.random()
    if roll < 0.04:
        return None
    if roll < 0.16:
        shape = None
    elif roll < 0.3:
        dtype = rng.choice([None, "float32", "int64", "int32", rng.choice(list(BITS))])
    elif roll < 0.7 and value:
        value = _numbers(rng, value) if roll < 0.62 else None
        shape = (len(value),) if value is not None and len(shape or ()) == 1 else shape
    elif roll < 0.4 and shape is not None and None not in shape and math.prod(shape) <= 64:
        value = [rng.randint(0, 3) for _ in range(math.prod(shape))]
    else:
        shape = _numbers(rng, shape or (), signed=False)
    try:
        return Tensor(shape, dtype, value)
    except ShapeError:
        return Tensor(shape, dtype)


def _varied_attr(rng, attr, old):
    old = attr.default if old is None else old
    if attr.kind == "tensor":
        return _varied_tensor(rng, old if isinstance(old, Tensor) else None) or Tensor(())
    if attr.kind == "dtype":
        return rng.choice(list(BITS))
    if attr.kind == "bool":
        return rng.random() < 0.5
    if attr.choices or attr.kind in ("str", "strs", "layout"):
        wrong = "other" if attr.kind in ("str", "strs", "layout") else 77
        options = [*(attr.choices or ["NCHW", "NHWC"])] * 3 + [wrong]
        return rng.choices(options, k=rng.randint(0, 3)) if attr.is_list else rng.choice(options)
    if rng.random() < 0.15:
        return UNKNOWN
    if attr.kind == "floats":
        return rng.choices([*_FLOATS, None], k=rng.randint(0, 4))
    if attr.kind == "ints":
        return _numbers(rng, old if isinstance(old, tuple | list) else (1, 1))
    return rng.choice(_FLOATS) if attr.kind == "float" else _number(rng, old)


def varied(rng, rule, call):
    inputs, attrs = list(call[0]), dict(call[1])
    if inputs and rng.random() < 0.2:
        # One size changes wherever it stands, so that dims which must agree still do.
        sizes = [dim for x in inputs if x and x.shape and not x.value for dim in x.shape]
        old = rng.choice(sizes or [0])
        new = _number(rng, old, signed=False)
        for i, x in enumerate(inputs):
            if x and x.shape and not x.value:
                inputs[i] = Tensor(tuple(new if dim == old else dim for dim in x.shape), x.dtype)
        return inputs, attrs
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3])):
        roll = rng.random()
        if roll < 0.3 and rule.signature.attrs:
            attr = rng.choice(rule.signature.attrs)
            name = python_name(attr.name)
            attrs[name] = _varied_attr(rng, attr, attrs.get(name))
            if roll < 0.02:
                del attrs[name]
        elif 0.3 <= roll < 0.36 and rule.signature.counts_outputs:
            attrs["output_count"] = rng.choice([0, 1, 2, 3, 4, -1, 2**40])
        elif 0.36 <= roll < 0.42 and len(rule.signature.opsets) > 1:
            attrs["opset"] = rng.choice(rule.signature.opsets) - rng.randint(0, 1)
        elif roll > 0.98 or not inputs:
            inputs = rng.choice([inputs[:-1], [*inputs, Tensor((2,))]])
        else:
            at = rng.randrange(len(inputs))
            inputs[at] = _varied_tensor(rng, inputs[at])
    return inputs, attrs
