"""Holds a spec's signature against its OpDef, or against a classic op's constructor."""

import inspect

from mindspore._c_expression import op_enum

from opgen.importers.opdef import read_opdef
from opgen.testing.frameworks.mindspore import named_parameters, primitive_class
from tests.mindspore_specs.answers import dtype_named

# The kinds of input, attribute or output that may stand for each of MindSpore's.
_KINDS = {
    **{kind: (kind,) for kind in ("tensor", "bool", "int", "float", "number")},
    **{f"{of}_{kind}": (f"{kind}s",) for of in ("tuple", "list") for kind in ("int", "float")},
    **{f"{of}_tensor": ("list",) for of in ("tuple", "list")},
    **{f"{of}_any": ("list", "ints", "floats") for of in ("tuple", "list")},
    "tuple_number": ("ints", "floats"),
    "str": ("str", "layout"),
    "str_to_enum": ("str", "layout"),
    "dtype_to_type_id": ("dtype",),
}


def mismatches(op, signature):
    opdef = read_opdef(op)
    if opdef is None:
        return list(_of_classic(op, signature))
    names = tuple(argument.name for argument in opdef.arguments)
    found = []
    if signature.order != names:
        found.append(f"the arguments are ({', '.join(names)})")
    own = {each.name: each for each in (*signature.inputs, *signature.attrs)}
    aliased = {y.alias for y in opdef.returns}
    for theirs in opdef.arguments:
        if ours := own.get(theirs.name):
            found += _of_argument(opdef, theirs, ours, theirs.written or theirs.name in aliased)
    return [*found, *_of_outputs(opdef, signature)]


def _kind(ours):
    if getattr(ours, "variadic", False):
        return "variadic"
    return "list" if ours.kind == "tensor" and getattr(ours, "is_list", False) else ours.kind


def _of_argument(opdef, theirs, ours, is_written):
    name, is_attr = theirs.name, hasattr(ours, "default")
    kinds = _KINDS.get(theirs.handler) or _KINDS[theirs.kind]
    if _kind(ours) not in kinds or (is_attr and ours.kind == "tensor"):
        yield f"{name} is of type {kinds[0]}"
        return
    if is_written != getattr(ours, "written", False):
        yield f"{name} is {'' if is_written else 'not '}written"
    default = opdef.defaults.get(name)
    may_be_omitted = theirs.optional or name in opdef.defaults
    if may_be_omitted == (ours.required if is_attr else not ours.optional):
        yield f"{name} is {'optional' if may_be_omitted else 'required'}"
    elif is_attr and default is not None and not _is_default(ours, default):
        yield f"{name} has the default {default}"
    if not is_attr:
        return
    if theirs.handler == "str_to_enum":
        codes = {word: _code(opdef.name, name, word) for word in ours.choices or ()}
        if not codes or codes != ours.codes:
            yield f"{name} is an enum with the codes {codes}"
    takes_one = theirs.handler.startswith("to_") or "int" in theirs.casts
    if ours.kind == "ints" and takes_one and not ours.spreads:
        yield f"{name} may be one number"


def _code(op, argument, word):
    try:
        return op_enum.str_to_enum(op, argument, word)
    except (RuntimeError, ValueError):
        return None


def _is_default(attr, theirs):
    ours = attr.repeated if attr.default is None else attr.default
    if ours is None:
        # A formula gives it, which the calls that leave it out put to the test.
        return attr.is_list
    if attr.kind == "dtype":
        return ours == dtype_named(str(theirs))
    if isinstance(theirs, str):
        return str(ours).lower() == theirs.lower()
    if isinstance(ours, tuple | list) == isinstance(theirs, tuple | list):
        return tuple(ours) == tuple(theirs) if isinstance(ours, tuple | list) else ours == theirs
    one, several = (theirs, ours) if isinstance(ours, tuple | list) else (ours, theirs)
    return {*several} == {one}


def _of_outputs(opdef, signature):
    if len(signature.outputs) != len(opdef.returns):
        yield f"the outputs are ({', '.join(y.name for y in opdef.returns)})"
        return
    taken = [*signature.order]
    for at, (theirs, ours) in enumerate(zip(opdef.returns, signature.outputs, strict=True)):
        # A spec has one scope, where MindSpore may reuse a name.
        if ours.name != theirs.name and theirs.name not in taken:
            yield f"output {at} is named {theirs.name}"
        taken.append(ours.name)
        kinds = _KINDS[theirs.kind] + ("bool", "int", "float") * (theirs.kind == "number")
        if _kind(ours) not in kinds:
            yield f"output {at} is of type {kinds[0]}"
        if ours.alias != theirs.alias:
            yield f"output {at} is an alias of {theirs.alias or 'nothing'}"
        if ours.optional or ours.conditional:
            yield f"output {at} is always made"


def _of_classic(op, signature):
    primitive = primitive_class(op)
    if primitive is None:
        yield "MindSpore has no such op"
        return
    parameters = named_parameters(primitive.__init__)
    attrs = {attr.name: attr for attr in signature.attrs}
    if list(attrs) != list(parameters):
        yield f"the attributes are ({', '.join(parameters)})"
    for name in [name for name in parameters if name in attrs]:
        default = parameters[name].default
        if (default is inspect.Parameter.empty) != attrs[name].required:
            yield f"{name} is {'optional' if attrs[name].required else 'required'}"
        elif not attrs[name].required and default is not None:
            if not _is_default(attrs[name], default):
                yield f"{name} has the default {default}"
