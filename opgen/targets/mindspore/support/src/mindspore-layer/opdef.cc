// Runs a rule on the arguments of an op in the current style, and describes the op in an OpDef.
#include "opinfer/mindspore-layer/opdef.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "ir/tensor.h"
#include "ops/ops_frontend_func_impl.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

// With one of these, the number of results differs between calls.
constexpr unsigned kUncounted = kOptional | kVariadic | kList | kConditional;

// InferInfo's public readers need to be told a value's exact type, and cannot tell it.
struct Unwrapped : InferInfo {
  static AbstractBasePtr Of(const InferInfoPtr &info, bool keep_tensor_value) {
    if (AbstractBasePtr given = (info.get()->*&Unwrapped::GetAbstractPtr)()) return given;
    const ValuePtr value = (info.get()->*&Unwrapped::GetValuePtr)();
    if (value == nullptr) return std::make_shared<abstract::AbstractNone>();
    return Of(value, keep_tensor_value);
  }

  static AbstractBasePtr Of(const ValuePtr &value, bool keep_tensor_value) {
    if (auto *sequence = value->cast_ptr<ValueSequence>()) {
      AbstractBasePtrList items;
      for (const ValuePtr &item : sequence->value()) items.push_back(Of(item, keep_tensor_value));
      return std::make_shared<abstract::AbstractTuple>(items);
    }
    auto *given = value->cast_ptr<tensor::Tensor>();
    if (given == nullptr) return value->ToAbstract();
    // An eager op's tensors all have values, and reading one waits for the device.
    const auto result = std::make_shared<abstract::AbstractTensor>(given->Dtype(), given->shape());
    if (keep_tensor_value) result->set_value(value);
    return result;
  }
};

// Keeps in `agreed` only what `other` says too.
void KeepAgreed(const opinfer::Tensor &other, opinfer::Tensor *agreed) {
  const opinfer::Shape no_rank = {opinfer::kUnknownRank};
  if (agreed->dtype != other.dtype) agreed->dtype = opinfer::Dtype::kUnknown;
  if (agreed->shape != other.shape || !other.value) agreed->value.reset();
  for (size_t i = 0; agreed->value && i < agreed->value->size(); ++i) {
    if ((*agreed->value)[i] != (*other.value)[i]) (*agreed->value)[i] = opinfer::kUnknown;
  }
  // A bound is needed only by a running kernel, which knows its attributes.
  agreed->dim_bounds.clear();
  if (agreed->shape.size() != other.shape.size() || agreed->shape == no_rank || other.shape == no_rank) {
    agreed->shape = no_rank;
    return;
  }
  for (size_t axis = 0; axis < other.shape.size(); ++axis) {
    if (agreed->shape[axis] != other.shape[axis]) agreed->shape[axis] = opinfer::kUnknownDim;
  }
}

[[noreturn]] void RefuseCount(const char *op, size_t wanted, size_t given) {
  MS_EXCEPTION(ValueError) << op << ": takes " << wanted << " arguments, its inputs and its attributes with None for "
                           << "any that is left out, not " << given;
}

OpInputArg InputArg(const Port &input) {
  OpInputArg arg{input.name, input.type, false, "", {}, (input.traits & kOptional) != 0};
  if (input.traits & (kList | kVariadic)) {
    arg.arg_dtype_ = DT_TUPLE_TENSOR;
    arg.cast_dtype_ = {DT_LIST_TENSOR};
  } else if (input.type == DT_TUPLE_INT || input.type == DT_TUPLE_FLOAT) {
    arg.cast_dtype_ = {DT_TENSOR, input.type == DT_TUPLE_INT ? DT_LIST_INT : DT_LIST_FLOAT};
  } else if (input.type != DT_TENSOR) {
    arg.cast_dtype_ = {DT_TENSOR};
  } else if (input.traits & kValueDependent) {
    arg.cast_dtype_ = {DT_NUMBER, DT_TUPLE_INT, DT_LIST_INT};
  } else if (!(input.traits & kWritten)) {
    arg.cast_dtype_ = {DT_NUMBER};
  }
  return arg;
}

