"""Asks a built-in about single calls, with no spec: what it answers, and what it accepts."""

import ast
import itertools
import shlex

from opgen import Tensor
from opgen.catalog.definition import Version
from opgen.cli.infer import _call
from opgen.cli.notation import read_tensor
from opgen.errors import UsageError
from opgen.importers.mindspore import _codes
from opgen.importers.opdef import read_opdef
from opgen.runtime.signature import Attribute, Input, Signature
from opgen.runtime.unknown import UNKNOWN
from opgen.testing.frameworks import Data
from opgen.testing.frameworks import mindspore as eager
from opgen.testing.kernel_worker import elements
from tests.mindspore_specs import builtin
from tests.mindspore_specs.answers import DTYPES, Item, answer_text, call_text, gist
from tests.mindspore_specs.frontend import Frontend, Inexpressible, OpenList
from tests.mindspore_specs.worker import Died, Worker

_HIGHEST_RANK = 9
_GROUPS = {
    "all": DTYPES,
    "numeric": DTYPES[1:],
    "signed": DTYPES[1:5],
    "unsigned": DTYPES[5:9],
    "floats": DTYPES[9:13],
    "complex": DTYPES[13:],
}


def _signature(opdef):
    inputs, attrs = [], []
    for name, kind, _, handler, *_ in opdef.arguments:
        if kind.endswith("tensor"):
            inputs.append(Input(name, optional=True, is_list=kind != "tensor"))
        elif handler in ("dtype_to_type_id", "str_to_enum"):
            attrs.append(Attribute(name, "dtype" if "dtype" in handler else "str", optional=True))
        else:
            own = {"tuple_float": "floats"}.get(kind, "ints" if "_" in kind else kind)
            attrs.append(Attribute(name, own, optional=True, spreads="_" in kind))
    written = {each.name for each in opdef.arguments if each.written}
    inputs = [x._replace(written=x.name in written) for x in inputs]
    return Signature(1, inputs, attrs, order=[each.name for each in opdef.arguments])


def read_call(line):
    """The op, a signature and the arguments by name. Tensors without a dtype are float32."""
    op, *words = shlex.split(line)
    op = op.removeprefix("mindspore.")
    if opdef := read_opdef(op):
        signature = _signature(opdef)
        inputs, attrs = _call([*map(_as_numbers(signature), words)], Version(signature, None, None))
        if stray := attrs.keys() - {*signature.order}:
            raise UsageError(f"it has no {stray.pop()}; it has {', '.join(signature.order)}")
        if len(inputs) > len(signature.inputs):
            raise UsageError("it has fewer tensors; pass all else as NAME=VALUE")
        named = {x.name: it for x, it in zip(signature.inputs, inputs, strict=False)} | attrs
    elif eager.primitive_class(op):
        signature, named = _classic_call(op, words)
    else:
        raise UsageError(f"MindSpore has no op {op}")
    return op, signature, {name: _completed(value) for name, value in named.items()}


def _as_numbers(signature):
    """A report writes numbers as a tensor if the spec takes them as one."""

    def rewritten(word):
        name, _, text = word.partition("=")
        if name not in signature.keywords or ":" not in text:
            return word
        x = read_tensor(text)
        if x.shape is None or None in x.shape:
            raise UsageError("a tuple of unknown length cannot be asked for here")
        items = ",".join(map(str, x.value or [None] * (x.shape or [1])[0]))
        return f"{name}=[{items}]" if signature.keywords[name].is_list else f"{name}={items}"

    return rewritten


def _classic_call(op, words):
    """Its inputs go by their place, and `[2,3]` is a tuple of numbers."""
    parameters = eager.named_parameters(eager.primitive_class(op).__init__)
    inputs, attrs, named = [], [], {}
    for word in words:
        name, _, text = word.partition("=")
        if name in parameters:
            try:
                value = ast.literal_eval(text.capitalize() if text in ("true", "false") else text)
            except (ValueError, SyntaxError):
                value = text
            named[name] = tuple(value) if isinstance(value, list) else value
            attrs.append(Attribute(name, "dtype" if text in DTYPES else "str"))
        else:
            text = text if name.isidentifier() and name != "scalar" and text else word
            is_tuple, name = text.startswith("["), f"input_{len(inputs)}"
            named[name] = tuple(ast.literal_eval(text)) if is_tuple else read_tensor(text)
            inputs.append(Input(name, optional=True, kind="ints" if is_tuple else "tensor"))
    return Signature(1, inputs, attrs), named


def _completed(value):
    if isinstance(value, Tensor):
        return Tensor(value.shape, value.dtype or "float32", value.value)
    if isinstance(value, list) and any(isinstance(item, Tensor) for item in value):
        return [*map(_completed, value)]
    if isinstance(value, list):
        return tuple(UNKNOWN if item is None else item for item in value)
    return OpenList("float32") if value is ... else value


def _run_eagerly(request):
    def data(x):
        if isinstance(x, list):
            return [*map(data, x)]
        if not isinstance(x, Tensor):
            return x
        return Data.of(elements({"shape": x.shape, "dtype": x.dtype, "value": x.value}), x.dtype)

    def items(y):
        if isinstance(y, list | tuple):
            return [*itertools.chain(*map(items, y))]
        is_tensor = hasattr(y, "array")
        return [Item("tensor", y.dtype, y.array.shape) if is_tensor else Item("number", repr(y))]

    op, signature, named = read_call(request)
    try:
        arguments = dict.fromkeys(signature.order) | {name: data(x) for name, x in named.items()}
        return items(eager.Op(op, signature).run(arguments))
    except Exception as error:
        return gist(str(error))


