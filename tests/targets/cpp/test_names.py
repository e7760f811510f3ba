"""Any name and any text in a spec gives C++ that compiles, and means what Python means."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import opgen.runtime
from opgen.naming import python_name
from opgen.runtime import Tensor
from opgen.targets.cpp import literals, names, op_files
from opgen.testing.harness import find_compiler
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules

RUNTIME = Path(opgen.runtime.__file__).parent / "cpp"

AWKWARD = """
    class lambda NULL errno I linux unix EOF assert stdin BUFSIZ M_PI st_mtime INT64_MAX new int
    this std opinfer runtime call inputs attrs outputs term visit Visitor ForEach Int Value Tensor
    Dtype kNone kUnknown fail holds seq each branch nth shape_of floor_div T_dtypes new_ NULL_
    _Bool __LINE__
""".split()  # noqa: SIM905

TEXT = 'a "quote", \\ and \\n, */ /* ??/ ??( %s %n {{}} \'\'\' """ \t é 形 \x017 ends in \\'


def _spec(name, **parts):
    return json.dumps({"op": name, "outputs": {"y": "()"}, **parts}, ensure_ascii=False)


def _total(terms):
    return f"(sum(({', '.join(terms)})) // 2, x.shape[0])"


def _specs():
    usable = [name for name in AWKWARD if name != "lambda"]
    x = {"x": {"dtype": "T"}}
    common = {"dtypes": {"T": ["float"]}}
    yield _spec(
        "AsAttrs",
        attrs={name: {"type": "int", "default": i} for i, name in enumerate(AWKWARD)},
        inputs=x,
        outputs={"y": _total(AWKWARD)},
        **common,
    )
    yield _spec(
        "AsInputs",
        inputs=x | {name: {"optional": True} for name in usable},
        outputs={"y": _total(f"{name}.rank if given({name}) else 0" for name in usable)},
        **common,
    )
    yield _spec(
        "AsLets",
        inputs=x,
        let={name: f"x.rank * {i}" for i, name in enumerate(AWKWARD)},
        outputs={"y": _total(AWKWARD)},
        **common,
    )
    yield _spec(
        "AsLoopNames",
        inputs=x,
        outputs={"y": _total(f"sum(6 // {name} for {name} in x.shape)" for name in AWKWARD)},
        **common,
    )
    yield _spec("AsDims", inputs={"x": f"({', '.join(AWKWARD)})"}, outputs={"y": _total(AWKWARD)})
    yield _spec("AsOutputs", inputs={"x": {}}, outputs=dict.fromkeys(AWKWARD, "x.shape"))
    for name in ("EOF", "class", "Tensor", "Int", "AttrsRule", "Attrs"):
        yield _spec(name, inputs={"x": {}}, attrs={"axis": {"type": "int", "default": 1}})


def _text_op():
    message = TEXT + " {mode} {(mode, mode)}\nand a second line"
    return ops_of(
        _spec(
            "Text",
            doc=f"{TEXT}\n\n#error no\n{TEXT}??/",
            attrs={"mode": {"type": "str", "default": TEXT, "choices": [TEXT, "??/"], "doc": TEXT}},
            inputs={"x": {"doc": TEXT}},
            require=[{"check": "x.rank == 1", "message": message}],
        )
    )


def _function_op():
    called = [name for name in AWKWARD if name not in ("int", "lambda")] + ["major", "position"]
    settings = json.dumps({"functions": {f"{name}(n)": "n + 1" for name in called}})
    outputs = {"y": _total(f"{name}(x.rank)" for name in called)}
    return ops_of(_spec("AsFunctions", inputs={"x": {}}, outputs=outputs), settings=settings)


@pytest.fixture(scope="module")
def ops():
    found = [op for text in _specs() for op in ops_of(text)] + _text_op() + _function_op()
    for namespace in ("runtime", "std", "linux", "fail", "Tensor", "general", "v1"):
        found += ops_of(_spec("Same", inputs={"x": "(N,)"}), namespace)
    return found + ops_of(_spec("Nested", inputs={"x": "(N,)"}), "deep", "cpp_namespace: a::new")


@needs_compiler
def test_awkward_names_and_text_mean_what_they_do_in_python(ops):
    shapes = [(3,), (2, 3), (0, None), None, tuple(range(len(AWKWARD)))]
    with compile_rules(ops) as rules:
        for op in ops:
            function = python_functions(op)[1]
            own = [
                {python_name(attr.name): "wrong" if attr.choices else 1000}
                for attr in op.rules[0].signature.attrs
            ]
            for attrs in [{}, *own]:
                for shape in shapes:
                    assert rules.difference(op.full_name, function, [Tensor(shape)], attrs) is None
        assert rules.infer("custom.AsAttrs", [(3,)])[0].shape == (sum(range(len(AWKWARD))) // 2, 3)


@needs_compiler
def test_rules_compile_after_the_macros_of_system_headers(ops, tmp_path):
    system = ["cassert", "cerrno", "cmath", "cstdio", "sys/stat.h", "sys/types.h", "unistd.h"]
    lines = [f"#include <{header}>" for header in system] + ["#define I 1", "using namespace std;"]
    for op in ops:
        for path, text in op_files(op).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text, encoding="utf-8")
            lines += [f'#include "{path}"'] * path.endswith(".cc")
    lines.append(f'#include "{RUNTIME}/src/runtime.cc"')
    (tmp_path / "all.cc").write_text("\n".join(lines))
    flags = ["-std=gnu++17", "-trigraphs", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    folders = [f"-I{RUNTIME}/include", "-Icpp/include"]
    command = [*find_compiler(), *flags, *folders, "-fsyntax-only", "all.cc"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_reserved_names_are_those_of_the_runtime():
    text = "".join(path.read_text() for path in (RUNTIME / "include").rglob("runtime/*.h"))
    declared = set(re.findall(r"^(?![ /#]).*? ([a-z][a-z0-9_]*)\(", text, re.MULTILINE))
    # Only the headers themselves call these.
    declared -= {"add", "subtract", "multiply", "negative", "compare", "merged"}
    declared -= {"both_words", "scalar_attr", "fail_required"}
    assert declared == names.FUNCTIONS


@pytest.mark.parametrize(
    ("name", "expected"),
    [("N", "N"), ("KH", "KH"), ("H_out", "H_out"), ("X_1", "X_1"), ("EOF", "EOF_"), ("_A", "v_A")],
)
def test_only_unsafe_names_change(name, expected):
    assert names.identifier(name) == expected


def test_a_comment_cannot_swallow_the_next_line():
    assert literals.comment("path\\") == "// path\\ .\n"
    assert literals.comment("one\ntwo\n\nthree", 2) == "  // one two\n  //\n  // three\n"
