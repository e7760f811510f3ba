"""Holds each spec's inputs, outputs, attributes and dtypes against its schema, at every opset."""

import functools
import re
from collections import defaultdict

import numpy as np
import pytest
from onnx import defs, helper

from opgen.catalog.library import read_library
from opgen.ir.formula import Const
from tests.onnx_specs.schemas import dtype_name, ops_with_cpu_kernel, schema_at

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
# Attributes that a schema leaves optional, though the kernel cannot do without them.
NEEDED = {
    "onnx.Crop": {"border"},
    "onnx.ImageScaler": {"bias"},
    "onnx.ParametricSoftplus": {"alpha", "beta"},
    "onnx.ScaledTanh": {"alpha", "beta"},
    "onnx_ml.LinearClassifier": {"intercepts"},
    "onnx_ml.LinearRegressor": {"coefficients"},
    "onnx_ml.CategoryMapper": {"cats_strings", "cats_int64s"},
    "onnx_ml.FeatureVectorizer": {"inputdimensions"},
    "onnx_ml.LabelEncoder": {"classes_strings"},
    "onnx_ml.TreeEnsemble": {"n_targets"},
    "microsoft.MaxpoolWithMask": {"kernel_shape"},
    "microsoft_nchwc.Upsample": {"scales"},
    "onnx_ml.Scaler": {"offset", "scale"},
    "onnx_ml.TreeEnsembleRegressor": {"n_targets"},
}
# Outputs whose dtypes the spec does not take from the schema, and why.
OTHER_DTYPES = {
    ("onnx.Constant", "output", 1): "Exporters wrote integers at every opset.",
    ("microsoft.GridSample", "Y", 1): "It has the dtype of X, which the schema does not say.",
    ("microsoft.MatMulInteger16", "Y", 1): "Its formula names the dtypes of the inputs too.",
}
# Ops whose inputs do so.
OTHER_INPUT_DTYPES = {
    "microsoft.QLinearConcat": "One variadic input mixes them, so a requirement checks each.",
    "microsoft.SparseToDenseMatMul": "They must agree, which the schema cannot say.",
}

ALL_DTYPES = {dtype_name(code) for code in helper.get_all_tensor_dtypes()}
SHELVES = {name: shelf for name, shelf in read_library(None).items() if shelf.onnx_opset}
DEFINITIONS = {
    d.full_name: d
    for shelf in SHELVES.values()
    for d in shelf.definitions.values()
    # test_sequences.py has these.
    if not re.fullmatch(r"Sequence.*|.*(To|From)Sequence|Optional", d.name)
}


def is_on_tensors(schema):
    return all(p.dtypes for p in (*schema.inputs, *schema.outputs))


@functools.cache
def versions(name):
    """The schema and the rule at each opset at which the op takes tensors."""
    definition = DEFINITIONS[name]
    shelf, rules, found = SHELVES[definition.namespace], definition.op.rules, []
    for opset in range(1 if shelf.onnx_domain else 7, shelf.onnx_opset + 1):
        schema = schema_at(shelf.onnx_domain, definition.name, opset)
        if schema and is_on_tensors(schema):
            found.append((opset, schema, [rule for rule in rules if rule.since <= opset][-1]))
    return found


def members(rule, key, opset):
    return {dtype for dtype, since in rule.signature.members(key).items() if since <= opset}


def comparable(default):
    if isinstance(default, list | tuple):
        return [comparable(item) for item in default]
    if isinstance(default, bytes):
        return default.decode()
    return np.float32(default) if isinstance(default, float | int) else default


each_op = pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name.startswith("onnx.") else pytest.mark.slow)
        for name in sorted(DEFINITIONS)
    ],
)


def test_each_tensor_op_of_onnx_has_a_spec():
    assert defs.onnx_opset_version() == SHELVES["onnx"].onnx_opset
    newest = {s.name: schema_at("", s.name, 99) for s in defs.get_all_schemas() if not s.domain}
    lacking = {name for name, schema in newest.items() if is_on_tensors(schema)}
    lacking -= SHELVES["onnx"].definitions.keys()
    assert lacking <= {"If", "Loop", "Scan"}


