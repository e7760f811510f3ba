// `& | << >>` and `bit_length`, on integers of any size in two's complement.
#include "big_int.h"
#include "internal.h"

namespace opinfer::runtime {

namespace {

void CheckShift(Int count) {
  if (!holds(count >= 0)) fail({"a number cannot be shifted by ", count, " bits"});
}

Int PowerOfTwo(std::int64_t bits) {
  return bits < 63 ? Int(std::int64_t{1} << bits) : BigInt(1).ShiftedLeft(bits).ToValue();
}

}  // namespace

Int bit_and(Int a, Int b) {
  if (both_int64(a, b)) return a.int64() & b.int64();
  if (a.unknown() || b.unknown()) return ((a == 0) | (b == 0)).is_true() ? Int(0) : Int();
  const Int word = PowerOfTwo(62);
  Int low = 0;
  Int scale = 1;
  for (; !both_int64(a, b); a = floor_div(a, word), b = floor_div(b, word)) {
    low = low + scale * (floor_mod(a, word).int64() & floor_mod(b, word).int64());
    scale = scale * word;
  }
  return low + scale * (a.int64() & b.int64());
}

Int bit_or(Int a, Int b) { return -1 - bit_and(-1 - a, -1 - b); }

Int shift_left(Int number, Int count) {
  CheckShift(count);
  if (count.unknown()) return kUnknown;
  if (count <= kMaxPowerBits) return number * PowerOfTwo(count.int64());
  if (!holds(number == 0)) fail({"the shift ", number, " << ", count, " is too large"});
  return 0;
}

Int shift_right(Int number, Int count) {
  CheckShift(count);
  if (number.unknown() || count.unknown()) return kUnknown;
  return floor_div(number, PowerOfTwo(minimum(count, bit_length(number)).int64()));
}

Int bit_length(Int number) {
  if (number.unknown()) return kUnknown;
  if (!number.is_int64() || number < 0) return BigInt(number).bit_length();
  std::int64_t bits = 0;
  for (std::int64_t rest = number.int64(); rest != 0; rest >>= 1) ++bits;
  return bits;
}

}  // namespace opinfer::runtime
