"""What a call passes: attributes and their bounds, inputs and their dtypes, and `output_count`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from opgen.compiler import dtype_sets
from opgen.compiler.block import Block
from opgen.compiler.coercion import numeric
from opgen.compiler.layouts import LAYOUTS
from opgen.compiler.schedule import Urgency
from opgen.compiler.scope import Binding, given
from opgen.diagnostics import Text, mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Dtypes, Expr, Param, Var
from opgen.ir.steps import Assign, BindDtype, Branch, Failure, FailureKind
from opgen.ir.types import ATTRIBUTE_TYPES, BOOL, DTYPE, FLOAT, INT, STR, TENSOR, Know, seq
from opgen.runtime.errors import ShapeError
from opgen.runtime.limits import MAX_LENGTH
from opgen.runtime.signature import Attribute
from opgen.runtime.tensor_type import Tensor
from opgen.spec.model import Spec
from opgen.spec.parameters import Attr, Input, Output

RESERVED = {"output_count": "the number of outputs", "opset": "the opset of a call"}


def declare_attribute(block: Block, name: Text, spec: Attr) -> Attribute:
    type_, context = ATTRIBUTE_TYPES[spec.type], block.context
    choices = None if spec.type == "dtype" else spec.choices
    if spec.type == "layout" and not choices:
        first = LAYOUTS.index(spec.default) % 3 if spec.default in LAYOUTS else 0
        choices = LAYOUTS[first::3]
    is_repeated = bool(type_.item) and spec.default is not None and type(spec.default) is not tuple
    if is_repeated and not spec.len:
        raise mistake(name.span, f"the default of `{name}` is one element, so it needs a `len`")
    optional = is_repeated or (spec.optional and spec.default is None)
    may_be_unknown = (type_.item or type_) in (INT, FLOAT) and not choices
    param = Param(type_, Know.NOTHING if may_be_unknown else Know.ALL, not optional, str(name))
    needs = frozenset([str(name)] if optional else [])
    block.declare(name, Binding(param, name.span, "an attribute", needs))
    if not type_.item and (choices or type_ == BOOL):
        context.choices[name] = choices or (False, True)
    if type_ == INT and spec.min and spec.min.isascii() and spec.min.isdigit():
        context.positive |= {name} if spec.min.strip("0") else set()
    if spec.len or spec.min or spec.max or (spec.type == "dtype" and spec.choices):
        _add_attribute_checks(block, name, spec, param, is_repeated)
    default = None if is_repeated else spec.default
    repeated = spec.default if is_repeated else None
    if spec.type == "tensor" and default is not None:
        try:
            default = Tensor(default.shape, default.dtype, default.value)
        except ShapeError as error:
            raise mistake(name.span, f"the default of `{name}` is not a tensor: {error}") from None
    return Attribute(str(name), spec.type, default, optional, repeated, choices, doc=spec.doc)


def _add_attribute_checks(
    block: Block, name: Text, spec: Attr, param: Param, repeated: bool
) -> None:
    context = block.context
    raw = block.scope.names[name]
    bounds = [
        (text, op) for text, op in ((spec.min, ">="), (spec.max, "<="), (spec.len, "==")) if text
    ]

    def check(inner: Block, value: Expr, texts: list[tuple[Text, str]]) -> None:
        for text, op in texts:
            if op == "==":
                _check_length(inner, name, value, text)
            else:
                check_bound(inner, str(name), value, text, op, "attr")

    def run(texts: list[tuple[Text, str]]) -> None:
        # A repeated default may have taken the name over, but these checks are of what was passed.
        current = block.scope.names[name]
        block.scope.names[name] = raw
        try:
            block.where_present(name, partial(check, texts=texts))
        finally:
            block.scope.names[name] = current

    for bound in bounds:
        needs = block.needs(context.parse(bound[0])) - {name}
        block.add(Urgency.CHECK, bound[0].span, partial(run, [bound]), needs)
    if spec.type == "dtype" and spec.choices:
        fill = partial(_check_dtype, name=name, choices=spec.choices)
        block.add(Urgency.CHECK, name.span, partial(block.where_present, name, fill))
    if repeated and spec.len:
        node = context.parse(spec.len)

        def repeat() -> None:
            count = block.checker.expect(node, INT, "a length")
            target = make.var(param.name, param.type, span=name.span)
            default = make.call(builtins.FILL, param.type, make.const(spec.default), count)
            sides = (Assign(target, param),), (Assign(target, default),)
            block.steps.append(Branch(given(param.name), *sides))
            block.scope.names[name] = Binding(target, name.span, "a repeated default")

        block.add(Urgency.FORMULA, spec.len.span, repeat, block.needs(node), [name])


def _check_length(block: Block, name: Text, value: Expr, text: Text) -> None:
    node = block.context.parse(text)
    if not value.type.item:
        raise mistake(text.span, f"`{name}` is not a list, so it has no `len`")
    count = block.checker.expect(node, INT, "a length")
    message = (
        f"the length of {name} must be ",
        *_with_value(node.text, count),
        ", but it is ",
        value,
    )
    failure = Failure("attr", f"len({name}) == {node.text}", message, node.span)
    block.check(make.compare("==", make.length(value), count), failure)


def _with_value(text: str, value: Expr) -> tuple[str | Expr, ...]:
    return (text,) if isinstance(value, Const) else (f"{text} = ", value)


def check_bound(
    block: Block, name: str, value: Expr, text: Text, op: str, kind: FailureKind
) -> None:
    node = block.context.parse(text)
    if (value.type.item or value.type) in (STR, DTYPE, TENSOR, BOOL):
        raise mistake(text.span, f"`{name}` is {value.type}, which has no bounds")
    bound = numeric(block.checker.check(node), node, "a bound")
    side = "least" if op == ">=" else "most"
    test = (
        make.call(builtins.AT_LEAST if op == ">=" else builtins.AT_MOST, BOOL, value, bound)
        if value.type.item
        else make.compare(op, value, bound)
    )
    subject = f"each item of {name}" if value.type.item else name
    message = (
        f"{subject} must be at {side} ",
        *_with_value(node.text, bound),
        ", but it is ",
        value,
    )
    if value.type.item:
        message = (*message[:-2], f", but {name} = ", value)
    block.check(test, Failure(kind, f"{name} {op} {node.text}", message, node.span))


def _check_dtype(block: Block, value: Expr, name: Text, choices: tuple[Text, ...]) -> None:
    context = block.context
    key = context.dtype_set(name, choices)
    options = ", ".join(
        dtype if since == context.since else f"{dtype} (from opset {since})"
        for dtype, since in context.dtype_sets[key].items()
    )
    test = make.call(builtins.CONTAINS, BOOL, Dtypes(seq(DTYPE), Know.ALL, True, key), value)
    message = (f"{name} must be one of {options}, not ", value)
    block.check(test, Failure("attr", f"{name} in choices", message, name.span))


def declare_input(block: Block, name: Text, spec: Input, is_last: bool) -> None:
    optional = spec.optional and not spec.variadic
    param = Param(seq(TENSOR) if spec.variadic else TENSOR, Know.ALL, not optional, str(name))
    needs = frozenset([str(name)] if optional else [])
    block.declare(name, Binding(param, name.span, "an input", needs))
    if spec.variadic and not is_last:
        raise mistake(name.span, "a variadic input must come last")
    if spec.variadic and not spec.optional:
        message = (f"{name} needs at least one tensor",)
        failure = Failure("rank", f"len({name}) > 0", message, name.span)
        block.check(make.compare(">", make.length(param), make.const(0)), failure)


def add_value_bounds(block: Block, inputs: Mapping[Text, Input]) -> None:
    def check(inner: Block, tensor: Expr, name: Text, text: Text, op: str) -> None:
        value = inner.checker.value(tensor)
        known = make.call(builtins.OR_RANGE, value.type, value, tensor)
        check_bound(inner, f"{name}.value", known, text, op, "value")

    for name, spec in inputs.items():
        bounds = ((spec.values.min, ">="), (spec.values.max, "<=")) if spec.values else ()
        for text, op in bounds:
            if text:
                run = partial(
                    block.where_present, name, partial(check, name=name, text=text, op=op)
                )
                needs = block.needs(block.context.parse(text)) | {name}
                block.add(Urgency.CHECK, text.span, run, needs)


def declare_dtypes(block: Block, spec: Spec) -> None:
    """Binds the type variables, and checks each input's dtype."""
    users: dict[Text, list[Text]] = {variable: [] for variable in spec.dtypes}
    for name, input_ in spec.inputs.items():
        if len(input_.dtype) == 1 and input_.dtype[0] in users:
            users[input_.dtype[0]].append(name)
        elif input_.dtype:
            with block.context.reporting():
                _bind_dtype(block, name, input_.dtype, [name], block.context.fresh(f"{name}_dtype"))
    for variable, inputs in users.items():
        binding: Binding | None = Binding(None, variable.span, "a type variable")
        with block.context.reporting():
            dtype = _bind_dtype(block, variable, spec.dtypes[variable], inputs, str(variable))
            binding = Binding(dtype, variable.span, "a type variable") if dtype else None
        if binding:
            with block.context.reporting():
                block.declare(variable, binding)


