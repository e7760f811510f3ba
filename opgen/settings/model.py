"""The keys of the settings, and what each may hold."""

from __future__ import annotations

import keyword
import re
import sys
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticCustomError

from opgen.build.targets import TARGETS
from opgen.diagnostics import did_you_mean
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.targets.cpp.names import identifier
from opgen.targets.package import DEFAULT_PACKAGE

# Names that a package would hide or clash with, by who has them.
_TAKEN = {
    "a package that generated code or its tests import": """
        conftest hypothesis mindspore ml_dtypes numpy onnx onnxruntime opgen openvino pytest sympy
        torch""",
    "a target that CMake reserves": "all clean edit_cache help install package rebuild_cache",
    "a name in the C library, or the name of every C++ program's entry": """
        abs c ceil clock div dl exit exp floor free index link log m main pow rand read remove
        rename round rt sin sqrt sync system write""",
}


def _refusal(message: str, help: str | None = None) -> PydanticCustomError:
    return PydanticCustomError("refused", "refused", {"message": message, "help": help})


def _package(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9])*", name) or len(name) > MAX_NAME_LENGTH:
        better = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
        fits = better[:1].isalpha() and len(better) <= MAX_NAME_LENGTH
        rule = f"use up to {MAX_NAME_LENGTH} ASCII letters, digits and single `_` between them"
        raise _refusal(
            f"`{name[:80]}` cannot name a Python package and a C++ namespace",
            f"write `{better}`" if fits else f"{rule}, starting with a letter",
        )
    if owner := _owner(name):
        help = f"choose another, such as `{name.lower()}_ops`"
        raise _refusal(f"`{name}` cannot name the package, as it is {owner}", help)
    return name


def _owner(name: str) -> str | None:
    if keyword.iskeyword(name):
        return "a Python keyword"
    if name != DEFAULT_PACKAGE and identifier(name) != name:
        return "a C++ keyword, a possible macro or a name in the C++ support code"
    if name in sys.stdlib_module_names or name == "test":
        return "a module of Python's standard library"
    return next((owner for owner, names in _TAKEN.items() if name in names.split()), None)


def _target(name: str) -> str:
    if name not in TARGETS:
        help = did_you_mean(name, TARGETS) or f"the targets are {', '.join(TARGETS)}"
        raise _refusal(f"there is no target `{name}`", help)
    return name


def _path(text: str) -> str:
    if not text.strip():
        raise _refusal("a path cannot be empty", 'write "." for the folder of this file')
    if re.search("[\0-\x1f]", text):
        help = "in double quotes a backslash starts an escape: write `/` in its place"
        raise _refusal("this path holds a control character", help)
    return text


def _items(value: Any) -> Any:
    """A string is read as the flag of the same name reads it, and may also run over lines."""
    return re.findall(r"[^\s,]+", value) if isinstance(value, str) else value


_Path = Annotated[str, AfterValidator(_path)]
_Target = Annotated[str, AfterValidator(_target)]


class Settings(BaseModel):
    """Each description says what the key takes, and each example shows it."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    specs: _Path = Field("specs", description="the path of a folder", examples=['"specs"'])
    output: _Path = Field("generated", description="the path of a folder", examples=['"generated"'])
    targets: Annotated[list[_Target], Field(min_length=1), BeforeValidator(_items)] = Field(
        [], description="a list of one or more targets", examples=['["python", "cpp"]']
    )
    only: Annotated[list[str], Field(min_length=1), BeforeValidator(_items)] = Field(
        [],
        description="a list of one or more ops, globs or namespaces",
        examples=['["Conv", "onnx.Reduce*"]'],
    )
    package: Annotated[str, AfterValidator(_package)] = Field(
        DEFAULT_PACKAGE, description="a name", examples=['"my_ops"']
    )
    header: str = Field("", description="text", examples=['"SPDX-License-Identifier: MIT"'])
