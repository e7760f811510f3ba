// Reads a primitive's attributes, and registers infer functions in the classic style.
#include "opinfer/mindspore-layer/classic.h"

#include <memory>
#include <string_view>

#include "mindapi/ir/tensor.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

ValuePtr RequiredAttr(const BaseOperator &op, const char *name) {
  ValuePtr value = FindAttr(api::ToRef<Primitive>(op.impl()), name);
  if (value == nullptr) MS_EXCEPTION(ValueError) << op.name() << ": the attribute " << name << " is not set";
  return value;
}

template <typename Field>
Field KnownField(const Place &place, const ValuePtr &value) {
  Field field = opinfer::kAbsent;
  Assign(place, value, &field);
  if (!field.known()) place.NeedKnown("value");
  return field;
}

void Convert(const Place &place, const ValuePtr &value, int64_t *result) {
  *result = KnownField<opinfer::IntAttr>(place, value).value();
}

void Convert(const Place &place, const ValuePtr &value, float *result) {
  *result = static_cast<float>(KnownField<opinfer::FloatAttr>(place, value).value());
}

void Convert(const Place &place, const ValuePtr &value, opinfer::Element *result) {
  *result = KnownField<opinfer::NumberAttr>(place, value).value();
}

void Convert(const Place &place, const ValuePtr &value, bool *result) {
  *result = KnownField<opinfer::BoolAttr>(place, value).value();
}

void Convert(const Place &place, const ValuePtr &value, std::string *result) {
  *result = KnownField<opinfer::StrAttr>(place, value).value();
}

void Convert(const Place &place, const ValuePtr &value, TypeId *result) {
  *result = ToTypeId(KnownField<opinfer::DtypeAttr>(place, value).value());
}

void Convert(const Place &place, const ValuePtr &value, api::TensorPtr *result) {
  if (!value->isa<tensor::Tensor>()) place.Refuse("a tensor", value->ToString());
  *result = api::MakeShared<api::Tensor>(value);
}

template <typename Item>
void Convert(const Place &place, const ValuePtr &value, std::vector<Item> *result) {
  auto *sequence = value->cast_ptr<ValueSequence>();
  if (sequence == nullptr) return Convert(place, value, &result->emplace_back());
  for (const ValuePtr &item : sequence->value()) Convert(place, item, &result->emplace_back());
}

[[noreturn]] void RefuseInputs(const Signature &signature, size_t count) {
  std::string names;
  for (const Port &input : signature.inputs()) names.append(names.empty() ? "" : ", ").append(input.name);
  MS_EXCEPTION(ValueError) << signature.op() << ": takes the inputs (" << names << "), but was given " << count;
}

// `<Op>Infer` has MindSpore's fixed parameters, so InferShape tells it through this what it asks for.
thread_local bool wants_bounds = false;

struct AskingForBounds {
  AskingForBounds() { wants_bounds = true; }
  ~AskingForBounds() { wants_bounds = false; }
};

// REGISTER_PRIMITIVE_EVAL_IMPL takes a function, but only an object can declare value dependence.
class FunctionInfer final : public abstract::OpInferBase {
 public:
  FunctionInfer(abstract::InferAbstractImpl infer, const Signature &signature) : infer_(infer), signature_(signature) {}

