// Runs a rule on the arguments of an op in the current style, and describes the op in an OpDef.
#include "opinfer/mindspore-layer/opdef.h"

#include <memory>
#include <optional>
#include <utility>

#include "ir/tensor.h"
#include "ops/ops_frontend_func_impl.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

// The runs of one call, beyond which the caller must make more of its attributes known.
constexpr size_t kMostRuns = 4096;

// InferInfo's public readers need to be told a value's exact type, and cannot tell it.
struct Unwrapped : InferInfo {
  static AbstractBasePtr Of(InferInfo *info, bool keep_tensor_value) {
    if (AbstractBasePtr given = (info->*&Unwrapped::GetAbstractPtr)()) return given;
    const ValuePtr value = (info->*&Unwrapped::GetValuePtr)();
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
void KeepAgreed(const Signature &signature, const opinfer::Outputs &other, opinfer::Outputs *agreed) {
  if (other.size() != agreed->size()) Place{signature.op(), "outputs"}.NeedKnown("number");
  const opinfer::Shape no_rank = {opinfer::kUnknownRank};
  for (size_t i = 0; i < other.size(); ++i) {
    opinfer::Tensor &tensor = (*agreed)[i];
    const opinfer::Shape &shape = other[i].shape;
    if (tensor.dtype != other[i].dtype) tensor.dtype = opinfer::Dtype::kUnknown;
    if (tensor.shape.size() != shape.size() || tensor.shape == no_rank || shape == no_rank) {
      tensor.shape = no_rank;
      continue;
    }
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      if (tensor.shape[axis] != shape[axis]) tensor.shape[axis] = opinfer::kUnknownDim;
    }
  }
}

class RuleFrontendImpl final : public OpFrontendFuncImpl {
 public:
  explicit RuleFrontendImpl(const RuleFuncImpl &impl) : impl_(impl) {}
  AbstractBasePtr InferAbstract(const PrimitivePtr &, const AbstractBasePtrList &input_args) const override {
    return impl_.InferAbstract(input_args);
  }

 private:
  const RuleFuncImpl &impl_;
};

}  // namespace

Arguments::Arguments(const Signature &signature, const AbstractBasePtrList &args, size_t input_count)
    : signature_(signature), args_(args), input_count_(input_count), inputs_(signature, args, input_count) {}

// Null for None.
ValuePtr Arguments::Next(const char *name) {
  ValuePtr value = ValueOf({signature_.op(), name}, args_[input_count_ + next_attr_++]);
  return value->isa<None>() ? nullptr : value;
}

size_t Arguments::Pick(size_t count) {
  if (next_guess_ == guesses_.size()) guesses_.push_back({0, count});
  return guesses_[next_guess_++].taken;
}

bool Arguments::Retry() {
  next_attr_ = next_guess_ = 0;
  for (Guess &guess : guesses_) {
    if (++guess.taken < guess.count) return true;
    guess.taken = 0;
  }
  return false;
}

template <typename Field, typename Choice>
void Arguments::ReadChoice(const char *name, Field *field, std::initializer_list<Choice> choices) {
  const ValuePtr value = Next(name);
  if (value == nullptr) return;
  if (choices.size() > 0 && value->isa<ValueAny>()) {
    *field = choices.begin()[Pick(choices.size())];
  } else {
    Assign({signature_.op(), name}, value, field);
  }
}

template <typename Item>
void Arguments::ReadList(const char *name, opinfer::ListAttr<Item> *field) {
  const Place place{signature_.op(), name};
  auto *sequence = args_[input_count_ + next_attr_]->cast_ptr<abstract::AbstractSequence>();
  if (sequence == nullptr || sequence->dynamic_len()) {
    if (const ValuePtr value = Next(name)) Assign(place, value, field);
    return;
  }
  // A ValueTuple would cost more than the rule does.
  ++next_attr_;
  *field = {};
  for (const AbstractBasePtr &given : sequence->elements()) {
    Item item = opinfer::kAbsent;
    Assign(place, ValueOf(place, given), &item);
    field->push_back(std::move(item));
  }
}

void Arguments::Read(const char *name, opinfer::IntAttr *field, std::initializer_list<int64_t> choices) {
  ReadChoice(name, field, choices);
}

void Arguments::Read(const char *name, opinfer::FloatAttr *field, std::initializer_list<double> choices) {
  ReadChoice(name, field, choices);
}

void Arguments::Read(const char *name, opinfer::BoolAttr *field) { ReadChoice(name, field, {false, true}); }

void Arguments::Read(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices) {
  ReadChoice(name, field, choices);
}

void Arguments::Read(const char *name, opinfer::DtypeAttr *field) {
  if (const ValuePtr value = Next(name)) Assign({signature_.op(), name}, value, field);
}

void Arguments::Read(const char *name, opinfer::TensorAttr *field) {
  const AbstractBasePtr &arg = args_[input_count_ + next_attr_++];
  if (IsNone(*arg)) return;
  opinfer::Tensor tensor;
  ReadTensor({signature_.op(), name}, arg, Fetch::kAlways, &tensor);
  *field = std::move(tensor);
}

void Arguments::Read(const char *name, opinfer::IntsAttr *field) { ReadList(name, field); }

void Arguments::Read(const char *name, opinfer::FloatsAttr *field) { ReadList(name, field); }

void Arguments::Read(const char *name, opinfer::StrsAttr *field) { ReadList(name, field); }

void Arguments::ReadLayout(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices) {
  const ValuePtr value = Next(name);
  if (value == nullptr) return;
  if (value->isa<ValueAny>()) {
    *field = choices.begin()[Pick(choices.size())];
  } else {
    AssignLayout({signature_.op(), name}, value, field);
  }
}

