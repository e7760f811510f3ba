// What the parts of the runtime share, and rules do not call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <string>

#include "opinfer/runtime.h"

namespace opinfer::runtime {

// The limits that every target keeps, beside kMaxValue.
inline constexpr std::size_t kMaxRank = 1024;
inline constexpr std::int64_t kMaxLength = 65536;
inline constexpr std::int64_t kMaxPowerBits = 4096;

// Every integer up to this is a double.
inline constexpr std::int64_t kExactInDouble = std::int64_t{1} << 53;

inline Int Count(std::size_t count) { return static_cast<std::int64_t>(count); }

inline Seq<Value> View(const Value *items, std::size_t count) {
  return {Value::Kind::kSeq, items, count};
}

// A sequence in the making, with room for a fixed number of items.
class Builder {
 public:
  explicit Builder(std::size_t room, Arena &arena = Call::current().arena())
      : items_(static_cast<Value *>(arena.Allocate(room * sizeof(Value)))) {}
  void Add(Value value) { new (items_ + size_++) Value(value); }
  void AddAll(Seq<Value> values) {
    for (Value value : values) Add(value);
  }
  void Clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  Value &operator[](std::size_t index) { return items_[index]; }
  Seq<Value> Done() const { return View(items_, size_); }

 private:
  Value *items_;
  std::size_t size_ = 0;
};

inline bool SameDim(Value a, Value b) { return a.open_dim() && a.open_dim() == b.open_dim(); }

Seq<Value> Unknowns(std::size_t count);
// Gives back what was allocated since `mark`, unless `value` may point into it.
Value KeepOnly(Arena &arena, const Arena::Mark &mark, Value value);
// The number of elements, if every dim is known.
Int KnownCount(Ints dims);
Int BroadcastDim(Int a, Int b);
bool IsIntegerDtype(Dtype dtype);
// 0 for bool, 1 for integers, 2 for floats, 3 for complex numbers and -1 for strings.
int KindOf(Dtype dtype);
// The dtype of inputs that are numbers, of which `own` is the highest, beside tensors of `found`.
Type DtypeForNumbers(const char *names, DtypeSet allowed, Type own, Type found);
double BigAsDouble(Number number);
inline double AsDouble(Number number) {
  if (number.is_float()) return number.float64();
  return number.kind() == Value::Kind::kBig ? BigAsDouble(number)
                                            : static_cast<double>(number.int64());
}
// Of a double that is whole, or else infinite or NaN, which fails.
Int IntFromDouble(double number);

// As Python's `str` and `repr` write a value.
std::string Show(Value value);
std::string Repr(Value value);
inline Str Text(const std::string &text) { return std::string_view(text); }

[[noreturn]] void FailDivision();
[[noreturn]] void FailNotFinite();

}  // namespace opinfer::runtime
