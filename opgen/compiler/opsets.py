"""What formulas see of the opset: tests of it, and the parameters that it does not have yet."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.compiler import syntax
from opgen.compiler.op_arguments import literal
from opgen.compiler.scope import Context, Scope
from opgen.compiler.substitution import FALSE, Substitution
from opgen.diagnostics import mistake
from opgen.ir import make
from opgen.ir.formula import Expr
from opgen.ir.types import ATTRIBUTE_TYPES, TENSOR
from opgen.runtime.signature import Attribute, Signature
from opgen.spec.model import Spec


def opset_test(scope: Scope, node: syntax.Infix) -> Expr:
    """Each number starts a version, so that the test is decided when the spec is compiled."""
    number, context = getattr(node.right, "value", None), scope.context
    if node.op not in (">=", "<") or type(number) is not int or node.right.text != str(number):
        raise mistake(node.span, "an opset is tested as `opset >= 13` or `opset < 13`")
    if scope.calls:
        raise mistake(node.span, "a function cannot see the opset", "pass it `opset >= 13`")
    opset = context.foreign_opset(node.span) or context.since
    return make.const((opset >= number) == (node.op == ">="))


def not_yet(spec: Spec) -> set[str]:
    """The inputs and attributes that a later opset adds."""
    for name, x in spec.inputs.items():
        if (x.since or 0) > spec.since and not x.optional:
            message = f"`{name}` is absent before opset {x.since}, so it must be `optional`"
            raise mistake(name.span, message, "for a required input, write a new version")
    for name, attr in spec.attrs.items():
        if (attr.since or 0) > spec.since and attr.default is None and not attr.optional:
            message = f"`{name}` is absent before opset {attr.since}, so it needs a `default`"
            raise mistake(name.span, message, "or mark it `optional`, or write a new version")
    parameters = (*spec.inputs.items(), *spec.attrs.items())
    return {str(name) for name, it in parameters if (it.since or 0) > spec.since}  # type: ignore[attr-defined]


def leaving_out(context: Context, absent: set[str], attrs: Sequence[Attribute]) -> Substitution:
    spec = context.spec
    values = {
        str(name): make.sequence([], TENSOR) if x.variadic else literal(None, TENSOR)
        for name, x in spec.inputs.items()
    }
    values |= {attr.name: literal(attr.default, ATTRIBUTE_TYPES[attr.kind]) for attr in attrs}
    node = syntax.Node(spec.op[0].span, spec.op[0])
    return Substitution(context, node, {n: values[n] for n in absent}, dict.fromkeys(absent, FALSE))


def spec_without(spec: Spec, absent: set[str]) -> Spec:
    update = {
        key: {
            name: it for name, it in getattr(spec, key).items() if name.split(".")[0] not in absent
        }
        for key in ("inputs", "attrs", "sample")
    }
    return spec.model_copy(update=update)


def signature_without(whole: Signature, absent: set[str]) -> Signature:
    inputs = [x for x in whole.inputs if x.name not in absent]
    attrs = [attr for attr in whole.attrs if attr.name not in absent]
    order = [name for name in whole.order if name not in absent]
    return Signature(whole.since, inputs, attrs, whole.outputs, whole.dtypes, order)
