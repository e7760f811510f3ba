"""A spec's text as the generated tests see it, with no build."""

import dataclasses
import textwrap

from opgen.catalog.described import describe
from opgen.testing.choices import sample
from opgen.testing.strategies import nearly_valid_calls, valid_calls
from tests.compiler.compiling import compiled


def loaded(text):
    return describe(compiled(text)).versions[-1]


def with_kernel(folder, text, source):
    """The spec names its kernel `kernels:f`."""
    (folder / "kernels.py").write_text("import numpy as np\n" + textwrap.dedent(source))
    op = loaded(text)
    return dataclasses.replace(op, kernel=op.kernel._replace(folder=str(folder)))


def valid(op, count=100):
    return sample(valid_calls(op), count)


def nearly_valid(op, count=100):
    return [c for c in sample(nearly_valid_calls(op, or_valid=True), count) if c.refusal()]
