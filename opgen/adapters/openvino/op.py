"""The base of the classes that `op_class` makes."""

from __future__ import annotations

import contextlib
import copy
import inspect
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np
import openvino as ov

from ..rule import Rule, rule_of
from . import attributes, ports
from .tensors import DTYPES, PLAIN, Intervals, are_alike, type_of, with_data


def op_class(op: Any, kernel: Callable[..., Any] | None = None) -> Any:
    """A subclass of `openvino.Op`, whose nodes are made as in `Patchify([x], size=16)`.

    Args:
        op: A loaded op or a generated infer function.
        kernel: Takes numpy arrays by position and the attributes by keyword, and returns the
            outputs. Without one, a model with this op can be built and reshaped, but not run.

    Raises:
        ValueError: If OpenVINO cannot state the op.
    """
    rule = rule_of(op)
    rule.check_is_pure("OpenVINO")
    for attr in rule.signature.attrs:
        if attr.kind == "tensor" and attr.required:
            attributes.plain(rule, attr, None)
    version = "extension" if rule.namespace == "custom" else rule.namespace
    members = {
        "__doc__": rule.infer.__doc__,
        "rule": rule,
        "kernel": kernel and staticmethod(kernel),
        "get_type_info": staticmethod(lambda: ov.DiscreteTypeInfo(rule.short_name, version)),
    }
    metaclass: Any = type(RuleOp)
    return metaclass(rule.short_name, (RuleOp,), members)


