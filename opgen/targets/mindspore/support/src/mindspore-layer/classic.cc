// Reads a primitive's attributes, and registers infer functions in the classic style.
#include "opinfer/mindspore-layer/classic.h"

#include <memory>
#include <string_view>

#include "mindapi/ir/tensor.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

// Null if the attribute is not given.
ValuePtr FindAttr(const Primitive &primitive, const char *name) {
  // Under MindSpore's ABI every new string is an allocation.
  thread_local std::string key;
  key.assign(name);
  ValuePtr value = primitive.GetAttr(key);
  // MindSpore renames this attribute on its way from Python.
  if (value == nullptr && key == "data_format") value = primitive.GetAttr(key.assign("format"));
  return value == nullptr || value->isa<None>() ? nullptr : value;
}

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
  if (sequence == nullptr) place.Refuse("a tuple or a list", value->ToString());
  for (const ValuePtr &item : sequence->value()) Convert(place, item, &result->emplace_back());
}

// REGISTER_PRIMITIVE_EVAL_IMPL takes a function, but only an object can declare value dependence.
class FunctionInfer final : public abstract::OpInferBase {
 public:
  FunctionInfer(abstract::InferAbstractImpl infer, const Signature &signature) : infer_(infer), signature_(signature) {}

  AbstractBasePtr InferShapeAndType(const abstract::AnalysisEnginePtr &engine, const PrimitivePtr &primitive,
                                    const AbstractBasePtrList &input_args) const override {
    return infer_(engine, primitive, input_args);
  }
  BaseShapePtr InferShape(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override {
    return infer_(nullptr, primitive, input_args)->GetShape();
  }
  TypePtr InferType(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override {
    return infer_(nullptr, primitive, input_args)->GetType();
  }
  std::set<int64_t> GetValueDependArgIndices() const override { return signature_.ValueDependentInputs(); }

 private:
  abstract::InferAbstractImpl infer_;
  const Signature &signature_;
};

}  // namespace

Call::Call(const Signature &signature, const PrimitivePtr &primitive, const AbstractBasePtrList &input_args)
    : signature_(signature), primitive_(primitive), inputs_(signature, input_args, CountArguments(input_args)) {}

template <typename Field>
void Call::ReadAttr(const char *name, Field *field) const {
  if (const ValuePtr value = FindAttr(*primitive_, name)) Assign({signature_.op(), name}, value, field);
}

template void Call::ReadAttr(const char *, opinfer::IntAttr *) const;
template void Call::ReadAttr(const char *, opinfer::FloatAttr *) const;
template void Call::ReadAttr(const char *, opinfer::BoolAttr *) const;
template void Call::ReadAttr(const char *, opinfer::StrAttr *) const;
template void Call::ReadAttr(const char *, opinfer::DtypeAttr *) const;
template void Call::ReadAttr(const char *, opinfer::TensorAttr *) const;
template void Call::ReadAttr(const char *, opinfer::IntsAttr *) const;
template void Call::ReadAttr(const char *, opinfer::FloatsAttr *) const;
template void Call::ReadAttr(const char *, opinfer::StrsAttr *) const;

void Call::ReadLayout(const char *name, opinfer::StrAttr *field) const {
  if (const ValuePtr value = FindAttr(*primitive_, name)) AssignLayout({signature_.op(), name}, value, field);
}

AbstractBasePtr Call::ToAbstract(const opinfer::Outputs &outputs) const {
  return signature_.ToAbstract(outputs, outputs.size() != 1 || signature_.EndsIn(kVariadic));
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

bool AttrGiven(const BaseOperator &op, const char *name) {
  return FindAttr(api::ToRef<Primitive>(op.impl()), name) != nullptr;
}

}  // namespace mindspore::ops::opgen
