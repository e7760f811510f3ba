"""What a spec may say of the kernel that it is tested against."""

from opgen.spec.containers import ListOf
from opgen.spec.validation import Model, key
from opgen.spec.words import (
    Formula,
    Prose,
    String,
    Word,
)

_OWN = "A `*` stands for the name of the spec's op."


class Deviation(Model):
    """Where a kernel departs from the spec, and why."""

    what, bare = "a deviation", "reason"
    reason: Prose = key(..., "Why the spec, and not the kernel, is right.")
    when: Formula | None = key(None, "A formula that holds for the calls concerned.")
    rule: Formula | None = key(None, "A part of the text or message of the missing check.")
    error: String | None = key(None, "A part of the kernel's error when it refuses a valid call.")


class Reference(Model):
    what, bare = "`reference`", "kernel"
    kernel: Word | None = key(
        None,
        "A module:function that takes numpy arrays and the attributes; or torch, mindspore or "
        "onnxruntime, for its op of the same name.",
    )
    torch: Word | None = key(None, f"An op of torch.ops, such as aten.mul.Tensor. {_OWN}")
    mindspore: Word | None = key(None, f"A primitive, such as Conv2D. {_OWN}")
    onnxruntime: Word | None = key(None, f"An op, such as com.microsoft.Gelu. {_OWN}")
    setup: Word | None = key(None, "A module to import first, such as one that registers the op.")
    wrong: ListOf[Deviation] = key((), "Where the kernel's result is known to be wrong.")
    lenient: ListOf[Deviation] = key((), "Where the kernel accepts what the spec refuses.")
