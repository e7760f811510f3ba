# Copied here by opgen, as support for the generated tests. Do not edit.
"""An op of any ONNX domain, such as `com.microsoft.Gelu`, as a model of one node."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING, Any

import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.capi._pybind_state import get_all_operator_schema

from . import Data, FrameworkOp, Misfit, as_code, numpy_dtype

if TYPE_CHECKING:
    from ..runtime import Signature

_NUMPY_TYPE = re.compile(r"tensor\((u?int(8|16|32|64)|float(16)?|double|bool|string)\)")
# What onnxruntime says when it lacks a kernel, or fails on its own expansion of a function.
_NO_KERNEL = re.compile(
    r"NOT_IMPLEMENTED|(?<!layout not )support|not (yet )?implemented|No Op registered"
    r"|Unknown model file format|_inlfunc_|InsertedPrecisionFreeCast|bound to different types",
    re.IGNORECASE,
)

_OPTIONS = onnxruntime.SessionOptions()
_OPTIONS.log_severity_level = 4
_OPTIONS.intra_op_num_threads = _OPTIONS.inter_op_num_threads = 1
_OPTIONS.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
_OPTIONS.enable_cpu_mem_arena = _OPTIONS.enable_mem_pattern = False

_runtime_schemas = functools.cache(get_all_operator_schema)
_standard_schemas = functools.cache(onnx.defs.get_all_schemas_with_history)


class Op(FrameworkOp):
    def __init__(self, name: str, signature: Signature) -> None:
        super().__init__(name, signature)
        domain, _, self.op_type = name.rpartition(".")
        self.domain = "" if domain == "ai.onnx" else domain
        own, standard = (
            {
                s.since_version: s
                for s in schemas
                if (s.domain, s.name) == (self.domain, self.op_type)
            }
            for schemas in (_runtime_schemas(), _standard_schemas())
        )
        self.schemas = own | standard
        if not self.schemas:
            raise Misfit("onnxruntime has no such op; write its domain first: com.microsoft.Gelu")
        self.newest = max(own or standard)

    def run(self, arguments: dict[str, Any]) -> Any:
        return self.run_model(*self._model(arguments))

    def model(self, /, *inputs: Any, **attrs: Any) -> tuple[Any, dict[str, Any]]:
        """The model of a call, and its feeds."""
        return self._model(self.named(inputs, attrs))

    def _model(self, arguments: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        opset = max(self.opset or self.newest, min(self.schemas))
        schema: Any = self.schemas[max(since for since in self.schemas if since <= opset)]
        stated = {x.name: arguments[x.name] for x in self.signature.inputs}
        inputs = [item for x in stated.values() for item in (x if isinstance(x, list) else [x])]
        feeds = {f"x{i}": _array(x) for i, x in enumerate(inputs) if x is not None}
        names = ["" if x is None else f"x{i}" for i, x in enumerate(inputs)]
        while names and not names[-1]:
            names.pop()
        outputs = [f"y{i}" for i in range(self.output_count)]
        node = helper.make_node(self.op_type, names, outputs, domain=self.domain)
        for name in sorted({*self.attrs, *arguments} - stated.keys()):
            theirs, value = schema.attributes.get(name), arguments.get(name)
            if theirs is None:
                if value is None:
                    continue
                raise Misfit(f"it has no attribute {name} at opset {opset}")
            if value is None and theirs.required:
                value = self.default_of(name)
            if value is not None:
                node.attribute.append(self._attribute(name, int(theirs.type), value))
        declared = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for name, x in feeds.items()
        ]
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
        graph = helper.make_graph([node], "op", declared, results)
        # Ops of other domains may expand into standard ones.
        imports = [helper.make_opsetid(*pair) for pair in {"": 21, self.domain: opset}.items()]
        version = helper.find_min_ir_version_for(imports, ignore_unknown=True)
        return helper.make_model(graph, opset_imports=imports, ir_version=version), feeds

    def _attribute(self, name: str, kind: int, value: Any) -> Any:
        attr, kinds = self.attrs.get(name), onnx.AttributeProto
        if kind == kinds.SPARSE_TENSOR:
            raise NotImplementedError("a sparse tensor")
        if attr and attr.kind == "dtype" and kind == kinds.INT:
            value = helper.np_dtype_to_tensor_dtype(numpy_dtype(value))
        elif isinstance(value, Data):
            value = numpy_helper.from_array(_array(value))
        elif attr and kind in (kinds.INT, kinds.INTS):
            value = int(value) if isinstance(value, bool) else as_code(attr, value)
        if kind in (kinds.INTS, kinds.FLOATS) and not isinstance(value, list | tuple):
            raise NotImplementedError("it takes no number for a list")
        value = float(value) if kind == kinds.FLOAT else value
        return helper.make_attribute(name, value, attr_type=kind)

    @staticmethod
    def run_model(model: Any, feeds: dict[str, Any]) -> Any:
        """Where onnxruntime has no kernel, ONNX's checker may still refuse the call."""
        try:
            if any(array.dtype.type.__module__ != "numpy" for array in feeds.values()):
                raise NotImplementedError("a dtype that numpy lacks is not supported")
            session = onnxruntime.InferenceSession(
                model.SerializeToString(), _OPTIONS, providers=["CPUExecutionProvider"]
            )
            if not all(_NUMPY_TYPE.fullmatch(y.type) for y in session.get_outputs()):
                raise NotImplementedError("an output that numpy cannot hold is not supported")
            return session.run(None, feeds)
        except Exception as error:
            if _NO_KERNEL.search(str(error)):
                onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
                raise NotImplementedError(str(error)) from None
            # The places in its source make a message long, and say nothing about the call.
            raise ValueError(
                re.sub(r"^.*(Status Message|initialization): (/\S+ )?", "", str(error))
            ) from None


def _array(value: Any) -> Any:
    if not isinstance(value, Data):
        raise NotImplementedError("it takes no number for a tensor")
    return value.as_array()
