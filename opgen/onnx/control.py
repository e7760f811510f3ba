"""If, and the table of the ops that hold graphs, which a spec cannot speak of."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

from opgen.onnx.forks import choose
from opgen.onnx.log import Log
from opgen.onnx.loops import infer_loop, infer_scan, infer_sequence_map
from opgen.onnx.node import Node, Rule
from opgen.onnx.protos import Malformed
from opgen.runtime import symbolic
from opgen.runtime.errors import ShapeError
from opgen.runtime.tensor_type import Tensor
from opgen.runtime.unknown import UNKNOWN


def infer_if(node: Node, inputs: list[Any]) -> list[Tensor]:
    walk = node.walk
    test = node.scalar(inputs[0] if inputs else None, "the condition", "bool")
    if len(node.graph("then_branch").output) != len(node.graph("else_branch").output):
        raise Malformed("its branches give different numbers of outputs")
    if walk.log:
        _log_choice(node, walk.log, test)
    flag = partial(walk.provenance.flag, node.frame.scope, node.proto.input[0])
    return choose(
        walk,
        node.place,
        test,
        lambda side: node.run("then_branch" if side else "else_branch", ()),
        flag if test is UNKNOWN else None,
    )


def _log_choice(node: Node, log: Log, test: Any) -> None:
    """Checkers and runtimes infer the shapes of a branch even if it is never taken."""
    for name, unused_if in (("then_branch", False), ("else_branch", True)):
        if test is not unused_if:
            log.of(node.graph(name)).may_run = True
        elif not node.hurried:
            with suppress(ShapeError, Malformed), symbolic.guard(UNKNOWN), node.walk.tentative():
                node.run(name, ())


# Each with the first opset that its rule holds for.
OPS: dict[str, tuple[int, Rule]] = {
    "If": (1, infer_if),
    "Loop": (1, infer_loop),
    "Scan": (8, infer_scan),
    "SequenceMap": (17, infer_sequence_map),
}
