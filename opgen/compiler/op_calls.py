"""A formula's call of an op: its arguments, its steps and its outputs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from opgen.compiler import syntax
from opgen.compiler.inlining import Inlining
from opgen.compiler.op_arguments import Arguments
from opgen.compiler.scope import NeedsSteps
from opgen.compiler.substitution import TRUE, Described, described
from opgen.diagnostics import did_you_mean, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Expr, Unknown, Var, variables
from opgen.ir.rule import Op, Program, Rule
from opgen.ir.steps import Assign, Branch, Fail, Step, all_steps, formulas, with_nested
from opgen.ir.types import INT, SHAPE
from opgen.naming import snake_case
from opgen.spec.limits import MAX_OPSET

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker


def is_call(checker: Checker, node: syntax.Node) -> bool:
    if not isinstance(node, syntax.Invoke) or "." not in node.function:
        return False
    return checker.scope.context.homes.function(node.function, node.span) is None


def call(checker: Checker, node: syntax.Invoke) -> Expr:
    """Adds the callee's steps before the formula, under the tests that lead to the call."""
    scope, context = checker.scope, checker.scope.context
    if scope.is_shared:
        raise NeedsSteps
    if scope.loops:
        help = "call it once in a `let`, or share the formula as a namespace function"
        raise mistake(node.span, "an op cannot be called inside a loop", help)
    if scope.site is None:
        help = "name its result with `let`, and use that name here"
        raise mistake(node.span, "an op cannot be called here, as its checks would apply", help)
    rule, dtypes = _version(checker, node, context.callee(node.function, node.span))
    context.calls_ops = True
    arguments = Arguments(checker, node, rule)
    guards = (*scope.facts[scope.site.facts :], *arguments.guards)
    key = (rule, *arguments.values.items(), *arguments.given.items())
    if done := scope.site.called.get((key, ())) or scope.site.called.get((key, guards)):
        return done
    inlining = Inlining(context, node, arguments.values, arguments.given)
    inlining.op, inlining.prefix = node.function, snake_case(node.function.partition(".")[2])
    inlining.known, inlining.dtypes = scope.fields, dtypes
    steps = arguments.bind(inlining.prefix)
    own, outputs = _inlined(inlining, rule, arguments.output_count)
    steps += own
    if guards:
        parts = (part for _, y in outputs for part in (y.shape, y.dtype) if isinstance(part, Var))
        unmade = tuple(Assign(part, make.unknown(part.type)) for part in parts)
        test = reduce(lambda a, b: make.logic("and", a, b), guards)
        steps = [Branch(test, tuple(steps), unmade)]
    scope.site.steps.extend(steps)
    first = outputs[0][1] if outputs else described(make.unknown(SHAPE))
    result = replace(first, op=node.function, outputs=tuple(outputs), span=node.span)
    scope.site.called[key, guards] = result
    return result


def _version(
    checker: Checker, node: syntax.Invoke, op: Op
) -> tuple[Rule, dict[str, dict[str, int]]]:
    """The callee's rule, and its sets of dtypes as the caller's opsets see them."""
    context, first = checker.scope.context, op.rules[0].since
    stated = next((keyword for keyword in node.keywords if keyword.name == "opset"), None)
    follows = not stated and op.namespace == context.homes.own.space.name
    is_at_home = op.namespace == context.homes.at(node.span).space.name
    opset = (is_at_home and context.foreign_opset(node.span)) or MAX_OPSET
    if stated:
        opset = make.int_value(checker.check(stated.value)) or 0
        if opset < first:
            raise mistake(stated.span, f"the `opset` of `{node.function}` is a number from {first}")
    elif follows:
        opset = context.since
        context.changes.update(rule.since for rule in op.rules[1:])
    opset = max(opset, first)
    rule = next(rule for rule in reversed(op.rules) if rule.since <= opset)
    end = (context.until or MAX_OPSET) if follows else 0
    sets = {
        key: {
            dtype: context.since if at <= opset else at
            for dtype, at in rule.signature.members(key).items()
            if at <= opset or at < end
        }
        for key in rule.signature.dtypes
    }
    return rule, sets


