"""What a spec may say of the op of MindSpore's whose infer function it can take the place of."""

import re
from typing import Annotated, NamedTuple

from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.naming import snake_case
from opgen.spec.containers import ListOf, TupleOf, mapping
from opgen.spec.nodes import Node, Scalar, expected, quoted
from opgen.spec.validation import Model, converted, key
from opgen.spec.words import Name, checked_name, word

NONE = "none"
# The virtual methods of an OpFuncImpl. Overloads are told apart by the type of their arguments.
METHODS = (
    "InferShape(InferInfo)",
    "InferType(InferInfo)",
    "CheckValidation(InferInfo)",
    "InferShape(AbstractBase)",
    "InferType(AbstractBase)",
    "CheckValidation(AbstractBase)",
    "InferShape(Value)",
    "InferType(Value)",
    "GetValueDependArgIndices",
)
_STEM = r"[A-Za-z0-9_]{1,200}"


def _op(node: Node) -> str:
    name = word(node)
    if name in ("true", "false", "mindspore"):
        help = f'write the op\'s name, `"*"` for that of the spec, or `{NONE}`'
        raise mistake(name.span, f"{quoted(name)} is not the name of an op of MindSpore's", help)
    return str(name if name == "*" else checked_name(name))


def _stem(node: Node) -> str:
    stem = word(node).removesuffix(".h")
    if not re.fullmatch(_STEM, stem):
        raise expected("a header's name with no folder, such as `relu.h`", node)
    return stem


def _method(node: Node) -> str:
    if (name := word(node)) not in METHODS:
        help = did_you_mean(name, METHODS) or f"the methods are {', '.join(METHODS)}"
        raise mistake(name.span, f"{quoted(name)} is not a method that opgen can define", help)
    return str(name)


def _listed_ops(node: Node) -> dict[str, str]:
    if not isinstance(node, Scalar):
        raise expected("names with spaces between them, such as `Abs ReLU=relu.h`", node)
    stems = {}
    for item in node.text.split():
        if not (found := re.fullmatch(rf"({_STEM})(?:=({_STEM})\.h)?", item)):
            help = "write `Abs`, or `ReLU=relu.h` if the header is not named in snake case"
            raise mistake(node.span, f"{quoted(item)} is not an op with its header", help)
        stems[found[1]] = found[2] or ""
    return stems


_Methods = TupleOf[Annotated[str, converted(_method, {"enum": list(METHODS)})]]
_DECLARES = "The virtual methods that MindSpore's header leaves to its source file."


class HeaderGroup(Model):
    what = "a group of headers"
    declares: _Methods = key((), _DECLARES)
    ops: Annotated[dict[str, str], converted(_listed_ops, {"type": "string"})] = key(
        ..., "The ops, with spaces between them. ReLU=relu.h also names the header."
    )


class Implements(Model):
    what, bare = "`implements`", "mindspore"
    mindspore: Annotated[str, converted(_op, {"type": "string"})] | None = key(
        None, 'The name of the op in MindSpore: "*" for that of the spec, or none.'
    )
    header: Annotated[str, converted(_stem, {"type": "string"})] | None = key(
        None, "Its header in ops_func_impl, by default its name in snake case; or none."
    )
    declares: _Methods | None = key(None, _DECLARES)
    sets: Annotated[dict[Text, Name], mapping("attributes to those that they copy")] = key(
        {}, "For a classic op: what its kernel expects on the primitive, such as pad_list: pad."
    )
    headers: ListOf[HeaderGroup] = key((), "For many ops at once: what their headers declare.")


class Implemented(NamedTuple):
    name: str
    # The stem of its files in ops_func_impl; None if it has none, as a classic op does not.
    stem: str | None
    declares: tuple[str, ...]


def implemented(op: str, own: Implements | None, shared: Implements | None) -> Implemented | None:
    """A spec's own keys come first, then a list of headers, and then its namespace's keys."""
    stated = [it for it in (own, shared) if it]
    name = next((it.mindspore for it in stated if it.mindspore), NONE)
    if name == NONE:
        return None
    name = op if name == "*" else name
    groups = (group for it in stated for group in it.headers if name in group.ops)
    stem, declares = (shared.header, shared.declares) if shared else (None, None)
    if group := next(groups, None):
        stem, declares = group.ops[name], group.declares
    if own and own.declares is not None:
        stem, declares = None if stem == NONE else stem, own.declares
    stem = (own and own.header) or stem or snake_case(name)
    return Implemented(str(name), None if stem == NONE else stem, declares or ())
