"""Works out which kernel an op is tested against, and where that kernel's module is."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from opgen.diagnostics import Text, mistake
from opgen.ir.rule import Op, Rule
from opgen.spec.reference import Deviation, Reference
from opgen.spec.source import decode, read_bytes

_KERNEL = re.compile(r"([^\W\d]\w*(?:\.[^\W\d]\w*)*):[^\W\d]\w*(?:\.[^\W\d]\w*)*")


class Kernel(NamedTuple):
    name: Text
    # Relative to the spec folder; None for a module that is imported as usual.
    folder: PurePosixPath | None
    wrong: tuple[Deviation, ...]
    lenient: tuple[Deviation, ...]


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
    name = own.kernel or shared.kernel
    if name is None or name == "none":
        return None
    found = _KERNEL.fullmatch(name)
    if not found:
        help = "write `module:function`, or `none` for no kernel"
        raise mistake(name.span, f"`{name}` does not name a kernel", help)
    shared = shared if name == shared.kernel else Reference()
    folder = _folder_of(op, found[1])
    return Kernel(name, folder, own.wrong + shared.wrong, own.lenient + shared.lenient)


def _spec_folder(op: Op) -> Path:
    return Path(op.span.source.path).absolute().parents[op.path.count("/")]


def _folder_of(op: Op, module: str) -> PurePosixPath | None:
    """Beside the spec, or further up within its namespace."""
    above = PurePosixPath(op.path).parents
    for folder in above[:-1] or above:
        if (_spec_folder(op) / folder / f"{module}.py").is_file():
            return folder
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
