"""Runs ONNX's test cases for ops through `infer_model`, and through the compiled C++ rules."""

import copy

import numpy as np
import pytest
from onnx import helper, numpy_helper

import opgen
from opgen.catalog.library import read_library
from opgen.onnx.values import OptionalValue
from opgen.runtime.dtypes import dtype_name
from opgen.testing.harness import find_compiler
from tests.onnx_specs.conformance import (
    MAX_CONSTANT,
    collect,
    is_on_tensors,
    is_single_tensor_node,
    prepared,
)
from tests.targets.cpp.compiled import compile_rules

# The sizes that these give depend on what a kernel computes from the data.
DATA_DEPENDENT = {"ImageDecoder", "NonMaxSuppression", "StringNormalizer", "StringSplit"}


@pytest.fixture(scope="module")
def collected():
    return collect()


@pytest.fixture(scope="module")
def cases(collected):
    return [prepared(test) for test in collected if is_single_tensor_node(test.model.graph)]


@pytest.fixture(scope="module")
def answers(cases):
    """For each output of each case: the case, what was inferred, and the expected array."""
    rows = []
    for case in cases:
        shapes = opgen.infer_model(case.model)
        rows += [(case, shapes[name], array) for name, array in case.outputs.items()]
    return rows


def is_exact(tensor, array):
    return (tensor.shape, tensor.dtype) == (array.shape, dtype_name(array.dtype))


def admits(tensor, array):
    if tensor.dtype not in (None, dtype_name(array.dtype)):
        return False
    return tensor.shape is None or (
        len(tensor.shape) == array.ndim
        and all(
            (not isinstance(low, int) or low <= size)
            and (not isinstance(high, int) or size <= high)
            for (low, high), size in zip(tensor.bounds, array.shape, strict=True)
        )
    )


def test_no_shape_or_dtype_is_wrong(cases, answers):
    assert len(cases) == 1584
    assert [case.name for case, tensor, array in answers if not admits(tensor, array)] == []


def test_all_are_exact_but_those_that_depend_on_data(cases, answers):
    inexact = {
        case.name: case.node.op_type
        for case, tensor, array in answers
        if not is_exact(tensor, array)
    }
    assert [name for name, op in inexact.items() if op not in DATA_DEPENDENT] == []
    assert len(cases) - len(inexact) >= 1554


def test_no_value_is_wrong(answers):
    valued = [row for row in answers if row[1].value is not None]
    assert len({case.name for case, _, _ in valued}) >= 340
    for case, tensor, array in valued:
        known = [element is not None for element in tensor.value]
        found = [element for element in tensor.value if element is not None]
        expected = array.ravel()[known]
        if "float" in tensor.dtype:
            np.testing.assert_array_equal(found, expected.astype(float), case.name)
        else:
            assert found == expected.tolist(), case.name


def test_ops_written_out_as_graphs_are_exact(collected):
    """These compute most of their shapes from values, over dozens of nodes."""
    tests = [t for t in collected if len(t.model.graph.node) > 1 and is_on_tensors(t.model.graph)]
    assert len(tests) == 589
    for case in map(prepared, tests):
        shapes = opgen.infer_model(case.model)
        for name, array in case.outputs.items():
            assert is_exact(shapes[name], array), case.name


def with_listed_sequences(test):
    """The case's model, in which nodes make the sequences that were its inputs."""
    model = copy.deepcopy(test.model)
    model.ir_version, graph = max(model.ir_version, 4), model.graph
    nodes = []
    for value, data in zip(graph.input, test.data_sets[0][0], strict=True):
        is_optional = value.type.HasField("optional_type")
        kind = value.type.optional_type.elem_type if is_optional else value.type
        name = f"{value.name} itself" if is_optional else value.name
        if is_optional:
            given = ([], {"type": kind}) if data is None else ([name], {})
            wrapper = helper.make_node("Optional", given[0], [value.name], **given[1])
        if isinstance(data, list):
            items = {f"{name} {at}": x for at, x in enumerate(data)}
            nodes.append(
                helper.make_node("SequenceConstruct" if data else "SequenceEmpty", items, [name])
            )
        else:
            items = {} if data is None else {name: np.asarray(data)}
        graph.initializer.extend(numpy_helper.from_array(x, n) for n, x in items.items())
        nodes += [wrapper] if is_optional else []
    nodes += graph.node
    model.graph.CopyFrom(helper.make_graph(nodes, "g", [], graph.output, graph.initializer))
    return model


def agrees(value, data, test):
    """`test` is `is_exact` or `admits`."""
    if isinstance(value, OptionalValue):
        is_there = data is not None
        return value.present in (is_there, None) and (
            not is_there or agrees(value.content, data, test)
        )
    if not isinstance(data, list):
        return test(value, np.asarray(data))
    if value.items is None:
        return test is admits and all(admits(value.item, x) for x in data)
    return len(value.items) == len(data) and all(map(test, value.items, data))


def test_sequences_and_optionals_are_exact(collected):
    tests = [
        t
        for t in collected
        if not is_on_tensors(t.model.graph) and not t.model.graph.node[0].domain
    ]
    assert len(tests) == 29
    for test in tests:
        # As a case declares its inputs, their lengths are unknown.
        for model, check in ((test.model, admits), (with_listed_sequences(test), is_exact)):
            shapes = opgen.infer_model(model)
            for value, data in zip(model.graph.output, test.data_sets[0][1], strict=True):
                assert agrees(shapes[value.name], data, check), (test.name, shapes[value.name])


def as_tensor(array):
    return opgen.Tensor(array.shape, array.dtype, array if array.size <= MAX_CONSTANT else None)


def as_argument(attribute, kind):
    value = helper.get_attribute_value(attribute)
    match kind:
        case "dtype":
            return dtype_name(helper.tensor_dtype_to_np_dtype(value)) if value else None
        case "bool":
            return value != 0
        case "tensor":
            return as_tensor(numpy_helper.to_array(value))
        case "str":
            return value.decode()
        case "strs":
            return [item.decode() for item in value]
    return value


@pytest.mark.skipif(not find_compiler(), reason="needs a C++ compiler")
@pytest.mark.slow
def test_cpp_gives_the_same_answers(cases):
    library = read_library(None)
    definitions = library["onnx"].definitions
    # The whole catalogue, so that one compiled program serves every test of the C++.
    ops = [definition.op for shelf in library.values() for definition in shelf.definitions.values()]
    plain = [case for case in cases if case.node.op_type not in ("If", "Loop", "Scan")]
    differences = {}
    with compile_rules(ops) as rules:
        for case in plain:
            node, opset = case.node, case.model.opset_import[0].version
            version = definitions[node.op_type].at(opset)
            inputs = [as_tensor(case.inputs[name]) if name else None for name in node.input]
            attrs = {}
            for attribute in node.attribute:
                attr = version.signature.keywords[attribute.name]
                attrs[attr.keyword] = as_argument(attribute, attr.kind)
            if version.signature.takes_opset:
                attrs["opset"] = opset
            if version.signature.counts_outputs:
                attrs["output_count"] = len(node.output)
            name = f"onnx.{node.op_type}"
            outputs = rules.infer(name, inputs, attrs, opset)
            assert len(outputs) == len(node.output), case.name
            if difference := rules.difference(name, version.infer, inputs, attrs, opset):
                differences[case.name] = difference
    assert differences == {}
