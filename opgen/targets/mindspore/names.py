"""The names of an op in MindSpore's registries and in C++. None is MindSpore's or another op's."""

from __future__ import annotations

import re

from opgen.naming import module_name
from opgen.targets.cpp import names
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing

# The folder of the support code. No namespace can have this name.
SUPPORT = "mindspore-layer"

# What an op's files, and the macros in them, use without a namespace or declare for another op.
_IN_USE = re.compile(
    r"AbstractBasePtr|AddAttr|BaseOperator|ClassId|GetAttr|Init|InitIOName|OpDef|OpDefRegHelper"
    r"|OpPrimCRegisterHelper|OperatorRegisterHelper|PrimitiveC|PrimitivePtr|TypeId|SubModuleId"
    r"|\w*(?:Exception|ExceptionType|Error)|NoExceptionType|GetDefault\w+|\w+(?:Infer|FuncImpl)"
)


def support_namespace(package: str) -> str:
    return f"{_prefix(package)}opgen"


def _prefix(package: str) -> str:
    """MindSpore has one registry for a process, so each package has its own names in it."""
    return "" if package == DEFAULT_PACKAGE else f"{package}_"


def namespace(op: Listing, package: str = DEFAULT_PACKAGE) -> str:
    """Inside `mindspore::ops`. Under its bare name, a namespace could hide one of MindSpore's."""
    return f"{support_namespace(package)}_{op.namespace}"


def class_name(op: Listing) -> str:
    name = names.type_name(op.name)
    if _IN_USE.fullmatch(name):
        return f"{name}_"
    return name if name in names.TYPES else names.identifier(name)


def classic_name(op: Listing, package: str = DEFAULT_PACKAGE) -> str:
    return f"{_prefix(package)}Opgen_{_qualified(op)}"


def opdef_name(op: Listing, package: str = DEFAULT_PACKAGE) -> str:
    """Not the classic name, as MindSpore would never call the classic function beside an OpDef."""
    return f"{_prefix(package)}OpgenDef_{_qualified(op)}"


def _qualified(op: Listing) -> str:
    # The op starts at the last underscore that has no 1 after it, so no two ops share a name.
    return f"{op.namespace}_{names.type_name(op.name).replace('_', '_1')}"


def header(op: Listing, style: str, package: str = DEFAULT_PACKAGE) -> str:
    """What to `#include` for the style `primitive` or `opdef`."""
    return f"{package}/{names.folder(op)}/{module_name(op.name)}.{style}.h"


def classic_source(op: Listing) -> str:
    return f"src/{names.folder(op)}/{module_name(op.name)}.cc"


def opdef_source(op: Listing) -> str:
    return f"src/{names.folder(op)}/{module_name(op.name)}.opdef.cc"
