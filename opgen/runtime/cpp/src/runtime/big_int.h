// Integers of any size, for the rare formula that leaves int64 on its way. Plain rather than fast.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "opinfer/runtime.h"

namespace opinfer::runtime {

class BigInt {
 public:
  // Of an integer or a truth value.
  explicit BigInt(Int number);
  BigInt(bool negative, std::uint64_t magnitude);

  // An int64 if it fits one.
  Int ToValue() const;
  std::string ToString() const;
  // The double nearest to `*this / divisor`, which may be infinite.
  double DividedBy(const BigInt &divisor) const;
  std::uint64_t low_bits() const;
  std::int64_t bit_length() const;
  bool negative() const { return negative_; }
  bool zero() const { return digits_.empty(); }

  BigInt Negated() const;
  BigInt Plus(const BigInt &other) const;
  BigInt Times(const BigInt &other) const;
  BigInt ShiftedLeft(std::int64_t bits) const;
  // Rounds toward zero, so `*remainder` has the sign of `*this`.
  BigInt Divide(const BigInt &divisor, BigInt *remainder) const;
  // Below, at or above 0.
  int Compare(const BigInt &other) const;

 private:
  std::uint64_t digit(std::size_t index) const {
    return index < digits_.size() ? digits_[index] : 0;
  }
  int CompareMagnitude(const BigInt &other) const;
  // Divides the magnitude in place and gives the remainder.
  std::uint32_t DivideByDigit(std::uint32_t divisor);
  void Trim();

  bool negative_ = false;
  // In base 2^32 from the lowest, with no 0 at the top.
  std::vector<std::uint32_t> digits_;
};

}  // namespace opinfer::runtime
