"""The inputs of a call with their dtypes and bounds, their order, and `output_count`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from opgen.compiler import dtype_sets
from opgen.compiler.attributes import check_bound
from opgen.compiler.block import Block
from opgen.compiler.schedule import Urgency
from opgen.compiler.scope import Binding, given
from opgen.diagnostics import Span, Text, did_you_mean, mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Expr, Param, Var
from opgen.ir.steps import Assign, BindDtype, Branch, Failure
from opgen.ir.types import DTYPE, INT, TENSOR, Know, seq
from opgen.runtime.limits import MAX_LENGTH
from opgen.spec.model import Spec
from opgen.spec.parameters import Input, Output

RESERVED = {"output_count": "the number of outputs", "opset": "the opset of a call"}


def declare_input(block: Block, name: Text, spec: Input, is_last: bool) -> None:
    optional, several = spec.optional and not spec.variadic, spec.variadic or spec.list
    # Even the length of a list may be unknown.
    know = Know.NOTHING if spec.list else Know.ALL
    param = Param(seq(TENSOR) if several else TENSOR, know, not optional, str(name))
    needs = frozenset([str(name)] if optional else [])
    block.declare(name, Binding(param, name.span, "an input", needs))
    block.context.has_gaps |= spec.optional_items
    if spec.variadic and spec.list:
        help = "a list is passed as one argument, and a variadic input as several"
        raise mistake(name.span, f"`{name}` cannot be both `variadic` and a `list`", help)
    if spec.variadic and not is_last:
        help = "`list: true` takes several tensors anywhere"
        raise mistake(name.span, "a variadic input must come last", help)
    if not spec.list and (spec.optional_items or spec.allow_empty):
        stated = "optional_items" if spec.optional_items else "allow_empty"
        raise mistake(
            name.span, f"`{stated}` is for a list, and `{name}` is none", "add `list: true`"
        )
    if spec.type and (several or spec.written):
        raise mistake(name.span, "`type` is for a single input that the op only reads")
    if several and not (spec.optional or spec.allow_empty):
        message = (f"{name} needs at least one tensor",)
        failure = Failure("rank", f"len({name}) > 0", message, name.span)
        block.check(make.compare(">", make.length(param), make.const(0)), failure)


def argument_order(spec: Spec) -> list[str]:
    """What `signature` states, if that is not the usual order."""
    usual, stated = [*spec.inputs, *spec.attrs], spec.signature
    for at, name in enumerate(stated):
        if name not in usual:
            message = f"`{name}` is neither an input nor an attribute"
            raise mistake(name.span, message, did_you_mean(name, usual))
        if name in stated[:at]:
            raise mistake(name.span, f"`signature` names `{name}` twice")
    if stated and (missing := [f"`{name}`" for name in usual if name not in stated]):
        help = "it lists every input and attribute"
        raise mistake(stated[-1].span, f"`signature` lacks {', '.join(missing)}", help)
    for name, due in zip(
        (name for name in stated if name in spec.inputs), spec.inputs, strict=False
    ):
        if name != due:
            help = "calls pass tensors in the order of `inputs`, so write both in one order"
            raise mistake(name.span, f"`{name}` comes after `{due}` under `inputs`", help)
    return [] if list(stated) == usual else list(map(str, stated))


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
    allowed = context.add_dtype_set(str(key), members)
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


def declare_output_count(block: Block, outputs: Mapping[Text, Output], span: Span) -> Var | None:
    """Binds `output_count`, and returns it if it decides which outputs are made."""
    span = next((name.span for name in outputs), span)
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
