"""The target `mindspore-in-tree`: for an op that MindSpore has, its file in `ops_func_impl`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from opgen.targets.cpp import literals
from opgen.targets.layout import Doc
from opgen.targets.mindspore import layer, opdef
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing

if TYPE_CHECKING:
    from opgen.ir.rule import Op
    from opgen.runtime.signature import Signature

FOLDER = "cpp/infer/ops_func_impl"


class _Style(NamedTuple):
    list_type: str
    variable: str
    shape_type: str
    type_type: str


_STYLES = {
    "InferInfo": _Style("InferInfoPtrList", "input_infos", "ShapeArray", "std::vector<TypeId>"),
    "AbstractBase": _Style("std::vector<AbstractBasePtr>", "input_args", "BaseShapePtr", "TypePtr"),
    "Value": _Style("ValuePtrList", "input_values", "ShapeArray", "TypePtrList"),
}


class _Method(NamedTuple):
    declaration: str
    head: str
    body: str


def fills_header(declares: Sequence[str]) -> bool:
    """Whether defining these methods decides both shapes and dtypes."""
    return any({*_pair(style)} <= {*declares} for style in ("InferInfo", "AbstractBase"))


def op_files(op: Op, package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    builtin = layer.builtin_of(op)
    if builtin is None or builtin.stem is None:
        return {}
    signature, context = op.rules[-1].signature, layer.op_context(op, package)
    has_own_header = not fills_header(builtin.declares)
    methods = _own_methods(signature) if has_own_header else builtin.declares
    cls, rule = f"{builtin.name}FuncImpl", f"{context['namespace']}::kRule{context['stem']}"
    made = layer.statement(
        "opgen::RuleFuncImpl", [f"Run{context['stem']}", *opdef.description(op)], "", 2
    )
    context |= {
        "cls": cls,
        "builtin": literals.string(builtin.name),
        # The one beside the source file is found first, wherever MindSpore's own is.
        "header": f"{'' if has_own_header else 'infer/ops_func_impl/'}{builtin.stem}.h",
        "made": made,
        "reads": opdef.reads(op),
        "methods": [_method(name, cls, rule) for name in methods],
        "is_general": "InferShape(InferInfo)" in methods,
        "is_simple": {*_pair("Value")} <= {*methods} and _gives_only_tensors(signature),
    }
    files = {f"{FOLDER}/{builtin.stem}.cc": layer.render("in_tree.cc.j2", package, **context)}
    if has_own_header:
        files[f"{FOLDER}/{builtin.stem}.h"] = layer.render("in_tree.h.j2", package, **context)
    return files


def shared_files(ops: Sequence[Listing], package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    return {"cpp/frameworks/mindspore_in_tree.cmake": layer.render("in_tree.cmake.j2", package)}


def _pair(style: str) -> list[str]:
    return [f"InferShape({style})", f"InferType({style})"]


def _gives_only_tensors(signature: Signature) -> bool:
    return bool(signature.outputs) and all(y.kind == "tensor" for y in signature.outputs)


def _own_methods(signature: Signature) -> list[str]:
    """InferInfo can describe neither a number nor a tuple of unknown length."""
    if not _gives_only_tensors(signature):
        methods = _pair("AbstractBase")
    elif any(y.is_list for y in signature.outputs):
        methods = _pair("AbstractBase") + _pair("Value")
    else:
        methods = _pair("InferInfo")
    return [*methods, "GetValueDependArgIndices"]


def _method(listed: str, cls: str, rule: str) -> _Method:
    name, _, kind = listed.removesuffix(")").partition("(")
    parameters: list[Doc] = []
    result, body = "std::set<int64_t>", f"return {rule}.{name}();"
    if style := _STYLES.get(kind):
        parameters = ["const PrimitivePtr &primitive", f"const {style.list_type} &{style.variable}"]
        result = style.shape_type if name == "InferShape" else style.type_type
        body = f"return {rule}.{name}(primitive, {style.variable});"
        if name == "CheckValidation":
            parameters = ["const PrimitivePtr &", f"const {style.list_type} &"]
            result, body = "int32_t", "return OP_CHECK_SUCCESS;  // The rule has made its checks."
    return _Method(
        layer.statement(f"{result} {name}", parameters, " const override;", 2),
        layer.statement(f"{result} {cls}::{name}", parameters, " const {"),
        body,
    )
