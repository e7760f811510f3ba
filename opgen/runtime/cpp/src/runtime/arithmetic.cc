// The built-ins on numbers.
#include <cmath>

#include "big_int.h"
#include "internal.h"

namespace opinfer::runtime {

Int to_int(Number number) {
  if (number.unknown()) return kUnknown;
  if (number.is_float()) return IntFromDouble(std::trunc(number.float64()));
  return number.kind() == Value::Kind::kBool ? Int(number.int64()) : number;
}

Float to_float(Number number) { return number.unknown() ? Float() : Float(AsDouble(number)); }

Number abs(Number number) {
  if (number.is_float()) return std::fabs(number.float64());
  return (number < 0).is_true() ? -number : to_int(number);
}

Int floor(Number number) {
  return number.is_float() ? IntFromDouble(std::floor(number.float64())) : to_int(number);
}

Int ceil(Number number) {
  return number.is_float() ? IntFromDouble(std::ceil(number.float64())) : to_int(number);
}

Int round(Number number) {
  return number.is_float() ? IntFromDouble(std::nearbyint(number.float64())) : to_int(number);
}

Int whole(Number number) {
  const Int result = to_int(number);
  if (!holds(result == number)) fail({number, " is not a whole number"});
  return result;
}

Number power(Number base, Number exponent) {
  if (base.unknown() || exponent.unknown()) return kUnknown;
  if (base.is_float() || exponent.is_float()) {
    const double x = AsDouble(base);
    const double y = AsDouble(exponent);
    const double result = y == 0.5 && x > 0 ? std::sqrt(x) : std::pow(x, y);
    if (std::isfinite(x) && std::isfinite(y) && !std::isfinite(result)) FailNotFinite();
    return result;
  }
  if (exponent < 0)
    fail({"the integer power ", base, " ** ", exponent, " has a negative exponent"});
  if (abs(base) <= 1) {
    return exponent == 0 ? Int(1) : floor_mod(exponent, 2) == 0 ? abs(base) : to_int(base);
  }
  const bool plainly_small = base.is_int64() && exponent <= kMaxPowerBits / 64;
  if (!plainly_small && exponent * BigInt(base).bit_length() > kMaxPowerBits) {
    fail({"the power ", base, " ** ", exponent, " is too large"});
  }
  Int result = 1;
  for (std::int64_t rest = exponent.int64(); rest > 0; rest /= 2) {
    if (rest % 2 == 1) result = result * base;
    if (rest > 1) base = base * base;
  }
  return result;
}

Int ceil_div(Number a, Number b) {
  if (both_small(a, b) && a.int64() >= 0 && b.int64() > 0) {
    return (a.int64() + b.int64() - 1) / b.int64();
  }
  return a.is_float() || b.is_float() ? ceil(true_div(a, b)) : -floor_div(-a, b);
}

Int trunc_div(Number a, Number b) {
  if (a.is_float() || b.is_float()) return to_int(true_div(a, b));
  return ((a < 0) == (b < 0)).is_true() ? floor_div(a, b) : ceil_div(a, b);
}

Int isqrt(Int number) {
  if (!holds(number >= 0)) fail({number, " has no square root"});
  if (number.unknown() || number <= 1) return to_int(number);
  // Newton's steps fall to the root from any start above it.
  Int root = number.is_int64()
                 ? Int(static_cast<std::int64_t>(std::sqrt(AsDouble(number))) + 1)
                 : BigInt(1).ShiftedLeft(BigInt(number).bit_length() / 2 + 1).ToValue();
  for (;;) {
    const Int next = floor_div(root + floor_div(number, root), 2);
    if (next >= root) return root;
    root = next;
  }
}

Number general::minimum(Number a, Number b) {
  if (a.unknown() || b.unknown()) return SameDim(a, b) ? a : Number();
  return b < a ? b : a;
}

Number general::maximum(Number a, Number b) {
  if (a.unknown() || b.unknown()) return SameDim(a, b) ? a : Number();
  return b > a ? b : a;
}

Number clamp(Number number, Number low, Number high) { return minimum(maximum(number, low), high); }

namespace {

Number Extreme(const char *name, Number (*pick)(Number, Number), Seq<Number> items,
               Number fallback) {
  if (items.unknown()) return items;
  if (items.size() == 0) {
    if (!given(fallback)) fail({"an empty sequence has no ", name});
    return fallback;
  }
  Number result = items[0];
  for (Number number : items) result = pick(result, number);
  return result;
}

}  // namespace

Number min_of(Seq<Number> items, Number fallback) {
  return Extreme("min", minimum, items, fallback);
}

Number max_of(Seq<Number> items, Number fallback) {
  return Extreme("max", maximum, items, fallback);
}

Number sum_of(Seq<Number> items) {
  if (items.unknown()) return items;
  Number total = 0;
  for (Number number : items) total = total + number;
  return total;
}

Number prod(Seq<Number> items) {
  if (items.unknown()) return items;
  Number result = 1;
  bool has_zero = false;
  std::optional<Arena::Mark> start;
  for (Number number : items) {
    result = result * number;
    has_zero = has_zero || (number.is_int64() && number.int64() == 0);
    if (result.kind() == Value::Kind::kBig) {
      Arena &arena = Call::current().arena();
      if (!start) start = arena.mark();
      result = KeepOnly(arena, *start, result);
    }
  }
  return result.unknown() && has_zero ? Number(0) : result;
}

Int unknown_dim(Int low, Int high) {
  if (SameDim(low, high)) return low;
  if (low.unknown()) low = low.open_dim() ? low.open_dim()->low : Int(0);
  if (high.unknown()) high = high.open_dim() ? high.open_dim()->high : kNone;
  if (given(high) && low == high) return low;
  return Int(new (Call::current().arena().Allocate(sizeof(OpenDim))) OpenDim{low, high});
}

}  // namespace opinfer::runtime
