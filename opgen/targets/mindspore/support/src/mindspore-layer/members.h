// Reads the usual arguments, a tensor and a known number, with as few calls as MindSpore allows.
#pragma once

#include <array>
#include <utility>

#include "values.h"

namespace mindspore::ops::opgen {

// The first entry for a dtype is the one that outputs get.
inline constexpr std::pair<TypeId, opinfer::Dtype> kDtypeTable[] = {
  {kNumberTypeFloat32, opinfer::Dtype::kFloat32},
  {kNumberTypeInt64, opinfer::Dtype::kInt64},
  {kNumberTypeFloat16, opinfer::Dtype::kFloat16},
  {kNumberTypeInt32, opinfer::Dtype::kInt32},
  {kNumberTypeBFloat16, opinfer::Dtype::kBfloat16},
  {kNumberTypeBool, opinfer::Dtype::kBool},
  {kNumberTypeFloat64, opinfer::Dtype::kFloat64},
  {kNumberTypeInt4, opinfer::Dtype::kInt4},
  {kNumberTypeInt8, opinfer::Dtype::kInt8},
  {kNumberTypeInt16, opinfer::Dtype::kInt16},
  {kNumberTypeUInt8, opinfer::Dtype::kUint8},
  {kNumberTypeUInt16, opinfer::Dtype::kUint16},
  {kNumberTypeUInt32, opinfer::Dtype::kUint32},
  {kNumberTypeUInt64, opinfer::Dtype::kUint64},
  {kNumberTypeFloat8E4M3FN, opinfer::Dtype::kFloat8E4m3fn},
  {kNumberTypeFloat8E5M2, opinfer::Dtype::kFloat8E5m2},
  {kNumberTypeComplex64, opinfer::Dtype::kComplex64},
  {kNumberTypeComplex128, opinfer::Dtype::kComplex128},
  {kObjectTypeString, opinfer::Dtype::kString},
  {kNumberTypeInt, opinfer::Dtype::kInt32},
  {kNumberTypeUInt, opinfer::Dtype::kUint32},
  {kNumberTypeFloat, opinfer::Dtype::kFloat32},
  {kNumberTypeDouble, opinfer::Dtype::kFloat64},
};

inline constexpr auto kDtypeOfTypeId = [] {
  std::array<opinfer::Dtype, kNumberTypeEnd> dtypes{};
  for (const auto &entry : kDtypeTable) dtypes[entry.first] = entry.second;
  return dtypes;
}();

// MindSpore's own readers of these are calls into its library, or copy a shared pointer.
struct Members : abstract::AbstractTensor {
  static const ValuePtr &ValueIn(const AbstractBase &arg) { return arg.*&Members::value_; }
  static const TypePtr &TypeIn(const AbstractBase &arg) { return arg.*&Members::type_; }
  static const BaseShapePtr &ShapeIn(const AbstractBase &arg) { return arg.*&Members::shape_; }
  static const AbstractBase &ElementIn(const AbstractTensor &arg) { return *(arg.*&Members::element_); }
};

inline opinfer::Dtype DtypeFor(TypeId type) {
  return static_cast<size_t>(type) < kDtypeOfTypeId.size() ? kDtypeOfTypeId[type] : opinfer::Dtype::kUnknown;
}

inline opinfer::Dtype DtypeOf(const Place &place, const TypePtr &type) {
  const opinfer::Dtype dtype = type == nullptr ? opinfer::Dtype::kUnknown : DtypeFor(type->type_id());
  if (dtype == opinfer::Dtype::kUnknown) place.RefuseDtype(type);
  return dtype;
}

[[gnu::always_inline]] inline void ReadShapeAndDtype(const Place &place, const abstract::AbstractTensor &given,
                                                     opinfer::Tensor *tensor) {
  const ShapeVector &dims = Members::ShapeIn(given)->GetShapeVector();
  tensor->shape.assign(dims.data(), dims.size());
  tensor->dtype = DtypeOf(place, Members::TypeIn(Members::ElementIn(given)));
}

// What ValueOf gives, if the argument is a known number or a word; otherwise null.
inline const ValuePtr *PlainValue(const abstract::AbstractBase &arg) {
  const ValuePtr &value = Members::ValueIn(arg);
  if (value == nullptr || !arg.isa<abstract::AbstractScalar>()) return nullptr;
  const uint32_t kind = value->tid();
  const bool is_number = kind == Int64Imm::kTypeId || kind == BoolImm::kTypeId || kind == FP32Imm::kTypeId;
  return is_number || kind == StringImm::kTypeId ? &value : nullptr;
}

}  // namespace mindspore::ops::opgen
