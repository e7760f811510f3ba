// Lets OpenVINO make a generated op when it reads IR or an ONNX model.
#pragma once

#include "openvino/core/op_extension.hpp"
#include "openvino/frontend/onnx/extension/conversion.hpp"
#include "opinfer/openvino-layer/rule_op.h"

namespace opinfer::openvino_layer {

using MakeOp = std::function<ov::OutputVector(const ov::OutputVector &inputs, std::string layout)>;

// Reads the node's attributes into `fields`, and then calls `make`.
ov::OutputVector ConvertOnnxNode(const ov::frontend::NodeContext &node, const OpFacts &facts,
                                 const std::vector<Field> &fields, const MakeOp &make);

template <typename Op>
void AddExtensions(std::vector<ov::Extension::Ptr> &all) {
  all.push_back(std::make_shared<ov::OpExtension<Op>>());
  const std::string domain = Op::Facts().onnx_domain;
  // ONNX's own ops stay with OpenVINO's converters.
  if (domain.empty() || domain == "ai.onnx") return;
  all.push_back(std::make_shared<ov::frontend::onnx::ConversionExtension>(
      Op::get_type_info_static().name, domain, [](const ov::frontend::NodeContext &node) {
        typename Op::Attrs attrs;
        return ConvertOnnxNode(node, Op::Facts(), FieldsOf(attrs),
                               [&](const ov::OutputVector &inputs, std::string layout) {
                                 return std::make_shared<Op>(inputs, attrs, layout)->outputs();
                               });
      }));
}

}  // namespace opinfer::openvino_layer
