"""A spec's text as the generated tests see it, with no build."""

import dataclasses
import textwrap

from opgen.catalog.described import describe
from opgen.testing.calls import nearly_valid_call, valid_call
from opgen.testing.dice import seeded_tape
from tests.compiler.compiling import compiled


def loaded(text):
    return describe(compiled(text)).versions[-1]


def with_kernel(folder, text, source):
    """The spec names its kernel `kernels:f`."""
    (folder / "kernels.py").write_text("import numpy as np\n" + textwrap.dedent(source))
    op = loaded(text)
    return dataclasses.replace(op, kernel=op.kernel._replace(folder=str(folder)))


def valid(op, count=100):
    return [valid_call(op, seeded_tape(seed)) for seed in range(count)]


def nearly_valid(op, count=100):
    return list(filter(None, (nearly_valid_call(op, seeded_tape(seed)) for seed in range(count))))
