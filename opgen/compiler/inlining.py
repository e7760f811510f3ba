"""Puts a callee's steps among its caller's, so that no target needs to know of calls."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from opgen.compiler.substitution import FALSE, TRUE, Substitution, dtype_of, folded, shape_of
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import (
    Apply,
    Const,
    Dtypes,
    Expr,
    Function,
    Param,
    Seq,
    Unknown,
    with_children,
)
from opgen.ir.names import unused
from opgen.ir.steps import (
    Assign,
    BindDtype,
    Branch,
    Check,
    Failure,
    ForEach,
    Refusing,
    Step,
)
from opgen.ir.types import BOOL, DTYPE, Know, seq


class Inlining(Substitution):
    """A callee's rule, with new names for its locals, and its own name in each refusal."""

    # Set by the call. `known` holds the best-known shapes and dtypes of the caller's inputs.
    op: str
    prefix: str
    known: Mapping[tuple[str, str], Expr]
    dtypes: Mapping[str, dict[str, int]]

    def name(self, local: str, is_loop: bool = False) -> str:
        if is_loop and local not in self.context.declared:
            self.context.taken.add(local)
            return local
        return self.context.fresh(f"{self.prefix}_{local}")

    def own(self, expr: Expr) -> Expr:
        if isinstance(expr, Apply):
            return replace(expr, function=self._function(expr.function))
        if isinstance(expr, Dtypes):
            key = self.context.add_dtype_set(f"{self.prefix}_{expr.name}", self.dtypes[expr.name])
            return replace(expr, name=key)
        return expr

    def _function(self, function: Function) -> Function:
        functions = self.context.functions
        if (function,) not in functions:
            body = _with_functions(function.body, self)
            name = unused(function.name, {other.name for other in functions.values()})
            functions[function,] = Function(name, function.params, body)
        return functions[function,]

    def shape(self, tensor: Expr) -> Expr:
        return self.known.get((getattr(tensor, "name", ""), "shape")) or shape_of(tensor)

    def dtype(self, tensor: Expr) -> Expr:
        return self.known.get((getattr(tensor, "name", ""), "dtype")) or dtype_of(tensor)

    def step(self, step: Step) -> Step:
        step = super().step(step)
        if not isinstance(step, Refusing):
            return step
        old = step.failure
        failure = replace(
            old,
            kind="dim" if old.kind == "dim" else "require",
            rule=f"{self.op}: {old.rule}",
            message=(f"in {self.op}, ", *old.message),
            span=self.node.span,
        )
        return replace(step, failure=failure)

    def bind_dtype(self, step: BindDtype) -> Iterable[Step]:
        members = self.dtypes[step.allowed]
        # Each tensor that tells a dtype, and the test that it is there.
        told: list[tuple[Param, Expr, Expr]] = []
        steps: list[Step] = []
        for param in step.inputs:
            value, present = self.values[param.name], self.given.get(param.name, TRUE)
            if isinstance(value, Param) and value.type.item:
                present = make.compare(">", make.length(value), make.const(0))
                told.append((param, present, dtype_of(make.item(value, make.const(0)))))
                continue
            for tensor in value.children() if isinstance(value, Seq) else [value]:
                yields = getattr(tensor, "stands_for", "") == "number"
                if present != FALSE and not (yields or isinstance(self.dtype(tensor), Unknown)):
                    told.append((param, present, self.dtype(tensor)))
        only = make.const(next(iter(members)), DTYPE) if len(members) == 1 else make.unknown(DTYPE)
        common: Expr = only
        for _, present, dtype in reversed(told):
            common = folded(make.choice(present, dtype, common))
        if step.target and common.children():
            steps.append(Assign(local := self.local(step.target), common))
            common = local
        elif step.target:
            self.locals[step.target.name] = common
        for param, present, dtype in told:
            value = self.values[param.name]
            if isinstance(value, Param) and value.type.item:
                each = make.item_of(value, self.name("x"))
                checks = self._dtype_checks(step, param, dtype_of(each), common)
                steps.append(ForEach(each, value, tuple(checks)))
            elif checks := self._dtype_checks(step, param, dtype, common):
                steps += checks if present == TRUE else [Branch(present, tuple(checks))]
        return steps

    def _dtype_checks(self, step: BindDtype, x: Param, dtype: Expr, common: Expr) -> list[Step]:
        members, checks = self.dtypes[step.allowed], list[Step]()

        def check(test: Expr, rule: str, *message: str | Expr) -> None:
            words = (f"in {self.op}, ", *message, ", not ", dtype)
            checks.append(Check(test, Failure("require", rule, words, self.node.span)))

        own = self.context.dtype_sets.get(
            self.context.input_dtypes.get(getattr(self.values[x.name], "name", ""), "")
        )
        own = {str(dtype.value): self.context.since} if isinstance(dtype, Const) else own
        if not own or any(name not in members or members[name] > at for name, at in own.items()):
            allowed = self.own(Dtypes(seq(DTYPE), Know.ALL, True, step.allowed))
            test = make.call(builtins.CONTAINS, BOOL, allowed, dtype)
            lead = f"the dtype of {x.name} must be one of {', '.join(members)}"
            check(test, f"{self.op}: the dtype of {x.name}", lead)
        if dtype != common and len(members) > 1 and (x is not step.inputs[0] or x.type.item):
            names = ", ".join(param.name for param in step.inputs)
            lead = f"{names} must all have the dtype "
            check(make.compare("==", common, dtype), f"{self.op}: {names} agree", lead, common)
        return checks


def _with_functions(expr: Expr, inlining: Inlining) -> Expr:
    parts = [_with_functions(part, inlining) for part in expr.children()]
    return inlining.own(with_children(expr, parts) if parts else expr)