_kernels = Worker(_run_eagerly)


def ask(line, with_kernel=False):
    op, signature, named = read_call(line)
    # `read_call` cannot tell an unknown number from one that is left out.
    named |= {
        word[:-2]: UNKNOWN
        for word in line.split()
        if word.endswith("=?") and word[:-2] in signature.keywords
    }
    text = answer_text(Frontend(op, signature).ask(named, is_static=False))
    if with_kernel and "?" not in line and "..." not in line:
        try:
            text += f"\n    kernel: {answer_text(_kernels(line, seconds=5))}"
        except Died as error:
            text += f"\n    kernel: it kills the process ({error})"
    return text


def _answer(frontend, named):
    try:
        return frontend.ask(named)
    except Inexpressible as error:
        return str(error)


def _guesses(opdef):
    shapes = [(2, 2), (2, 2, 2, 2), (2,), (2, 2, 2), (2, 2, 2, 2, 2), ()]
    for shape, dtype, number in itertools.product(shapes, ("float32", "int32", "bool"), (1, 0)):
        named = {}
        for name, kind, _, handler, _, optional, _ in opdef.arguments:
            is_index = any(word in name for word in ("index", "indices", "seed", "offset"))
            x = Tensor(shape, "int64" if is_index else "bool" if "mask" in name else dtype)
            if optional or name in opdef.defaults:
                continue
            if handler in ("str_to_enum", "dtype_to_type_id"):
                words = _codes(opdef.name, name, None) if handler == "str_to_enum" else [dtype]
                named[name] = next(iter(words or [0]))
            elif kind.endswith("tensor"):
                named[name] = x if kind == "tensor" else [x, x]
            else:
                several = (number + 1,) * max(len(shape) - 2, 1) if number else (0,)
                named[name] = several if "_" in kind else "" if kind == "str" else number
        yield named


def guess(frontend):
    """A call that the built-in accepts, or else None and the first refusal."""
    refusals = []
    for named in _guesses(frontend.opdef):
        if not isinstance(answer := _answer(frontend, named), str):
            return named, answer
        refusals.append(answer)
        if lacks_infer_function(answer):
            break
    return None, refusals[-1] if lacks_infer_function(refusals[-1]) else refusals[0]


def lacks_infer_function(answer):
    return isinstance(answer, str) and "Not implement" in answer


def _changed(named, names, change):
    def each(x):
        return [*map(change, x)] if isinstance(x, list) else change(x)

    return named | {name: each(named[name]) for name in names}


def _dtypes_text(dtypes):
    words, rest = [], list(dtypes)
    for group, members in _GROUPS.items():
        if {*members} <= {*rest}:
            words.append(group)
            rest = [dtype for dtype in rest if dtype not in members]
    return " ".join(words + rest) or "none"


def accepted(frontend, named):
    """Lines on the dtypes and ranks that the built-in takes in place of those of a valid call."""
    tensors = {
        name: x[0] if isinstance(x, list) else x
        for name, x in named.items()
        if isinstance(x, Tensor) or (isinstance(x, list) and x)
    }
    for old in dict.fromkeys(x.dtype for x in tensors.values()):
        names = [name for name, x in tensors.items() if x.dtype == old]
        by_result = {}
        for dtype in DTYPES:
            other = _changed(named, names, lambda x, new=dtype: _retyped(x, new))
            if not isinstance(answer := _answer(frontend, other), str):
                result = ",".join("same" if y.dtype == dtype else str(y.dtype) for y in answer)
                by_result.setdefault(result, []).append(dtype)
        results = (f"{_dtypes_text(dtypes)} -> {result}" for result, dtypes in by_result.items())
        yield f"{'+'.join(names)}: {'; '.join(results)}"
        odd = (
            "float16"
            if old != "float16" and "float" in old
            else "float32"
            if "float" in old
            else "int16"
        )
        free = [
            name
            for name in names[1:]
            if not isinstance(
                _answer(frontend, _changed(named, [name], lambda x, new=odd: _retyped(x, new))), str
            )
        ]
        if free:
            yield f"may be {odd} alone: {' '.join(free)}"
    shapes = {name: x.shape for name, x in tensors.items() if x.shape is not None and not x.value}
    highest = max(map(len, shapes.values()), default=0)
    names = [name for name, shape in shapes.items() if len(shape) == highest]
    ranks = []
    for rank in range(_HIGHEST_RANK + 1) if names else ():
        other = _changed(
            named, names, lambda x, n=rank: Tensor(((2,) * n + x.shape)[highest:], x.dtype)
        )
        ranks += [rank] * (not isinstance(_answer(frontend, other), str))
    if ranks:
        is_run = ranks == [*range(ranks[0], ranks[-1] + 1)] and ranks[1:]
        yield "ranks " + (f"{ranks[0]}-{ranks[-1]}" if is_run else ",".join(map(str, ranks)))


def _retyped(x, dtype):
    return Tensor(x.shape, dtype, x.value if dtype == x.dtype else None)


def accepts(line):
    """Of a call, or of a guess if the line is just an op's name."""
    op, signature, named = read_call(line)
    frontend = Frontend(op, signature)
    builtin.restart()
    named, answer = (
        (named, _answer(frontend, named)) if named or not frontend.opdef else guess(frontend)
    )
    if isinstance(answer, str):
        return f"give a call that it accepts; it {answer_text(answer)}"
    lines = [f"{call_text(op, named)} -> {answer_text(answer)}", *accepted(frontend, named)]
    return "\n    ".join(lines)
