"""Compiles the specs of one file into ops."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from opgen.compiler import parameters, syntax
from opgen.compiler.block import Block
from opgen.compiler.bodies import Lowering
from opgen.compiler.checker import OUTPUT
from opgen.compiler.functions import read_definitions
from opgen.compiler.results import Results
from opgen.compiler.scope import Binding, Context, Definition, Reported, Scope
from opgen.compiler.usage import Usage, deviation_tests
from opgen.diagnostics import Diagnostic, SpecError, Text, in_order, mistake
from opgen.ir import make
from opgen.ir.formula import Expr, Unknown, Var
from opgen.ir.passes.prune import prune
from opgen.ir.passes.share import share_values
from opgen.ir.rule import Attribute, Export, Input, Op, Output, Program, Rule
from opgen.ir.steps import Step
from opgen.ir.types import BOOL, DTYPE, TENSOR, Know, seq
from opgen.ir.value_flow import ValueFlow
from opgen.spec.model import Namespace, Spec

MAX_PARTS = 2000


def compile_ops(specs: Sequence[Spec], namespace: str, settings: Namespace, path: str) -> list[Op]:
    """Raises SpecError with every mistake in the specs, and the warnings beside them."""
    definitions, mistakes = read_definitions(settings)
    versions: dict[Text, list[Spec]] = {}
    for spec in specs:
        for name in spec.op:
            versions.setdefault(name, []).append(spec)
    rules: dict[tuple[int, int | None], Rule | None] = {}
    ops = []
    for name, own in versions.items():
        own.sort(key=lambda spec: spec.since)
        keys = [
            (id(s), until)
            for s, until in zip(own, [*(s.since for s in own[1:]), None], strict=True)
        ]
        for spec, key in zip(own, keys, strict=True):
            if key not in rules:
                rules[key] = _compile(spec, key[1], settings, definitions, mistakes)
        compiled = tuple(rule for key in keys if (rule := rules[key]))
        ops.append(Op(namespace, str(name), path, settings, compiled, name.span))
    if mistakes:
        raise SpecError(*in_order(mistakes))
    return ops


def _compile(
    spec: Spec,
    until: int | None,
    settings: Namespace,
    definitions: Mapping[str, Definition],
    mistakes: list[Diagnostic],
) -> Rule | None:
    usage = Usage(spec)
    declared = {*spec.attrs, *spec.inputs, *spec.dtypes, *(name for name, _ in usage.lets)}
    taken = {*usage.words(), *declared, *spec.outputs, *parameters.RESERVED}
    context = Context(spec.since, until, settings.dtypes | spec.dtypes, definitions, taken)
    context.declared = declared | parameters.RESERVED.keys()
    with context.reporting():
        try:
            return _Compilation(spec, context, usage).rule()
        except RecursionError:
            raise mistake(spec.op[0].span, "this op's formulas are nested too deeply") from None
    mistakes += context.diagnostics
    return None


class _Compilation:
    def __init__(self, spec: Spec, context: Context, usage: Usage) -> None:
        if len(usage.eager) + len(usage.lazy) + len(usage.lets) > MAX_PARTS:
            raise mistake(spec.op[0].span, f"an op has at most {MAX_PARTS} formulas")
        self.spec = spec
        self.context = context
        self.usage = usage
        for text in usage.patterns:
            context.declared |= syntax.free_names(context.parse(text)).keys() - {"_"}
        self.results = Results(context, spec, usage.lazy_lets(context))
        self.results.check_order()
        # Where an output shares its name with something else, formulas mean the other.
        readable = frozenset(self.results.outputs.keys() - context.declared)
        self.block = Block(Scope(context), readable)

    def rule(self) -> Rule:
        spec, context, block = self.spec, self.context, self.block
        attrs = self._declare()
        count = parameters.declare_output_count(block, self.results.outputs)
        lowering = Lowering(block, spec, self.results)
        lowering.run()
        # A refused call need not fit its patterns, so here `x.shape` is the tensor's own.
        unchecked = replace(block, scope=replace(block.scope, fields={}), steps=[])
        deviations = self._program(unchecked, deviation_tests(spec))
        ensure = self._program(self._with_outputs(), spec.ensure)
        if context.failed:
            raise Reported
        self.usage.warn(context)
        outputs = tuple(map(self._output, self.results.outputs))
        results = [e for o in outputs for e in (o.shape, o.dtype, o.value) if e]
        results += [count] if count else []
        steps = tuple(share_values(self._pruned(block.steps, results), context.fresh))
        firsts = {first for members in context.dtype_sets.values() for first in members.values()}
        return Rule(
            since=spec.since,
            opsets=tuple(sorted({spec.since, *firsts})),
            doc=spec.doc,
            inputs=self._inputs(steps, outputs),
            attrs=attrs,
            outputs=outputs,
            dtype_sets=context.dtype_sets,
            functions=tuple(context.functions.values()),
            steps=steps,
            output_count=count,
            export=self._export() if self.results.has_export else None,
            ensure=ensure,
            deviations=deviations,
            patterns=tuple(sorted(lowering.patterns, key=lambda p: p.case is not None)),
            spec=spec,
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
                attrs.append(parameters.declare_attribute(block, name, attr))
        parameters.declare_dtypes(block, spec)
        for name in self.results.outputs:
            if name in block.outputs:
                stand_in = make.var(name + OUTPUT, TENSOR)
                several = self.results.outputs[name].variadic
                type_ = seq(TENSOR) if several else TENSOR
                block.declare(name, Binding(replace(stand_in, type=type_), name.span, "an output"))
        return tuple(attrs)

    def _result(self, key: str) -> Expr:
        binding = self.block.scope.names.get(key)
        if binding is None or binding.expr is None:
            raise Reported
        return binding.expr

    def _output(self, name: Text) -> Output:
        spec = self.results.outputs[name]
        shape, dtype, value = (self._result(f"{name}.{f}") for f in ("shape", "dtype", "value"))
        if spec.variadic and not dtype.type.item:
            dtype = make.call("fill", seq(DTYPE), dtype, make.length(shape))
        known = None if isinstance(value, Unknown) else value
        return Output(
            str(name), spec.optional, spec.variadic, shape, dtype, known, spec.doc, name.span
        )

    def _with_outputs(self) -> Block:
        """The scope of `ensure`, in which the outputs are whole tensors."""
        block = self.block.inner()
        for name in self.results.outputs:
            if name in block.outputs and self.spec.ensure:
                binding = Binding(None, name.span, "a result")
                with self.context.reporting():
                    output = self._output(name)
                    args = [make.const(str(name)), output.shape, output.dtype]
                    function, type_ = (
                        ("tensors", seq(TENSOR)) if output.variadic else ("tensor", TENSOR)
                    )
                    made = make.call(function, type_, *args, *filter(None, [output.value]))
                    local = block.assign(
                        self.context.fresh(name + "_tensor"), replace(made, know=Know.ALL)
                    )
                    binding = replace(binding, expr=local)
                block.scope.names[name] = binding
        return block

    def _program(self, block: Block, texts: Iterable[Text]) -> Program:
        claims = []
        for text in texts:
            with self.context.reporting():
                node = self.context.parse(text)
                claims.append((str(text), self._if_made(block, node)))
        steps = [*self.block.steps, *(block.steps if block is not self.block else ())]
        return Program(self._pruned(steps, [c for _, c in claims]) if claims else (), tuple(claims))

    def _if_made(self, block: Block, node: syntax.Node) -> Expr:
        """A claim about an optional output holds of a call that does not make it."""
        claim = block.checker.expect(node, BOOL, "a promise")
        count, used = block.scope.names["output_count"].expr, syntax.free_names(node)
        outputs = enumerate(self.results.outputs.items())
        last = max((i for i, (name, o) in outputs if o.optional and name in used), default=0)
        if not last or not isinstance(count, Var):
            return claim
        return make.logic("or", make.compare("<=", count, make.const(last)), claim)

    def _pruned(self, steps: Iterable[Step], results: Iterable[Expr]) -> tuple[Step, ...]:
        return prune(steps, results, set(self.usage.unused_lets(self.context)))

    def _export(self) -> Export:
        attrs = tuple((str(name), self._result(f"export:{name}")) for name in self.results.exported)
        drop = self._result("export")
        steps = self._pruned(self.block.steps, [*(value for _, value in attrs), drop])
        return Export(Program(steps, attrs), drop)

    def _inputs(self, steps: tuple[Step, ...], outputs: tuple[Output, ...]) -> tuple[Input, ...]:
        flow = ValueFlow(steps)
        read = flow.read_by(e for o in outputs for e in (o.shape, o.dtype, o.value) if e)
        deciding = set().union(*(flow.reaching(output.shape) for output in outputs))
        return tuple(
            Input(
                str(name),
                spec.optional,
                spec.variadic,
                self.context.input_dtypes.get(name),
                name in read,
                name in deciding,
                spec.doc,
                name.span,
            )
            for name, spec in self.spec.inputs.items()
        )
