// What the parts of the OpenVINO layer share.
#pragma once

#include <optional>

#include "opinfer/openvino-layer/rule_op.h"

namespace opinfer::openvino_layer {

// The layer's own refusals. They get the op's name where they are caught.
struct Refusal : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// tensors.cc
Dtype DtypeOf(const ov::element::Type &type);
ov::element::Type TypeOf(Dtype dtype);
Tensor ReadPort(const ov::Output<ov::Node> &port, bool with_value);
Tensor ReadData(const ov::Tensor &data, bool with_value);
ov::PartialShape ShapeOf(const Tensor &tensor);

// attributes.cc
inline constexpr std::string_view kOneForAll = "all ";

inline bool HoldsNumbers(const Field &field) {
  return std::holds_alternative<IntsAttr *>(field.attr) ||
         std::holds_alternative<FloatsAttr *>(field.attr);
}

std::string Text(std::int64_t number);
std::string Text(double number);
inline std::string Text(const std::string &text) { return text; }

template <typename T>
std::string Text(const std::vector<T> &items) {
  std::string text;
  for (const T &item : items) text += (text.empty() ? "" : ", ") + Text(item);
  return text;
}

// Takes the text that IR holds. `all 3` is one number for a whole list.
void Parse(const Field &field, const std::string &text);
std::optional<std::string> ReadText(ov::AttributeVisitor &visitor, const char *name, bool is_list);
void ReadField(ov::AttributeVisitor &visitor, const Field &field);
void VisitField(ov::AttributeVisitor &visitor, const Field &field);

// intervals.cc
using Run = std::function<Outputs(const std::vector<Tensor> &)>;
// The rule's outputs, with bounds that hold for all sizes within the bounds of the inputs.
Outputs InferWithIntervals(const Run &run, std::vector<Tensor> inputs);

}  // namespace opinfer::openvino_layer
