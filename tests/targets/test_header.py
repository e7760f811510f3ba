import ast
import re

import pytest

from opgen.targets.header import with_header

AWKWARD = [
    "-*- coding: utf-7 -*-\n+AAo-x = 2",
    "a\rx = 2\x0cx = 2\u2028x = 2\x85x = 2\0",
    "*/ x = 2 /*",
    "C:\\ \t",
    "what??/",
    '"""\n{{ x }}',
]


@pytest.mark.parametrize("header", AWKWARD, ids=ascii)
def test_a_header_never_becomes_code(header):
    python = with_header("a.py", "x = '\u00e9'\n", header).encode()
    assert ast.unparse(ast.parse(python)) == "x = '\u00e9'"
    *comment, blank, code = with_header("a.cc", "int x;\n", header).splitlines()
    assert (blank, code) == ("", "int x;")
    for line in comment:
        assert line.startswith("//") and line.isprintable()
        assert not re.search(r"(\\|\?\?/)\s*$", line)


def test_lines_and_indentation_are_kept():
    assert with_header("CMakeLists.txt", "a\n", "\nb\n\n  c\n") == "# b\n#\n#   c\n\na\n"
