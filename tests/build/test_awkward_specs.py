"""Text stays text, and reserved words serve as names, through every target."""

import json
import subprocess
import sys

import pytest

import opgen

TEXT = (
    '"q" \'q\' """ \'\'\' */ /* // # %s %d {{ 1 + 1 }} {% raw %} {# #} $x ${y} @z@ ??/ )" '
    "\\N \\u12 字 😀 \u2028 \u2029 \x85 \x1b \r\n raise SystemExit(3)\n#error text \\"
)
MESSAGE = "a " + TEXT.replace("{", "{{").replace("}", "}}")


def with_text():
    doc, message = (json.dumps(text, ensure_ascii=True) for text in (TEXT, MESSAGE))
    doc, message = (text.replace("\\ud83d\\ude00", "😀") for text in (doc, message))
    return f"""
        op: Wordy
        doc: {doc}
        attrs:
          mode: {{type: str, default: {doc}, choices: [{doc}, plain], doc: {doc}}}
        inputs:
          x: {{shape: "(N,)", doc: {doc}}}
        require: [{{check: N > 1, message: {message}}}]
        cases:
          - {{when: mode == "plain", doc: {doc}, let: {{n: N}}}}
          - {{let: {{n: N + 1}}}}
        outputs:
          y: {{shape: "(n,)", doc: {doc}}}
        examples:
          - {{inputs: {{x: [2]}}, attrs: {{mode: {doc}}}, outputs: {{y: [3]}}}}
          - {{inputs: {{x: [1]}}, error: '\"\"\"'}}
        """


def with_names(op):
    return f"""
        op: {op}
        attrs:
          lambda: {{type: int, min: 1}}
          namespace: {{type: ints, len: 1, default: 0, min: 0}}
          errno: {{type: bool, default: false}}
        inputs:
          class: (EOF, NULL_, int, *new)
          self: {{shape: "(EOF, assert)", optional: true}}
        let:
          def: EOF * lambda + namespace[0]
          Tensor: int if errno else NULL_
        outputs:
          return: (def, Tensor, len(new))
        examples:
          - {{inputs: {{class: [2, 3, 4]}}, attrs: {{lambda: 2}}, outputs: {{return: [4, 3, 0]}}}}
        """


@pytest.mark.slow
def test_the_generated_python_cpp_and_tests_all_work(project):
    project.write("specs/a \"b\" #1 ''' {{c}}.yaml", with_text())
    project.write("specs/class/if.yaml", with_names("[If, Tensor]"))
    project.write("specs/std/a.yaml", with_names("EOF"))
    project.write("specs/runtime/a.yaml", with_names("Shapes"))
    project.write("specs/json/a.yaml", with_names("Conftest"))
    assert project.succeed("check").startswith("Checked 6 ops and 7 examples")
    project.succeed("build", "--target", "tests,mindspore-opdef")
    command = [sys.executable, "-m", "pytest", "-q", "generated/tests"]
    tests = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert tests.returncode == 0, tests.stdout[-5000:]

    with pytest.raises(opgen.ShapeError) as caught:
        opgen.load("specs").custom.Wordy((1,))
    assert f"a {TEXT}".replace("\n", " ") in str(caught.value)
