"""The PyTorch target. Its adapter reads the signature of any infer function, so no op has files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from opgen.targets.adapters import adapter_files
from opgen.targets.package import DEFAULT_PACKAGE
from opgen.targets.target import Listing

if TYPE_CHECKING:
    from opgen.ir.rule import Op


def op_files(op: Op, package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    return {}


def shared_files(ops: Sequence[Listing], package: str = DEFAULT_PACKAGE) -> dict[str, str]:
    return adapter_files("torch", package)
