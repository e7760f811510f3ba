// The base of the generated OpenVINO ops.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "openvino/op/op.hpp"
#include "opinfer/attributes.h"
#include "opinfer/error.h"

namespace opinfer::openvino_layer {

// A namespace of specs may have this name too.
namespace ov = ::ov;

// A field of an attribute struct.
struct Field {
  const char *name;
  std::variant<IntAttr *, FloatAttr *, BoolAttr *, NumberAttr *, StrAttr *, EnumAttr *, DtypeAttr *,
               TensorAttr *, IntsAttr *, FloatsAttr *, StrsAttr *>
      attr;
};

template <typename Attrs>
std::vector<Field> FieldsOf(Attrs &attrs) {
  std::vector<Field> fields;
  attrs.ForEach([&](const char *name, auto &attr, bool) {
    // `opset` is a plain integer, and stays the newest.
    if constexpr (std::is_class_v<std::decay_t<decltype(attr)>>) fields.push_back({name, &attr});
  });
  return fields;
}

struct EnumCode {
  const char *attr;
  std::int64_t code;
  const char *word;
};

struct OpFacts {
  const char *name;
  const char *onnx_domain;
  // The RuleOp::InputFlags of each input.
  std::vector<int> inputs;
  std::vector<EnumCode> codes;
  int least_outputs;
  // 0 if an output is variadic.
  int most_outputs;
  // Why OpenVINO cannot state the op, or else empty.
  const char *obstacle;
};

class RuleOp : public ov::op::Op {
 public:
  enum InputFlags { kPlain = 0, kOptional = 1, kList = 2, kVariadic = 4, kValueRead = 8 };

  // Which input each port is: `t` is a tensor, `n` a constant that stands for plain numbers, `-` is
  // omitted, and brackets hold a list. If it is empty, the inputs take the ports in turn, and the
  // first list takes those that are spare.
  const std::string &layout() const { return layout_; }

 protected:
  explicit RuleOp(const OpFacts &facts) : facts_(facts), is_blank_(true) {}
  RuleOp(const OpFacts &facts, const ov::OutputVector &inputs, std::string layout)
      : ov::op::Op(inputs), facts_(facts), layout_(std::move(layout)) {}

  void InferTypes();
  bool Visit(ov::AttributeVisitor &visitor);
  // Runs the rule on real tensors, and sizes each output whose shape does not depend on data. Gives
  // the inputs in dtypes that the rule admits.
  ov::TensorVector Prepare(ov::TensorVector inputs, ov::TensorVector &outputs) const;
  // Makes a blank op the same as `other`, but for its inputs.
  void Become(const RuleOp &other, const ov::OutputVector &inputs);

 private:
  virtual Outputs Infer(const Inputs &inputs) const = 0;
  virtual std::vector<Field> Fields() = 0;

  std::string FullLayout() const;
  // For each port, whether the rule needs its elements.
  std::vector<bool> ValuesRead() const;
  Outputs InferOnPorts(const std::vector<Tensor> &ports) const;
  // A device changes dtypes as it compiles, as the CPU does from int64 to int32. If the rule refuses
  // the new ones, this gives the ports those that they had.
  Outputs InferOrRestore(std::vector<Tensor> &ports) const;

  const OpFacts &facts_;
  std::vector<Dtype> dtypes_;
  std::string layout_;
  // OpenVINO has made it to read a model's attributes into.
  bool is_blank_ = false;
};

template <typename OpAttrs>
class WithKernel : public RuleOp {
 public:
  using Attrs = OpAttrs;
  // The outputs have their shapes already, but for those that depend on data.
  using Kernel = std::function<void(const ov::TensorVector &inputs, const Attrs &attrs,
                                    ov::TensorVector &outputs)>;

  // Returns true, so that it can initialize a static variable.
  static bool SetKernel(Kernel kernel) {
    TheKernel() = std::move(kernel);
    return true;
  }

  const Attrs &attrs() const { return attrs_; }

  bool has_evaluate() const override { return static_cast<bool>(TheKernel()); }

  using RuleOp::evaluate;
  bool evaluate(ov::TensorVector &outputs, const ov::TensorVector &inputs) const override {
    if (!has_evaluate()) return false;
    TheKernel()(Prepare(inputs, outputs), attrs_, outputs);
    return true;
  }

 protected:
  explicit WithKernel(const OpFacts &facts) : RuleOp(facts) {}
  WithKernel(const OpFacts &facts, const ov::OutputVector &inputs, Attrs attrs, std::string layout)
      : RuleOp(facts, inputs, std::move(layout)), attrs_(std::move(attrs)) {}

  template <typename Self>
  std::shared_ptr<ov::Node> Clone(const ov::OutputVector &inputs) const {
    const auto clone = std::make_shared<Self>();
    static_cast<WithKernel &>(*clone).attrs_ = attrs_;
    static_cast<WithKernel &>(*clone).Become(*this, inputs);
    return clone;
  }

 private:
  static Kernel &TheKernel() {
    static Kernel kernel;
    return kernel;
  }

  std::vector<Field> Fields() override { return FieldsOf(attrs_); }

  Attrs attrs_;
};

}  // namespace opinfer::openvino_layer
