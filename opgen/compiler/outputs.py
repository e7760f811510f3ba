"""What kind of thing each output is, as a spec and its cases together declare it."""

from __future__ import annotations

from itertools import pairwise

from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.spec.model import Spec
from opgen.spec.parameters import Output

_OF_TENSORS = ("shape", "shapes", "dtype", "dtypes", "layout", "values", "value_range")


def declared_outputs(spec: Spec) -> dict[Text, Output]:
    """Each output as it is first stated, with the flags that any case gives it."""
    outputs: dict[Text, Output] = {}
    for body in (spec, *spec.cases):
        for name, output in body.outputs.items():
            if body is not spec and (output.when or output.alias or output.type):
                help = "state it under the op's own `outputs`"
                raise mistake(name.span, "a case cannot state a `when`, `alias` or `type`", help)
            known = outputs.setdefault(name, output)
            _check_keys(spec, name, known, output)
            is_list = (
                known.list or output.list or bool(known.alias and spec.inputs[known.alias].list)
            )
            flags = {
                "optional": known.optional or output.optional,
                "list": is_list,
                "variadic": (known.variadic or output.variadic) and not is_list,
            }
            outputs[name] = known.model_copy(update=flags)
    if not outputs and "outputs" not in spec.model_fields_set:
        help = "if it really has none, write `outputs: {}`"
        raise mistake(spec.op[0].span, "this op has no `outputs`", help)
    _check_order(outputs)
    return outputs


def _check_keys(spec: Spec, name: Text, known: Output, output: Output) -> None:
    stated: Text | None = next(filter(None, (getattr(output, key) for key in _OF_TENSORS)), None)
    if known.type and (stated or known.alias or output.several):
        help = "its `value` says what it is"
        raise mistake((stated or name).span, f"`{name}` has a `type`, so it is no tensor", help)
    if output.list and output.variadic:
        raise mistake(name.span, f"`{name}` cannot be both `variadic` and a `list`")
    if (alias := known.alias) is None:
        return
    if alias not in spec.inputs:
        raise mistake(alias.span, f"`{alias}` is not an input", did_you_mean(alias, spec.inputs))
    if stated:
        help = "leave this out, or leave out `alias`"
        raise mistake(stated.span, f"`{name}` has the shape and the dtype of `{alias}`", help)
    source = spec.inputs[alias]
    if source.variadic or source.type or source.optional_items or output.several > source.list:
        help = "an `alias` names one tensor, or a `list` without None for an output that is one too"
        raise mistake(alias.span, f"`{name}` cannot be `{alias}`", help)


def _check_order(outputs: dict[Text, Output]) -> None:
    for (name, output), (_, following) in pairwise(outputs.items()):
        if output.variadic:
            help = "`list: true` gives several tensors anywhere"
            raise mistake(name.span, "a variadic output must come last", help)
        if output.optional and (following.variadic or not following.optional):
            help = "`when` makes an output depend on an attribute, anywhere"
            raise mistake(name.span, "optional outputs must come last", help)
    when = next((output.when for output in outputs.values() if output.when), None)
    if when and any(output.optional or output.variadic for output in outputs.values()):
        help = "give each `optional` output a `when`, and make a variadic one a `list`"
        raise mistake(when.span, "either `when` or `output_count` decides an op's outputs", help)
