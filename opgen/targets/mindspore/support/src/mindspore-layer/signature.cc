// Turns an op's arguments into a rule's inputs, and the rule's outputs and errors into MindSpore's.
#include "opinfer/mindspore-layer/signature.h"

#include <algorithm>
#include <memory>

#include "ir/dtype.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

// The tuple that holds a variadic input's tensors, if they came in one.
const abstract::AbstractSequence *Packed(const Signature &signature, const AbstractBasePtrList &args, size_t count) {
  const std::vector<Port> &ports = signature.inputs();
  if (ports.empty() || !(ports.back().traits & kVariadic) || count != ports.size()) return nullptr;
  auto *tuple = args[count - 1]->cast_ptr<abstract::AbstractSequence>();
  if (tuple != nullptr && tuple->dynamic_len()) Place{signature.op(), ports.back().name}.NeedKnown("length");
  return tuple;
}

Fetch FetchOf(const Port &port) {
  if (port.traits & kValueDependent) return Fetch::kAlways;
  return port.traits & kValueRead ? Fetch::kIfConstant : Fetch::kNever;
}

}  // namespace

Signature::Signature(const char *op, std::initializer_list<Port> inputs, std::initializer_list<Port> outputs)
    : op_(op), inputs_(inputs), outputs_(outputs) {}

Signature::~Signature() = default;

std::set<int64_t> Signature::ValueDependentInputs() const {
  std::set<int64_t> indices;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    if (!(inputs_[i].traits & kValueDependent)) continue;
    if (inputs_[i].traits & kVariadic) return {-1};
    indices.insert(static_cast<int64_t>(i));
  }
  return indices;
}

bool Signature::EndsIn(unsigned traits) const { return !outputs_.empty() && (outputs_.back().traits & traits); }

TypeId Signature::OutputType(const opinfer::Outputs &outputs, size_t index) const {
  const opinfer::Dtype dtype = outputs[index].dtype;
  const TypeId type = ToTypeId(dtype);
  if (type != kTypeUnknown) return type;
  const char *name = outputs_[std::min(index, outputs_.size() - 1)].name;
  if (dtype == opinfer::Dtype::kUnknown) Place{op_, name}.NeedKnown("dtype");
  MS_EXCEPTION(TypeError) << op_ << ": " << name << " would be " << opinfer::DtypeName(dtype)
                          << ", a dtype that MindSpore lacks";
}

AbstractBasePtr Signature::ToAbstract(const opinfer::Outputs &outputs, bool as_tuple) const {
  const auto tensor = [&](size_t index) {
    const BaseShapePtr shape = std::make_shared<abstract::TensorShape>(outputs[index].shape.ToVector());
    return std::make_shared<abstract::AbstractTensor>(TypeIdToType(OutputType(outputs, index)), shape);
  };
  if (!as_tuple) return tensor(0);
  AbstractBasePtrList tensors;
  tensors.reserve(outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i) tensors.push_back(tensor(i));
  return std::make_shared<abstract::AbstractTuple>(std::move(tensors));
}

size_t CountArguments(const AbstractBasePtrList &args) {
  for (const AbstractBasePtr &arg : args) MS_EXCEPTION_IF_NULL(arg);
  size_t count = args.size();
  while (count > 0 && args[count - 1]->isa<abstract::AbstractMonad>()) --count;
  return count;
}

InputTensors::InputTensors(const Signature &signature, const AbstractBasePtrList &args, size_t count) {
  const std::vector<Port> &ports = signature.inputs();
  const abstract::AbstractSequence *packed = Packed(signature, args, count);
  const size_t loose = packed == nullptr ? count : count - 1;
  const size_t total = packed == nullptr ? count : loose + packed->size();
  // The inputs point at the tensors, which must therefore not move.
  tensors_.reserve(total);
  for (size_t i = 0; i < total; ++i) {
    const AbstractBasePtr &arg = i < loose ? args[i] : packed->elements()[i - loose];
    if (IsNone(*arg)) {
      inputs_.push_back(nullptr);
      continue;
    }
    opinfer::Tensor *tensor = &tensors_.emplace_back();
    inputs_.push_back(tensor);
    // An input too many is for the rule to refuse.
    if (i >= ports.size() && (ports.empty() || !(ports.back().traits & kVariadic))) continue;
    const Port &port = ports[std::min(i, ports.size() - 1)];
    ReadTensor({signature.op(), port.name}, arg, FetchOf(port), tensor);
  }
}

InputTensors::~InputTensors() = default;

void Raise(const opinfer::ShapeError &error) {
  if (error.kind() == opinfer::ShapeError::Kind::kDtype) MS_EXCEPTION(TypeError) << error.what();
  MS_EXCEPTION(ValueError) << error.what();
}

}  // namespace mindspore::ops::opgen
