// Python's arithmetic and comparisons, on integers of any size, floats, and a mix of the two.
#include <cmath>
#include <stdexcept>

#include "big_int.h"
#include "internal.h"

namespace opinfer::runtime {

void Value::Undecided() { throw std::logic_error("a rule relied on a test that is undecided"); }

void FailDivision() { fail({"a formula divides by zero"}); }

void FailNotFinite() { fail({"a formula has no finite result"}); }

double BigAsDouble(Number number) {
  const double result = BigInt(number).DividedBy(BigInt(1));
  if (std::isinf(result)) FailNotFinite();
  return result;
}

Int IntFromDouble(double number) {
  if (!std::isfinite(number)) FailNotFinite();
  if (std::fabs(number) < 0x1p63) return static_cast<std::int64_t>(number);
  int exponent = 0;
  const auto digits = static_cast<std::int64_t>(std::ldexp(std::frexp(number, &exponent), 53));
  return BigInt(digits).ShiftedLeft(exponent - 53).ToValue();
}

namespace {

struct Division {
  Number quotient;
  Number remainder;
};

Division DivideFloats(double a, double b) {
  if (b == 0) FailDivision();
  double rest = std::fmod(a, b);
  double quotient = (a - rest) / b;
  if (rest == 0) {
    rest = std::copysign(0.0, b);
  } else if ((rest < 0) != (b < 0)) {
    rest += b;
    quotient -= 1;
  }
  if (quotient == 0) return {std::copysign(0.0, a / b), rest};
  // The quotient is whole but for rounding.
  const double below = std::floor(quotient);
  return {quotient - below > 0.5 ? below + 1 : below, rest};
}

Division DivideDown(Number a, Number b) {
  if (b.unknown()) return {};
  if (!a.unknown() && (a.is_float() || b.is_float())) return DivideFloats(AsDouble(a), AsDouble(b));
  if (b == 0) FailDivision();
  if (a.unknown()) return {};
  Division result;
  if (both_int64(a, b) && b.int64() != -1) {
    result = {a.int64() / b.int64(), a.int64() % b.int64()};
  } else {
    BigInt rest(0);
    result.quotient = BigInt(a).Divide(BigInt(b), &rest).ToValue();
    result.remainder = rest.ToValue();
  }
  if (result.remainder == 0 || (result.remainder < 0).is_true() == (b < 0).is_true()) return result;
  return {result.quotient - 1, result.remainder + b};
}

// A truth value counts as 0 or 1.
bool FitsInt64(Number number) { return number.is_int64() || number.kind() == Value::Kind::kBool; }

bool ExactInDouble(Number number) {
  return number.is_float() || (FitsInt64(number) && -kExactInDouble <= number.int64() &&
                               number.int64() <= kExactInDouble);
}

template <typename T>
double OrderOf(T a, T b) {
  return a < b ? -1 : a > b ? 1 : a == b ? 0 : NAN;
}

// Below, at or above 0; NaN if the two have no order.
double Order(Number a, Number b) {
  if (FitsInt64(a) && FitsInt64(b)) return OrderOf(a.int64(), b.int64());
  if (ExactInDouble(a) && ExactInDouble(b)) return OrderOf(AsDouble(a), AsDouble(b));
  if (a.is_float()) return -Order(b, a);
  if (!b.is_float()) return BigInt(a).Compare(BigInt(b));
  if (!std::isfinite(b.float64())) return -b.float64();
  // The integer is too large for a fraction to matter.
  return Order(a, IntFromDouble(std::trunc(b.float64())));
}

}  // namespace

Float true_div(Number a, Number b) {
  if (b.unknown()) return kUnknown;
  if (!a.unknown() && (a.is_float() || b.is_float() || (ExactInDouble(a) && ExactInDouble(b)))) {
    const double dividend = AsDouble(a);
    const double divisor = AsDouble(b);
    if (divisor == 0) FailDivision();
    return dividend / divisor;
  }
  if (b == 0) FailDivision();
  if (a.unknown()) return kUnknown;
  const double result = BigInt(a).DividedBy(BigInt(b));
  if (std::isinf(result)) FailNotFinite();
  return result;
}

Number general::add(Number a, Number b) {
  if (a.unknown() || b.unknown()) return kUnknown;
  if (a.is_float() || b.is_float()) return AsDouble(a) + AsDouble(b);
  if (FitsInt64(a) && FitsInt64(b) &&
      (b.int64() < 0 ? a.int64() >= INT64_MIN - b.int64() : a.int64() <= INT64_MAX - b.int64())) {
    return a.int64() + b.int64();
  }
  return BigInt(a).Plus(BigInt(b)).ToValue();
}

Number general::subtract(Number a, Number b) {
  if (a.unknown() || b.unknown()) return kUnknown;
  if (a.is_float() || b.is_float()) return AsDouble(a) - AsDouble(b);
  return add(a, negative(b));
}

Number general::multiply(Number a, Number b) {
  if (a.unknown() || b.unknown()) return kUnknown;
  if (a.is_float() || b.is_float()) {
    // Stored, so that no compiler fuses it with a later sum and rounds once.
    const volatile double product = AsDouble(a) * AsDouble(b);
    return static_cast<double>(product);
  }
  if (FitsInt64(a) && FitsInt64(b) && std::fabs(AsDouble(a) * AsDouble(b)) < 0x1p62) {
    return a.int64() * b.int64();
  }
  return BigInt(a).Times(BigInt(b)).ToValue();
}

Number general::negative(Number a) {
  if (a.unknown()) return kUnknown;
  if (a.is_float()) return -a.float64();
  return FitsInt64(a) && a.int64() != INT64_MIN ? Int(-a.int64()) : BigInt(a).Negated().ToValue();
}

Number general::floor_div(Number a, Number b) { return DivideDown(a, b).quotient; }

Number general::floor_mod(Number a, Number b) { return DivideDown(a, b).remainder; }

Bool general::compare(Value a, Relation relation, Value b) {
  if (SameDim(a, b)) return relation == Relation::kAtMost || relation == Relation::kEqual;
  if (a.unknown() || b.unknown()) return kUnknown;
  if (a.kind() == Value::Kind::kStr) {
    return (a.text() == b.text()) == (relation == Relation::kEqual);
  }
  const bool is_plain = ExactInDouble(a) && ExactInDouble(b);
  const double order = is_plain ? OrderOf(AsDouble(a), AsDouble(b)) : Order(a, b);
  if (relation == Relation::kLess) return order < 0;
  if (relation == Relation::kAtMost) return order <= 0;
  return (order == 0) == (relation == Relation::kEqual);
}

}  // namespace opinfer::runtime
