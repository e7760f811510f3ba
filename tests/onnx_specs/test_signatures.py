"""Holds each spec's inputs, outputs, attributes and dtypes against `onnx.defs`, at every opset."""

from collections import defaultdict

import numpy as np
import onnx
import pytest
from onnx import defs, helper

from opgen.catalog.library import read_library
from opgen.ir.formula import Const

OPSETS = range(11, 30)
OPTION = defs.OpSchema.FormalParameterOption
KINDS = {
    "INT": {"int", "bool", "dtype"},
    "FLOAT": {"float"},
    "STRING": {"str"},
    "INTS": {"ints"},
    "FLOATS": {"floats"},
    "STRINGS": {"strs"},
    "TENSOR": {"tensor"},
    "SPARSE_TENSOR": {"tensor"},
}
DEFINITIONS = read_library(None)["onnx"].definitions


def dtype_name(code):
    if code == onnx.TensorProto.STRING:
        return "string"
    return helper.tensor_dtype_to_np_dtype(code).name


def admitted(parameter):
    """The dtypes of the tensors that an input or an output may be."""
    names = [text[7:-1].upper() for text in parameter.types if text.startswith("tensor(")]
    return {dtype_name(onnx.TensorProto.DataType.Value(name)) for name in names}


def is_tensor_op(schema):
    holds_graph = any(a.type.name == "GRAPH" for a in schema.attributes.values())
    on_tensors = all(admitted(p) for p in (*schema.inputs, *schema.outputs))
    return on_tensors and not holds_graph and schema.name != "Optional"


TENSOR_OPS = sorted(s.name for s in defs.get_all_schemas() if not s.domain and is_tensor_op(s))


def versions(name):
    """The schema and the rule at each opset at which the op takes tensors."""
    rules = DEFINITIONS[name].op.rules
    for opset in OPSETS:
        if defs.has(name, opset) and is_tensor_op(defs.get_schema(name, opset)):
            rule = [rule for rule in rules if rule.since <= opset][-1]
            yield opset, defs.get_schema(name, opset), rule


def members(rule, key, opset):
    return {dtype for dtype, since in rule.signature.members(key).items() if since <= opset}


def form(parameter):
    return parameter.name, parameter.option == OPTION.Optional, parameter.option == OPTION.Variadic


def comparable(default):
    if isinstance(default, list | tuple):
        return [comparable(item) for item in default]
    if isinstance(default, bytes):
        return default.decode()
    return np.float32(default) if isinstance(default, float) else default


each_op = pytest.mark.parametrize("name", sorted(DEFINITIONS))


def test_the_specs_are_those_of_the_tensor_ops():
    assert defs.onnx_opset_version() == OPSETS[-1]
    assert sorted(DEFINITIONS) == TENSOR_OPS


@each_op
def test_versions_start_where_onnx_has_one(name):
    _, first, _ = next(versions(name))
    starts = {first.since_version, *(schema.since_version for _, schema, _ in versions(name))}
    rules = DEFINITIONS[name].op.rules
    assert rules[0].since <= first.since_version
    assert defs.has(name, rules[0].since)
    assert {rule.since for rule in rules if rule.since > first.since_version} <= starts


@each_op
def test_inputs_and_outputs(name):
    for opset, schema, rule in versions(name):
        for ours, theirs in (
            (rule.signature.inputs, schema.inputs),
            (rule.signature.outputs, schema.outputs),
        ):
            found = [(p.name, p.optional, p.variadic) for p in ours]
            assert found == [form(p) for p in theirs], f"at opset {opset}"


@each_op
def test_attributes(name):
    for opset, schema, rule in versions(name):
        assert {a.name for a in rule.signature.attrs} == set(schema.attributes), f"at opset {opset}"
        for ours in rule.signature.attrs:
            theirs = schema.attributes[ours.name]
            where = f"{ours.name} at opset {opset}"
            assert ours.kind in KINDS[theirs.type.name], where
            assert (ours.default is None and not ours.optional) == theirs.required, where
            if theirs.default_value.name:
                default = helper.get_attribute_value(theirs.default_value)
                if ours.kind == "dtype":
                    # 0 is ONNX's word for no dtype.
                    default = dtype_name(default) if default else None
                assert comparable(ours.default) == comparable(default), where


@each_op
def test_input_dtypes(name):
    for opset, schema, rule in versions(name):
        sharing = defaultdict(list), defaultdict(list)
        for ours, theirs in zip(rule.signature.inputs, schema.inputs, strict=True):
            where = f"{ours.name} at opset {opset}"
            assert members(rule, ours.dtypes, opset) == admitted(theirs), where
            if len(admitted(theirs)) > 1:
                sharing[0][ours.dtypes].append(ours.name)
                sharing[1][theirs.type_str].append(ours.name)
        assert list(sharing[0].values()) == list(sharing[1].values()), f"at opset {opset}"


@each_op
def test_output_dtypes(name):
    """An output's dtype is fixed, an input's, or one of a set that the rule checks."""
    for opset, schema, rule in versions(name):
        sets = [members(rule, key, opset) for key in rule.signature.dtypes]
        for ours, theirs in zip(rule.signature.outputs, schema.outputs, strict=True):
            where = f"{ours.name} at opset {opset}"
            if isinstance(dtype := rule.infer.output(ours.name)[1], Const):
                assert admitted(theirs) == {dtype.value}, where
            elif len(admitted(theirs)) > 1:
                assert admitted(theirs) in sets, where
