"""What a spec may say of the kernel that it is tested against."""

from opgen.spec.containers import ListOf
from opgen.spec.validation import Model, key
from opgen.spec.words import (
    Formula,
    Prose,
    String,
    Word,
)


class Deviation(Model):
    """Where a kernel departs from the spec, and why."""

    what, bare = "a deviation", "reason"
    reason: Prose = key(..., "Why the spec, and not the kernel, is right.")
    when: Formula | None = key(None, "A formula that holds for the calls concerned.")
    rule: Formula | None = key(None, "A part of the text or message of the missing check.")
    error: String | None = key(None, "A part of the kernel's error when it refuses a valid call.")


class Reference(Model):
    what, bare = "`reference`", "kernel"
    kernel: Word | None = key(None, "A module:function that takes numpy arrays and the attributes.")
    wrong: ListOf[Deviation] = key((), "Where the kernel's result is known to be wrong.")
    lenient: ListOf[Deviation] = key((), "Where the kernel accepts what the spec refuses.")
