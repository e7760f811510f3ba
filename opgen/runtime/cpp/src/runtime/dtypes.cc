// The names and sizes of dtypes, and the conversion of elements to them.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <iterator>

#include "internal.h"

namespace opinfer {

namespace runtime {
namespace {

struct DtypeFacts {
  const char *name;
  int bits;
};

// In the order of the enum.
constexpr DtypeFacts kDtypeFacts[] = {
    {"?", 0},
    {"bool", 8},
    {"int2", 2},
    {"int4", 4},
    {"int8", 8},
    {"int16", 16},
    {"int32", 32},
    {"int64", 64},
    {"uint2", 2},
    {"uint4", 4},
    {"uint8", 8},
    {"uint16", 16},
    {"uint32", 32},
    {"uint64", 64},
    {"float4_e2m1fn", 4},
    {"float6_e2m3fn", 6},
    {"float6_e3m2fn", 6},
    {"float8_e4m3fn", 8},
    {"float8_e4m3fnuz", 8},
    {"float8_e5m2", 8},
    {"float8_e5m2fnuz", 8},
    {"float8_e8m0fnu", 8},
    {"bfloat16", 16},
    {"float16", 16},
    {"float32", 32},
    {"float64", 64},
    {"complex64", 64},
    {"complex128", 128},
    {"string", 0},
};
static_assert(std::size(kDtypeFacts) == static_cast<std::size_t>(Dtype::kString) + 1);

const DtypeFacts &FactsOf(Dtype dtype) {
  const auto index = static_cast<std::size_t>(dtype);
  return kDtypeFacts[index < std::size(kDtypeFacts) ? index : 0];
}

// The nearest float with `digits` bits, whose smallest step is 2^`least_step`.
double RoundToFormat(double number, int digits, int least_step, double most) {
  if (!std::isfinite(number)) return number;
  int exponent = 0;
  std::frexp(number, &exponent);
  const int step = std::max(exponent - digits, least_step);
  const double result = std::ldexp(std::nearbyint(std::ldexp(number, -step)), step);
  return std::fabs(result) > most ? std::copysign(HUGE_VAL, number) : result;
}

Int CastToInteger(Number number, Dtype dtype) {
  if (dtype == Dtype::kInt64 && number.is_int64()) return number;
  const Int half_less_one = INT64_MAX >> (64 - FactsOf(dtype).bits);
  const bool is_signed = dtype <= Dtype::kInt64;
  const Int low = is_signed ? -half_less_one - 1 : Int(0);
  const Int high = is_signed ? half_less_one : half_less_one * 2 + 1;
  if (number.is_float()) return low - 1 < number && number < high + 1 ? to_int(number) : Int();
  if (low <= number && number <= high) return to_int(number);
  return floor_mod(number - low, high - low + 1) + low;
}

}  // namespace

bool IsIntegerDtype(Dtype dtype) { return Dtype::kInt2 <= dtype && dtype <= Dtype::kUint64; }

Dtype DtypeSet::only_member() const {
  if ((bits_ & (bits_ - 1)) != 0) return Dtype::kUnknown;
  int index = 0;
  while (bits_ >> index > 1) ++index;
  return static_cast<Dtype>(index);
}

Int bit_width(Type dtype) {
  if (dtype.unknown()) return dtype;
  if (dtype.dtype() == Dtype::kString) fail_dtype({"a string has no fixed size"});
  return FactsOf(dtype.dtype()).bits;
}

Int itemsize(Type dtype) { return floor_div(bit_width(dtype) + 7, 8); }

Float f32(Number number) {
  return number.unknown() ? Float() : Float(RoundToFormat(AsDouble(number), 24, -149, FLT_MAX));
}

Number cast(Number number, Type dtype) {
  if (number.unknown() || dtype.unknown()) return kUnknown;
  if (IsIntegerDtype(dtype.dtype())) return CastToInteger(number, dtype.dtype());
  switch (dtype.dtype()) {
    case Dtype::kBool:
      return number != 0;
    case Dtype::kFloat64:
      return to_float(number);
    case Dtype::kFloat32:
      // Going through a double would round twice.
      return number.is_int() && abs(number) > kExactInDouble ? Float() : f32(number);
    case Dtype::kFloat16:
      return RoundToFormat(AsDouble(number), 11, -24, 65504);
    case Dtype::kBfloat16:
      // Kernels come by way of float32 too.
      return RoundToFormat(AsDouble(f32(number)), 8, -133, 0x1.fep127);
    default:
      return kUnknown;
  }
}

}  // namespace runtime

const char *DtypeName(Dtype dtype) { return runtime::FactsOf(dtype).name; }

Dtype DtypeNamed(std::string_view name) {
  for (std::size_t i = 0; i < std::size(runtime::kDtypeFacts); ++i) {
    if (name == runtime::kDtypeFacts[i].name) return static_cast<Dtype>(i);
  }
  return Dtype::kUnknown;
}

}  // namespace opinfer
