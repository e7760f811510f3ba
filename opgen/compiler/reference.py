"""Works out which kernel an op is tested against, and where that kernel's module is."""

from __future__ import annotations

import os
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from opgen.diagnostics import Text, did_you_mean, mistake
from opgen.ir.rule import Op, Rule
from opgen.spec.reference import Deviation, Reference
from opgen.spec.source import decode, read_bytes

_DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
# How each framework names an op, and an example.
_FRAMEWORKS = {
    "torch": (r"(?!torch\.)\w+\.\w+(\.\w+)?", "aten.mul.Tensor"),
    "mindspore": (r"\w+", "Conv2D"),
    "onnxruntime": (r"([\w-]+\.)*\w+", "com.microsoft.Gelu"),
}


class Kernel(NamedTuple):
    # `module:function`; or, if there is only a framework's op, what messages call that.
    name: str
    # Relative to the spec folder; None for a module that is imported as usual.
    folder: PurePosixPath | None
    wrong: tuple[Deviation, ...]
    lenient: tuple[Deviation, ...]
    framework: str | None
    op: str | None
    setup: str | None


class _Source(NamedTuple):
    function: str | None
    framework: str | None = None
    op: str | None = None


def kernel_of(op: Op, rule: Rule) -> Kernel | None:
    own, shared = rule.spec.reference or Reference(), op.settings.reference or Reference()
    for deviation in (*shared.wrong, *shared.lenient):
        if deviation.when:
            help = "state it under the `reference` of the op"
            raise mistake(deviation.when.span, "a namespace's deviation cannot have a `when`", help)
    for deviation in (*own.wrong, *shared.wrong):
        if deviation.rule:
            help = "a call that breaks a rule and that the kernel accepts goes under `lenient`"
            raise mistake(
                deviation.rule.span, "`wrong` is about valid calls, so it has no `rule`", help
            )
    if any(deviation.error for deviation in (*own.lenient, *shared.lenient)):
        help = "a valid call that the kernel refuses goes under `wrong`"
        raise mistake(op.span, "a `lenient` kernel accepts the call, so it has no `error`", help)
    mine, usual = _source(op, own), _source(op, shared)
    source = mine or usual
    if source is None or source.function == "none":
        return None
    is_same = usual is not None and (source.framework or source.function) == (
        usual.framework or usual.function
    )
    shared = shared if is_same else Reference()
    function = source.function or (usual.function if usual and is_same else None)
    setup = own.setup or shared.setup
    if setup and not re.fullmatch(_DOTTED, setup):
        raise mistake(setup.span, f"`{setup}` does not name a module", "write it as `import` does")
    modules = [name.partition(":")[0] for name in (function, setup) if name]
    return Kernel(
        function or f"{source.framework}'s {source.op}",
        next(filter(None, (_folder_of(op, module) for module in modules)), None),
        own.wrong + shared.wrong,
        own.lenient + shared.lenient,
        source.framework,
        source.op,
        setup,
    )


def _source(op: Op, stated: Reference) -> _Source | None:
    function = stated.kernel
    named = {key: name for key in _FRAMEWORKS if (name := getattr(stated, key))}
    if function in _FRAMEWORKS and function not in named:
        named, function = {str(function): Text("*", function.span), **named}, None
    if function and function != "none" and not re.fullmatch(f"{_DOTTED}:{_DOTTED}", function):
        help = did_you_mean(function, _FRAMEWORKS) or (
            "write `module:function`, a framework's op such as `{torch: aten.mul.Tensor}`, "
            "or `none` for no kernel"
        )
        raise mistake(function.span, f"`{function}` does not name a kernel", help)
    if not named:
        return _Source(function) if function else None
    if function and function == "none":
        raise mistake(function.span, "this names both `none` and an op", "keep one of them")
    (framework, name), *others = named.items()
    for other, text in others:
        message = f"a reference is one op, but this names both {framework} and {other}"
        raise mistake(text.span, message, "keep one of them")
    return _Source(function, framework, _full_name(op, framework, name))


def _full_name(op: Op, framework: str, stated: Text) -> str:
    name = stated.replace("*", op.name).replace("::", ".")
    if framework == "torch":
        name = name.removeprefix("torch.ops.")
        name = name if "." in name else f"aten.{name}"
    elif framework == "onnxruntime" and "." not in name and op.settings.onnx_domain:
        name = f"{op.settings.onnx_domain}.{name}"
    pattern, example = _FRAMEWORKS[framework]
    if not re.fullmatch(pattern, name, re.ASCII):
        help = f"write a name such as `{example}`, in which `*` may stand for `{op.name}`"
        raise mistake(stated.span, f"`{stated}` does not name an op of {framework}", help)
    return name


def _spec_folder(op: Op) -> Path:
    return Path(op.span.source.path).absolute().parents[op.path.count("/")]


def _folder_of(op: Op, module: str) -> PurePosixPath | None:
    """Beside the spec, or further up within its namespace."""
    folders = op.path.split("/")[:-1]
    beside = os.path.dirname(os.path.join(os.getcwd(), op.span.source.path))
    for depth in range(len(folders), 0, -1) or [0]:
        if os.path.isfile(os.path.join(beside, f"{module}.py")):
            return PurePosixPath(*folders[:depth])
        beside = os.path.dirname(beside)
    return None


def kernel_sources(op: Op) -> dict[str, str]:
    """The Python files of each folder that holds one of the op's kernels, which may share code."""
    kernels = filter(None, (kernel_of(op, rule) for rule in op.rules))
    folders = {kernel.folder for kernel in kernels if kernel.folder is not None}
    return {
        str(folder / path.name): decode(read_bytes(path, str(path)), str(path)).text
        for folder in sorted(folders)
        for path in sorted((_spec_folder(op) / folder).glob("[!.]*.py"))
    }
