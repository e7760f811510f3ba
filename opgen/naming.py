"""How the names in a spec become file names and Python identifiers."""

import functools
import keyword
import re

# A lone capital stays with a number before it (Conv2D), and an acronym ends before a word.
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")


@functools.lru_cache(256)
def snake_case(name: str) -> str:
    """`DepthToSpace` is `depth_to_space`, `PSROIPooling` is `psroi_pooling`."""
    return _WORD_START.sub("_", name).lower()


def python_name(name: str) -> str:
    """A keyword such as `lambda` gets an underscore after it."""
    return f"{name}_" if keyword.iskeyword(name) or name == "__debug__" else name


def module_name(op: str) -> str:
    """The stem of an op's files in every target."""
    return python_name(snake_case(op))


def function_name(verb: str, op: str, since: int | None = None) -> str:
    """`infer_squeeze` for an op's newest version, `infer_squeeze_v11` for a given one."""
    return f"{verb}_{snake_case(op)}" + ("" if since is None else f"_v{since}")
