// Makes an op of a node of an ONNX model, as OpenVINO reads it.
#include <algorithm>

#include "internal.h"
#include "opinfer/openvino-layer/extensions.h"

namespace opinfer::openvino_layer {

namespace {

// The start of ONNX's `TensorProto.DataType`.
constexpr const char *kOnnxDtypes[] = {
    "?",    "float32", "uint8",   "int8",   "uint16", "int16",     "int32",      "int64",   "string",
    "bool", "float16", "float64", "uint32", "uint64", "complex64", "complex128", "bfloat16"};

std::string OnnxText(const Field &field, const ov::Any &value) {
  const std::string prefix(HoldsNumbers(field) ? kOneForAll : "");
  if (value.is<std::int64_t>()) {
    const auto number = value.as<std::int64_t>();
    const bool is_dtype = std::holds_alternative<DtypeAttr *>(field.attr) &&
                          static_cast<std::size_t>(number) < std::size(kOnnxDtypes);
    return is_dtype ? kOnnxDtypes[number] : prefix + Text(number);
  }
  if (value.is<double>()) return prefix + Text(value.as<double>());
  if (value.is<std::string>()) return value.as<std::string>();
  if (value.is<std::vector<std::int64_t>>()) return Text(value.as<std::vector<std::int64_t>>());
  if (value.is<std::vector<std::string>>()) return Text(value.as<std::vector<std::string>>());
  if (value.is<std::vector<double>>()) return Text(value.as<std::vector<double>>());
  throw Refusal(std::string("OpenVINO's IR cannot hold the attribute ") + field.name);
}

}  // namespace

ov::OutputVector ConvertOnnxNode(const ov::frontend::NodeContext &node, const OpFacts &facts,
                                 const std::vector<Field> &fields, const MakeOp &make) {
  IntAttr *output_count = nullptr;
  for (const Field &field : fields) {
    if (field.name == std::string("output_count")) {
      output_count = std::get<IntAttr *>(field.attr);
    } else if (const ov::Any value = node.get_attribute_as_any(field.name); !value.empty()) {
      try {
        Parse(field, OnnxText(field, value));
      } catch (const Refusal &error) {
        OPENVINO_THROW(facts.name, ": ", error.what());
      }
    }
  }
  ov::OutputVector inputs;
  std::string layout;
  for (std::size_t at = 0; at < node.get_input_size(); ++at) {
    const ov::Output<ov::Node> input = node.get_input(static_cast<int>(at));
    const bool is_omitted = input.get_node()->get_type_name() == std::string("NullNode");
    if (!is_omitted) inputs.push_back(input);
    layout += is_omitted ? '-' : 't';
  }
  if (inputs.size() == layout.size()) {
    layout.clear();
  } else if (const std::size_t count = facts.inputs.size();
             count > 0 && (facts.inputs.back() & RuleOp::kList) && layout.size() >= count) {
    layout.insert(count - 1, "[") += ']';
  }
  // OpenVINO does not tell how many outputs the node has, so as many are made as can be.
  const int usual = std::max(facts.least_outputs, 1);
  for (int count = facts.most_outputs; output_count && count > usual; --count) {
    try {
      *output_count = count;
      return make(inputs, layout);
    } catch (const ov::NodeValidationFailure &) {
      *output_count = kAbsent;
    }
  }
  return make(inputs, layout);
}

}  // namespace opinfer::openvino_layer