RuleFuncImpl::RuleFuncImpl(const char *op, std::initializer_list<Port> inputs, std::initializer_list<Attribute> attrs,
                           std::initializer_list<Port> outputs)
    : signature_(op, inputs, outputs), attrs_(attrs) {}

RuleFuncImpl::~RuleFuncImpl() = default;

opinfer::Outputs RuleFuncImpl::Infer(const AbstractBasePtrList &input_args) const {
  const size_t count = CountArguments(input_args);
  const std::vector<Port> &inputs = signature_.inputs();
  const size_t expected = inputs.size() + attrs_.size();
  // A running graph passes a variadic input's tensors one by one.
  if (count < expected || (count > expected && (inputs.empty() || !(inputs.back().traits & kVariadic)))) {
    MS_EXCEPTION(ValueError) << signature_.op() << ": takes " << expected << " arguments, its inputs and then its "
                             << "attributes with None for any that is left out, not " << count;
  }
  Arguments args(signature_, input_args, count - attrs_.size());
  std::optional<opinfer::Outputs> agreed;
  std::optional<opinfer::ShapeError> refusal;
  size_t runs = 0;
  do {
    if (++runs > kMostRuns) Place{signature_.op(), "more attributes"}.NeedKnown("value");
    try {
      opinfer::Outputs outputs = RunRule(&args);
      if (args.guesses_.empty()) return outputs;
      if (agreed) {
        KeepAgreed(signature_, outputs, &*agreed);
      } else {
        agreed = std::move(outputs);
      }
    } catch (const opinfer::ShapeError &error) {
      if (!refusal) refusal = error;
    }
  } while (args.Retry());
  if (!agreed) Raise(*refusal);
  return std::move(*agreed);
}

opinfer::Outputs RuleFuncImpl::Infer(const InferInfoPtrList &input_infos) const {
  const std::vector<Port> &inputs = signature_.inputs();
  AbstractBasePtrList args;
  args.reserve(input_infos.size());
  for (size_t i = 0; i < input_infos.size(); ++i) {
    MS_EXCEPTION_IF_NULL(input_infos[i]);
    const bool wanted = i >= inputs.size() || (inputs[i].traits & kValueDependent);
    args.push_back(Unwrapped::Of(input_infos[i].get(), wanted));
  }
  return Infer(args);
}

ShapeArray RuleFuncImpl::InferShape(const PrimitivePtr &, const InferInfoPtrList &input_infos) const {
  ShapeArray shapes;
  for (const opinfer::Tensor &output : Infer(input_infos)) shapes.push_back(output.shape.ToVector());
  return shapes;
}

TypeIdList RuleFuncImpl::InferType(const PrimitivePtr &, const InferInfoPtrList &input_infos) const {
  const opinfer::Outputs outputs = Infer(input_infos);
  TypeIdList types;
  for (size_t i = 0; i < outputs.size(); ++i) types.push_back(signature_.OutputType(outputs, i));
  return types;
}

AbstractBasePtr RuleFuncImpl::InferAbstract(const AbstractBasePtrList &input_args) const {
  const bool as_tuple = signature_.outputs().size() != 1 || signature_.EndsIn(kOptional | kVariadic);
  return signature_.ToAbstract(Infer(input_args), as_tuple);
}

std::set<int64_t> RuleFuncImpl::GetValueDependArgIndices() const {
  std::set<int64_t> indices = signature_.ValueDependentInputs();
  if (indices.count(-1) > 0) return indices;
  // MindSpore counts the arguments that are no tensors by itself, but only if none is declared.
  bool declares = !indices.empty();
  for (const Attribute &attr : attrs_) declares = declares || attr.type == DT_TENSOR;
  for (size_t i = 0; declares && i < attrs_.size(); ++i) {
    indices.insert(static_cast<int64_t>(signature_.inputs().size() + i));
  }
  return indices;
}

OpDef RuleFuncImpl::MakeOpDef(const char *name) {
  OpDef def{name, {}, {}, {}, {}, *this, false, false, false};
  for (const Port &input : signature_.inputs()) {
    const bool variadic = input.traits & kVariadic;
    std::vector<OP_DTYPE> casts;
    if (variadic) {
      casts = {DT_LIST_TENSOR};
    } else if (input.traits & kValueDependent) {
      casts = {DT_NUMBER, DT_TUPLE_INT, DT_LIST_INT};
    }
    def.args_.push_back(
      {input.name, variadic ? DT_TUPLE_TENSOR : DT_TENSOR, false, "", casts, (input.traits & kOptional) != 0});
  }
  for (const Attribute &attr : attrs_) {
    const bool is_dtype = attr.type == DT_TYPE;
    std::vector<OP_DTYPE> casts;
    if (attr.type == DT_TUPLE_INT) casts = {DT_LIST_INT};
    if (attr.type == DT_TUPLE_FLOAT) casts = {DT_LIST_FLOAT};
    def.args_.push_back({attr.name, is_dtype ? DT_INT : attr.type, true, is_dtype ? "dtype_to_type_id" : "", casts,
                         (attr.traits & kOptional) != 0});
  }
  for (size_t i = 0; i < def.args_.size(); ++i) def.indexes_[def.args_[i].arg_name_] = i;
  if (signature_.EndsIn(kOptional | kVariadic)) {
    def.returns_.push_back({"outputs", DT_TUPLE_TENSOR, -1});
  } else {
    for (const Port &output : signature_.outputs()) def.returns_.push_back({output.name, DT_TENSOR, -1});
  }
  return def;
}

FrontendRegistration::FrontendRegistration(const char *name, const RuleFuncImpl &impl) {
  const RegFrontendFuncImplHelper helper(name, std::make_shared<RuleFrontendImpl>(impl));
}

}  // namespace mindspore::ops::opgen
