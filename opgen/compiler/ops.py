"""Compiles the specs of one file into ops."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence

from opgen.compiler import opsets, parameters, syntax
from opgen.compiler.attributes import declare_attribute
from opgen.compiler.block import Block, placed
from opgen.compiler.bodies import Lowering
from opgen.compiler.checker import OUTPUT
from opgen.compiler.homes import Homes
from opgen.compiler.linking import Callee, Linker
from opgen.compiler.records import Record
from opgen.compiler.results import Results
from opgen.compiler.scope import Binding, Context, Reported, Scope
from opgen.compiler.substitution import FALSE
from opgen.compiler.usage import Usage, deviation_tests
from opgen.diagnostics import SpecError, Text, in_order, mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Expr, Unknown, Var, located
from opgen.ir.passes import lower
from opgen.ir.rule import Claim, Op, Program, Rule
from opgen.ir.steps import Fail, Refusing, Step, rewritten
from opgen.ir.types import BOOL, DTYPE, TENSOR, Know, seq
from opgen.ir.value_flow import ValueFlow
from opgen.naming import python_name
from opgen.runtime.signature import Attribute, Input, Output, Signature
from opgen.spec.index import Space, loose_space
from opgen.spec.model import Namespace, Spec

MAX_PARTS = 2000


def compile_ops(
    specs: Sequence[Spec],
    namespace: str,
    settings: Namespace,
    path: str,
    space: Space | None = None,
    records: list[Record] | None = None,
) -> list[Op]:
    """Raises SpecError with every mistake in the specs, and the warnings beside them.

    Without the `space` that they were read from, they can name only the shipped ops. `records` gets
    what each version's names mean, even if there are mistakes.
    """
    linker = Linker(specs, space or loose_space(namespace), settings, path, _compile)
    if records is not None:
        linker.records = records
    return linker.ops()


def _compile(
    spec: Spec, until: int | None, homes: Homes, callee: Callee, record: Record
) -> tuple[Rule, set[int]]:
    usage = Usage(spec)
    declared = {*spec.attrs, *spec.inputs, *spec.dtypes, *(name for name, _ in usage.lets)}
    taken = {*usage.words(), *declared, *spec.outputs, *parameters.RESERVED}
    context = Context(spec, until, homes, callee, taken, record)
    context.declared = declared | parameters.RESERVED.keys()
    with context.reporting():
        try:
            return _Compilation(spec, context, usage).rule(), context.changes
        except RecursionError:
            raise mistake(spec.op[0].span, "this op's formulas are nested too deeply") from None
    raise SpecError(*context.diagnostics, *homes.mistakes)


class _Compilation:
    def __init__(self, spec: Spec, context: Context, usage: Usage) -> None:
        if len(usage.eager) + len(usage.lazy) + len(usage.lets) > MAX_PARTS:
            raise mistake(spec.op[0].span, f"an op has at most {MAX_PARTS} formulas")
        self.spec = spec
        self.context = context
        self.usage = usage
        for text in usage.patterns:
            context.declared |= syntax.free_names(context.parse(text)).keys() - {"_"}
        context.unread = set(usage.unused_lets(context))
        self.results = Results(context, spec, usage.lazy_lets(context))
        # Where an output shares its name with something else, formulas mean the other.
        readable = frozenset(self.results.outputs.keys() - context.declared)
        self.block = Block(Scope(context, {}, {}), readable)

    def rule(self) -> Rule:
        spec, context, block = self.spec, self.context, self.block
        absent = opsets.not_yet(spec)
        attrs = self._declare()
        count = parameters.declare_output_count(block, self.results.outputs, spec.op[0].span)
        lowering = Lowering(block, spec, self.results)
        lowering.run()
        # A refused call need not fit its patterns, so here `x.shape` is the tensor's own.
        unchecked = replace(block, scope=replace(block.scope, fields={}), steps=[])
        deviations = self._claims(unchecked, deviation_tests(spec))
        with_outputs = self._with_outputs()
        ensure = self._claims(with_outputs, spec.ensure)
        if context.failed:
            raise Reported
        self.usage.warn(context)
        steps = placed([*block.steps, *with_outputs.steps], spec.op[0].span)
        settle: Callable[[Expr], Expr] = lambda expr: expr  # noqa: E731
        if absent or context.calls_ops:
            substitution = opsets.leaving_out(context, absent, attrs)
            steps, settle = substitution.program(Program(steps, {})).steps, substitution.formula
            if any(isinstance(step, Fail) for step in steps):
                raise mistake(spec.op[0].span, f"no case applies at opset {spec.since}")
        steps = _numbered(placed(steps, spec.op[0].span))

        def program(results: Mapping[str, Expr], place: Text = spec.op[0]) -> Program:
            return Program(steps, {k: located(settle(e), place.span) for k, e in results.items()})

        def claims(tests: Iterable[tuple[Text, Expr]]) -> tuple[Claim, ...]:
            return tuple(Claim(text, program({"holds": test}, text)) for text, test in tests)

        outputs = dict(part for name in self.results.outputs for part in self._output(name).items())
        for name, output in self.results.outputs.items():
            outputs |= {f"{name}.made": self._result(f"{name}.made")} if output.when else {}
        infer = program(outputs | ({"output_count": count} if count else {}))
        exported = {f"attrs.{n}": self._result(f"export:{n}") for n in self.results.exported}
        cases = [(case, test) for case, test in lowering.cases if settle(test) != FALSE]
        has_export = self.results.has_export
        return Rule(
            signature=opsets.signature_without(self._signature(attrs, lower(infer)), absent),
            infer=infer,
            export=program(exported | {"drop": self._result("export")}) if has_export else None,
            cases=claims((Text(c.when or "otherwise", c.span), t) for c, t in cases),
            ensure=claims(ensure),
            deviations=claims(deviations),
            spec=opsets.spec_without(spec, absent),
            warnings=tuple(in_order(context.diagnostics)),
        )

    def _declare(self) -> tuple[Attribute, ...]:
        spec, context, block = self.spec, self.context, self.block
        for name in (*spec.inputs, *spec.attrs, *spec.dtypes, *(n for n, _ in self.usage.lets)):
            if name in parameters.RESERVED:
                raise mistake(name.span, f"`{name}` is kept for {parameters.RESERVED[name]}")
        for i, (name, input_) in enumerate(spec.inputs.items(), 1):
            with context.reporting():
                parameters.declare_input(block, name, input_, i == len(spec.inputs))
        attrs = []
        for name, attr in spec.attrs.items():
            with context.reporting():
                attrs.append(declare_attribute(block, name, attr))
        parameters.declare_dtypes(block, spec)
        for name in self.results.outputs:
            if name in block.outputs:
                stand_in = make.var(name + OUTPUT, TENSOR)
                several = self.results.outputs[name].several
                type_ = seq(TENSOR) if several else TENSOR
                block.declare(name, Binding(replace(stand_in, type=type_), name.span, "an output"))
        return tuple(attrs)

    def _result(self, key: str) -> Expr:
        binding = self.block.scope.names.get(key)
        if binding is None or binding.expr is None:
            raise Reported
        return located(binding.expr, binding.span)

    def _output(self, name: Text) -> dict[str, Expr]:
        keys = [f"{name}.{part}" for part in ("shape", "dtype", "value")]
        shape, dtype, value = map(self._result, keys)
        if self.results.outputs[name].several and not dtype.type.item:
            dtype = make.call(builtins.FILL, seq(DTYPE), dtype, make.length(shape))
        parts = (shape, dtype) if isinstance(value, Unknown) else (shape, dtype, value)
        return dict(zip(keys, parts, strict=False))

    def _with_outputs(self) -> Block:
        """The scope of `ensure`, in which the outputs are whole tensors."""
        block = self.block.inner()
        for name in self.results.outputs:
            if name in block.outputs and self.spec.ensure:
                binding = Binding(None, name.span, "a result")
                with self.context.reporting():
                    output = self.results.outputs[name]
                    parts = make.const(str(name)), *self._output(name).values()
                    if output.list:
                        made = make.call(builtins.TENSOR_LIST, seq(TENSOR), *parts)
                    elif output.variadic:
                        made = make.call(builtins.TENSORS, seq(TENSOR), *parts)
                    else:
                        made = make.call(builtins.TENSOR, TENSOR, *parts)
                    made = replace(made, know=Know.NOTHING if output.list else Know.ALL)
                    local = block.assign(self.context.fresh(f"{name}_tensor"), made, name.span)
                    binding = replace(binding, expr=local)
                block.scope.names[name] = binding
        return block

    def _claims(self, block: Block, texts: Iterable[Text]) -> list[tuple[Text, Expr]]:
        claims, block = [], replace(block, is_claim=True)
        for text in texts:
            with self.context.reporting():
                claims.append((text, self._if_made(block, self.context.parse(text))))
        return claims

    def _if_made(self, block: Block, node: syntax.Node) -> Expr:
        """A claim about an optional output holds of a call that does not make it."""
        claim = block.checker.expect(node, BOOL, "a promise")
        count, used = block.scope.names["output_count"].expr, syntax.free_names(node)
        for name, output in self.results.outputs.items():
            if output.when and name in used:
                claim = make.logic("or", make.negation(self._result(f"{name}.made")), claim)
        outputs = enumerate(self.results.outputs.items())
        last = max((i for i, (name, o) in outputs if o.optional and name in used), default=0)
        if not last or not isinstance(count, Var):
            return claim
        return make.logic("or", make.compare("<=", count, make.const(last)), claim)

    def _signature(self, attrs: Sequence[Attribute], infer: Program) -> Signature:
        spec, context, flow = self.spec, self.context, ValueFlow(infer)
        shapes = (infer.output(name)[0] for name in self.results.outputs)
        deciding = set[str]().union(*map(flow.reaching, shapes))
        inputs = [
            Input(
                str(name),
                context.input_dtypes.get(name),
                x.optional,
                x.variadic,
                is_list=x.list,
                optional_items=x.optional_items,
                written=x.written or any(y.alias == name for y in self.results.outputs.values()),
                kind=x.type or "tensor",
                value_read=name in flow.read,
                value_dependent=name in deciding,
                spelling=self._spelling(name),
                doc=x.doc,
            )
            for name, x in spec.inputs.items()
        ]
        outputs = [
            Output(
                str(name),
                y.optional,
                y.variadic,
                is_list=y.list,
                conditional=bool(y.when),
                alias=y.alias and str(y.alias),
                kind=y.type or "tensor",
                doc=y.doc,
            )
            for name, y in self.results.outputs.items()
        ]
        dtypes = {
            str(key): {
                opset: " ".join(name for name, first in members.items() if first == opset)
                for opset in sorted(set(members.values()))
            }
            for key, members in context.dtype_sets.items()
        }
        attrs = [
            attr._replace(
                spelling=self._spelling(attr.name), spreads=attr.name in context.spreading
            )
            for attr in attrs
        ]
        return Signature(
            spec.since, inputs, attrs, outputs, dtypes, parameters.argument_order(spec)
        )

    def _spelling(self, name: str) -> str | None:
        spelling = python_name(str(name))
        while spelling != name and (spelling in self.spec.inputs or spelling in self.spec.attrs):
            spelling += "_"
        return None if spelling == name else spelling


def _numbered(steps: Iterable[Step]) -> tuple[Step, ...]:
    ids = itertools.count(1)

    def change(step: Step) -> Step:
        if not isinstance(step, Refusing):
            return step
        return replace(step, failure=replace(step.failure, id=next(ids)))

    return rewritten(steps, change)
