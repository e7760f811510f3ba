import pytest


@pytest.fixture(autouse=True)
def without_the_search(monkeypatch):
    """It would draw calls of the same rule for each example."""
    monkeypatch.setattr("opgen.check.search._is_worth_it", lambda rule: False)


SPEC = """\
op: A
attrs: {k: {type: int, default: 2}}
inputs: {x: "(N,)"}
require: [{check: N > 1, message: too short}]
outputs:
  y: {shape: "((N + 1) // k,)"}
  z: {shape: "(1,)", dtype: float32, value: "(N / 10,)", optional: true}
export: {attrs: {twice: 2 * k}}
examples:
  - """


@pytest.mark.parametrize(
    "example",
    [
        "{inputs: {x: [5]}, outputs: {y: [3]}, exported: {twice: 4}}",
        "{inputs: {x: [null]}, outputs: {y: [null]}}",
        "{inputs: {x: [L]}, outputs: {y: [(1 + L) // 2]}}",
        "{inputs: {x: [2 * L]}, outputs: {y: [L]}}",
        "{inputs: {x: [3]}, output_count: 2, outputs: {z: {shape: [1], value: [0.3]}}}",
        "{inputs: {x: [1]}, error: too short}",
        "{inputs: {x: [2]}, attrs: {j: 1}, error: no attribute}",
    ],
)
def test_a_right_example_passes(project, example):
    project.write("specs/a.yaml", SPEC + example)
    assert project.succeed("check").startswith("Checked 1 op and 1 example: ")


@pytest.mark.parametrize(
    ("example", "said"),
    [
        ("{inputs: {x: [5]}, outputs: {y: [2]}}", "the shape (2,) for `y`, but A gives (3,)"),
        ("{inputs: {x: [5]}, outputs: {y: [null]}}", "but A gives (3,)"),
        ("{inputs: {x: [L]}, outputs: {y: [L // 2]}}", "but A gives ((L + 1)//2,)"),
        ("{inputs: {x: [5]}, outputs: {y: {shape: [3], dtype: int8}}}", "the dtype int8"),
        ("{inputs: {x: [5]}, output_count: 2, outputs: {z: {value: [1]}}}", "gives (0.5,)"),
        ("{inputs: {x: [5]}, outputs: {z: [1]}}", "add `output_count: 2`"),
        ("{inputs: {x: [5]}, outputs: {y: [3]}, exported: {twice: 5}}", "gives {'twice': 4}"),
        ("{inputs: {x: [1]}, outputs: {y: [1]}}", "is refused: custom.A: too short"),
        ("{inputs: {x: [5]}, error: too short}", "should be refused"),
        ("{inputs: {x: [1]}, error: too long}", "not with `too long`"),
        ("{inputs: {x: [5]}, outputs: {y: [N / 2]}}", "is not a dim"),
    ],
)
def test_a_wrong_example_is_an_error_at_its_line(project, example, said):
    project.write("specs/a.yaml", SPEC + example)
    status, _, err = project.run("check")
    assert (status, "specs/a.yaml:10:" in err, said in err) == (1, True, True), err


def test_a_variadic_output_is_compared_tensor_by_tensor(project):
    project.write(
        "specs/a.yaml",
        """
        op: A
        inputs: {xs: {variadic: true}}
        outputs: {ys: {shapes: (x.shape for x in xs)}}
        examples:
          - {inputs: {xs: [[1], [2]]}, outputs: {ys: [[1], [3]]}}
          - {inputs: {xs: [[1], [2]]}, outputs: {ys: [[1]]}}
        """,
    )
    err = project.run("check").err
    assert "(3,) for `ys[1]`, but A gives (2,)" in err
    assert "for `ys`, but A gives 2" in err
