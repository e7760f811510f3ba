"""Makes an op of the nodes of an ONNX model, as OpenVINO reads it."""

from __future__ import annotations

from typing import Any

from openvino.frontend.onnx import ConversionExtension

# The start of ONNX's `TensorProto.DataType`.
_DTYPES = (
    *(None, "float32", "uint8", "int8", "uint16", "int16", "int32", "int64", "string", "bool"),
    *("float16", "float64", "uint32", "uint64", "complex64", "complex128", "bfloat16"),
)


def extension(cls: Any, domain: str) -> Any:
    rule = cls.rule
    signature = rule.signature

    def convert(node: Any) -> Any:
        sources = [node.get_input(at) for at in range(node.get_input_size())]
        inputs = [None if x.get_node().get_type_name() == "NullNode" else x for x in sources]
        last = len(signature.inputs) - 1
        if last >= 0 and signature.inputs[last].is_list and len(inputs) > last:
            inputs[last:] = [inputs[last:]]
        attrs = {}
        for attr in signature.attrs:
            if node.has_attribute(attr.name):
                value = attrs[attr.name] = node.get_attribute(attr.name)
                if attr.kind == "dtype":
                    attrs[attr.name] = (
                        _DTYPES[value] if value in range(len(_DTYPES)) else str(value)
                    )
        # OpenVINO does not tell how many outputs the node has, so as many are made as can be.
        for count in range(signature.most_outputs or 0, max(signature.least_outputs, 1), -1):
            try:
                return cls(inputs, output_count=count, **attrs).outputs()
            except rule.runtime.ShapeError:
                continue
        return cls(inputs, **attrs).outputs()

    return ConversionExtension(rule.short_name, domain, convert)
