"""Does to a call what MindSpore's Python classes and its frontend do before an op is inferred.

That is: defaults, handlers, enums, numbers for tensors, implicit casts, and for a classic op its
constructor. A call is a dict from each argument's name to its value.
"""

import functools
import math
from typing import NamedTuple

from mindspore._c_expression import op_enum, typing
from mindspore.ops._utils import arg_handler

from opgen import Tensor
from opgen.importers.opdef import Argument, read_opdef
from opgen.runtime.inputs import Number
from opgen.runtime.promotion import kind_of
from opgen.runtime.unknown import UNKNOWN, Unknown
from opgen.testing.frameworks.mindspore import primitive_class
from tests.mindspore_specs import builtin
from tests.mindspore_specs.answers import gist
from tests.mindspore_specs.builtin import TYPE_IDS, TYPES

_NUMBER_DTYPES = {bool: "bool", int: "int64", float: "float32"}
_MOST_SUPPLIED = 64
NONE = "known none"


class Inexpressible(Exception):
    """No such call can reach an infer function."""


class Refused(Exception):
    """MindSpore refuses the call before it infers."""


class OpenList(NamedTuple):
    """Any number of tensors."""

    dtype: str
    length_is_unknown = True


class Frontend:
    """`signature` is needed for a classic op, and for defaults that only a spec has."""

    def __init__(self, op, signature=None):
        self.op, self.opdef, self.primitive = op, read_opdef(op), primitive_class(op)
        self._attrs = {attr.name: attr for attr in signature.attrs} if signature else {}
        if self.opdef:
            self.arguments = self.opdef.arguments
            aliased = {y.alias for y in self.opdef.returns}
        else:
            self.arguments = [_classic_argument(x) for x in signature.inputs]
            aliased = ()
        self.written = {
            each.name for each in self.arguments if each.written or each.name in aliased
        }
        # The tensors of one group are cast to a common dtype.
        groups = {}
        stated = builtin.cast_groups(op) if self.opdef else ()
        for argument, group in zip(self.arguments, stated, strict=False):
            if group >= 0 and argument.kind == "tensor":
                groups.setdefault(group, []).append(argument.name)
        self.groups = [names for names in groups.values() if names[1:]]

    def ask(self, named, is_static=True):
        try:
            request = self.request(named, is_static)
        except Refused as error:
            return gist(str(error))
        return builtin.infer(request)

    def request(self, named, is_static):
        words = [*self.words(named, is_static).values()]
        attrs = {} if self.opdef else self._constructed(named)
        while not self.opdef and words[-1:] == [NONE]:
            words.pop()
        return request_of(self.op, {name: value_words(it) for name, it in attrs.items()}, words)

    def words(self, named, is_static):
        """Each argument by its name. In a static call, ones stand for the numbers that it lacks."""
        named = self._cast(named)
        read = builtin.read_places(self.op)
        words = {}
        for at, argument in enumerate(self.arguments):
            value = named.get(argument.name)
            if is_static and (at in read or argument.kind != "tensor"):
                value = _with_elements(value)
            words[argument.name] = self._argument(argument, value)
        return words

    def _cast(self, named):
        named = dict(named)
        for argument in self.arguments:
            x = named.get(argument.name)
            if argument.kind == "tensor" and type(x) in _NUMBER_DTYPES:
                x = Number((), _NUMBER_DTYPES[type(x)], [x])
            if argument.kind == "tensor" and type(x) is Number:
                kind = type(x.value[0])
                if not {"number", kind.__name__} & {*argument.casts}:
                    raise Inexpressible(f"{argument.name} cannot be a number")
                named[argument.name] = Number((), _NUMBER_DTYPES[kind], x.value)
        for group in self.groups:
            members = {name: x for name in group if isinstance(x := named.get(name), Tensor)}
            if len({x.dtype for x in members.values()}) > 1:
                dtype = _common_dtype(members.values())
                if all(members[name].dtype == dtype for name in self.written & {*members}):
                    for name, x in members.items():
                        named[name] = x if x.dtype == dtype else Tensor(x.shape, dtype)
        return named

    def _default(self, argument):
        defaults = self.opdef.defaults if self.opdef else {}
        if argument.name in defaults or argument.optional:
            return defaults.get(argument.name)
        attr = self._attrs.get(argument.name)
        default = attr and (attr.repeated if attr.default is None else attr.default)
        if default is None:
            raise Inexpressible(f"{argument.name} is required")
        return default

    def _argument(self, argument, value):
        name, kind, handler = argument.name, argument.kind, argument.handler
        value = self._default(argument) if value is None else value
        if value is None:
            return NONE
        if kind == "tensor":
            if not isinstance(value, Tensor):
                value = Tensor((), _NUMBER_DTYPES[type(value)], [value])
            return "written " * (name in self.written) + _tensor(value)
        if isinstance(value, OpenList):
            return f"open {_tensor(Tensor(None, value.dtype))}"
        if kind.endswith(("_tensor", "_any")) and isinstance(value, list):
            items = [NONE if x is None else _tensor(x) for x in value]
            return f"{kind.partition('_')[0]} {_several(items)}"
        if isinstance(value, Tensor):
            if "_" in kind and (value.shape is None or value.shape == (None,)):
                return f"open {_numbers(UNKNOWN, kind)}"
            value = _elements(value, kind)
        try:
            if handler == "dtype_to_type_id":
                value = _type_id(value) if type(value) is str else typing.type_to_type_id(value)
            elif handler == "str_to_enum":
                value = value if type(value) is int else op_enum.str_to_enum(self.op, name, value)
            elif handler.startswith("to_"):
                value = getattr(arg_handler, handler)(self.op, name, value)
        except (ValueError, TypeError, RuntimeError) as error:
            raise Refused(str(error)) from None
        if "_" in kind and not isinstance(value, tuple | list):
            value = (value,)
        return _numbers(value, kind)

    def _constructed(self, named):
        """A classic op's attributes, as its constructor leaves them."""
        inputs = {argument.name for argument in self.arguments}
        given = {}
        for name, value in named.items():
            if name not in inputs and value is not None:
                is_dtype = name in self._attrs and self._attrs[name].kind == "dtype"
                given[name] = TYPES.get(value, value) if is_dtype else value
        # Constructors take channels last only if they find a GPU.
        layout = given.pop("data_format") if given.get("data_format") == "NHWC" else None
        attrs = dict(_construct(self.primitive, tuple(given.items()), repr(given)))
        if "data_format" in attrs or layout:
            attrs["format"] = layout or attrs["data_format"]
        return attrs