def _bind_dtype(
    block: Block, key: Text, items: tuple[Text, ...], inputs: list[Text], local: str
) -> Expr | None:
    """The dtype, unless nothing tells it: a variable that no input binds is just a group."""
    context = block.context
    members = dtype_sets.within(
        dtype_sets.resolve(items, context.groups), context.since, context.until
    )
    if not members:
        raise mistake(key.span, f"`{key}` admits no dtype in this version")
    only = make.const(next(iter(members)), DTYPE) if len(members) == 1 else None
    if not inputs:
        return only
    allowed = context.dtype_set(str(key), items)
    target = None if only else make.var(local, DTYPE, span=key.span)
    params = [block.scope.names[name].expr for name in inputs]
    tensors = tuple(param for param in params if isinstance(param, Param))
    block.steps.append(BindDtype(target, allowed, tensors, key.span))
    dtype = only or target
    assert dtype is not None
    for name in inputs:
        context.input_dtypes[name] = allowed
        block.scope.fields[name, "dtype"] = dtype
    return dtype


def declare_output_count(block: Block, outputs: Mapping[Text, Output]) -> Var | None:
    """Binds `output_count`, and returns it if it decides which outputs are made."""
    span = next(iter(outputs)).span
    least = max(1, sum(not output.optional for output in outputs.values()))
    variadic = any(output.variadic for output in outputs.values())
    if not variadic and not any(output.optional for output in outputs.values()):
        block.scope.names["output_count"] = Binding(make.const(least), span, "a number")
        return None
    most = MAX_LENGTH if variadic else len(outputs)
    param = Param(INT, Know.ALL, False, "output_count")
    inner = block.inner(given(param.name))
    low, high = make.const(least - variadic), make.const(most)
    test = make.logic("and", make.compare(">=", param, low), make.compare("<=", param, high))
    message = (f"output_count must be from {low.value} to {most}, not ", param)
    inner.check(test, Failure("outputs", "output_count", message, span))
    target = inner.assign(param.name, param, span)
    default = (Assign(target, make.const(least)),)
    block.steps.append(Branch(given(param.name), tuple(inner.steps), default))
    block.scope.names[param.name] = Binding(target, span, "a count")
    return None if variadic else target
