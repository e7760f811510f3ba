// Copied here by opgen. Do not edit.
// Schoolbook arithmetic on magnitudes.
#include "big_int.h"

#include <algorithm>
#include <cmath>

#include "internal.h"

namespace opinfer::runtime {

namespace {

std::uint32_t LowDigit(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }

}  // namespace

BigInt::BigInt(bool negative, std::uint64_t magnitude)
    : negative_(negative), digits_{LowDigit(magnitude), LowDigit(magnitude >> 32)} {
  Trim();
}

BigInt::BigInt(Int number) {
  if (number.kind() == Value::Kind::kBig) {
    negative_ = number.digits()[0] != 0;
    digits_.assign(number.digits() + 1, number.digits() + number.size());
  } else {
    const auto bits = static_cast<std::uint64_t>(number.int64());
    *this = number.int64() < 0 ? BigInt(true, 0 - bits) : BigInt(false, bits);
  }
}

void BigInt::Trim() {
  while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
  if (zero()) negative_ = false;
}

std::uint64_t BigInt::low_bits() const { return digit(1) << 32 | digit(0); }

std::int64_t BigInt::bit_length() const {
  if (zero()) return 0;
  auto bits = static_cast<std::int64_t>(32 * (digits_.size() - 1));
  for (std::uint32_t top = digits_.back(); top != 0; top >>= 1) ++bits;
  return bits;
}

Int BigInt::ToValue() const {
  if (digits_.size() <= 2 && low_bits() - negative_ <= std::uint64_t{INT64_MAX}) {
    const auto near = static_cast<std::int64_t>(low_bits() - negative_);
    return negative_ ? -near - 1 : near;
  }
  const std::size_t size = digits_.size() + 1;
  auto *stored =
      static_cast<std::uint32_t *>(Call::current().arena().Allocate(size * sizeof(std::uint32_t)));
  stored[0] = negative_;
  std::copy(digits_.begin(), digits_.end(), stored + 1);
  return {Value::Kind::kBig, stored, size};
}

std::string BigInt::ToString() const {
  std::string text;
  BigInt rest = *this;
  do {
    text += static_cast<char>('0' + rest.DivideByDigit(10));
  } while (!rest.zero());
  if (negative_) text += '-';
  return {text.rbegin(), text.rend()};
}

int BigInt::CompareMagnitude(const BigInt &other) const {
  for (std::size_t i = std::max(digits_.size(), other.digits_.size()); i-- > 0;) {
    if (digit(i) != other.digit(i)) return digit(i) < other.digit(i) ? -1 : 1;
  }
  return 0;
}

int BigInt::Compare(const BigInt &other) const {
  if (negative_ != other.negative_) return negative_ ? -1 : 1;
  return negative_ ? -CompareMagnitude(other) : CompareMagnitude(other);
}

BigInt BigInt::Negated() const {
  BigInt result = *this;
  result.negative_ = !negative_ && !zero();
  return result;
}

BigInt BigInt::Plus(const BigInt &other) const {
  if (CompareMagnitude(other) < 0) return other.Plus(*this);
  BigInt result = *this;
  result.digits_.push_back(0);
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < result.digits_.size(); ++i) {
    const std::uint64_t change = other.digit(i) + carry;
    const std::uint64_t sum = negative_ == other.negative_ ? digit(i) + change : digit(i) - change;
    result.digits_[i] = LowDigit(sum);
    carry = sum >> 32 & 1;
  }
  result.Trim();
  return result;
}

BigInt BigInt::Times(const BigInt &other) const {
  BigInt result(false, 0);
  result.negative_ = negative_ != other.negative_;
  result.digits_.resize(digits_.size() + other.digits_.size());
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    std::uint64_t carry = 0;
    for (std::size_t j = 0; j <= other.digits_.size(); ++j) {
      carry += digit(i) * other.digit(j) + result.digits_[i + j];
      result.digits_[i + j] = LowDigit(carry);
      carry >>= 32;
    }
  }
  result.Trim();
  return result;
}

BigInt BigInt::ShiftedLeft(std::int64_t bits) const {
  BigInt result = Times(BigInt(false, std::uint64_t{1} << bits % 32));
  result.digits_.insert(result.digits_.begin(), static_cast<std::size_t>(bits / 32), 0);
  result.Trim();
  return result;
}

std::uint32_t BigInt::DivideByDigit(std::uint32_t divisor) {
  std::uint64_t rest = 0;
  for (std::size_t i = digits_.size(); i-- > 0;) {
    rest = rest << 32 | digits_[i];
    digits_[i] = LowDigit(rest / divisor);
    rest %= divisor;
  }
  Trim();
  return LowDigit(rest);
}

BigInt BigInt::Divide(const BigInt &divisor, BigInt *remainder) const {
  // With the divisor's top bit set, a digit guessed from the top digits is at most 2 too high.
  const std::int64_t shift = (32 - divisor.bit_length() % 32) % 32;
  const BigInt dividend = ShiftedLeft(shift);
  BigInt bottom = divisor.ShiftedLeft(shift);
  bottom.negative_ = false;
  const std::size_t size = bottom.digits_.size();
  BigInt quotient = dividend;
  BigInt rest(false, 0);
  for (std::size_t i = dividend.digits_.size(); i-- > 0;) {
    rest.digits_.insert(rest.digits_.begin(), dividend.digits_[i]);
    rest.Trim();
    const std::uint64_t top = rest.digit(size) << 32 | rest.digit(size - 1);
    std::uint64_t guess = std::min<std::uint64_t>(top / bottom.digits_.back(), UINT32_MAX);
    rest = rest.Plus(bottom.Times(BigInt(true, guess)));
    for (; rest.negative_; --guess) rest = rest.Plus(bottom);
    quotient.digits_[i] = LowDigit(guess);
  }
  quotient.negative_ = negative_ != divisor.negative_;
  quotient.Trim();
  rest.negative_ = negative_;
  rest.DivideByDigit(std::uint32_t{1} << shift);
  *remainder = rest;
  return quotient;
}

double BigInt::DividedBy(const BigInt &divisor) const {
  const double sign = negative_ != divisor.negative_ ? -1 : 1;
  const std::int64_t scale = bit_length() - divisor.bit_length();
  if (zero() || scale < -1100) return sign * 0.0;
  if (scale > 1100) return sign * HUGE_VAL;
  // The quotient in units of 2^exponent has 55 or 56 bits, and the rest only breaks a tie.
  const std::int64_t exponent = scale - 55;
  BigInt rest(false, 0);
  const BigInt quotient =
      ShiftedLeft(std::max<std::int64_t>(-exponent, 0))
          .Divide(divisor.ShiftedLeft(std::max<std::int64_t>(exponent, 0)), &rest);
  const std::int64_t spare = std::max(quotient.bit_length() - 53, -1074 - exponent);
  if (spare > 60) return sign * 0.0;
  const std::uint64_t bits = quotient.low_bits() | !rest.zero();
  const std::uint64_t half = std::uint64_t{1} << (spare - 1);
  const std::uint64_t kept = (bits + half - 1 + (bits >> spare & 1)) >> spare;
  return sign * std::ldexp(static_cast<double>(kept), static_cast<int>(exponent + spare));
}

}  // namespace opinfer::runtime
