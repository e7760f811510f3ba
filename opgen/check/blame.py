"""From an exception in a generated infer function back to the spec's formula that raised it."""

from __future__ import annotations

import ast
import re
import traceback

from opgen.diagnostics import Span, Text
from opgen.ir.rule import Rule
from opgen.ir.steps import Check, Fail, Unpack, all_steps
from opgen.spec.model import Body
from opgen.testing.call import Call
from opgen.testing.tracing import decide, refusals_in, tracer_of


def failing_line(error: Exception) -> int:
    """The innermost line of the traced infer function that the error passed through."""
    frames = traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if "<check>" in frame.f_globals][-1]


def formula_at(rule: Rule, call: Call, error: Exception) -> Span:
    op, line = call.op, failing_line(error)
    definition = tracer_of(op).definition
    statements = [
        node
        for node in ast.walk(definition)
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    statement = max(statements, key=lambda node: node.lineno)
    applies = [c.line for c in op.cases if decide(op, c.holds, call.inputs, call.attrs)]
    bodies: list[Body] = [*(c for c in rule.spec.cases if c.span.line in applies), rule.spec]

    if negative := re.match(r"(\w+) would have the shape", str(error)):
        return _output_shape(rule, bodies, negative[1])
    steps = [step for step in all_steps(rule.steps) if isinstance(step, Check | Unpack | Fail)]
    own = statement.body[0] if isinstance(statement, ast.If) else statement
    for node, step in zip(refusals_in(definition), steps, strict=True):
        if node is own or node is getattr(own, "value", None):
            return step.failure.span
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    is_branch = "branch(" in ast.unparse(statement).partition("=")[2][:10]
    if targets and isinstance(targets[0], ast.Name) and not is_branch:
        if text := _definition(bodies, targets[0].id):
            return text.span
        return _output_shape(rule, bodies, targets[0].id.rpartition("_shape")[0])
    whens = [case.when for case in rule.spec.cases if case.when]
    risky = [when for when in whens if re.search(r"[/%\[]|_div", when)]
    return risky[0].span if risky else _output_shape(rule, bodies, "")


def _definition(bodies: list[Body], local: str) -> Text | None:
    """The `let` of this name, or the pattern that is solved for it."""
    for name in (local, local.rstrip("_")):
        for body in bodies:
            patterns = (x.shape for x in body.inputs.values() if x.shape)
            solved = (shape for shape in patterns if name in re.findall(r"\w+", shape))
            if text := next((t for key, t in body.let.items() if key == name), None) or next(
                solved, None
            ):
                return text
    return None


def _output_shape(rule: Rule, bodies: list[Body], name: str) -> Span:
    """Of the first output, if none has this name."""
    output = next((y for y in rule.outputs if y.name == name), rule.outputs[0])
    stated = (
        y.shape or y.shapes
        for body in bodies
        for key, y in body.outputs.items()
        if key == output.name
    )
    return next((text.span for text in stated if text), output.span)
