"""The dtypes that a case admits for an input, out of those that the op does."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from opgen.compiler import syntax
from opgen.compiler.block import Block
from opgen.compiler.schedule import Urgency
from opgen.diagnostics import Text, mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Dtypes, Expr
from opgen.ir.steps import Failure
from opgen.ir.types import BOOL, DTYPE, Know, seq
from opgen.spec.parameters import Input


def add_dtype_checks(block: Block, inputs: Mapping[Text, Input], when: Text | None) -> None:
    for name, spec in inputs.items():
        if spec.dtype:
            check = partial(_check, name=name, items=spec.dtype, when=when)
            block.add(Urgency.CHECK, spec.dtype[0].span, partial(block.where_present, name, check))


def _check(
    block: Block, tensor: Expr, name: Text, items: tuple[Text, ...], when: Text | None
) -> None:
    context, first = block.context, items[0]
    actual = block.scope.fields.get((name, "dtype")) or make.call(builtins.DTYPE_OF, DTYPE, tensor)
    binding = block.scope.names.get(first) if len(items) == 1 else None
    wanted: tuple[str | Expr, ...]
    if binding and binding.what == "a type variable":
        variable = block.checker.name(syntax.Name(first.span, first, first))
        test, wanted = make.equals(actual, variable), (f"{first} = ", variable)
    else:
        key = context.dtype_set(f"{name}_in_case", items)
        members = context.dtype_sets[key]
        declared = context.dtype_sets.get(context.input_dtypes.get(name, ""), members)
        options = [dtype for dtype in members if dtype in declared]
        if not options:
            message = f"a case can only narrow the dtypes of `{name}`, and these are not among them"
            raise mistake(first.span, message, f"the op admits {', '.join(declared) or 'none'}")
        if len(options) == 1 and members[options[0]] == context.since:
            # An equality also tells a dtype that is unknown.
            test, wanted = make.equals(actual, make.const(options[0], DTYPE)), (options[0],)
        else:
            test = make.call(
                builtins.CONTAINS, BOOL, Dtypes(seq(DTYPE), Know.ALL, True, key), actual
            )
            wanted = (f"one of {', '.join(options)}",)
    where = f"where {' '.join(when.split())}" if when else "in this case"
    parts = (f"{where}, the dtype of {name} must be ", *wanted, ", not ", actual)
    block.check(test, Failure("require", f"{name}: {', '.join(items)}", parts, first.span))