def request_of(op, attrs, arguments):
    pairs = [f"{name} {words}" for name, words in attrs.items()]
    return f"infer {op} {_several(pairs)} {_several(arguments)}"


@functools.lru_cache(maxsize=256)
def _construct(primitive, given, _types):
    """`_types` tells 1 from 1.0 and True."""
    try:
        return primitive(**dict(given)).attrs
    except (ValueError, TypeError, RuntimeError) as error:
        raise Refused(str(error)) from None


def _classic_argument(x):
    kind = f"tuple_{x.kind[:-1]}" if x.kind.endswith("s") else x.kind
    kind = "tuple_tensor" if x.is_list or x.variadic else kind
    return Argument(x.name, kind, ("number",), "", False, x.optional, x.written)


def _common_dtype(members):
    """A number counts only if it is of a higher kind than the tensors."""
    tensors = [x.dtype for x in members if not x.is_number]
    highest = max(map(kind_of, tensors), default=-1)
    dtypes = tensors + [x.dtype for x in members if x.is_number and kind_of(x.dtype) > highest]
    for dtype in dtypes:
        _type_id(dtype)
    common = functools.reduce(lambda a, b: a and builtin.promoted(a, b), dtypes)
    if common is None:
        raise Refused(f"the frontend finds no common dtype for {' and '.join(dtypes)}")
    return common


def _with_elements(x):
    if not isinstance(x, Tensor) or x.value is not None or x.shape is None or None in x.shape:
        return x
    count = math.prod(x.shape)
    return Tensor(x.shape, x.dtype, [1] * count) if count <= _MOST_SUPPLIED else x


def _elements(x, kind):
    """The numbers that a tensor stands for."""
    if x.shape is None or None in x.shape:
        return UNKNOWN
    count = math.prod(x.shape)
    is_foreign = "int" in kind and x.dtype not in ("int32", "int64")
    if is_foreign or len(x.shape) > 1 or ("_" not in kind and count != 1):
        raise Inexpressible(f"it takes a {kind}")
    items = tuple(UNKNOWN if item is None else item for item in x.value or [None] * count)
    return items if "_" in kind and x.shape else items[0]


def _numbers(value, kind):
    if isinstance(value, tuple | list):
        if "_" not in kind:
            raise Inexpressible(f"it takes a {kind}")
        container, _, of = kind.partition("_")
        return f"{container} {_several([_numbers(item, of) for item in value])}"
    if type(value) is Unknown:
        return f"scalar {TYPE_IDS['float32' if 'float' in kind else 'int64']}"
    convert = {"float": float, "int": int, "bool": bool}.get(kind)
    return f"known {value_words(convert(value) if convert else value)}"


def _type_id(dtype):
    if dtype not in TYPE_IDS:
        raise Inexpressible(f"MindSpore has no {dtype}")
    return TYPE_IDS[dtype]


def _several(words):
    return " ".join([str(len(words)), *map(str, words)])


def _tensor(x):
    dims = (-2,) if x.shape is None else [-1 if dim is None else dim for dim in x.shape]
    typed = f"{_type_id(x.dtype)} {_several(dims)}"
    if x.value is None or None in x.value:
        return f"tensor {typed}"
    if not x.value:
        return f"known empty {typed}"
    if "float" in x.dtype:
        return f"known floats {typed} {_several(x.value)}"
    return f"known ints {typed} {_several([min(int(item), 2**63 - 1) for item in x.value])}"


def value_words(value):
    if isinstance(value, tuple | list):
        return f"tuple {_several([*map(value_words, value)])}"
    if isinstance(value, str):
        return f"str {_several(value.encode())}"
    if isinstance(value, typing.Type):
        return f"type {typing.type_to_type_id(value)}"
    if type(value) in _NUMBER_DTYPES:
        return f"{type(value).__name__} {int(value) if type(value) is bool else value}"
    return "none"
