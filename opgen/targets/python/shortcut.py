"""Writes the shortcut of a rule: the function that callers get, for static calls alone.

It reads the arguments, runs the steps and makes the outputs with few calls of its own. It explains
nothing: whatever it cannot finish goes to the full rule, with the arguments as they were passed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from opgen.ir import builtins, make
from opgen.ir.formula import Call, Const, Expr, Given, Param, Var, walk
from opgen.ir.passes.markers import without_marker
from opgen.ir.passes.specialize import Static
from opgen.ir.passes.unroll import unroll
from opgen.ir.rule import Program
from opgen.ir.steps import BindDtype, Branch, Check, Step, all_steps, assigned, formulas
from opgen.ir.types import SHAPE, Know
from opgen.ir.valid_dims import ValidDims
from opgen.runtime.limits import MAX_RANK
from opgen.runtime.signature import Attribute, Input, Output, Signature
from opgen.runtime.static import SMALL
from opgen.targets.layout import SPACE, Doc, Group, joined, listed, render
from opgen.targets.python.formulas import SUM, loose, tuple_of
from opgen.targets.python.literals import literal
from opgen.targets.python.module import output_call, returned, with_dtypes_inline
from opgen.targets.python.static_formulas import READS_PARTS, Parts, StaticFormulaWriter
from opgen.targets.python.static_statements import StaticStatementWriter


def has_shortcut(signature: Signature) -> bool:
    takes_tensor = any(attr.kind == "tensor" for attr in signature.attrs)
    return not takes_tensor and not any(x.is_list for x in signature.inputs)


def has_direct_form(signature: Signature) -> bool:
    is_one = signature.gives_tensors and signature.least_outputs == signature.most_outputs == 1
    return is_one and has_shortcut(signature)


def _without_lower_bounds(program: Program) -> tuple[Program, dict[str, int]]:
    """Takes out the `min` of each list of integers, which is checked as the list is read."""
    least: dict[str, int] = {}

    def kept(steps: tuple[Step, ...], given: str | None = None) -> Iterator[Step]:
        for step in steps:
            match step:
                case Check(
                    test=Call(
                        builtin=builtins.AT_LEAST, args=(Param() as it, Const(value=int(low)))
                    )
                ) if it.type == SHAPE and given in (None, it.name) and abs(low) < SMALL:
                    least[it.name] = max(low, least.get(it.name, low))
                case Branch(test=Given(name=name)) if given is None:
                    yield replace(step, then=tuple(kept(step.then, name)))
                case _:
                    yield step

    return replace(program, steps=tuple(kept(program.steps))), least


def _either(tests: list[str], word: str = "or") -> Doc:
    return loose(Group(joined(tests, SPACE, f"{word} ")))


class ShortcutWriter(StaticStatementWriter):
    def __init__(self, signature: Signature, static: Static, writer: StaticFormulaWriter) -> None:
        super().__init__(writer, indent=8)
        self.signature, self.static = signature, static
        self.program, self.least = _without_lower_bounds(with_dtypes_inline(static.program))
        self.valid = ValidDims(self.program)
        # The lines that the direct form words otherwise, by their numbers.
        self._direct_lines: dict[int, str] = {}
        # How often formulas read each local, other than as the dtype of an output.
        exprs = [it for step in all_steps(self.program.steps) for it in formulas(step)]
        results = self.program.results.items()
        exprs += [it for key, it in results if not (key.endswith(".dtype") and type(it) is Var)]
        self._reads = Counter(p.name for it in exprs for p in walk(it) if isinstance(p, Var))
        # The dtypes that hold None if they are unknown, as a Tensor does.
        self._as_stored: set[str] = set()
        self.inputs = {x.name: x for x in signature.inputs}

    def write(self, signature_name: str) -> None:
        signature, names, program = self.signature, self.names, self.program
        rest = next((x.keyword for x in signature.inputs if x.variadic), None)
        self._more, self._others = rest or names.unused("more"), names.unused("others")
        self.refuse_if(self._others if rest else f"{self._more} or {self._others}")
        whole = self._read_whole()
        for x in signature.inputs:
            self._read_variadic(x) if x.variadic else self._read_input(x, x.name in whole)
        self._read_keywords()
        self.bound = {attr.name for attr in signature.attrs} & self.formulas.copies.keys()
        if usual := unroll(program) or without_marker(program):
            start = program.steps[: usual.start]
            self.steps(start)
            whole_way = replace(usual.rest, steps=(*start, *usual.rest.steps))
            bound, valid, self.valid = {*self.bound}, self.valid, ValidDims(whole_way, usual.dims)
            with self.suite("if ", self.formulas.standalone(usual.test)):
                self._finish(usual.rest, signature_name)
            self.bound, self.valid = bound, valid
            program = replace(program, steps=program.steps[usual.start :])
        self._finish(program, signature_name)

    def _finish(self, program: Program, signature_name: str) -> None:
        self.steps(program.steps)
        if has_direct_form(self.signature):
            (output,) = self.signature.outputs
            made = self._output(output, program.output(output.name))
            self._direct_lines[len(self.lines)] = render(["return ", made], self.indent)
            self.line("return ", tuple_of([made]))
            return
        result = returned(self, self.signature, program, self._output)
        if not self.signature.gives_tensors:
            result = self.formulas.call("results", signature_name, result)
        self.line("return ", result)

    def definition(self, name: str, is_direct: bool = False) -> str:
        """After `write`. The direct form gives its output bare, and is for one `opset`."""
        signature, more, others = self.signature, self._more, self._others
        fixed = [x.keyword for x in signature.fixed_inputs]
        keywords = [*signature.keywords.values()]
        lines = self.lines
        if is_direct:
            keywords = keywords[: -1 if signature.takes_opset else None]
            lines = [self._direct_lines.get(at, line) for at, line in enumerate(lines)]
        params = [*(f"{x}=None" for x in fixed), *["/"] * bool(fixed), f"*{more}"]
        params += [f"{attr.keyword}={self._default(attr)}" for attr in keywords]
        inputs = tuple_of([*fixed, f"*{more}"]) if fixed else more
        passed = [inputs, others, *(f"{attr.keyword}={attr.keyword}" for attr in keywords)]
        return "\n".join(
            [
                render(listed(f"def {name}(", [*params, f"**{others}"], "):")),
                '    """For calls in which all is known. If it fails, the full rule decides."""',
                "    try:",
                *lines,
                f"    except {self.names.use('HANDED_ON')}:",
                "        pass",
                render(listed(f"return {name}.hand_on(", passed, ")"), 4),
            ]
        )

    def _default(self, attr: Attribute) -> str:
        if attr.optional or attr.name == "opset":
            return literal(attr.default)
        return self.names.use("ABSENT")

    def _read_whole(self) -> set[str]:
        """The inputs of which formulas need the Tensor, and not just its parts."""
        uses = Counter[str]()
        exprs = list(self.program.results.values())
        for step in all_steps(self.program.steps):
            # A shortcut has no messages.
            exprs += [] if isinstance(step, BindDtype) else formulas(step)[:1]
        for part in (part for expr in exprs for part in walk(expr)):
            if isinstance(part, Param):
                uses[part.name] += 1
            elif make.is_call(part, *READS_PARTS) and isinstance(
                first := part.children()[0], Param
            ):
                uses[first.name] -= 1
        return set(+uses)

    def _is_static(self, x: Input, name: str) -> Doc:
        use = self.names.use
        tests = [f"{use('type')}({name}) is {use('Tensor')}", f"{name}.is_static"]
        tests.append(f"{name}.ledger_state is None")
        tests += [f"{name}.elements is None"] * (x.name in self.static.valueless)
        tests += [f"{name}.elements is not None"] * (x.name in self.static.valued)
        return _either(tests, "and")

    def _read_input(self, x: Input, is_whole: bool) -> None:
        name, use, unused = x.keyword, self.names.use, self.names.unused
        parts = self.formulas.parts[x.name] = Parts(unused(f"{name}_sizes"), unused(f"{name}_type"))
        is_valued = x.name in self.static.valued
        if is_whole and not is_valued:
            self.line(f"{self._copy(x)} = {name}")
        with self.suite("if ", self._is_static(x, name)):
            self.line(f"{parts.dims} = {name}.dims")
            self.line(f"{parts.dtype} = {name}.dtype")
        with self.suite(f"elif {name} is not None" if x.optional else "else"):
            if is_valued:
                self.line(f"raise {self.names.use('ShapeError')}")
                return
            kind, rank = f"{use('type')}({name})", f"{use('len')}({name})"
            self.refuse_if(_either([f"{kind} is not {use('tuple')}", f"{rank} > {MAX_RANK}"]))
            self._check_integers(name, 0)
            self.line(f"{parts.dims} = {name}")
            self.line(f"{parts.dtype} = None")
            if is_whole:
                self.line(f"{self.formulas.copies[x.name]} = ", self.formulas.call("Tensor", name))

    def _check_integers(self, items: str, low: int) -> None:
        use, item = self.names.use, self.names.unused("number0")
        with self.suite(f"for {item} in {items}"):
            tests = (
                f"{use('type')}({item}) is not {use('int')}",
                f"{item} < {low}",
                f"{item} > {SMALL}",
            )
            self.refuse_if(_either([*tests]))

    def _read_variadic(self, x: Input) -> None:
        each, copy = self.names.unused("given"), self._copy(x)
        self.line(f"{copy} = {x.keyword}")
        with self.suite(f"for {each} in {x.keyword}"):
            with self.suite("if ", self._is_static(x, each)):
                self.line("continue")
            self.refuse_if(f"{self.names.use('type')}({each}) is not {self.names.use('tuple')}")
            self.line(f"{copy} = ", self.formulas.call("static_tensors", x.keyword))
            self.line("break")

    def _copy(self, parameter: Input | Attribute) -> str:
        copy = self.names.unused(f"{parameter.keyword}_read")
        self.formulas.copies[parameter.name] = self.formulas.renamed[parameter.name] = copy
        return copy

    def _read_keywords(self) -> None:
        signature, call = self.signature, self.formulas.call
        locals_ = assigned(self.program.steps)
        for attr in signature.attrs:
            self._read_keyword(attr, attr.name in locals_)
        if signature.counts_outputs:
            copy = self._copy(signature.keywords["output_count"])
            self.line(
                f"{copy} = None if output_count is None else ", call("count_attr", "output_count")
            )
        if signature.takes_opset:
            self._direct_lines |= {len(self.lines): "", len(self.lines) + 1: ""}
            with self.suite(f"if opset != {signature.opsets[-1]}"):
                self.line("opset = ", call("opset_attr", "opset", literal(signature.opsets)))
        self.gap()

    def _read_keyword(self, attr: Attribute, is_assigned: bool) -> None:
        name = attr.keyword
        if attr.required:
            self._read_value(attr, self._copy(attr) if is_assigned else None)
            return
        copy = self._copy(attr)
        with self.suite(f"if {name} is {self._default(attr)}"):
            default = attr.default
            self.line(
                f"{copy} = ",
                self.formulas.constants(default) if type(default) is tuple else literal(default),
            )
        with self.suite("else"):
            self._read_value(attr, copy)

    def _read_value(self, attr: Attribute, copy: str | None) -> None:
        name, use, formulas_ = attr.keyword, self.names.use, self.formulas
        value: Doc = name
        if attr.choices and attr.kind in ("int", "str", "layout"):
            kind = use("int" if attr.kind == "int" else "str")
            options = formulas_.constants(attr.choices)
            self.refuse_if(
                loose(
                    Group(
                        [
                            f"{use('type')}({name}) is not {kind}",
                            SPACE,
                            f"or {name} not in ",
                            options,
                        ]
                    )
                )
            )
        elif attr.kind == "int":
            is_int = f"{use('type')}({name}) is not {use('int')}"
            self.refuse_if(_either([is_int, f"{name} < {-SMALL}", f"{name} > {SMALL}"]))
        elif attr.kind == "ints" and not attr.choices:
            kind = f"{use('type')}({name})"
            self.refuse_if(_either([f"{kind} is not {use(it)}" for it in ("list", "tuple")], "and"))
            self._check_integers(name, self.least.get(attr.name, -SMALL))
            value = formulas_.call("tuple", name)
        elif attr.kind in ("float", "floats", "number") and not attr.choices:
            value = formulas_.call(f"static_{attr.kind}", name)
        else:
            value = self.attribute_call(attr)
        if value is not name or copy:
            self.line(f"{copy or self._copy(attr)} = ", value)

    def step(self, step: Step) -> None:
        if isinstance(step, BindDtype):
            self._bind_dtype(step)
        else:
            super().step(step)

    def _bind_dtype(self, step: BindDtype) -> None:
        """Settles the usual case in place: all are there, and have one dtype or none."""
        formulas_, allowed = self.formulas, self.formulas.dtypes(step.allowed)
        inputs = [self.inputs[param.name] for param in step.inputs]
        found = formulas_.var(step.target.name) if step.target else self.names.unused("dtype0")
        args: list[Doc] = []
        tests = [f"({found} not in {allowed} and {found} is not None)"]
        for x in inputs:
            if x.variadic:
                args.append(f"tensors={formulas_.copies[x.name]}")
                continue
            dtype, is_there = formulas_.parts[x.name].dtype, f"{x.keyword} is not None"
            differs = (
                f"({is_there} and {dtype} != {found})" if x.optional else f"{dtype} != {found}"
            )
            tests += [differs] * bool(args)
            args.append(f"{dtype} if {is_there} else None" if x.optional else dtype)
        settled = [f"{found} = ", formulas_.call("static_dtype", allowed, *args)]
        if not inputs[-1].variadic:
            self.line(f"{found} = ", args[0])
            with self.suite("if ", _either(tests)):
                self.line(*settled)
        elif len(inputs) > 1 or inputs[0].optional:
            self.line(*settled)
        else:
            each, tensors = self.names.unused("given"), formulas_.copies[inputs[0].name]
            self.line(f"{found} = {tensors}[0].dtype")
            with self.suite(f"for {each} in {tensors}"), self.suite(f"if {each}.dtype != {found}"):
                self.line(*settled)
                self.line("break")
            self.refuse_if(tests[0][1:-1])
        if (
            step.target
            and len(self.signature.allowed_by_opset(step.allowed)[self.signature.since]) == 1
        ):
            # At some opset, the set alone tells the dtype.
            self.refuse_if(f"{found} is None")
        if step.target and self._reads[step.target.name]:
            self.line(f"{found} = {found} or {self.names.use('UNKNOWN')}")
        elif step.target:
            self._as_stored.add(step.target.name)

    def _dtype(self, dtype: Expr) -> Doc:
        """As a Tensor holds it: None if it is unknown."""
        match dtype:
            case Var(name=local) if local in self._as_stored:
                return self.formulas.write(dtype)
            case Call(builtin=builtins.DTYPE_OF, args=(Param(name=x),)) if x in self.formulas.parts:
                return self.formulas.parts[x].dtype
        if dtype.know == Know.ALL:
            return self.formulas.write(dtype)
        name = self.formulas.write(self.named(dtype, "dtype"))
        return [
            name,
            " if ",
            self.formulas.call("type", name),
            f" is {self.names.use('str')} else None",
        ]

    def _output(self, output: Output, parts: list[Expr]) -> Doc:
        shape, dtype, *value = parts
        is_one = not (output.variadic or output.is_list or output.optional or output.conditional)
        if value or not is_one or shape.know != Know.ALL:
            return output_call(self.formulas, output, parts)
        use, write = self.names.use, self.formulas.write
        dims = write(self.named(shape, "dims"))
        if not self.valid.is_short(shape):
            self.refuse_if(self.formulas.call("len", dims), f" > {MAX_RANK}")
        dim = self.names.unused("dim0")
        for part in self.valid.in_doubt(parts[0]):
            if part.type.item:
                with self.suite(f"for {dim} in ", write(part) if type(part) is Var else dims):
                    self.refuse_if(f"{dim} < 0 or {dim} > {SMALL}")
            else:
                self.refuse_if("not 0 <= ", write(part, SUM), f" <= {SMALL}")
        made, told = write(self.temporary(output.name, dtype.type)), self._dtype(dtype)
        self.line(made, f" = {use('new')}({use('Tensor')})")
        self.line(made, ".dims = ", dims)
        self.line(made, ".dtype = ", told)
        self.line(made, ".is_static = True")
        self.line(made, ".elements = ", made, ".ledger_state = ", made, ".value_range = None")
        return made
