"""The ops on sequences and optionals, against their schemas."""

import re

import pytest
from onnx import defs, helper

from opgen.catalog.library import read_library

DEFINITIONS = read_library(None)["onnx"].definitions
OPS = sorted(
    schema.name
    for schema in defs.get_all_schemas()
    if not schema.domain
    and re.fullmatch(r"Sequence(?!Map).*|.*(To|From)Sequence|Optional", schema.name)
)
KINDS = {"INT": {"int", "bool", "dtype"}, "TYPE_PROTO": {"dtype"}}
OPTION = defs.OpSchema.FormalParameterOption


def dtypes_of(parameter):
    names = {re.sub(r"^.*tensor\((\w+)\)+$", r"\1", text) for text in parameter.types}
    codes = (getattr(helper.TensorProto, name.upper()) for name in names)
    return {helper.tensor_dtype_to_np_dtype(c).name.replace("object", "string") for c in codes}


def form(parameter):
    is_list = all(text.startswith("seq(") for text in parameter.types)
    return (
        parameter.name,
        parameter.option == OPTION.Optional,
        parameter.option == OPTION.Variadic,
        is_list,
    )


def test_there_are_nine():
    assert len(OPS) == 9


@pytest.mark.parametrize("name", OPS)
def test_a_signature_is_that_of_the_schema(name):
    for opset in range(1, defs.onnx_opset_version() + 1):
        version = DEFINITIONS[name].at(opset)
        assert (version is not None) == defs.has(name, opset)
        if version is None:
            continue
        ours, schema = version.signature, defs.get_schema(name, opset)
        for found, theirs in ((ours.inputs, schema.inputs), (ours.outputs, schema.outputs)):
            assert [(p.name, p.optional, p.variadic, p.is_list) for p in found] == [
                *map(form, theirs)
            ]
        for x, theirs in zip(ours.inputs, schema.inputs, strict=True):
            admitted = {dtype for dtype, since in ours.members(x.dtypes).items() if since <= opset}
            assert admitted == dtypes_of(theirs), f"{x.name} at opset {opset}"
        assert {attr.name for attr in ours.attrs} == set(schema.attributes)
        for attr in ours.attrs:
            theirs = schema.attributes[attr.name]
            assert attr.kind in KINDS[theirs.type.name] and attr.required == theirs.required
            assert attr.default == (theirs.default_value.i if theirs.default_value.name else None)