def _inlined(
    inlining: Inlining, rule: Rule, count: int
) -> tuple[list[Step], list[tuple[str, Described]]]:
    made = [y for at, y in enumerate(rule.signature.outputs) if at < count or not y.optional]
    made = [y for y in made if y.kind == "tensor"]
    keys = [f"{y.name}.{part}" for y in made for part in ("shape", "dtype")]
    program = Program(rule.infer.steps, {key: rule.infer.results[key] for key in keys})
    program = inlining.program(needed(program))
    steps, outputs = list(program.steps), []
    if any(isinstance(step, Fail) for step in steps):
        raise mistake(inlining.node.span, f"no case of `{inlining.op}` applies to this call")
    for y in made:
        shape, dtype = program.output(y.name)
        if shape.type == SHAPE:
            label = make.const(f"{y.name} of {inlining.op}")
            shape = make.call(builtins.CHECKED_DIMS, SHAPE, label, shape)
        local = make.var(inlining.name(f"{y.name}_dims"), shape.type, span=inlining.node.span)
        steps.append(Assign(local, shape, eager=True))
        if dtype.children() or isinstance(dtype, Var):
            told = make.var(inlining.name(f"{y.name}_type"), dtype.type, span=local.span)
            steps.append(Assign(told, dtype))
            dtype = told
        outputs.append((y.name, described(local, dtype)))
    return steps, outputs


def needed(program: Program) -> Program:
    """Without the `let` names and results that no check and none of these results reads."""
    live = {name for result in program.results.values() for name in variables(result)}
    for step in reversed(list(all_steps(program.steps))):
        if not isinstance(step, Assign) or step.eager or step.target.name in live:
            live.update(*map(variables, formulas(step)))

    def kept(steps: tuple[Step, ...]) -> Iterator[Step]:
        for step in steps:
            if not isinstance(step, Assign) or step.eager or step.target.name in live:
                yield with_nested(step, kept)

    return Program(tuple(kept(program.steps)), program.results)


def required(checker: Checker, node: syntax.Node) -> Expr | None:
    """For a requirement that is a call, or `test or call`: adds its checks, and gives True."""
    node = syntax.bare(node)
    if isinstance(node, syntax.Infix) and node.op == "or" and is_call(checker, node.right):
        skips = checker.test(node.left, "each side of `or`")
        return required(checker.under(make.negation(skips)), node.right)
    return checker.check(node) and TRUE if is_call(checker, node) else None


def result_of(checker: Checker, node: syntax.Node) -> Described | None:
    """What `node` gives, if it is a call of an op, an output of one, or a name for either."""
    node = syntax.bare(node)
    found: Expr | None = None
    if isinstance(node, syntax.Name) and node.name in checker.scope.names:
        checker.scope.note_use(node)
        found = checker.scope.names[node.name].expr
    elif is_call(checker, node):
        found = checker.check(node)
    elif isinstance(node, syntax.Field | syntax.Subscript):
        found = part_of(checker, node)
    return found if isinstance(found, Described) else None


def single(result: Described, node: syntax.Node) -> Described:
    """The one tensor that a call gives."""
    if result.op and not result.outputs:
        raise mistake(node.span, f"`{result.op}` gives no tensor")
    if len(result.outputs) > 1:
        names = [name for name, _ in result.outputs]
        help = f"pick one by name or by position: `{node.text}.{names[-1]}`, `{node.text}[0]`"
        raise mistake(node.span, f"`{result.op}` gives {', '.join(names)}", help)
    if result.shape.type != SHAPE:
        help = "pick one, as in `[0].shape`, or read all their `.shapes` and `.dtypes`"
        raise mistake(node.span, f"`{node.text}` gives any number of tensors", help)
    return result


def part_of(checker: Checker, node: syntax.Field | syntax.Subscript) -> Expr | None:
    """An output of a call or a field of one. None if `node` is about something else."""
    result = result_of(checker, node.owner)
    if result is None:
        return None
    outputs = dict(result.outputs)
    is_list = len(outputs) <= 1 and result.shape.type != SHAPE
    more = "an optional output is made only with `output_count=`"
    if isinstance(node, syntax.Subscript):
        index = checker.expect(node.index, INT, "an index")
        if is_list:
            return described(make.item(result.shape, index), make.item(result.dtype, index))
        at = make.int_value(index)
        if at is None or not -len(outputs) <= at < len(outputs):
            message = f"`{node.owner.text}` has {len(outputs)} outputs to pick from by a number"
            raise mistake(node.index.span, message, more)
        return result.outputs[at][1]
    if is_list and node.name in ("shapes", "dtypes"):
        return result.shape if node.name == "shapes" else result.dtype
    if node.name in outputs and (len(outputs) > 1 or node.name not in ("shape", "dtype", "rank")):
        return outputs[node.name]
    if node.name not in ("shape", "dtype", "rank"):
        known = [*outputs, "shape", "dtype", "rank"]
        message = f"`{node.owner.text}` has {', '.join(known)}, but no `{node.name}`"
        raise mistake(node.span, message, did_you_mean(node.name, known) or more)
    tensor = single(result, node.owner)
    if node.name != "dtype":
        return tensor.shape if node.name == "shape" else make.length(tensor.shape)
    if isinstance(tensor.dtype, Unknown):
        help = "pass a tensor, or `tensor(shape, dtype)`, in place of the shape"
        raise mistake(node.span, "no argument of this call tells the dtype", help)
    return tensor.dtype
