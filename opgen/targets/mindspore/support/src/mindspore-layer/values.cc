// MindSpore holds a value in one of three ways: as objects while it compiles a graph, as a tensor,
// or as bare bytes while the graph runs. Its own readers convert between no two dtypes.
#include "values.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>

#include "base/bfloat16.h"
#include "base/float16.h"
#include "ir/kernel_tensor_value.h"
#include "ir/tensor.h"
#include "members.h"
#include "mindapi/base/format.h"

namespace mindspore::ops::opgen {
namespace {

using opinfer::Dtype;
using opinfer::Element;
using opinfer::Elements;

// MindSpore keeps a float attribute in single precision, but the 5 / 6 that its user wrote must give
// the shape that it gives in Python. A number from Python has its double beside it; any other has 0.0
// there, and can be recovered if it was a decimal of up to six digits.
double AsWritten(const FP32Imm &single) {
  const float number = single.value();
  if (static_cast<float>(single.prim_value()) == number) return single.prim_value();
  for (double scale = 1; scale <= 1e22; scale *= 10) {
    const double digits = std::nearbyint(number * scale);
    if (!(std::fabs(digits) < 1e6)) break;
    if (static_cast<float>(digits / scale) == number) return digits / scale;
  }
  return number;
}

// Nothing if the value is no number.
inline std::optional<Element> ElementOf(const Value *value) {
  switch (value->tid()) {
    case Int64Imm::kTypeId: return Element(static_cast<const Int64Imm *>(value)->value());
    case FP32Imm::kTypeId: return Element(double{static_cast<const FP32Imm *>(value)->value()});
    case BoolImm::kTypeId: return Element(static_cast<const BoolImm *>(value)->value());
    case ValueAny::kTypeId: return Element();
    case Int32Imm::kTypeId: return Element(static_cast<const Int32Imm *>(value)->value());
    case FP64Imm::kTypeId: return Element(static_cast<const FP64Imm *>(value)->value());
    case Int16Imm::kTypeId: return Element(static_cast<const Int16Imm *>(value)->value());
    case Int8Imm::kTypeId: return Element(static_cast<const Int8Imm *>(value)->value());
    case UInt64Imm::kTypeId: return Element(static_cast<const UInt64Imm *>(value)->value());
    case UInt32Imm::kTypeId: return Element(static_cast<const UInt32Imm *>(value)->value());
    case UInt16Imm::kTypeId: return Element(static_cast<const UInt16Imm *>(value)->value());
    case UInt8Imm::kTypeId: return Element(static_cast<const UInt8Imm *>(value)->value());
    default: return std::nullopt;
  }
}

template <typename Stored, typename Read = Stored>
std::optional<Elements> DecodeAs(const void *data, size_t bytes) {
  std::optional<Elements> elements(std::in_place);
  for (size_t i = 0; i < bytes / sizeof(Stored); ++i) {
    elements->push_back(static_cast<Read>(static_cast<const Stored *>(data)[i]));
  }
  return elements;
}

std::optional<Elements> Decode(Dtype dtype, const void *data, size_t bytes) {
  if (data == nullptr && bytes > 0) return std::nullopt;
  switch (dtype) {
    case Dtype::kBool: return DecodeAs<uint8_t, bool>(data, bytes);
    case Dtype::kInt8: return DecodeAs<int8_t>(data, bytes);
    case Dtype::kInt16: return DecodeAs<int16_t>(data, bytes);
    case Dtype::kInt32: return DecodeAs<int32_t>(data, bytes);
    case Dtype::kInt64: return DecodeAs<int64_t>(data, bytes);
    case Dtype::kUint8: return DecodeAs<uint8_t>(data, bytes);
    case Dtype::kUint16: return DecodeAs<uint16_t>(data, bytes);
    case Dtype::kUint32: return DecodeAs<uint32_t>(data, bytes);
    case Dtype::kUint64: return DecodeAs<uint64_t>(data, bytes);
    case Dtype::kFloat16: return DecodeAs<float16, float>(data, bytes);
    case Dtype::kBfloat16: return DecodeAs<bfloat16, float>(data, bytes);
    case Dtype::kFloat32: return DecodeAs<float>(data, bytes);
    case Dtype::kFloat64: return DecodeAs<double>(data, bytes);
    default: return std::nullopt;
  }
}

std::optional<Elements> ElementsOf(const ValuePtr &value, Dtype dtype) {
  if (value == nullptr || value->isa<ValueAny>()) return std::nullopt;
  if (auto *bytes = value->cast_ptr<KernelTensorValue>()) {
    return Decode(dtype, bytes->GetDataPtr(), bytes->GetDataSize());
  }
  if (auto *given = value->cast_ptr<tensor::Tensor>()) {
    // A tensor that was never filled has no memory.
    if (given->device_address() == nullptr) return std::nullopt;
    const tensor::TensorPtr host = given->cpu();
    return Decode(dtype, host->data_c(), host->DataNBytes());
  }
  std::optional<Elements> elements(std::in_place);
  if (auto *sequence = value->cast_ptr<ValueSequence>()) {
    for (const ValuePtr &item : sequence->value()) {
      elements->push_back(ElementOf(item.get()).value_or(Element()));
    }
  } else {
    elements->push_back(ElementOf(value.get()).value_or(Element()));
  }
  return elements;
}

// The number of elements, or -1 if it is unknown or more than a rule takes.
int64_t SmallCount(const opinfer::Shape &shape) {
  int64_t count = 1;
  for (const int64_t dim : shape) {
    if (dim < 0 || __builtin_mul_overflow(count, dim, &count)) return -1;
  }
  return count <= opinfer::kMaxValue ? count : -1;
}

// The words of a message are made out of line, which keeps the readers small.
[[noreturn]] void RefuseValue(const Place &place, const char *expected, const ValuePtr &value) {
  place.Refuse(expected, value->ToString());
}

// Of a tuple's or a list's items.
Dtype ItemDtype(const Place &place, const TypePtr &type) {
  auto *tuple = type->cast_ptr<Tuple>();
  const TypePtrList items = tuple != nullptr ? tuple->elements() : type->cast_ptr<List>()->elements();
  return items.empty() ? Dtype::kInt64 : DtypeOf(place, items.front());
}

void ReadNumbers(const Place &place, const abstract::AbstractSequence &numbers, opinfer::Tensor *tensor) {
  tensor->dtype = Dtype::kInt64;
  tensor->is_number = true;
  if (numbers.dynamic_len()) {
    tensor->shape.push_back(opinfer::kUnknownDim);
    if (const auto item = numbers.dynamic_len_element_abs()) tensor->dtype = DtypeOf(place, item->GetType());
    return;
  }
  Elements &elements = tensor->value.emplace();
  for (const AbstractBasePtr &item : numbers.elements()) {
    const bool is_scalar = item->isa<abstract::AbstractScalar>();
    const auto element = is_scalar ? ElementOf(Members::ValueIn(*item).get()) : std::nullopt;
    if (!element) place.Refuse("a tensor or a tuple of numbers", numbers.GetType()->ToString());
    const Dtype dtype = DtypeOf(place, Members::TypeIn(*item));
    if (!elements.empty() && dtype != tensor->dtype) {
      place.Refuse("a tensor or a tuple of numbers of one type", numbers.GetType()->ToString());
    }
    tensor->dtype = dtype;
    elements.push_back(*element);
  }
  tensor->shape.push_back(static_cast<int64_t>(elements.size()));
  if (SmallCount(tensor->shape) < 0) tensor->value.reset();
}

ValuePtr ToValue(Element element, Dtype dtype) {
  if (element.kind() == Element::Kind::kBool) return MakeValue(element.AsInt() != 0);
  if (element.kind() == Element::Kind::kUint) return MakeValue(element.AsUint());
  if (element.kind() == Element::Kind::kInt) return MakeValue(element.AsInt());
  if (dtype == Dtype::kFloat32) return MakeValue(static_cast<float>(element.AsFloat()));
  return MakeValue(element.AsFloat());
}

inline const ValuePtr &Stored(const Primitive &primitive, const std::string &name, ValuePtr *copy) {
  // Looking through so many takes less time than hashing the name.
  constexpr size_t kFew = 6;
  const auto &attrs = primitive.attrs();
  if (primitive.shared_mutex() != nullptr || attrs.size() > kFew) return *copy = primitive.GetAttr(name);
  for (const auto &attr : attrs) {
    if (attr.first == name) return attr.second;
  }
  return *copy;
}

// Whether this is a float, or a tuple or a list of floats.
bool IsFloats(const ValuePtr &value) {
  if (value == nullptr) return false;
  auto *sequence = value->cast_ptr<ValueSequence>();
  if (sequence == nullptr) return value->isa<FP32Imm>();
  return !sequence->value().empty() && std::all_of(sequence->value().begin(), sequence->value().end(), IsFloats);
}

}  // namespace

void Place::Refuse(const std::string &expected, const std::string &got) const {
  MS_EXCEPTION(TypeError) << op << ": " << name << " must be " << expected << ", not " << got;
}

void Place::RefuseDtype(const TypePtr &type) const {
  Refuse("a tensor of a dtype that specs have", type == nullptr ? "?" : type->ToString());
}

void Place::NeedKnown(const char *part) const {
  MS_EXCEPTION(ValueError) << op << ": the " << part << " of " << name << " must be known when the graph is compiled";
}

Dtype ToDtype(TypeId type) { return DtypeFor(type); }

TypeId ToTypeId(Dtype dtype) {
  for (const auto &[theirs, ours] : kDtypeTable) {
    if (ours == dtype) return theirs;
  }
  return kTypeUnknown;
}

bool IsNone(const abstract::AbstractBase &arg) {
  const uint32_t kind = arg.tid();
  if (kind == abstract::AbstractNone::kTypeId) return true;
  if (kind == abstract::AbstractTuple::kTypeId) return false;
  if (kind == abstract::AbstractScalar::kTypeId) return Members::TypeIn(arg)->isa<TypeNone>();
  if (arg.isa<abstract::AbstractTensor>() || arg.isa<abstract::AbstractSequence>()) return false;
  const TypePtr type = arg.GetType();
  return type != nullptr && type->isa<TypeNone>();
}

void ReadTensor(const Place &place, const AbstractBasePtr &arg, Fetch fetch, opinfer::Tensor *tensor) {
  if (auto *given = arg->cast_ptr<abstract::AbstractTensor>()) {
    ReadShapeAndDtype(place, *given, tensor);
  } else if (auto *numbers = arg->cast_ptr<abstract::AbstractSequence>()) {
    return ReadNumbers(place, *numbers, tensor);
  } else if (const ValuePtr *plain = PlainValue(*arg); plain != nullptr && Members::TypeIn(*arg)->isa<Number>()) {
    tensor->dtype = DtypeOf(place, Members::TypeIn(*arg));
    tensor->is_number = true;
    if (fetch != Fetch::kNever) tensor->value.emplace().push_back(ElementOf(plain->get()).value_or(Element()));
    return;
  } else {
    const TypePtr type = arg->GetType();
    MS_EXCEPTION_IF_NULL(type);
    if (auto *tensor_type = type->cast_ptr<TensorType>()) {
      tensor->shape = arg->GetShape()->GetShapeVector();
      tensor->dtype = DtypeOf(place, tensor_type->element());
    } else if (type->isa<Tuple>() || type->isa<List>()) {
      auto *shape = arg->GetShape()->cast_ptr<abstract::SequenceShape>();
      tensor->shape.push_back(shape == nullptr ? opinfer::kUnknownDim : static_cast<int64_t>(shape->size()));
      tensor->dtype = ItemDtype(place, type);
      tensor->is_number = true;
    } else if (type->isa<Number>()) {
      tensor->dtype = DtypeOf(place, type);
      tensor->is_number = true;
    } else {
      place.Refuse("a tensor", type->ToString());
    }
    // Anything but a number is a running graph's tensor, whose value is on the device.
    if (fetch == Fetch::kIfConstant && !arg->isa<abstract::AbstractScalar>()) return;
    if (fetch == Fetch::kUnlessTensor && !tensor->is_number) return;
  }
  if (fetch == Fetch::kNever) return;
  const int64_t count = SmallCount(tensor->shape);
  if (count < 0) return;
  tensor->value = ElementsOf(arg->GetValue(), tensor->dtype);
  if (tensor->value && static_cast<int64_t>(tensor->value->size()) != count) tensor->value.reset();
}

const ValuePtr &AttrOf(const Primitive &primitive, const std::string &name, ValuePtr *copy) {
  const ValuePtr &value = Stored(primitive, name, copy);
  if (value == nullptr) {
    // MindSpore renames this attribute on its way from Python.
    static const std::string *const format = new std::string("format");
    return std::string_view(name) == "data_format" ? AttrOf(primitive, *format, copy) : value;
  }
  return value->isa<None>() ? *copy = nullptr : value;
}

ValuePtr FindAttr(const Primitive &primitive, const std::string &name) {
  ValuePtr copy;
  return AttrOf(primitive, name, &copy);
}

ValuePtr NumberValue(Element number) {
  if (!number.known()) return kValueAny;
  if (number.kind() != Element::Kind::kFloat) return ToValue(number, Dtype::kUnknown);
  const auto single = std::make_shared<FP32Imm>(static_cast<float>(number.AsFloat()));
  single->set_prim_value(number.AsFloat());
  return single;
}

ValuePtr ValueOf(const Place &place, const AbstractBasePtr &arg) {
  if (auto *sequence = arg->cast_ptr<abstract::AbstractSequence>()) {
    if (sequence->dynamic_len()) return kValueAny;
    ValuePtrList items;
    for (const AbstractBasePtr &item : sequence->elements()) items.push_back(ValueOf(place, item));
    return std::make_shared<ValueTuple>(items);
  }
  const ValuePtr value = arg->GetValue();
  if (value == nullptr) return kValueAny;
  auto *bytes = value->cast_ptr<KernelTensorValue>();
  if (bytes == nullptr && !value->isa<tensor::Tensor>()) return value;
  // The bytes are in single precision, but the constant that they were made from still has its doubles.
  if (const ValuePtr constant = arg->GetValueTrack(); IsFloats(constant)) return constant;
  const TypePtr type = arg->GetType();
  if (bytes != nullptr && type->isa<String>()) {
    return MakeValue(std::string(static_cast<const char *>(bytes->GetDataPtr()), bytes->GetDataSize()));
  }
  opinfer::Tensor numbers;
  ReadTensor(place, arg, Fetch::kAlways, &numbers);
  if (!numbers.value) return kValueAny;
  ValuePtrList items;
  for (const Element element : *numbers.value) items.push_back(ToValue(element, numbers.dtype));
  return numbers.shape.empty() ? items.front() : std::make_shared<ValueTuple>(items);
}

void Assign(const Place &place, const ValuePtr &value, opinfer::IntAttr *field) {
  if (auto *number = value->cast_ptr<Int64Imm>()) {
    *field = number->value();
    return;
  }
  const std::optional<Element> element = ElementOf(value.get());
  if (element && !element->known()) {
    *field = opinfer::kUnknown;
  } else if (element && (element->kind() == Element::Kind::kInt || element->kind() == Element::Kind::kBool)) {
    *field = element->AsInt();
  } else {
    RefuseValue(place, "an integer", value);
  }
}

void Assign(const Place &place, const ValuePtr &value, opinfer::FloatAttr *field) {
  if (auto *single = value->cast_ptr<FP32Imm>()) {
    *field = AsWritten(*single);
    return;
  }
  const std::optional<Element> element = ElementOf(value.get());
  if (element && !element->known()) {
    *field = opinfer::kUnknown;
  } else if (element && element->kind() == Element::Kind::kFloat) {
    *field = element->AsFloat();
  } else if (element && element->kind() == Element::Kind::kInt) {
    *field = static_cast<double>(element->AsInt());
  } else {
    RefuseValue(place, "a number", value);
  }
}

void Assign(const Place &place, const ValuePtr &value, opinfer::NumberAttr *field) {
  const std::optional<Element> element = ElementOf(value.get());
  if (!element) RefuseValue(place, "a number", value);
  auto *single = value->cast_ptr<FP32Imm>();
  *field = single != nullptr ? Element(AsWritten(*single)) : *element;
}

void Assign(const Place &place, const ValuePtr &value, opinfer::BoolAttr *field) {
  if (auto *truth = value->cast_ptr<BoolImm>()) {
    *field = truth->value();
    return;
  }
  if (value->isa<ValueAny>()) place.NeedKnown("value");
  const Element element = ElementOf(value.get()).value_or(Element());
  if (element.kind() != Element::Kind::kBool && element != Element(0) && element != Element(1)) {
    RefuseValue(place, "True or False", value);
  }
  *field = element.AsInt() != 0;
}

void Assign(const Place &place, const ValuePtr &value, opinfer::StrAttr *field) {
  if (value->isa<ValueAny>()) place.NeedKnown("value");
  auto *text = value->cast_ptr<StringImm>();
  if (text == nullptr) RefuseValue(place, "a string", value);
  *field = text->value();
}

void Assign(const Place &place, const ValuePtr &value, opinfer::EnumAttr *field) {
  const std::optional<Element> code = ElementOf(value.get());
  if (code && code->kind() == Element::Kind::kInt) {
    *field = code->AsInt();
  } else if (auto *word = value->cast_ptr<StringImm>()) {
    *field = word->value();
  } else {
    if (value->isa<ValueAny>()) place.NeedKnown("value");
    RefuseValue(place, "a string or its integer", value);
  }
}

void AssignLayout(const Place &place, const ValuePtr &value, opinfer::StrAttr *field) {
  static constexpr std::pair<Format, const char *> kLayouts[] = {
    {NCHW, "NCHW"}, {NHWC, "NHWC"}, {NCDHW, "NCDHW"}, {NDHWC, "NDHWC"}, {NCW, "NCW"}, {NWC, "NWC"}};
  if (auto *member = value->cast_ptr<Int64Imm>()) {
    for (const auto &[format, name] : kLayouts) {
      if (member->value() != format) continue;
      *field = name;
      return;
    }
  }
  Assign(place, value, field);
}

void Assign(const Place &place, const ValuePtr &value, opinfer::DtypeAttr *field) {
  Dtype dtype = Dtype::kUnknown;
  if (auto *id = value->cast_ptr<Int64Imm>()) {
    if (id->value() > 0 && id->value() < kNumberTypeEnd) dtype = ToDtype(static_cast<TypeId>(id->value()));
  } else if (value->isa<ValueAny>()) {
    place.NeedKnown("value");
  } else if (auto *type = value->cast_ptr<Type>()) {
    dtype = ToDtype(type->type_id());
  } else if (auto *name = value->cast_ptr<StringImm>()) {
    dtype = opinfer::DtypeNamed(name->value());
  }
  if (dtype == Dtype::kUnknown) RefuseValue(place, "a dtype", value);
  *field = dtype;
}

void Assign(const Place &place, const ValuePtr &value, opinfer::TensorAttr *field) {
  opinfer::Tensor tensor;
  ReadTensor(place, value->ToAbstract(), Fetch::kAlways, &tensor);
  *field = std::move(tensor);
}

template <typename Item>
void AssignList(const Place &place, const ValuePtr &value, bool spreads, opinfer::ListAttr<Item> *field) {
  if (value->isa<ValueAny>()) {
    *field = opinfer::kUnknown;
    return;
  }
  auto *sequence = value->cast_ptr<ValueSequence>();
  if (sequence == nullptr && !spreads) RefuseValue(place, "a tuple or a list", value);
  Item item = opinfer::kAbsent;
  if constexpr (!std::is_same_v<Item, opinfer::StrAttr>) {
    if (sequence == nullptr) {
      Assign(place, value, &item);
      *field = item.value();
      return;
    }
  }
  *field = {};
  for (const ValuePtr &given : sequence->value()) {
    Assign(place, given, &item);
    field->push_back(item);
  }
}

template void AssignList(const Place &, const ValuePtr &, bool, opinfer::IntsAttr *);
template void AssignList(const Place &, const ValuePtr &, bool, opinfer::FloatsAttr *);
template void AssignList(const Place &, const ValuePtr &, bool, opinfer::StrsAttr *);

}  // namespace mindspore::ops::opgen
