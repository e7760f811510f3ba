"""Reads what the wheel's headers in ops_func_impl declare.

`python -m tests.targets.mindspore.headers` prints the list for specs/mindspore/_namespace.yaml.
"""

import collections
import importlib.metadata
import re
import textwrap
from pathlib import Path

from opgen.naming import snake_case
from opgen.spec.implements import METHODS
from opgen.targets.mindspore.in_tree import fills_header

_CLASS = re.compile(r"class (?:\w+ )?(\w+)FuncImpl\b[^;{]*\{(\s*|.*?\n)\};", re.DOTALL)
_DECLARATION = re.compile(r"(\w+)\(([^()]*)\)\s*const\s*(?:override|final)?\s*;")


def package():
    return Path(importlib.metadata.distribution("mindspore").locate_file("mindspore"))


def _methods(body):
    found = set()
    for name, parameters in _DECLARATION.findall(body):
        kind = re.search("InferInfo|AbstractBase|Value", parameters)
        found.add(f"{name}({kind[0]})" if kind else name)
    return tuple(method for method in METHODS if method in found)


def declared():
    """From each op that can have an in-tree file to its header's stem and its methods."""
    ops = package() / "include/mindspore/ops"
    listed = (ops / "include/primitive/auto_generate/gen_ops_def.h").read_text("utf-8")
    names, found = set(re.findall(r"OpDef g(\w+);", listed)), {}
    for path in sorted((ops / "infer/ops_func_impl").glob("*.h")):
        text = re.sub(r"/\*.*?\*/|//[^\n]*", "", path.read_text("utf-8"), flags=re.DOTALL)
        classes = {name: _methods(body) for name, body in _CLASS.findall(text)}
        own = [name for name in classes if name in names]
        # A file is one op's, and a new header would take the place of the other classes too.
        if own and (len(classes) == 1 or fills_header(classes[own[0]])):
            methods = classes[own[0]]
            found[own[0]] = path.stem, methods if fills_header(methods) else ()
    return found


def main():
    groups = collections.defaultdict(list)
    for name, (stem, methods) in sorted(declared().items()):
        groups[methods].append(name if stem == snake_case(name) else f"{name}={stem}.h")
    for methods, ops in sorted(groups.items(), key=lambda group: -len(group[1])):
        line = f"- declares: [{', '.join(methods)}]"
        print(textwrap.fill(line, 100, initial_indent=" " * 4, subsequent_indent=" " * 8))
        print("      ops: >-")
        print(textwrap.indent(textwrap.fill(" ".join(ops), 92), " " * 8))


if __name__ == "__main__":
    main()
