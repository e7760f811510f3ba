"""How the names in a spec become C++ identifiers and paths."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from opgen.ir.builtins import TABLE
from opgen.naming import module_name
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing

if TYPE_CHECKING:
    from opgen.runtime.signature import Signature


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_KEYWORDS = _words("""
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
    while xor xor_eq std opinfer
""")

# What the C library, the compiler or a framework may have defined: any longer name in capitals,
# and the few others that their headers hold.
_MACRO = re.compile(
    r"(?![A-Z]_[0-9]+\Z)[A-Z][A-Z0-9_]{2,}|I|B0|M_[A-Z0-9_]+[fl]\w*|[LP]_(?:tmp|cterm|cuser)\w+"
    r"|(?:SYS_|PRI|SCN|Py_)\w+|(?:si|sa|sigev|va)_\w+|st_[acm]time|d_fileno|h_addr|h_errno"
    r"|sched_priority|math_errhandling|errno|linux|unix|i386|stdin|stdout|stderr"
)
# These matter only before a bracket.
_FUNCTION_MACRO = re.compile(
    r"alloca|assert|assert_perror|[bl]e\d\dtoh|hto[bl]e\d\d|issubnormal|major|minor|makedev"
    r"|offsetof|pthread_\w+|(?:sig)?setjmp|sigmask|strn?dupa|\w+_sp|timer(?:add|sub|cmp|clear)"
)

# What `opinfer` and `opinfer::runtime` declare, apart from the built-ins.
TYPES = _words("""
    Absent AttrBase BoolAttr Dtype DtypeAttr DtypeName DtypeNamed Element Elements FloatAttr
    FloatsAttr Inputs IntAttr IntsAttr ListAttr Outputs ScalarAttr Shape ShapeError SmallVector
    StrAttr StrsAttr Tensor TensorAttr Unknown kAbsent kMaxValue kUnknown kUnknownDim kUnknownRank
    Bool Call DtypeSet Float Input Int Ints Number Seq Str Type Value kNone
    EnumAttr NumberAttr TensorList kNotMade kOptionalItems kOptionalList kUnknownCount ListFlags
    DimBounds OpenDim kNoBound ForEach Visitor runtime
""")

# The functions that generated code calls for steps and operators.
OWN_FUNCTIONS = _words("""
    add_output add_outputs both branch check_choices check_opset common_dtype concat count_attr each
    each_if either elements elements_of_each fail fail_dtype floor_div floor_mod given holds nth
    optional_attr required_attr select seq true_div unpack add_list enum_word is_made
""")
# All the runtime's functions. A test holds this against its headers.
FUNCTIONS = OWN_FUNCTIONS | {"both_int64", "both_small", "comprehend"}
FUNCTIONS |= {row.function for row in TABLE if row.function and not row.python_only}


def _ascii(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", lambda found: f"u{ord(found[0]):04x}", name)


@functools.lru_cache(4096)
def identifier(name: str, *, called: bool = False) -> str:
    """`name`, with an underscore after it if it is a keyword or may be a macro."""
    name = _ascii(name)
    if re.match(r"_[_A-Z]|[0-9]|\Z", name):
        name = f"v{name}"
    unsafe = name in _KEYWORDS or name in TYPES or _MACRO.fullmatch(name)
    return f"{name}_" if unsafe or (called and _FUNCTION_MACRO.fullmatch(name)) else name


class Scope:
    """Hands out identifiers that differ from each other and from `taken`."""

    def __init__(self, taken: Iterable[str] = (), outer: Scope | None = None) -> None:
        self._taken = set(taken)
        self._outer = outer

    def __contains__(self, name: str) -> bool:
        return name in self._taken or (self._outer is not None and name in self._outer)

    def fresh(self, name: str, *, called: bool = False) -> str:
        stem = result = identifier(name, called=called)
        if result in self and not stem.endswith("_"):
            result = f"{stem}_"
        number = 1
        while result in self:
            number += 1
            result = f"{stem.rstrip('_') or 'v'}_{number}"
        self._taken.add(result)
        return result

    def inner(self) -> Scope:
        return Scope(outer=self)


def namespace(op: Listing, package: str = DEFAULT_PACKAGE) -> str:
    """The namespace of an op's function, such as `opinfer::onnx`."""
    parts = [identifier(part) for part in (op.cpp_namespace or op.namespace).split("::")]
    return "::".join([package, *(f"{part}_" if part in FUNCTIONS else part for part in parts)])


def version_namespace(op: Listing, since: int, package: str = DEFAULT_PACKAGE) -> str:
    """Where one version is defined. Of several, `namespace(op)` also has the newest."""
    return namespace(op, package) + (f"::v{since}" if len(op.versions) > 1 else "")


def type_name(op: str) -> str:
    """The op's name with a capital first, as a part of identifiers."""
    name = re.sub(r"(?<=[a-z0-9])_([a-z])", lambda found: found[1].upper(), _ascii(op))
    return name[:1].upper() + name[1:]


def infer_function(op: str) -> str:
    return f"Infer{type_name(op)}"


def attrs_struct(op: str) -> str:
    return identifier(f"{type_name(op)}Attrs").rstrip("_")


def attr_fields(signature: Signature) -> dict[str, str]:
    """The field of the attribute struct for each keyword."""
    added = list(signature.keywords)[len(signature.attrs) :]
    scope = Scope(added)
    return {name: name if name in added else scope.fresh(name) for name in signature.keywords}


@functools.cache
def dtype_constant(dtype: str) -> str:
    """`Dtype::kFloat8E5m2` for `float8_e5m2`."""
    return "Dtype::k" + "".join(part.capitalize() for part in dtype.split("_"))


def folder(op: Listing) -> str:
    """The namespace's folder under `include/opinfer` and `src`, beside the runtime's."""
    return f"{op.namespace}_" if op.namespace.lower() == "runtime" else op.namespace


def header(op: Listing, package: str = DEFAULT_PACKAGE) -> str:
    """What to `#include`; the file is under `cpp/include`."""
    return f"{package}/{folder(op)}/{module_name(op.name)}.h"


def source(op: Listing) -> str:
    """The rule's source file, relative to `cpp`."""
    return f"src/{folder(op)}/{module_name(op.name)}.rule.cc"


# The runtime as one translation unit, relative to `cpp`.
RUNTIME_SOURCE = "src/runtime.cc"