OpInputArg AttributeArg(const Attribute &attr, bool at_init) {
  OpInputArg arg{attr.name, attr.type, at_init, "", {}, (attr.traits & kOptional) != 0};
  if (attr.type == DT_TYPE) {
    arg.arg_dtype_ = DT_INT;
    arg.arg_handler_ = "dtype_to_type_id";
  } else if (attr.type == DT_TUPLE_INT || attr.type == DT_TUPLE_FLOAT) {
    arg.cast_dtype_ = {attr.type == DT_TUPLE_INT ? DT_LIST_INT : DT_LIST_FLOAT};
    // MindSpore's cast makes a tuple of one item.
    if (attr.traits & kFixedLength) arg.cast_dtype_.push_back(attr.type == DT_TUPLE_INT ? DT_INT : DT_FLOAT);
  }
  return arg;
}

class RuleFrontendImpl final : public OpFrontendFuncImpl {
 public:
  explicit RuleFrontendImpl(const RuleFuncImpl &impl) : impl_(impl) {}
  AbstractBasePtr InferAbstract(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override {
    return impl_.InferAbstract(input_args, primitive);
  }

 private:
  const RuleFuncImpl &impl_;
};

}  // namespace

RuleFuncImpl::RuleFuncImpl(Run run, const char *op, std::initializer_list<Port> inputs,
                           std::initializer_list<Attribute> attrs, std::initializer_list<Port> outputs,
                           std::initializer_list<int> positions)
    : run_(run),
      signature_(op, inputs, outputs, positions, attrs.size()),
      attrs_(attrs),
      binding_{signature_.positions(), "", signature_.Gives(kUncounted), true} {}

RuleFuncImpl::RuleFuncImpl(const RuleFuncImpl &) = default;

RuleFuncImpl::~RuleFuncImpl() = default;

// Outputs are large, so each of these functions makes them in its caller's place.
opinfer::Outputs RuleFuncImpl::RunEachGuess(Arguments *args) const {
  opinfer::Outputs agreed = FirstAccepted(args);
  if (!args->guesses_.empty()) AddOtherGuesses(args, &agreed);
  return agreed;
}

opinfer::Outputs RuleFuncImpl::FirstAccepted(Arguments *args) const {
  std::optional<opinfer::ShapeError> refusal;
  do {
    try {
      return run_(args);
    } catch (const opinfer::ShapeError &error) {
      if (!refusal) refusal = error;
    }
  } while (args->Retry());
  throw *refusal;
}

void RuleFuncImpl::AddOtherGuesses(Arguments *args, opinfer::Outputs *agreed) const {
  while (args->Retry()) {
    try {
      const opinfer::Outputs outputs = run_(args);
      if (outputs.counts != agreed->counts) Place{signature_.op(), "outputs"}.NeedKnown("number");
      if (outputs.item_dtype != agreed->item_dtype) agreed->item_dtype = opinfer::Dtype::kUnknown;
      for (size_t i = 0; i < outputs.size(); ++i) KeepAgreed(outputs[i], &(*agreed)[i]);
    } catch (const opinfer::ShapeError &) {
      // The attributes cannot have these values.
    }
  }
}

// A built-in op takes a variadic input of unknown length, so its rule must answer too.
opinfer::Outputs RuleFuncImpl::WithoutShapes(const std::function<opinfer::Outputs(int trial)> &run) const {
  if (signature_.Gives(kUncounted) || !signature_.GivesOnlyTensors()) {
    Place{signature_.op(), signature_.inputs().back().name}.NeedKnown("length");
  }
  opinfer::Outputs outputs;
  for (size_t i = 0; i < signature_.outputs().size(); ++i) {
    outputs.emplace_back().shape = {opinfer::kUnknownRank};
    outputs.counts.push_back(1);
  }
  FindDtypes(run, &outputs);
  return outputs;
}

