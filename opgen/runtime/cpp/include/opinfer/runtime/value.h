// The value of a formula, and its operators.
//
// Any value may be unknown, a whole sequence included, and operators pass that on. Integers never
// wrap: one that leaves int64 moves to a slower, exact form. A value is two words that own nothing;
// what it points to lasts as long as the call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "opinfer/tensor.h"

namespace opinfer::runtime {

struct TensorFacts;
struct OpenDim;

class Value {
 public:
  enum class Kind : std::uint8_t {
    kUnknown,
    // An optional parameter or argument that was left out.
    kNone,
    kBool,
    kInt,
    // An integer outside int64: its sign, then its digits in base 2^32 from the lowest.
    kBig,
    kFloat,
    kStr,
    kDtype,
    kTensor,
    kSeq,
  };

  constexpr Value() : int_(0), tag_(Tag(Kind::kUnknown)) {}
  constexpr Value(Unknown) : Value() {}
  constexpr Value(std::nullptr_t) : int_(0), tag_(Tag(Kind::kNone)) {}
  constexpr Value(bool truth) : int_(truth), tag_(Tag(Kind::kBool)) {}
  constexpr Value(int number) : int_(number), tag_(Tag(Kind::kInt)) {}
  constexpr Value(long number) : int_(number), tag_(Tag(Kind::kInt)) {}
  constexpr Value(long long number) : int_(number), tag_(Tag(Kind::kInt)) {}
  constexpr Value(double number) : float_(number), tag_(Tag(Kind::kFloat)) {}
  constexpr Value(Dtype dtype)
      : int_(static_cast<std::int64_t>(dtype)),
        tag_(Tag(dtype == Dtype::kUnknown ? Kind::kUnknown : Kind::kDtype)) {}
  constexpr Value(std::string_view text) : Value(Kind::kStr, text.data(), text.size()) {}
  constexpr Value(const char *text) : Value(std::string_view(text)) {}
  constexpr Value(Kind kind, const void *data, std::size_t size)
      : data_(data), tag_(Tag(kind) | std::uint64_t{size} << 8) {}
  explicit constexpr Value(const OpenDim *dim) : data_(dim), tag_(Tag(Kind::kUnknown) | kOpen) {}
  // Any other pointer would pass for a truth value.
  Value(const void *) = delete;

  Kind kind() const { return static_cast<Kind>(tag_ & (kOpen - 1)); }
  bool unknown() const { return kind() == Kind::kUnknown; }
  // An unknown that is one dim: it equals itself, and has bounds. So a function may return such an
  // argument only where its result is that very number.
  const OpenDim *open_dim() const {
    return tag_ == (Tag(Kind::kUnknown) | kOpen) ? static_cast<const OpenDim *>(data_) : nullptr;
  }
  bool is_int64() const { return tag_ == Tag(Kind::kInt); }
  bool is_int() const { return kind() == Kind::kInt || kind() == Kind::kBig; }
  bool is_float() const { return tag_ == Tag(Kind::kFloat); }
  bool is_dtype() const { return tag_ == Tag(Kind::kDtype); }
  bool is_seq() const { return kind() == Kind::kSeq; }
  bool is_true() const { return tag_ == Tag(Kind::kBool) && int_ != 0; }
  bool is_false() const { return tag_ == Tag(Kind::kBool) && int_ == 0; }

  // Of a kInt or a kBool.
  std::int64_t int64() const { return int_; }
  double float64() const { return float_; }
  Dtype dtype() const { return static_cast<Dtype>(int_); }
  std::string_view text() const { return {static_cast<const char *>(data_), size()}; }
  const std::uint32_t *digits() const { return static_cast<const std::uint32_t *>(data_); }
  const TensorFacts &tensor() const { return *static_cast<const TensorFacts *>(data_); }

  // A sequence of unknown length has no items.
  std::size_t size() const { return static_cast<std::size_t>(tag_ >> 8); }
  const Value *begin() const { return is_seq() ? static_cast<const Value *>(data_) : nullptr; }
  const Value *end() const { return is_seq() ? begin() + size() : nullptr; }
  const Value &operator[](std::size_t index) const {
    return static_cast<const Value *>(data_)[index];
  }

  // Only for a test that is certain to be decided.
  explicit operator bool() const {
    if (tag_ != Tag(Kind::kBool)) Undecided();
    return int_ != 0;
  }

 private:
  static constexpr std::uint64_t kOpen = 0x80;
  static constexpr std::uint64_t Tag(Kind kind) { return static_cast<std::uint64_t>(kind); }
  [[noreturn]] static void Undecided();