@pytest.mark.parametrize("namespace", sorted(SHELVES))
def test_each_op_with_a_cpu_kernel_has_a_spec(namespace):
    shelf = SHELVES[namespace]
    lacking = ops_with_cpu_kernel(shelf.onnx_domain) - shelf.definitions.keys()
    schemas = {name: schema_at(shelf.onnx_domain, name, 99) for name in lacking}
    assert {name for name in lacking if is_on_tensors(schemas[name])} <= {"If", "Loop", "Scan"}


@each_op
def test_versions_start_where_the_schema_has_one(name):
    first = versions(name)[0][1].since
    starts = {schema.since for _, schema, _ in versions(name)}
    rules = DEFINITIONS[name].op.rules
    assert rules[0].since <= first
    assert {rule.since for rule in rules if rule.since > first} <= starts


@each_op
def test_inputs_and_outputs(name):
    for opset, schema, rule in versions(name):
        for ours, theirs in (
            (rule.signature.inputs, schema.inputs),
            (rule.signature.outputs, schema.outputs),
        ):
            found = [(p.name, p.optional, p.variadic) for p in ours]
            assert found == [p[:3] for p in theirs], f"at opset {opset}"


@each_op
def test_attributes(name):
    for opset, schema, rule in versions(name):
        # `opset` is a word of the language, and a spec has no type for a graph.
        ours = {a.name.removesuffix("_"): a for a in rule.signature.attrs}
        theirs = {key: a for key, a in schema.attrs.items() if a.kind != "GRAPH"}
        assert ours.keys() == theirs.keys(), f"at opset {opset}"
        for key, attr in ours.items():
            kind, required, default = theirs[key]
            where = f"{key} at opset {opset}"
            assert attr.kind in KINDS[kind], where
            required |= key in NEEDED.get(name, ())
            assert (attr.default is None and not attr.optional) == required, where
            if default is not None:
                if attr.kind == "dtype":
                    # 0 is ONNX's word for no dtype.
                    default = dtype_name(default) if default else None
                assert comparable(attr.default) == comparable(default), where


@each_op
def test_input_dtypes(name):
    if name in OTHER_INPUT_DTYPES:
        pytest.skip(OTHER_INPUT_DTYPES[name])
    for opset, schema, rule in versions(name):
        sharing = defaultdict(list), defaultdict(list)
        for ours, theirs in zip(rule.signature.inputs, schema.inputs, strict=True):
            where = f"{ours.name} at opset {opset}"
            assert members(rule, ours.dtypes, opset) == theirs.dtypes, where
            if len(theirs.dtypes) > 1:
                sharing[0][ours.dtypes].append(ours.name)
                sharing[1][theirs.variable].append(ours.name)
        assert list(sharing[0].values()) == list(sharing[1].values()), f"at opset {opset}"


@each_op
def test_output_dtypes(name):
    """An output's dtype is fixed, one of a set that the rule checks, or one of those it names."""
    for opset, schema, rule in versions(name):
        sets = [members(rule, key, opset) for key in rule.signature.dtypes]
        for ours, theirs in zip(rule.signature.outputs, schema.outputs, strict=True):
            where = f"{ours.name} at opset {opset}"
            if (name, ours.name, schema.since) in OTHER_DTYPES:
                continue
            if isinstance(dtype := rule.infer.output(ours.name)[1], Const):
                assert theirs.dtypes == {dtype.value}, where
            elif len(theirs.dtypes) > 1 and theirs.dtypes not in sets:
                words = re.findall(r"\w+", rule.spec.outputs[ours.name].dtype or "")
                named = [{word} for word in words if word in ALL_DTYPES]
                named += [members(rule, word, opset) for word in words if word in rule.spec.dtypes]
                assert set().union(*named) == theirs.dtypes, where