class RuleOp(ov.Op):  # type: ignore[misc]
    rule: ClassVar[Rule]
    kernel: ClassVar[Any]

    def __init__(self, inputs: Sequence[Any] | None = None, /, **attrs: Any) -> None:
        """OpenVINO passes nothing when it reads a model, and sets the rest afterwards."""
        rule, signature = self.rule, self.rule.signature
        if isinstance(inputs, ov.Node | ov.Output):
            inputs = [inputs]
        given = [] if inputs is None else list(inputs)
        for at, x in enumerate(signature.inputs):
            if x.kind != "tensor" and x.keyword in attrs:
                given += [None] * (at + 1 - len(given))
                given[at] = attrs.pop(x.keyword)
        sources, self._layout = ports.flattened(rule, given)
        self._is_blank = inputs is None and not attrs and not sources
        # The dtypes that the inputs had when the rule last took them as they were.
        self._dtypes: list[str | None] = []
        #: The attributes that were given, by the spec's names.
        self.attrs: dict[str, Any] = {}
        known = {key: attr for attr in self._attributes() for key in (attr.name, attr.keyword)}
        for key, value in attrs.items():
            if key not in known:
                why = f"has no attribute {key!r}; it has {', '.join(known) or 'none'}"
                raise rule.runtime.ShapeError(f"{rule.name}: {why}")
            if value is not None:
                self.attrs[known[key].name] = attributes.plain(rule, known[key], value)
        super().__init__(self, None if self._is_blank else sources)

    @classmethod
    def _attributes(cls) -> list[Any]:
        return [attr for name, attr in cls.rule.signature.keywords.items() if name != "opset"]

    def _with_defaults(self) -> list[tuple[Any, Any]]:
        pairs = [(attr, self.attrs.get(attr.name, attr.default)) for attr in self._attributes()]
        return [
            (attr, value) for attr, value in pairs if value is not None and attr.kind != "tensor"
        ]

    def _infer(self, tensors: list[Any]) -> tuple[list[Any], list[str | None]]:
        """The outputs, and the dtypes that the inputs were taken to have.

        A device changes dtypes as it compiles, as the CPU does from int64 to int32. If the rule
        refuses the new ones, the node keeps to those that it had.
        """
        dtypes = [x.dtype for x in tensors]
        try:
            return self._outputs(tensors), dtypes
        except self.rule.runtime.ShapeError:
            if len(dtypes) == len(self._dtypes) and all(map(are_alike, dtypes, self._dtypes)):
                tensors = [*map(copy.copy, tensors)]
                for x, dtype in zip(tensors, self._dtypes, strict=True):
                    x.dtype = dtype
                with contextlib.suppress(self.rule.runtime.ShapeError):
                    return self._outputs(tensors), self._dtypes
            raise

    def _outputs(self, tensors: list[Any]) -> list[Any]:
        """One tensor for each output port, from one for each input port."""
        rule, signature, tensors = self.rule, self.rule.signature, tensors.copy()
        for at, kind in enumerate(ports.kinds(self._layout)[: len(tensors)]):
            if kind == "n" and tensors[at].elements is not None:
                tensors[at] = rule.numbers(tensors[at].dims, list(tensors[at].elements))
        inputs = ports.grouped(rule, self._layout, tensors)
        fixed = len(signature.fixed_inputs)
        if len(inputs) > fixed == len(signature.inputs):
            why = f"has {fixed} inputs, but was given {len(inputs)}"
            raise rule.runtime.ShapeError(f"{rule.name}: {why}")
        names = [x.name for x in signature.inputs]
        made = rule(self.attrs | dict(zip(names, [*inputs[:fixed], inputs[fixed:]], strict=False)))
        for name, output in made.outputs.items():
            if output is ...:
                raise rule.cannot_state("OpenVINO", f"the length of {name} is not known yet")
        return [x for y in signature.outputs for x in made.tensors(y)]

    def validate_and_infer_types(self) -> None:
        intervals = Intervals(self.rule)
        sources = self.input_values()
        names = self._port_names(len(sources))
        with self.rule.symbolic.naming_roundings():
            outputs, self._dtypes = self._infer([*map(intervals.read, sources, names)])
        if len(outputs) < self.get_output_size():
            why = f"a node with {self.get_output_size()} outputs would now have {len(outputs)}"
            raise self.rule.cannot_state("OpenVINO", why)
        self.set_output_size(len(outputs))
        for at, y in enumerate(outputs):
            self.set_output_type(at, type_of(self.rule, y.dtype), intervals.write(y))

    def _port_names(self, count: int) -> list[str]:
        """Messages call a dynamic dim after its input and its axis."""
        names = ["input"] * count
        inputs = ports.grouped(self.rule, self._layout, range(count))
        for x, places in zip(self.rule.signature.inputs, inputs, strict=False):
            if isinstance(places, int):
                names[places] = x.name
        return names

    def visit_attributes(self, visitor: Any) -> bool:
        rule, usual = self.rule, ports.usual_layout(self.rule, self.get_input_size())
        if self._is_blank:
            self._is_blank = False
            self._layout = attributes.read_text(visitor, ports.ATTRIBUTE) or usual
            for attr in self._attributes():
                if (text := attributes.read_text(visitor, attr.name)) is not None:
                    value = attributes.parsed(rule, attr, text)
                    self.attrs[attr.name] = attributes.plain(rule, attr, value)
            return True
        for attr, value in self._with_defaults():
            old = attributes.written(rule, attr, value)
            visitor.on_attributes(found := {attr.name: old})
            # `set_attribute` is a visitor too.
            if repr(new := found[attr.name]) != repr(old):
                value = attributes.parsed(rule, attr, new) if isinstance(new, str) else new
                self.attrs[attr.name] = attributes.plain(rule, attr, value)
        if self._layout != usual:
            visitor.on_attributes({ports.ATTRIBUTE: self._layout})
        return True

    def clone_with_new_inputs(self, inputs: Sequence[Any]) -> Any:
        clone = type(self)()
        clone.attrs, clone._layout, clone._is_blank = dict(self.attrs), self._layout, False
        clone._dtypes = self._dtypes
        clone.set_arguments(list(inputs))
        clone.constructor_validate_and_infer_types()
        return clone

    def has_evaluate(self) -> bool:
        return self.kernel is not None

    def evaluate(self, outputs: Sequence[Any], inputs: Sequence[Any]) -> bool:
        if self.kernel is None:
            return False
        rule = self.rule
        expected, dtypes = self._infer([with_data(rule, x) for x in inputs])
        for type_ in (x.get_element_type().get_type_name() for x in (*inputs, *outputs)):
            if DTYPES.get(type_) not in PLAIN:
                raise TypeError(f"{rule.name}: a kernel in Python cannot work on {type_}")
        # OpenVINO may go on to use an input, so a kernel that works in place gets a copy.
        copies = any(x.written for x in rule.signature.inputs)
        arrays = [
            x.data.tolist() if kind == "n" else x.data.astype(dtype, copy=copies)
            for x, kind, dtype in zip(inputs, ports.kinds(self._layout), dtypes, strict=True)
        ]
        keywords = {attr.keyword: value for attr, value in self._with_defaults()}
        if "output_count" in keywords and not _takes(self.kernel, "output_count"):
            del keywords["output_count"]
        result = self.kernel(*ports.grouped(rule, self._layout, arrays), **keywords)
        results = self._in_a_row(result)
        if any(y.optional for y in rule.signature.outputs):
            del results[len(expected) :]
        if len(results) != len(expected):
            why = f"the kernel gave {len(results)} outputs, and the rule {len(expected)}"
            raise rule.runtime.ShapeError(f"{rule.name}: {why}")
        for target, array, y in zip(outputs, results, expected, strict=True):
            if not _fits(array.shape, y):
                why = f"the kernel gave the shape {array.shape}, and the rule {y.shape}"
                raise rule.runtime.ShapeError(f"{rule.name}: {why}")
            target.shape = list(array.shape)
            target.data[...] = array
        return True

    def _in_a_row(self, result: Any) -> list[Any]:
        outputs = self.rule.signature.outputs
        is_bare = len(outputs) == 1 or not isinstance(result, tuple | list)
        row: list[Any] = []
        for item in [result] if is_bare else result:
            # A list of plain numbers is one output.
            is_list = isinstance(item, list | tuple) and all(hasattr(x, "dtype") for x in item)
            is_list = is_list and bool(item or not any(y.kind.endswith("s") for y in outputs))
            row += item if is_list else [] if item is None else [item]
        return [np.asarray(item) for item in row]

    @classmethod
    def onnx_extension(cls, domain: str) -> Any:
        """For `Core.add_extension`: makes this op of the ONNX nodes with its name in `domain`."""
        from .onnx_nodes import extension

        return extension(cls, domain)


def _takes(kernel: Callable[..., Any], name: str) -> bool:
    parameters = inspect.signature(kernel).parameters.values()
    return any(it.name == name or it.kind is it.VAR_KEYWORD for it in parameters)


def _fits(shape: tuple[int, ...], y: Any) -> bool:
    if y.bounds is None:
        return True
    within = (
        low <= n and (high is None or n <= high)
        for n, (low, high) in zip(shape, y.bounds, strict=False)
    )
    return len(shape) == len(y.bounds) and all(within)