  union {
    std::int64_t int_;
    double float_;
    const void *data_;
  };
  // The kind in the low byte and the size above it: one word is quicker to pass than two halves.
  std::uint64_t tag_;
};

// Formulas were type-checked with their spec, so these names only tell a reader what is held.
using Int = Value;
using Float = Value;
using Number = Value;
using Bool = Value;
using Str = Value;
using Type = Value;
using Input = Value;
template <typename Item>
using Seq = Value;
using Ints = Seq<Int>;

struct OpenDim {
  Int low;
  // kNone if there is no bound.
  Int high;
};

inline constexpr Value kNone{nullptr};

// All that an operator does when its operands, or its result, are not plain int64.
namespace general {

enum class Relation { kLess, kAtMost, kEqual, kUnequal };

Number add(Number a, Number b);
Number subtract(Number a, Number b);
Number multiply(Number a, Number b);
Number negative(Number a);
Number floor_div(Number a, Number b);
Number floor_mod(Number a, Number b);
Bool compare(Value a, Relation relation, Value b);

}  // namespace general

inline bool both_int64(Value a, Value b) { return a.is_int64() && b.is_int64(); }

// No sum or product of two such integers overflows.
inline bool both_small(Value a, Value b) {
  constexpr std::uint64_t kHalf = std::uint64_t{1} << 31;
  return both_int64(a, b) && ((static_cast<std::uint64_t>(a.int64()) + kHalf) |
                              (static_cast<std::uint64_t>(b.int64()) + kHalf)) < 2 * kHalf;
}

inline Number operator+(Number a, Number b) {
  return both_small(a, b) ? Number(a.int64() + b.int64()) : general::add(a, b);
}
inline Number operator-(Number a, Number b) {
  return both_small(a, b) ? Number(a.int64() - b.int64()) : general::subtract(a, b);
}
inline Number operator*(Number a, Number b) {
  return both_small(a, b) ? Number(a.int64() * b.int64()) : general::multiply(a, b);
}
inline Number operator-(Number a) {
  return both_small(a, 0) ? Number(-a.int64()) : general::negative(a);
}

// `a // b`, `a % b` and `a / b` of a spec. The first two round down; the last gives a float.
inline Number floor_div(Number a, Number b) {
  return both_int64(a, b) && a.int64() >= 0 && b.int64() > 0 ? Number(a.int64() / b.int64())
                                                             : general::floor_div(a, b);
}
inline Number floor_mod(Number a, Number b) {
  return both_int64(a, b) && a.int64() >= 0 && b.int64() > 0 ? Number(a.int64() % b.int64())
                                                             : general::floor_mod(a, b);
}
Float true_div(Number a, Number b);

inline Bool operator<(Value a, Value b) {
  return both_int64(a, b) ? Bool(a.int64() < b.int64())
                          : general::compare(a, general::Relation::kLess, b);
}
inline Bool operator<=(Value a, Value b) {
  return both_int64(a, b) ? Bool(a.int64() <= b.int64())
                          : general::compare(a, general::Relation::kAtMost, b);
}
// Two such values are equal if their words are.
inline bool both_words(Value a, Value b) {
  return both_int64(a, b) || (a.is_dtype() && b.is_dtype());
}
inline Bool operator==(Value a, Value b) {
  return both_words(a, b) ? Bool(a.int64() == b.int64())
                          : general::compare(a, general::Relation::kEqual, b);
}
inline Bool operator!=(Value a, Value b) {
  return both_words(a, b) ? Bool(a.int64() != b.int64())
                          : general::compare(a, general::Relation::kUnequal, b);
}
inline Bool operator>(Value a, Value b) { return b < a; }
inline Bool operator>=(Value a, Value b) { return b <= a; }

// Logic with three values. One false operand decides `&`, and one true operand decides `|`.
inline Bool operator!(Bool test) { return test.unknown() ? test : Bool(test.is_false()); }
inline Bool operator&(Bool a, Bool b) { return a.is_true() || b.is_false() ? b : a; }
inline Bool operator|(Bool a, Bool b) { return a.is_false() || b.is_true() ? b : a; }

// False only if the test cannot hold.
inline bool holds(Bool test) { return !test.is_false(); }
inline Bool given(Value parameter) { return parameter.kind() != Value::Kind::kNone; }

// Refuse the call, with a message that is these parts in a row.
[[noreturn]] void fail(std::initializer_list<Value> message);
[[noreturn]] void fail_dtype(std::initializer_list<Value> message);

}  // namespace opinfer::runtime