opinfer::Outputs RuleFuncImpl::Infer(Arguments *args, bool needs_dtypes) const {
  OnCall();
  const Binding &bound = args->binding_;
  // Another built-in op may share this one's class, and take further arguments.
  if (bound.builtin.empty() && args->inputs_.count() != bound.positions.count) {
    RefuseCount(signature_.op(), bound.positions.count, args->inputs_.count());
  }
  const auto run = [&](int trial) {
    Arguments tried(*this, bound, args->primitive_, args->args_, trial);
    return RunEachGuess(&tried);
  };
  const auto with_dtypes = [&] {
    opinfer::Outputs outputs = RunEachGuess(args);
    if (needs_dtypes && LacksDtype(outputs)) FindDtypes(run, &outputs);
    return outputs;
  };
  try {
    if (args->inputs_.is_open()) {
      if (bound.builtin.empty()) Place{signature_.op(), signature_.inputs().back().name}.NeedKnown("length");
      return WithoutShapes(run);
    }
    return with_dtypes();
  } catch (const opinfer::ShapeError &error) {
    Raise(error);
  }
}

AbstractBasePtr RuleFuncImpl::ToAbstract(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args,
                                         bool bounded) const {
  const Binding &bound = binding();
  Arguments args(*this, bound, primitive.get(), input_args);
  opinfer::Outputs outputs = Infer(&args, true);
  if (bounded && bound.has_frontend) TakeBounds(&outputs);
  return signature_.ToAbstract(outputs, args.inputs_, bound.always_tuple);
}

template <typename Argument>
AbstractBasePtrList RuleFuncImpl::Unwrap(const std::vector<Argument> &given) const {
  const std::vector<Port> &inputs = signature_.inputs();
  const std::vector<int> &positions = binding().positions.of;
  AbstractBasePtrList args;
  args.reserve(given.size());
  for (const Argument &arg : given) {
    MS_EXCEPTION_IF_NULL(arg);
    const auto found = std::find(positions.begin(), positions.end(), static_cast<int>(args.size()));
    const auto parameter = static_cast<size_t>(found - positions.begin());
    args.push_back(Unwrapped::Of(arg, parameter >= inputs.size() || (inputs[parameter].traits & kValueDependent)));
  }
  return args;
}

