// Between a node's row of ports and the inputs and outputs of its rule.
#include <algorithm>
#include <cstring>
#include <deque>

#include "internal.h"
#include "openvino/op/convert.hpp"
#include "openvino/op/parameter.hpp"

namespace opinfer::openvino_layer {

namespace {

constexpr char kLayoutAttribute[] = "opgen_inputs";

bool IsPort(char kind) { return kind == 't' || kind == 'n'; }

// Runs `step`, and reports its refusal as OpenVINO's own ops do.
template <typename Step>
void Validated(const ov::Node *node, const char *name, Step step) {
  try {
    step();
  } catch (const ShapeError &error) {
    NODE_VALIDATION_CHECK(node, false, error.what());
  } catch (const Refusal &error) {
    NODE_VALIDATION_CHECK(node, false, name, ": ", error.what());
  }
}

void NameCodes(const Field &field, const std::vector<EnumCode> &codes) {
  EnumAttr *const *attr = std::get_if<EnumAttr *>(&field.attr);
  for (const EnumCode &known : codes) {
    if (attr && (*attr)->code() == known.code && std::strcmp(known.attr, field.name) == 0) {
      **attr = known.word;
    }
  }
}

void MarkAsNumbers(Tensor &tensor) {
  const ov::element::Type type = TypeOf(tensor.dtype);
  tensor.is_number = true;
  if (tensor.dtype != Dtype::kBool) tensor.dtype = type.is_real() ? Dtype::kFloat64 : Dtype::kInt64;
}

ov::Tensor Converted(const ov::Tensor &data, const ov::element::Type &type) {
  if (data.get_element_type() == type) return data;
  const ov::Shape &shape = data.get_shape();
  const auto source = std::make_shared<ov::op::v0::Parameter>(data.get_element_type(), shape);
  ov::TensorVector result{ov::Tensor(type, shape)};
  if (!std::make_shared<ov::op::v0::Convert>(source, type)->evaluate(result, {data})) {
    throw Refusal("OpenVINO cannot convert an input to " + type.get_type_name());
  }
  return result[0];
}

}  // namespace

std::string RuleOp::FullLayout() const {
  std::size_t left = get_input_size();
  if (!layout_.empty()) {
    bool in_list = false, is_sound = true;
    for (char kind : layout_) {
      is_sound &= IsPort(kind) || kind == '-' || kind == (in_list ? ']' : '[');
      in_list ^= kind == '[' || kind == ']';
      left -= IsPort(kind);
    }
    if (is_sound && !in_list && left == 0) return layout_;
    throw Refusal(std::string(kLayoutAttribute) + "='" + layout_ + "' does not describe " +
                  std::to_string(get_input_size()) + " inputs");
  }
  std::string layout;
  for (auto input = facts_.inputs.begin(); input != facts_.inputs.end(); ++input) {
    if ((*input & kList) && (left > 0 || !(*input & kOptional))) {
      const auto later = static_cast<std::size_t>(std::count_if(
          input + 1, facts_.inputs.end(), [](int flags) { return !(flags & kOptional); }));
      const std::size_t taken = left - std::min(left, later);
      layout += "[" + std::string(taken, 't') + "]";
      left -= taken;
    } else if (left > 0) {
      layout += 't';
      --left;
    }
  }
  return layout + std::string(left, 't');
}

std::vector<bool> RuleOp::ValuesRead() const {
  std::vector<bool> read;
  std::size_t input = 0;
  bool in_list = false;
  for (char kind : FullLayout()) {
    const std::size_t count = facts_.inputs.size();
    const int flags = count == 0 ? kPlain : facts_.inputs[std::min(input, count - 1)];
    if (IsPort(kind)) read.push_back(kind == 'n' || (flags & kValueRead));
    in_list ^= kind == '[' || kind == ']';
    input += !in_list;
  }
  return read;
}

Outputs RuleOp::InferOnPorts(const std::vector<Tensor> &ports) const {
  Inputs inputs;
  // These keep their items in place, and `inputs` points to them.
  std::deque<TensorList> lists;
  std::deque<Tensor> numbers;
  TensorList *list = nullptr;
  std::size_t next = 0;
  for (char kind : FullLayout()) {
    const Tensor *tensor = IsPort(kind) ? &ports.at(next++) : nullptr;
    if (kind == 'n') {
      MarkAsNumbers(numbers.emplace_back(*tensor));
      tensor = &numbers.back();
    }
    if (kind == '[') {
      inputs.push_back(*(list = &lists.emplace_back()));
    } else if (kind == ']') {
      list = nullptr;
    } else if (list != nullptr) {
      list->push_back(tensor);
    } else {
      inputs.push_back(tensor);
    }
  }
  return Infer(inputs);
}

Outputs RuleOp::InferOrRestore(std::vector<Tensor> &ports) const {
  try {
    return InferOnPorts(ports);
  } catch (const ShapeError &) {
    if (ports.size() != dtypes_.size()) throw;
    for (std::size_t at = 0; at < ports.size(); ++at) {
      const ov::element::Type now = TypeOf(ports[at].dtype), before = TypeOf(dtypes_[at]);
      if (now.is_real() != before.is_real() || now.is_static() != before.is_static()) throw;
      ports[at].dtype = dtypes_[at];
    }
    try {
      return InferOnPorts(ports);
    } catch (const ShapeError &) {
      // The first refusal speaks of the dtypes that the caller sees.
    }
    throw;
  }
}

void RuleOp::Become(const RuleOp &other, const ov::OutputVector &inputs) {
  layout_ = other.layout_;
  dtypes_ = other.dtypes_;
  set_arguments(inputs);
  constructor_validate_and_infer_types();
}

void RuleOp::InferTypes() {
  is_blank_ = false;
  NODE_VALIDATION_CHECK(this, !*facts_.obstacle, "OpenVINO cannot state ", facts_.name, ": ",
                        facts_.obstacle);
  Validated(this, facts_.name, [&] {
    for (const Field &field : Fields()) NameCodes(field, facts_.codes);
    std::vector<Tensor> ports;
    for (bool with_value : ValuesRead()) {
      ports.push_back(ReadPort(input_value(ports.size()), with_value));
    }
    InferOrRestore(ports);
    dtypes_.clear();
    for (const Tensor &port : ports) dtypes_.push_back(port.dtype);
    const Outputs outputs = InferWithIntervals(
        [&](const std::vector<Tensor> &sized) { return InferOnPorts(sized); }, std::move(ports));
    if (std::count(outputs.counts.begin(), outputs.counts.end(), kUnknownCount) > 0) {
      throw Refusal("the length of a list among its outputs is not known yet");
    }
    if (outputs.size() < get_output_size()) {
      throw Refusal("a node with " + std::to_string(get_output_size()) + " outputs would now have " +
                    std::to_string(outputs.size()));
    }
    set_output_size(outputs.size());
    for (std::size_t at = 0; at < outputs.size(); ++at) {
      set_output_type(at, TypeOf(outputs[at].dtype), ShapeOf(outputs[at]));
    }
  });
}

bool RuleOp::Visit(ov::AttributeVisitor &visitor) {
  Validated(this, facts_.name, [&] {
    if (std::exchange(is_blank_, false)) {
      layout_ = ReadText(visitor, kLayoutAttribute, false).value_or("");
      for (const Field &field : Fields()) ReadField(visitor, field);
      return;
    }
    for (const Field &field : Fields()) VisitField(visitor, field);
    if (!layout_.empty()) visitor.on_attribute(kLayoutAttribute, layout_);
  });
  return true;
}

ov::TensorVector RuleOp::Prepare(ov::TensorVector inputs, ov::TensorVector &outputs) const {
  Validated(this, facts_.name, [&] {
    std::vector<Tensor> ports;
    for (bool with_value : ValuesRead()) {
      ports.push_back(ReadData(inputs.at(ports.size()), with_value));
    }
    const Outputs made = InferOrRestore(ports);
    for (std::size_t at = 0; at < ports.size(); ++at) {
      inputs[at] = Converted(inputs[at], TypeOf(ports[at].dtype));
    }
    for (std::size_t at = 0; at < made.size(); ++at) {
      const ov::PartialShape shape = ShapeOf(made[at]);
      if (shape.is_static()) outputs.at(at).set_shape(shape.to_shape());
    }
  });
  return inputs;
}

}  // namespace opinfer::openvino_layer
