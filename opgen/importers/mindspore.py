"""Outlines a spec from a MindSpore OpDef."""

from __future__ import annotations

from typing import Any

from mindspore._c_expression import op_enum

from opgen.diagnostics import did_you_mean
from opgen.errors import UsageError
from opgen.importers.opdef import Argument, Return, opdef_names, read_opdef
from opgen.importers.outline import Outline
from opgen.runtime.dtypes import BITS
from opgen.testing.frameworks.mindspore import primitive_class

_TYPES = {
    **{kind: kind for kind in ("bool", "int", "float", "number", "str")},
    **{f"{of}_{kind}": f"{kind}s" for of in ("tuple", "list") for kind in ("int", "float", "str")},
    "type": "dtype",
}
_TENSOR_LISTS = ("tuple_tensor", "list_tensor")
# MindSpore can tell the code of a word, but cannot list the words. It goes by an argument's name.
_ENUMS = (
    ("activation", "relu gelu fastgelu silu geglu swiglu reglu"),
    ("approximate", "none tanh"),
    ("compare_op", "eq gt lt"),
    ("coordinate_transformation_mode", "asymmetric align_corners half_pixel"),
    ("data_format", "NCHW NHWC NCDHW"),
    ("device", "Ascend npu CPU cpu"),
    ("driver", "gels gelsy gelsd gelss"),
    ("error_mode", "cycle specific"),
    ("flip_mode", "bitflip bitflip_designed multiply multiply_max"),
    ("indexing", "ij xy"),
    (
        "input_layout layout layout_key layout_kv layout_query",
        "BSH BNSD SBH BSND TND TH NSD SH BNSD_BSND PA_BSND",
    ),
    ("interpolation_mode", "bilinear nearest"),
    ("kv_cache_quant_mode", "DEFAULT PERTOKEN"),
    ("mask_mode", "MASK_DEFAULT TRAPEZOIDAL"),
    ("mask_mode", "MASK_NONE MASK_NORM MASK_ALIBI MASK_SPEC MASK_FREE"),
    ("mode", "reduced complete r"),
    ("norm", "backward forward ortho"),
    ("pad_mode padding", "pad same valid full"),
    ("padding_mode", "zeros border reflection"),
    ("quant_mode", "static dynamic"),
    ("reduce", "none add multiply update"),
    ("reduce_op", "sum"),
    ("reduction", "sum mean none"),
    ("rounding_mode", "round trunc floor ceil"),
    ("signal_op", "set add"),
)


def outline(name: str) -> Outline:
    opdef = read_opdef(name)
    if opdef is None:
        if primitive_class(name):
            raise UsageError(f"`{name}` is a classic primitive, which has no OpDef to start from")
        help = did_you_mean(name, opdef_names()) or "name a primitive, such as `mindspore:TopkExt`"
        raise UsageError(f"MindSpore has no OpDef `{name}`; {help}")
    found = Outline(name, reference={"mindspore": name} if primitive_class(name) else {})
    aliased = {y.alias for y in opdef.returns}
    for argument in opdef.arguments:
        argument = argument._replace(written=argument.written or argument.name in aliased)
        _add_argument(found, argument, opdef.defaults.get(argument.name))
    for result in opdef.returns:
        _add_return(found, result)
    return found


def _add_argument(found: Outline, argument: Argument, default: Any) -> None:
    name, kind = argument.name, _TYPES.get(argument.kind)
    optional = argument.optional and default is None
    if argument.kind in ("tensor", *_TENSOR_LISTS):
        found.add_input(
            name,
            "" if default is None else f"Left out, it is {default!r}.",
            list=argument.kind != "tensor",
            optional=optional or default is not None,
            written=argument.written,
        )
    elif kind is None:
        found.unstated[name] = argument.kind
    elif argument.handler == "dtype_to_type_id":
        found.add_attr(name, type="dtype", default=default and _dtype(default), optional=optional)
    elif argument.handler == "str_to_enum":
        codes = _codes(found.name, name, default)
        note = "Keep the choices that this op takes." if codes else "An enum: state its choices."
        found.add_attr(name, note, type="str", choices=codes, default=default, optional=optional)
    elif _may_be_a_tensor(argument) and default is None:
        found.add_input(name, type=kind, optional=optional)
    else:
        repeat = None
        if argument.handler.startswith("to_"):
            repeat = 2
        elif kind == "ints" and "int" in argument.casts:
            repeat = 1
        default = list(default) if isinstance(default, tuple) else default
        if kind.endswith("s") and not repeat and not isinstance(default, list | None):
            default = [default]
        found.add_attr(name, type=kind, repeat=repeat, default=default, optional=optional)


def _may_be_a_tensor(argument: Argument) -> bool:
    is_numbers = _TYPES[argument.kind] in ("int", "ints", "float", "floats")
    return is_numbers and "tensor" in argument.casts and not argument.at_init


def _dtype(dtype: Any) -> str:
    spelled = str(dtype).lower()
    return next(name for name in BITS if name.replace("_", "") == spelled)


def _codes(op: str, argument: str, default: str | None) -> dict[str, int] | None:
    """MindSpore ignores case, so the words are spelled as the default is."""
    for names, listed in _ENUMS:
        for words in (listed.split(), listed.upper().split()):
            if argument in names.split() and default in (None, *words):
                return {word: op_enum.str_to_enum(op, argument, word) for word in words}
    return None


def _add_return(found: Outline, result: Return) -> None:
    kind = _TYPES.get(result.kind)
    if result.kind == "tensor":
        found.add_output(result.name, alias=result.alias)
    elif result.kind in _TENSOR_LISTS:
        found.add_output(result.name, list=True)
    elif kind in ("int", "ints", "float", "floats", "number", "bool"):
        found.add_output(result.name, type=kind)
    else:
        found.unstated[f"the output {result.name}"] = result.kind