ShapeArray RuleFuncImpl::Shapes(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const {
  Arguments args(*this, binding(), primitive.get(), input_args);
  opinfer::Outputs outputs = Infer(&args, false);
  signature_.NeedCounts(outputs);
  if (args.binding_.has_frontend) TakeBounds(&outputs);
  ShapeArray shapes;
  for (const opinfer::Tensor &output : outputs) shapes.push_back(output.shape.ToVector());
  return shapes;
}

TypeIdList RuleFuncImpl::Types(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const {
  Arguments args(*this, binding(), primitive.get(), input_args);
  const opinfer::Outputs outputs = Infer(&args, true);
  signature_.NeedCounts(outputs);
  TypeIdList types;
  for (size_t i = 0; i < outputs.size(); ++i) types.push_back(signature_.OutputType(outputs, i));
  return types;
}

ShapeArray RuleFuncImpl::InferShape(const PrimitivePtr &primitive, const InferInfoPtrList &input_infos) const {
  return Shapes(primitive, Unwrap(input_infos));
}

TypeIdList RuleFuncImpl::InferType(const PrimitivePtr &primitive, const InferInfoPtrList &input_infos) const {
  return Types(primitive, Unwrap(input_infos));
}

BaseShapePtr RuleFuncImpl::InferShape(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const {
  return ToAbstract(primitive, input_args, true)->GetShape();
}

TypePtr RuleFuncImpl::InferType(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const {
  return ToAbstract(primitive, input_args, false)->GetType();
}

ShapeArray RuleFuncImpl::InferShape(const PrimitivePtr &primitive, const ValuePtrList &input_values) const {
  return Shapes(primitive, Unwrap(input_values));
}

TypePtrList RuleFuncImpl::InferType(const PrimitivePtr &primitive, const ValuePtrList &input_values) const {
  TypePtrList types;
  for (const TypeId type : Types(primitive, Unwrap(input_values))) types.push_back(TypeIdToType(type));
  return types;
}

AbstractBasePtr RuleFuncImpl::InferAbstract(const AbstractBasePtrList &input_args,
                                            const PrimitivePtr &primitive) const {
  return ToAbstract(primitive, input_args, false);
}

std::set<int64_t> RuleFuncImpl::GetValueDependArgIndices() const {
  const Positions &positions = binding().positions;
  std::set<int64_t> indices = signature_.ValueDependentInputs(positions);
  if (indices.count(-1) > 0) return indices;
  // MindSpore counts the arguments that are no tensors by itself, but only if none is declared.
  const auto is_tensor = [](const Attribute &attr) { return attr.type == DT_TENSOR; };
  if (indices.empty() && std::none_of(attrs_.begin(), attrs_.end(), is_tensor)) return indices;
  const std::vector<Port> &inputs = signature_.inputs();
  for (size_t i = 0; i < positions.of.size(); ++i) {
    if (i >= inputs.size() || inputs[i].type != DT_TENSOR) indices.insert(positions.of[i]);
  }
  indices.erase(Positions::kNowhere);
  return indices;
}

OpDef RuleFuncImpl::MakeOpDef(const char *name) {
  OpDef def{name, {}, {}, {}, {}, *this, false, false, false};
  const std::vector<Port> &inputs = signature_.inputs();
  const std::vector<int> &positions = signature_.positions().of;
  def.args_.resize(positions.size());
  std::vector<SignatureEnumRW> access(positions.size(), kRWDefault);
  int last_input = -1;
  for (size_t i = 0; i < inputs.size(); ++i) {
    def.args_[positions[i]] = InputArg(inputs[i]);
    if (inputs[i].traits & kWritten) access[positions[i]] = kRWWrite;
    last_input = std::max(last_input, positions[i]);
  }
  // MindSpore puts what a primitive's constructor took after the arguments of the call.
  for (size_t i = 0; i < attrs_.size(); ++i) {
    const int position = positions[inputs.size() + i];
    def.args_[position] = AttributeArg(attrs_[i], position > last_input);
  }
  const bool writes = std::count(access.begin(), access.end(), kRWWrite) > 0;
  for (size_t i = 0; i < def.args_.size(); ++i) {
    const OpInputArg &arg = def.args_[i];
    def.indexes_[arg.arg_name_] = i;
    if (writes && !arg.as_init_arg_) def.signatures_.emplace_back(arg.arg_name_, access[i], kKindDefault);
  }
  const std::vector<Port> &outputs = signature_.outputs();
  if (outputs.size() == 1 && (outputs[0].traits & kList)) {
    def.returns_.push_back({outputs[0].name, DT_TUPLE_TENSOR, outputs[0].alias < 0 ? -1 : positions[outputs[0].alias]});
  } else if (signature_.Gives(kUncounted)) {
    def.returns_.push_back({"outputs", signature_.GivesOnlyTensors() ? DT_TUPLE_TENSOR : DT_TUPLE_ANY, -1});
  } else {
    for (const Port &y : outputs) def.returns_.push_back({y.name, y.type, y.alias < 0 ? -1 : positions[y.alias]});
  }
  return def;
}

FrontendRegistration::FrontendRegistration(const char *name, const RuleFuncImpl &impl) {
  const RegFrontendFuncImplHelper helper(name, std::make_shared<RuleFrontendImpl>(impl));
}

}  // namespace mindspore::ops::opgen
