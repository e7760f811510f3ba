import jsonschema
import pytest
import yaml

from opgen.spec.folder import find_namespaces, shipped_folder
from opgen.spec.schema import namespace_schema, spec_schema

SPEC = jsonschema.Draft7Validator(spec_schema())
NAMESPACE = jsonschema.Draft7Validator(namespace_schema())


def faults(validator, text):
    documents = yaml.load_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return [fault.json_path for d in documents if d for fault in validator.iter_errors(d)]


@pytest.mark.slow
@pytest.mark.parametrize("namespace", find_namespaces(shipped_folder()), ids=lambda n: n.name)
def test_the_shipped_specs_are_standard_yaml_and_fit_the_schema(namespace):
    files = dict.fromkeys(namespace.specs, SPEC) | {namespace.settings: NAMESPACE}
    found = {file: faults(v, file.path.read_text("utf-8")) for file, v in files.items() if file}
    assert {file.relative: paths for file, paths in found.items() if paths} == {}


@pytest.mark.parametrize(
    "text",
    [
        "op: A\nouputs: {}",
        "op: a-b",
        "attrs: {a: integer}",
        "attrs: {a: {type: int, defualt: 1}}",
        "inputs: {x: {optional: maybe}}",
        "cases: [{wehn: a}]",
        "examples: [{output: {y: [1]}}]",
    ],
)
def test_the_schema_finds_a_mistake(text):
    assert faults(SPEC, text)


def test_the_schema_allows_a_formula_that_yaml_splits():
    assert not faults(SPEC, "inputs: {x: {shape: (N, 3, C), dtype: T}}")


@pytest.mark.parametrize("schema", [spec_schema(), namespace_schema()], ids=["spec", "namespace"])
def test_the_schema_is_valid_and_describes_every_key(schema):
    jsonschema.Draft7Validator.check_schema(schema)

    def undescribed(part):
        if isinstance(part, dict):
            yield from (k for k, v in part.get("properties", {}).items() if not v["description"])
            part = list(part.values())
        for item in part if isinstance(part, list) else ():
            yield from undescribed(item)

    assert list(undescribed(schema)) == []