  AbstractBasePtr InferShapeAndType(const abstract::AnalysisEnginePtr &engine, const PrimitivePtr &primitive,
                                    const AbstractBasePtrList &input_args) const override {
    return infer_(engine, primitive, input_args);
  }
  BaseShapePtr InferShape(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override {
    const AskingForBounds asking;
    return infer_(nullptr, primitive, input_args)->GetShape();
  }
  TypePtr InferType(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override {
    return infer_(nullptr, primitive, input_args)->GetType();
  }
  std::set<int64_t> GetValueDependArgIndices() const override {
    return signature_.ValueDependentInputs(signature_.positions());
  }

 private:
  abstract::InferAbstractImpl infer_;
  const Signature &signature_;
};

}  // namespace

Call::Call(const Signature &signature, const PrimitivePtr &primitive, const AbstractBasePtrList &input_args)
    : signature_(signature),
      primitive_(primitive),
      args_(input_args),
      inputs_(signature, signature.positions(), primitive.get(), input_args) {
  MS_EXCEPTION_IF_NULL(primitive);
  if (inputs_.is_open()) Place{signature.op(), signature.inputs().back().name}.NeedKnown("length");
  if (inputs_.count() > signature.inputs().size()) RefuseInputs(signature, inputs_.count());
}

template <typename Field>
void Call::ReadAttr(const std::string &name, Field *field) const {
  ValuePtr copy;
  if (const ValuePtr &value = AttrOf(*primitive_, name, &copy)) Assign({signature_.op(), name.c_str()}, value, field);
}

template void Call::ReadAttr(const std::string &, opinfer::IntAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::FloatAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::BoolAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::StrAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::DtypeAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::TensorAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::NumberAttr *) const;
template void Call::ReadAttr(const std::string &, opinfer::EnumAttr *) const;

template <typename Item>
void Call::ReadAttr(const std::string &name, opinfer::ListAttr<Item> *field, unsigned traits) const {
  ValuePtr copy;
  const ValuePtr &value = AttrOf(*primitive_, name, &copy);
  if (value != nullptr) AssignList({signature_.op(), name.c_str()}, value, (traits & kSpreads) != 0, field);
}

template void Call::ReadAttr<opinfer::IntAttr>(const std::string &, opinfer::IntsAttr *, unsigned) const;
template void Call::ReadAttr<opinfer::FloatAttr>(const std::string &, opinfer::FloatsAttr *, unsigned) const;
template void Call::ReadAttr<opinfer::StrAttr>(const std::string &, opinfer::StrsAttr *, unsigned) const;

void Call::ReadLayout(const std::string &name, opinfer::StrAttr *field) const {
  ValuePtr copy;
  const ValuePtr &value = AttrOf(*primitive_, name, &copy);
  if (value != nullptr) AssignLayout({signature_.op(), name.c_str()}, value, field);
}

[[gnu::noinline]] void Call::Settle(const void *bound, Rule rule, opinfer::Outputs *outputs) const {
  const auto run = [&](int trial) {
    return rule(bound, InputTensors(signature_, signature_.positions(), primitive_.get(), args_, trial).get());
  };
  if (LacksDtype(*outputs)) FindDtypes(run, outputs);
  if (wants_bounds) TakeBounds(outputs);
}

AbstractBasePtr Call::Run(const void *bound, Rule rule) const {
  try {
    opinfer::Outputs outputs = rule(bound, inputs_.get());
    bool is_settled = !signature_.Gives(kList);
    for (const opinfer::Tensor &y : outputs) is_settled &= y.dtype != opinfer::Dtype::kUnknown && y.dim_bounds.empty();
    if (!is_settled) Settle(bound, rule, &outputs);
    return signature_.ToAbstract(outputs, inputs_, false);
  } catch (const opinfer::ShapeError &error) {
    Raise(error);
  }
}

InferRegistration::InferRegistration(const char *name, abstract::InferAbstractImpl infer, const Signature &signature) {
  const abstract::RegisterStandardPrimitiveEvalHelper helper(
    abstract::GetPrimitiveInferMapPtr(), std::make_shared<Primitive>(name),
    std::make_shared<FunctionInfer>(infer, signature), false);
}

template <typename T>
T AttrValue(const BaseOperator &op, const char *name) {
  T result{};
  Convert({op.name().c_str(), name}, RequiredAttr(op, name), &result);
  return result;
}

template int64_t AttrValue(const BaseOperator &, const char *);
template float AttrValue(const BaseOperator &, const char *);
template opinfer::Element AttrValue(const BaseOperator &, const char *);
template bool AttrValue(const BaseOperator &, const char *);
template std::string AttrValue(const BaseOperator &, const char *);
template TypeId AttrValue(const BaseOperator &, const char *);
template api::TensorPtr AttrValue(const BaseOperator &, const char *);
template std::vector<int64_t> AttrValue(const BaseOperator &, const char *);
template std::vector<float> AttrValue(const BaseOperator &, const char *);
template std::vector<std::string> AttrValue(const BaseOperator &, const char *);

std::string LayoutValue(const BaseOperator &op, const char *name) {
  opinfer::StrAttr layout = opinfer::kAbsent;
  AssignLayout({op.name().c_str(), name}, RequiredAttr(op, name), &layout);
  return std::string(layout.value());
}

std::string EnumValue(const BaseOperator &op, const char *name,
                      std::initializer_list<std::pair<const char *, int64_t>> codes) {
  const std::string op_name = op.name();
  const Place place{op_name.c_str(), name};
  const auto field = KnownField<opinfer::EnumAttr>(place, RequiredAttr(op, name));
  if (!field.code()) return std::string(field.value());
  for (const auto &[word, code] : codes) {
    if (code == *field.code()) return word;
  }
  place.Refuse("the integer of one of its choices", std::to_string(*field.code()));
}

api::ValuePtr MakeNumber(opinfer::Element number) { return api::MakeShared<api::Value>(NumberValue(number)); }

bool AttrGiven(const BaseOperator &op, const char *name) {
  return FindAttr(api::ToRef<Primitive>(op.impl()), name) != nullptr;
}

}  // namespace mindspore::ops::opgen
