// Copied here by opgen. Do not edit.
// The whole runtime as one translation unit, which compiles fastest and lets its parts inline.
// The memory of one call.
#include <algorithm>

// Integers of any size, for the rare formula that leaves int64 on its way. Plain rather than fast.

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

// What the parts of the runtime share, and rules do not call.

#include <cstddef>
#include <initializer_list>
#include <new>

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

namespace opinfer::runtime {

struct Arena::Block {
  alignas(Value) Block *older;
};

namespace {

// Under the address sanitizer each allocation is a block of its own, so that overruns show.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kBlockBytes = 0;
#else
constexpr std::size_t kBlockBytes = 32768;
#endif

}  // namespace

Arena::Arena() {
  now_ = {first_, first_ + std::min(sizeof(first_), kBlockBytes), nullptr};
}

Arena::~Arena() {
  if (now_.block != nullptr) Rewind({nullptr, nullptr, nullptr});
}

void Arena::AddBlock(std::size_t bytes) {
  const std::size_t room = std::max(bytes, kBlockBytes);
  auto *start = static_cast<unsigned char *>(::operator new(sizeof(Block) + room));
  now_ = {start + sizeof(Block), start + sizeof(Block) + room, new (start) Block{now_.block}};
}

void Arena::Rewind(const Mark &mark) {
  while (now_.block != mark.block) ::operator delete(std::exchange(now_.block, now_.block->older));
  now_ = mark;
}

Value KeepOnly(Arena &arena, const Arena::Mark &mark, Value value) {
  if (value.kind() == Value::Kind::kBig) {
    const BigInt copy(value);
    arena.Rewind(mark);
    return copy.ToValue();
  }
  if (!value.is_seq() && !value.open_dim()) arena.Rewind(mark);
  return value;
}

}  // namespace opinfer::runtime

// The built-ins on numbers.
#include <cmath>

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

// Schoolbook arithmetic on magnitudes.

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

// `& | << >>` and `bit_length`, on integers of any size in two's complement.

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

// Between the public types and the values of formulas, with the checks that each way needs.

namespace opinfer::runtime {

namespace {

Ints ReadShape(const Shape &shape, Arena &arena) {
  if (shape.size() == 1 && shape[0] == kUnknownRank) return kUnknown;
  if (shape.size() > kMaxRank) {
    fail({"a shape has at most ", Count(kMaxRank), " dims, not ", Count(shape.size())});
  }
  Builder dims(shape.size(), arena);
  std::int64_t least = 0;
  for (std::int64_t dim : shape) {
    dims.Add(dim == kUnknownDim ? Int() : Int(dim));
    least = dim < least ? dim : least;
  }
  if (least < kUnknownDim) fail({"the dim ", least, " of ", dims.Done(), " is negative"});
  return dims.Done();
}

Ints WithBounds(Ints dims, const Tensor &tensor) {
  if (dims.unknown()) return dims;
  Builder result(dims.size());
  for (Int dim : dims) {
    const auto [min, max] = tensor.bounds(result.size());
    if (min < 0 || max < min) fail({"a dim of ", dims, " cannot be from ", min, " to ", max});
    const bool bounded = dim.unknown() && (min > 0 || max < kNoBound);
    result.Add(bounded ? unknown_dim(min, max < kNoBound ? Int(max) : kNone) : dim);
  }
  return result.Done();
}

void WriteBounds(std::size_t axis, const OpenDim &dim, Ints dims, Tensor &tensor) {
  const DimBounds bounds{clamp(dim.low, 0, kNoBound).int64(),
                         given(dim.high) ? clamp(dim.high, 0, kNoBound).int64() : kNoBound};
  if (bounds.min == 0 && bounds.max == kNoBound) return;
  while (tensor.dim_bounds.size() < dims.size()) tensor.dim_bounds.push_back({});
  tensor.dim_bounds[axis] = bounds;
}

Number ReadElement(Element element) {
  switch (element.kind()) {
    case Element::Kind::kBool:
      return element.AsInt() != 0;
    case Element::Kind::kInt:
      return element.AsInt();
    case Element::Kind::kUint:
      return BigInt(false, element.AsUint()).ToValue();
    case Element::Kind::kFloat:
      return element.AsFloat();
    default:
      return kUnknown;
  }
}

Seq<Number> ReadValue(const Elements &value, Ints dims, Dtype dtype) {
  const Int count = KnownCount(dims);
  if ((count > kMaxValue).is_true()) return kUnknown;
  if (!holds(count == Count(value.size()))) {
    fail({"a tensor of shape ", dims, " has ", count, " elements, not ", Count(value.size())});
  }
  if (Count(value.size()) > kMaxValue || dtype >= Dtype::kComplex64) return kUnknown;
  Builder result(value.size());
  for (Element element : value) {
    const Number number = ReadElement(element);
    if (dtype == Dtype::kInt64 && number.is_int64()) {
      result.Add(number);
      continue;
    }
    const Number held = dtype == Dtype::kUnknown ? number : cast(number, dtype);
    if (IsIntegerDtype(dtype) && element.known() && !(held == number).is_true()) {
      fail({"a tensor of ", dtype, " cannot hold ", number});
    }
    result.Add(held);
  }
  return result.Done();
}

Dtype CheckedDtype(Dtype dtype) {
  if (dtype > Dtype::kString) fail_dtype({static_cast<int>(dtype), " is not a dtype"});
  return dtype;
}

// What few tensors need. It is out of line, as it would slow the reading of all others.
[[gnu::noinline]] void ReadInFull(const Tensor &tensor, bool is_static, Arena &arena,
                                  TensorFacts &facts) {
  if (!is_static) facts.dims = ReadShape(tensor.shape, arena);
  CheckedDtype(tensor.dtype);
  if (!tensor.dim_bounds.empty()) facts.dims = WithBounds(facts.dims, tensor);
  if (tensor.value) facts.elements = ReadValue(*tensor.value, facts.dims, tensor.dtype);
}

inline Input ReadTensor(const Tensor &tensor, Arena &arena) {
  const std::size_t rank = tensor.shape.size();
  const std::int64_t *given = tensor.shape.data();
  void *room = arena.Allocate(sizeof(TensorFacts) + rank * sizeof(Value));
  auto *dims = reinterpret_cast<Value *>(static_cast<TensorFacts *>(room) + 1);
  std::int64_t signs = 0;
  for (std::size_t i = 0; i < rank; ++i) {
    signs |= given[i];
    new (dims + i) Value(given[i]);
  }
  auto *facts = new (room) TensorFacts{View(dims, rank), tensor.dtype, kUnknown, tensor.is_number};
  const bool is_static = signs >= 0 && rank <= kMaxRank;
  if (!is_static || tensor.dtype > Dtype::kString || tensor.value || !tensor.dim_bounds.empty()) {
    ReadInFull(tensor, is_static, arena, *facts);
  }
  return {Value::Kind::kTensor, facts, 0};
}

template <typename Attr>
Value ReadList(const char *name, const Attr &attr, bool spreads = false) {
  if (!attr.known()) return attr.given() ? Value() : kNone;
  if (attr.is_one()) {
    const Value number = scalar_attr(attr.value()[0]);
    if (!spreads) fail({name, " must be a list, not ", number});
    return number;
  }
  Builder items(attr.value().size());
  for (const auto &member : attr.value()) {
    if (!member.given()) fail({"an item of ", name, " cannot be absent"});
    items.Add(scalar_attr(member));
  }
  return items.Done();
}

[[noreturn]] void FailUnknown(const char *name) {
  fail({"the attribute ", name, " must be known"});
}

// Rules choose their way by such attributes, and rely on knowing them.
Value Known(const char *name, Value attr) {
  const auto is_unknown = [](Value member) { return member.unknown(); };
  if (attr.unknown() || std::any_of(attr.begin(), attr.end(), is_unknown)) FailUnknown(name);
  return attr;
}

void CheckChoice(const char *prefix, const char *name, Value value, Seq<Value> choices) {
  for (Value choice : choices) {
    if (value == choice) return;
  }
  std::string options;
  for (Value choice : choices) options += (options.empty() ? "" : ", ") + Repr(choice);
  fail({prefix, name, " must be one of ", Text(options), ", not ", Text(Repr(value))});
}

// An integer that no dtype holds is left unknown.
Element WriteElement(Number number) {
  if (number.is_int64()) return number.int64();
  if (number.is_float()) return number.float64();
  if (number.kind() == Value::Kind::kBool) return number.is_true();
  if (number.unknown()) return kUnknown;
  const BigInt big(number);
  return big.negative() || big.bit_length() > 64 ? Element() : Element(big.low_bits());
}

[[gnu::noinline]] void WriteValue(const char *name, Seq<Number> value, Ints dims, Tensor &tensor) {
  const Int count = KnownCount(dims);
  if (count.unknown()) return;
  if (length(value) != count) {
    fail({"the value of ", name, " has ", length(value), " elements, not ", count});
  }
  Elements &stored = tensor.value.emplace();
  stored.reserve(value.size());
  bool useful = value.size() == 0;
  try {
    for (Number number : value) {
      const Element element =
          WriteElement(tensor.dtype == Dtype::kUnknown ? number : cast(number, tensor.dtype));
      useful = useful || element.known();
      stored.push_back(element);
    }
  } catch (const ShapeError &) {
    // An integer is too large for a float.
    useful = false;
  }
  if (!useful) tensor.value.reset();
}

[[gnu::noinline]] void WriteShape(const char *name, Ints dims, Tensor &tensor) {
  tensor.shape.clear();
  for (Int dim : checked_dims(name, dims)) {
    if (dim.open_dim()) WriteBounds(tensor.shape.size(), *dim.open_dim(), dims, tensor);
    tensor.shape.push_back(dim.unknown() ? kUnknownDim : dim.int64());
  }
  if (dims.unknown()) tensor.shape.push_back(kUnknownRank);
  if (dims.size() > kMaxRank) {
    fail({name, " would have ", length(dims), " dims; the most is ", Count(kMaxRank)});
  }
}

[[gnu::always_inline]] inline void WriteTensor(Outputs &outputs, const char *name, Ints dims,
                                               Type dtype, Seq<Number> value) {
  Tensor &tensor = outputs.emplace_back();
  bool is_static = dims.is_seq() && dims.size() <= kMaxRank;
  std::int64_t *next = tensor.shape.extend(dims.size());
  for (Int dim : dims) {
    is_static &= dim.is_int64() & (dim.int64() >= 0);
    *next++ = dim.int64();
  }
  if (!is_static) WriteShape(name, dims, tensor);
  if (!dtype.unknown()) tensor.dtype = dtype.dtype();
  if (!value.unknown()) WriteValue(name, value, dims, tensor);
}

}  // namespace

Call::Call(const char *op, const Inputs &inputs)
    : op_(op), inputs_(inputs), outer_(std::exchange(running_, this)) {}

Call::~Call() { running_ = outer_; }

void Call::FailInputs(const char *names) const {
  fail({"takes the inputs (", names, "), but was given ", Count(inputs_.size())});
}

Input Call::input(std::size_t position, const char *name) {
  if (const Tensor *tensor = inputs_[position]) return ReadTensor(*tensor, arena_);
  optional_input(position);
  fail({"the input ", name, " is required"});
}

Input Call::optional_input(std::size_t position) {
  if (const Tensor *tensor = inputs_[position]) return ReadTensor(*tensor, arena_);
  if (inputs_.list(position) != nullptr) fail({"the input at ", Count(position), " is no list"});
  return kNone;
}

Seq<Input> Call::list_input(std::size_t position, const char *name, int flags) {
  static const TensorFacts gap = [] {
    TensorFacts facts;
    facts.is_gap = true;
    return facts;
  }();
  const TensorList *list = inputs_.list(position);
  if (inputs_[position] != nullptr) fail({name, " is a list of tensors, so pass a TensorList"});
  if (list == nullptr && !(flags & kOptionalList)) fail({"the input ", name, " is required"});
  if (list == nullptr || !list->known()) return list == nullptr ? kNone : Value();
  Builder tensors(list->items().size());
  for (const TensorList::Item &member : list->items()) {
    if (member.tensor == nullptr && !(flags & kOptionalItems)) {
      fail({"the list ", name, " cannot hold None"});
    }
    tensors.Add(member.tensor ? ReadTensor(*member.tensor, arena_)
                              : Input(Value::Kind::kTensor, &gap, 0));
  }
  return tensors.Done();
}

Seq<Input> Call::variadic_input(std::size_t first) {
  Builder tensors(inputs_.size());
  for (std::size_t i = first; i < inputs_.size(); ++i) {
    if (inputs_[i] == nullptr) fail({"a tensor of a variadic input cannot be omitted"});
    tensors.Add(ReadTensor(*inputs_[i], arena_));
  }
  return tensors.Done();
}

void fail_required(const char *attr) { fail({"the attribute ", attr, " is required"}); }

Bool optional_attr(const char *name, const BoolAttr &attr) {
  return Known(name, scalar_attr(attr));
}

Str optional_attr(const char *name, const StrAttr &attr) {
  return Known(name, scalar_attr(attr));
}

Type optional_attr(const char *name, const DtypeAttr &attr) {
  CheckedDtype(attr.value());
  return Known(name, scalar_attr(attr));
}

Input optional_attr(const char *, const TensorAttr &attr) {
  return attr.given() ? ReadTensor(attr.value(), Call::current().arena()) : kNone;
}

Number optional_attr(const char *name, const NumberAttr &attr) {
  const Number number = attr.given() ? ReadElement(attr.value()) : kNone;
  if (number.kind() == Value::Kind::kBig) fail({name, " is beyond int64: ", number});
  return number;
}

Ints optional_attr(const char *name, const IntsAttr &attr, bool spreads) {
  return ReadList(name, attr, spreads);
}

Seq<Float> optional_attr(const char *name, const FloatsAttr &attr, bool spreads) {
  return ReadList(name, attr, spreads);
}

Value optional_attr(const char *name, const EnumAttr &attr) {
  return attr.code() ? Value(*attr.code()) : Known(name, scalar_attr(attr));
}

Str enum_word(const char *name, Value attr, std::initializer_list<Value> choices,
              std::initializer_list<std::int64_t> codes) {
  if (!attr.is_int64()) {
    check_choices(name, attr, choices);
    return attr;
  }
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if (codes.begin()[i] == attr.int64()) return choices.begin()[i];
  }
  std::string options;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    options += (i ? ", " : "") + Show(codes.begin()[i]) + " (" + Repr(choices.begin()[i]) + ")";
  }
  fail({name, " must be one of ", Text(options), ", not ", attr});
}

Seq<Str> optional_attr(const char *name, const StrsAttr &attr) {
  return Known(name, ReadList(name, attr));
}

void check_choices(const char *name, Value attr, std::initializer_list<Value> choices) {
  const Seq<Value> options = View(choices.begin(), choices.size());
  for (Value member : Known(name, attr)) CheckChoice("each item of ", name, member, options);
  if (given(attr) && !attr.is_seq()) CheckChoice("", name, attr, options);
}

Int count_attr(const IntAttr &output_count) {
  return Known("output_count", scalar_attr(output_count));
}

void check_opset(std::int64_t opset, std::int64_t since) {
  if (opset < since) fail({"this version holds from opset ", since, " on, not at ", opset});
}

void add_output(Outputs &outputs, const char *name, Ints dims, Type dtype) {
  outputs.counts.push_back(1);
  WriteTensor(outputs, name, dims, dtype, kUnknown);
}

void add_output(Outputs &outputs, const char *name, Ints dims, Type dtype, Seq<Number> value) {
  outputs.counts.push_back(1);
  WriteTensor(outputs, name, dims, dtype, value);
}

void add_list(Outputs &outputs, const char *name, Seq<Ints> shapes, Seq<Type> dtypes,
              Seq<Seq<Number>> values) {
  outputs.counts.push_back(shapes.unknown() ? kUnknownCount : length(shapes).int64());
  const bool has_one_dtype = !dtypes.unknown() && !dtypes.is_seq();
  if (shapes.unknown()) {
    outputs.item_dtype = has_one_dtype ? dtypes.dtype() : Dtype::kUnknown;
    return;
  }
  if (has_one_dtype) dtypes = fill(dtypes, length(shapes));
  each({shapes, dtypes, values}, [&](Ints dims, Type dtype, Seq<Number> value) {
    WriteTensor(outputs, name, dims, dtype, value);
    return kNone;
  });
}

void add_outputs(Outputs &outputs, const char *name, Seq<Ints> shapes, Seq<Type> dtypes,
                 Seq<Seq<Number>> values) {
  if (shapes.unknown()) {
    fail({"the number of tensors in ", name, " is not known yet; pass output_count"});
  }
  add_list(outputs, name, shapes, dtypes, values);
}

bool is_made(Outputs &outputs, const char *name, Bool test) {
  if (test.unknown()) fail({"whether the output ", name, " is made is not known yet"});
  if (test.is_false()) outputs.counts.push_back(kNotMade);
  return test.is_true();
}

}  // namespace opinfer::runtime

auto opinfer::Tensor::FromNumber(Element number) -> Tensor {
  const Dtype dtypes[] = {Dtype::kUnknown, Dtype::kBool, Dtype::kInt64, Dtype::kUint64,
                          Dtype::kFloat64};
  Tensor tensor(Shape{}, dtypes[static_cast<int>(number.kind())], Elements{number});
  tensor.is_number = true;
  return tensor;
}

// The names and sizes of dtypes, and the conversion of elements to them.
#include <cfloat>
#include <iterator>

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

// The shape that an einsum equation gives.

namespace opinfer::runtime {

namespace {

struct EinsumTerm {
  // Without the ellipsis, which stands after the first `head` of them.
  std::string letters;
  std::size_t head;
  bool ellipsis;
};

EinsumTerm ParseTerm(const std::string &text, Str equation) {
  const std::size_t dots = text.find("...");
  EinsumTerm term{text, std::min(dots, text.size()), dots != std::string::npos};
  if (term.ellipsis) term.letters.erase(dots, 3);
  for (char c : term.letters) {
    if (!('A' <= c && c <= 'Z') && !('a' <= c && c <= 'z')) {
      fail({Text(Repr(Text(text))), " is not a term of an einsum equation, in ",
            Text(Repr(equation))});
    }
  }
  return term;
}

// The dim of each letter; kNone until it is seen.
class LetterDims {
 public:
  LetterDims() { std::fill(std::begin(dims_), std::end(dims_), kNone); }
  Int &operator[](char letter) { return dims_[letter - 'A']; }

 private:
  Int dims_['z' - 'A' + 1];
};

void ReadOperand(const std::string &text, Ints shape, Str equation, LetterDims &sizes,
                 Ints &batch) {
  const EinsumTerm term = ParseTerm(text, equation);
  const std::size_t count = term.letters.size();
  if (!holds(term.ellipsis ? length(shape) >= Count(count) : length(shape) == Count(count))) {
    fail({"the shape ", shape, " does not fit ", Text(Repr(Text(text))), " in ",
          Text(Repr(equation))});
  }
  const std::size_t spare = shape.is_seq() ? shape.size() - count : 0;
  if (term.ellipsis) {
    batch = broadcast(batch, shape.is_seq() ? View(shape.begin() + term.head, spare) : shape);
  }
  LetterDims own;
  for (std::size_t i = 0; i < count; ++i) {
    const Int dim = shape.is_seq() ? shape[i < term.head ? i : i + spare] : shape;
    Int &seen = own[term.letters[i]];
    if (given(seen) && !holds(seen == dim)) {
      fail({"'", Text(term.letters.substr(i, 1)), "' is both ", seen, " and ", dim, " in ",
            Text(Repr(equation))});
    }
    seen = given(seen) ? learn(seen, dim) : dim;
  }
  for (char letter : term.letters) {
    sizes[letter] = BroadcastDim(given(sizes[letter]) ? sizes[letter] : Int(1), own[letter]);
  }
}

std::size_t Occurrences(const std::string &text, char c) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), c));
}

}  // namespace

Ints einsum(Str equation, Seq<Ints> shapes) {
  if (equation.unknown() || shapes.unknown()) return kUnknown;
  std::string text(equation.text());
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  const std::size_t arrow = text.find("->");
  const std::string left = text.substr(0, arrow);
  const std::size_t operands = Occurrences(left, ',') + 1;
  if (operands != shapes.size()) {
    fail({"the equation ", Text(Repr(equation)), " has ", Count(operands), " operands, not ",
          length(shapes)});
  }
  LetterDims sizes;
  Ints batch = seq({});
  std::size_t start = 0;
  for (Ints shape : shapes) {
    const std::size_t end = std::min(left.find(',', start), left.size());
    ReadOperand(left.substr(start, end - start), shape, equation, sizes, batch);
    start = end + 1;
  }

  std::string right = arrow == std::string::npos ? "..." : text.substr(arrow + 2);
  for (char letter = 'A'; letter <= 'z' && arrow == std::string::npos; ++letter) {
    if (Occurrences(left, letter) == 1) right += letter;
  }
  const EinsumTerm term = ParseTerm(right, equation);
  Builder dims(term.letters.size());
  for (const char &letter : term.letters) {
    if (!given(sizes[letter]) || Occurrences(right, letter) > 1) {
      fail({"the output's '", std::string_view(&letter, 1), "' is repeated or new in ",
            Text(Repr(equation))});
    }
    dims.Add(sizes[letter]);
  }
  if (!term.ellipsis) return dims.Done();
  const Int head = Count(term.head);
  return concat({slice_of(dims.Done(), 0, head), batch, slice_of(dims.Done(), head, kNone)});
}

}  // namespace opinfer::runtime

// Checks and choices whose conditions may be undecided.

namespace opinfer::runtime {

namespace {

template <typename Then, typename Otherwise>
Value Choose(Bool test, const Then &then, const Otherwise &otherwise) {
  if (!test.unknown()) return test ? then() : otherwise();
  Value first;
  try {
    first = then();
  } catch (const ShapeError &) {
    return otherwise();
  }
  try {
    return select(test, first, otherwise());
  } catch (const ShapeError &) {
    return first;
  }
}

Seq<Value> ReadLocals(std::initializer_list<Value *> locals) {
  Builder values(locals.size());
  for (const Value *local : locals) values.Add(*local);
  return values.Done();
}

void WriteLocals(std::initializer_list<Value *> locals, Seq<Value> values) {
  const Value *next = values.begin();
  for (Value *local : locals) *local = *next++;
}

}  // namespace

Value general::merged(Value then, Value otherwise) {
  if (then.is_seq()) {
    if (!otherwise.is_seq() || then.size() != otherwise.size()) return kUnknown;
    Builder result(then.size());
    for (std::size_t i = 0; i < then.size(); ++i) result.Add(merged(then[i], otherwise[i]));
    return result.Done();
  }
  if (!given(then) || !given(otherwise)) return then.kind() == otherwise.kind() ? then : Value();
  if (then.kind() == Value::Kind::kTensor || then.is_float() != otherwise.is_float()) {
    return kUnknown;
  }
  return (then == otherwise).is_true() ? then : Value();
}

Value branch(Bool test, Formula<0> then, Formula<0> otherwise) {
  return Choose(test, then, otherwise);
}

void branch(Bool test, std::initializer_list<Value *> results, Steps then, Steps otherwise) {
  if (!test.unknown()) {
    test ? then() : otherwise();
    return;
  }
  const Seq<Value> before = ReadLocals(results);
  const auto run = [&](const Steps &side) {
    WriteLocals(results, before);
    side();
    return ReadLocals(results);
  };
  WriteLocals(results, Choose(test, [&] { return run(then); }, [&] { return run(otherwise); }));
}

Bool both(Bool left, Formula<0> right) {
  return Choose(left, right, [] { return Bool(false); });
}

Bool either(Bool left, Formula<0> right) {
  return Choose(left, [] { return Bool(true); }, right);
}

Bool all_of(Seq<Bool> tests) {
  if (tests.unknown()) return tests;
  Bool result = true;
  for (Bool test : tests) result = result & test;
  return result;
}

Bool any_of(Seq<Bool> tests) {
  if (tests.unknown()) return tests;
  Bool result = false;
  for (Bool test : tests) result = result | test;
  return result;
}

Bool equal(Value a, Value b) {
  if (!a.is_seq() || !b.is_seq()) return a == b;
  if (a.size() != b.size()) return false;
  Bool result = true;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!both_int64(a[i], b[i])) {
      result = result & equal(a[i], b[i]);
    } else if (a[i].int64() != b[i].int64()) {
      return false;
    }
  }
  return result;
}

Bool contains(Seq<Value> items, Value wanted) {
  if (items.unknown()) return items;
  Bool result = false;
  for (Value other : items) {
    const Bool test = wanted.is_seq() ? equal(wanted, other) : wanted == other;
    if (test.is_true()) return test;
    if (test.unknown()) result = test;
  }
  return result;
}

Bool at_least(Seq<Number> items, Number low) {
  if (!items.is_seq()) return items >= low;
  Bool result = true;
  for (Number number : items) result = result & (number >= low);
  return result;
}

Bool at_most(Seq<Number> items, Number high) {
  if (!items.is_seq()) return items <= high;
  Bool result = true;
  for (Number number : items) result = result & (number <= high);
  return result;
}

Bool distinct(Seq<Value> items) {
  if (items.unknown()) return items;
  if (items.size() > 32 &&
      std::all_of(items.begin(), items.end(), [](Value value) { return value.is_int(); })) {
    items = sort(items);
    for (std::size_t i = 1; i < items.size(); ++i) {
      if (items[i - 1] == items[i]) return false;
    }
    return true;
  }
  Bool result = true;
  for (std::size_t i = 1; i < items.size() && holds(result); ++i) {
    result = result & !contains(View(items.begin(), i), items[i]);
  }
  return result;
}

Value learn(Value a, Value b) {
  if (a.unknown()) return a.open_dim() && b.unknown() ? a : b;
  const auto is_settled = [](Value value) { return !value.unknown() && !value.is_seq(); };
  if (!b.is_seq() || std::all_of(a.begin(), a.end(), is_settled)) return a;
  const std::size_t count = std::min(a.size(), b.size());
  Builder result(count);
  for (std::size_t i = 0; i < count; ++i) result.Add(learn(a[i], b[i]));
  return result.Done();
}

}  // namespace opinfer::runtime

// Python's arithmetic and comparisons, on integers of any size, floats, and a mix of the two.
#include <stdexcept>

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

// Which dtype tensors and numbers have together.

namespace opinfer::runtime {

namespace {

enum Priority { kNumber, kOfRank0, kOfTensor };
constexpr std::size_t kMostOpenRanks = 4;

std::uint64_t BitOf(Type dtype) { return std::uint64_t{1} << static_cast<int>(dtype.dtype()); }

// The dtype, and all that follow it or one of them in some row.
std::uint64_t Above(Type dtype, DtypeRows order) {
  std::uint64_t found = BitOf(dtype);
  for (std::uint64_t before = 0; before != found;) {
    before = found;
    for (DtypeRow row : order) {
      bool reached = false;
      for (Type member : row) {
        reached = reached || (found & BitOf(member)) != 0;
        if (reached) found |= BitOf(member);
      }
    }
  }
  return found;
}

// kNone if the two have no common dtype.
Type Common(Type a, Type b, DtypeRows order, DtypeRows pairs) {
  if (a.dtype() == b.dtype()) return a;
  for (DtypeRow row : pairs) {
    const Dtype *members = row.begin();
    if ((BitOf(members[0]) | BitOf(members[1])) == (BitOf(a) | BitOf(b))) {
      return row.size() > 2 ? Type(members[2]) : kNone;
    }
  }
  const std::uint64_t above_a = Above(a, order);
  if ((above_a & BitOf(b)) != 0) return b;
  const std::uint64_t common = above_a & Above(b, order);
  if ((common & BitOf(a)) != 0) return a;
  for (DtypeRow row : order) {
    for (Type member : row) {
      if ((common & BitOf(member)) != 0 && Above(member, order) == common) return member;
    }
  }
  return kNone;
}

}  // namespace

int KindOf(Dtype dtype) {
  if (dtype == Dtype::kBool || dtype == Dtype::kString) return dtype == Dtype::kBool ? 0 : -1;
  return IsIntegerDtype(dtype) ? 1 : dtype < Dtype::kComplex64 ? 2 : 3;
}

Type DtypeForNumbers(const char *names, DtypeSet allowed, Type own, Type found) {
  if (found.unknown()) return found;
  const int kind = KindOf(own.dtype());
  const char *kinds[] = {"a truth value", "an integer", "a float", "a complex number"};
  const char *what = kind < 0 ? "a string" : kinds[kind];
  if (given(found)) {
    if (KindOf(found.dtype()) >= kind) return found;
    fail_dtype({"the dtype of ", names, " cannot hold ", what, ", as it is ", found});
  }
  // A framework whose plain floats have single precision says so with this dtype.
  if (own.dtype() == Dtype::kFloat32 && allowed.has(Dtype::kFloat32)) return own;
  for (Dtype dtype : {Dtype::kBool, Dtype::kInt64, Dtype::kInt32, Dtype::kInt16, Dtype::kInt8,
                      Dtype::kUint64, Dtype::kUint32, Dtype::kUint16, Dtype::kUint8,
                      Dtype::kFloat64, Dtype::kFloat32, Dtype::kFloat16, Dtype::kBfloat16,
                      Dtype::kComplex128, Dtype::kComplex64}) {
    if (allowed.has(dtype) && KindOf(dtype) >= kind) return dtype;
  }
  fail_dtype({"the dtype of ", names, " cannot hold ", what});
}

Type dtype_of_number(Number number) {
  if (number.unknown()) return number;
  return number.is_float() ? Dtype::kFloat64 : number.is_int() ? Dtype::kInt64 : Dtype::kBool;
}

Int priority_of(Input x) {
  if (shape_of(x).unknown()) return kUnknown;
  return int{x.tensor().is_number ? kNumber : shape_of(x).size() > 0 ? kOfTensor : kOfRank0};
}

Type promote(Seq<Type> dtypes, Ints priorities, DtypeRows order, DtypeRows pairs, DtypeRow numbers,
             Bool rank_0_yields) {
  if (dtypes.unknown()) return dtypes;
  if (dtypes.size() == 0) fail_dtype({"there is no dtype to promote"});
  bool alike = true, has_tensor = false;
  std::size_t open = 0, first_open = 0;
  for (std::size_t i = dtypes.size(); i-- > 0;) {
    if (dtypes[i].unknown()) return kUnknown;
    alike = alike && dtypes[i].dtype() == dtypes[0].dtype();
    has_tensor = has_tensor || holds(priorities[i] != int{kNumber});
    if (priorities[i].unknown()) ++open, first_open = i;
  }
  if (alike && has_tensor) return dtypes[0];
  if (rank_0_yields && open > 0) {
    if (open > kMostOpenRanks) return kUnknown;
    const auto taking = [&](int priority) {
      const Ints settled = put(priorities, seq({Count(first_open)}), seq({priority}));
      return promote(dtypes, settled, order, pairs, numbers, rank_0_yields);
    };
    return branch(kUnknown, [&] { return taking(kOfTensor); }, [&] { return taking(kOfRank0); });
  }
  const auto joined = [&](Type a, Type b) {
    const Type common = Common(a, b, order, pairs);
    if (!given(common)) fail_dtype({"the dtypes ", a, " and ", b, " have no common dtype"});
    return common;
  };
  Type result = kNone;
  for (int level : {kNumber, kOfRank0, kOfTensor}) {
    Type own = kNone;
    for (std::size_t i = 0; i < dtypes.size(); ++i) {
      const bool as_it_is = rank_0_yields || (priorities[i] == int{kNumber}).is_true();
      if ((as_it_is ? priorities[i].int64() : std::int64_t{kOfTensor}) != level) continue;
      // A string, which has no kind, takes the last.
      const int kind = (KindOf(dtypes[i].dtype()) + 4) % 4;
      const Type dtype = level == kNumber ? Type(numbers.begin()[kind]) : dtypes[i];
      own = given(own) ? joined(own, dtype) : dtype;
    }
    if (given(own) && given(result) && KindOf(result.dtype()) > KindOf(own.dtype())) {
      // A float tensor keeps its precision when it becomes complex.
      own = joined(own, KindOf(own.dtype()) == 2 ? Type(Dtype::kComplex64) : result);
    }
    if (given(own)) result = own;
  }
  return result;
}

}  // namespace opinfer::runtime

// The built-ins on sequences.

namespace opinfer::runtime {

namespace {

[[noreturn]] void FailLength(Int count) {
  fail({"a sequence has at most ", kMaxLength, " items, not ", count});
}

// A count that may be negative, or too large.
inline std::size_t CheckedLength(Int count) {
  if (count > kMaxLength) FailLength(count);
  return count < 0 ? 0 : static_cast<std::size_t>(count.int64());
}

[[noreturn]] void FailLengths(const Value *sources, std::size_t count) {
  std::string all;
  for (Value source : View(sources, count)) all += (all.empty() ? "" : ", ") + Show(source);
  fail({"the sequences ", Text(all), " differ in length"});
}

// The length of those sequences that have a known one.
Int CommonLength(const Value *sources, std::size_t count) {
  Int result;
  for (Value source : View(sources, count)) {
    if (!source.is_seq()) continue;
    if (result.is_int64() && result.int64() != length(source).int64()) FailLengths(sources, count);
    result = length(source);
  }
  return result;
}

Value ItemOrUnknown(Seq<Value> items, std::size_t index) {
  return items.is_seq() ? items[index] : items;
}

// An index into `size` items, counted from the front.
Int Position(Int index, std::size_t size) {
  const auto count = static_cast<std::int64_t>(size);
  if (index.is_int64() && -count <= index.int64() && index.int64() < count) {
    return index.int64() < 0 ? index.int64() + count : index.int64();
  }
  if (count == 0 || !index.unknown()) {
    fail({"the index ", index, " is out of range for ", count, " items"});
  }
  return count == 1 ? Int(0) : Int();
}

Ints Places(Ints at, std::size_t count) {
  Builder places(at.size());
  for (Int index : at) places.Add(Position(index, count));
  if (at.size() > 1 && (at.size() > count || !holds(distinct(places.Done())))) {
    fail({"the indices ", at, " name a position twice"});
  }
  return places.Done();
}

bool AnyUnknown(Seq<Value> items) {
  return std::any_of(items.begin(), items.end(), [](Value value) { return value.unknown(); });
}

std::size_t Offset(Int place) { return static_cast<std::size_t>(place.int64()); }

Builder Copies(Value filler, std::size_t count) {
  Builder result(count);
  while (result.size() < count) result.Add(filler);
  return result;
}

// The indices of `put` or `insert`, with the length that either they or the new items tell.
Ints PairedIndices(Ints at, Seq<Value> fresh) {
  const Value pair[] = {at, fresh};
  return with_length(at, CommonLength(pair, 2));
}

std::int64_t SliceBound(Int bound, std::int64_t count, std::int64_t least) {
  if (!bound.is_int64()) bound = clamp(to_int(bound), -count - 1, count);
  const std::int64_t place = bound.int64() < 0 ? bound.int64() + count : bound.int64();
  return std::clamp(place, least, least + count);
}

}  // namespace

Seq<Value> Unknowns(std::size_t count) { return Copies(kUnknown, count).Done(); }

Seq<Value> seq(std::initializer_list<Value> items) {
  Builder result(items.size());
  for (Value value : items) result.Add(value);
  return result.Done();
}

Seq<Value> with_length(Seq<Value> items, Int count) {
  if (items.is_seq() || !count.is_int64() || count < 0 || count > kMaxLength) return items;
  return Unknowns(Offset(count));
}

Seq<Value> unpacked(Seq<Value> items, Int count) {
  if (!holds(length(items) == count)) fail({items, " cannot be split into ", count, " names"});
  return items;
}

Seq<Value> concat(std::initializer_list<Value> parts) {
  return flatten(View(parts.begin(), parts.size()));
}

Seq<Value> flatten(Seq<Seq<Value>> parts) {
  if (parts.unknown()) return parts;
  std::size_t count = 0;
  for (Seq<Value> part : parts) {
    if (part.unknown()) return part;
    count += part.size();
  }
  Builder result(CheckedLength(Count(count)));
  for (Seq<Value> part : parts) result.AddAll(part);
  return result.Done();
}

Seq<Value> fill(Value filler, Int count) {
  if (count.unknown()) return kUnknown;
  if (count < 0) fail({"a sequence cannot have ", count, " items"});
  return Copies(filler, CheckedLength(count)).Done();
}

Seq<Value> repeat(Seq<Value> items, Int count) {
  if (items.unknown() || count.unknown()) return kUnknown;
  const std::size_t total = CheckedLength(length(items) * count);
  Builder result(total);
  while (result.size() < total) result.AddAll(items);
  return result.Done();
}

Ints range_of(Int start, Int stop, Int step) {
  if (!holds(step != 0)) fail({"the step of a range cannot be 0"});
  const Int steps = (step == 1).is_true() ? stop - start : ceil_div(stop - start, step);
  if (steps.unknown()) return steps;
  const std::size_t count = CheckedLength(steps);
  Builder result(count);
  for (Int next = start; result.size() < count; next = next + step) result.Add(next);
  return result.Done();
}

Ints positions(Seq<Value> items) { return range_of(0, length(items)); }

Seq<Value> comprehend(const Value *sources, std::size_t count, const Deferred *test,
                      const Deferred &element) {
  const Int rows = count == 1 ? length(sources[0]) : CommonLength(sources, count);
  if (rows.unknown()) return rows;
  Arena &arena = Call::current().arena();
  Builder result(Offset(rows), arena);
  // The items of one sequence are rows as they stand.
  Builder row(count == 1 ? 0 : count, arena);
  bool decided = true;
  for (std::size_t i = 0; i < Offset(rows); ++i) {
    row.Clear();
    for (std::size_t j = 0; count > 1 && j < count; ++j) row.Add(ItemOrUnknown(sources[j], i));
    const Value *arguments = count == 1 ? &sources[0][i] : &row[0];
    // Without giving memory back, loops in loops would hold all that they ever made.
    const Arena::Mark start = arena.mark();
    if (test != nullptr) {
      const Bool keep = KeepOnly(arena, start, (*test)(arguments));
      decided = decided && !keep.unknown();
      if (!keep.is_true()) continue;
    }
    const Value value = element(arguments);
    result.Add(arena.mark().top == start.top ? value : KeepOnly(arena, start, value));
  }
  return decided ? result.Done() : Value();
}

Value general::item(Seq<Value> items, Int index) {
  if (items.unknown()) return items;
  const Int place = Position(index, items.size());
  if (!place.unknown()) return items[Offset(place)];
  Value result = items[items.size() - 1];
  for (std::size_t i = items.size() - 1; i-- > 0;) result = select(kUnknown, items[i], result);
  return result;
}

Seq<Value> slice_of(Seq<Value> items, Int start, Int stop, Int step) {
  if (!given(step) && items.is_seq() && !start.unknown() && !stop.unknown()) {
    const std::int64_t count = length(items).int64();
    const std::int64_t first = given(start) ? SliceBound(start, count, 0) : 0;
    const std::int64_t end = given(stop) ? SliceBound(stop, count, 0) : count;
    return View(items.begin() + first, Offset(std::max(end, first) - first));
  }
  if (!given(step)) return kUnknown;
  if (!holds(step != 0)) fail({"the step of a slice cannot be 0"});
  if (items.unknown() || start.unknown() || stop.unknown() || step.unknown()) return kUnknown;
  const std::int64_t count = length(items).int64();
  const std::int64_t stride = clamp(step, -count - 1, count + 1).int64();
  const bool forward = stride > 0;
  const std::int64_t least = forward ? 0 : -1;
  const std::int64_t first =
      given(start) ? SliceBound(start, count, least) : (forward ? 0 : count - 1);
  const std::int64_t end = given(stop) ? SliceBound(stop, count, least) : (forward ? count : -1);
  if (stride == 1) return slice_of(items, first, end);
  Builder result(items.size());
  for (std::int64_t i = first; forward ? i < end : i > end; i += stride) {
    result.Add(items[Offset(i)]);
  }
  return result.Done();
}

Seq<Value> reverse(Seq<Value> items) { return slice_of(items, kNone, kNone, -1); }

Seq<Number> sort(Seq<Number> items) {
  for (Number number : items) {
    if (number.is_float() && std::isnan(number.float64())) fail({"NaN cannot be sorted"});
  }
  if (items.size() < 2) return items;
  if (AnyUnknown(items)) return Unknowns(items.size());
  // A merge sort keeps equal items in order, and unlike std::stable_sort stays off the heap.
  const std::size_t half = items.size() / 2;
  const Seq<Number> a = sort(View(items.begin(), half));
  const Seq<Number> b = sort(View(items.begin() + half, items.size() - half));
  Builder result(items.size());
  for (std::size_t i = 0, j = 0; result.size() < items.size();) {
    result.Add(i == a.size() || (j < b.size() && b[j] < a[i]) ? b[j++] : a[i++]);
  }
  return result.Done();
}

Seq<Number> running_sums(Seq<Number> items) {
  if (items.unknown()) return items;
  Builder result(items.size());
  Number total = 0;
  for (Number number : items) result.Add(total = total + number);
  return result.Done();
}

Seq<Value> without_repeats(Seq<Value> items) {
  if (items.unknown()) return items;
  Builder result(items.size());
  if (std::all_of(items.begin(), items.end(), [](Value value) { return value.is_int(); })) {
    const Ints ordered = sort(items);
    Builder seen = Copies(false, items.size());
    for (Int number : items) {
      const Int *first = std::lower_bound(ordered.begin(), ordered.end(), number,
                                          [](Int a, Int b) { return (a < b).is_true(); });
      if (!std::exchange(seen[Offset(first - ordered.begin())], true)) result.Add(number);
    }
    return result.Done();
  }
  for (Value value : items) {
    const Bool repeated = contains(result.Done(), value);
    if (repeated.unknown()) return kUnknown;
    if (!repeated) result.Add(value);
  }
  return result.Done();
}

Value table_key(Value key, Seq<Value> keys) {
  if (!holds(contains(keys, key))) {
    fail({"a table has no entry for ", Text(Repr(key)), ", only for ", keys});
  }
  return key;
}

Int index_of(Seq<Value> items, Value wanted) {
  if (items.unknown()) return items;
  Int result = kNone;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Bool test = equal(items[i], wanted);
    if (holds(test)) result = given(result) ? Int() : Count(i);
    if (test.is_true()) break;
  }
  if (!given(result)) fail({Text(Repr(wanted)), " is not in ", items});
  return result;
}

Seq<Value> put(Seq<Value> items, Ints at, Seq<Value> fresh) {
  at = PairedIndices(at, fresh);
  if (items.unknown()) return items;
  if (at.unknown()) return Unknowns(items.size());
  const Ints places = Places(at, items.size());
  Builder result(items.size());
  result.AddAll(items);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Value value = ItemOrUnknown(fresh, i);
    if (places[i].unknown()) {
      for (std::size_t j = 0; j < items.size(); ++j) result[j] = select(kUnknown, value, result[j]);
    } else {
      result[Offset(places[i])] = value;
    }
  }
  return result.Done();
}

Seq<Value> insert(Seq<Value> items, Ints at, Seq<Value> fresh) {
  at = PairedIndices(at, fresh);
  if (items.unknown() || at.unknown()) return kUnknown;
  const std::size_t count = CheckedLength(Count(items.size() + at.size()));
  const Ints places = Places(at, count);
  if (AnyUnknown(places)) return Unknowns(count);
  Builder result = Copies(kNone, count);
  for (std::size_t i = 0; i < at.size(); ++i) result[Offset(places[i])] = ItemOrUnknown(fresh, i);
  for (std::size_t i = 0, next = 0; i < count; ++i) {
    if (!given(result[i])) result[i] = items[next++];
  }
  return result.Done();
}

Seq<Value> remove(Seq<Value> items, Ints at) {
  if (items.unknown() || at.unknown()) return kUnknown;
  const Ints places = Places(at, items.size());
  if (AnyUnknown(places)) return Unknowns(items.size() - places.size());
  Builder kept = Copies(true, items.size());
  for (Int place : places) kept[Offset(place)] = false;
  Builder result(items.size() - places.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (kept[i]) result.Add(items[i]);
  }
  return result.Done();
}

}  // namespace opinfer::runtime

// The built-ins on shapes: patterns, layouts, axes and broadcasting.

namespace opinfer::runtime {

namespace {

// `dims` is null where the rank is unknown.
void BindDims(std::initializer_list<Int *> targets, const Int *dims) {
  std::size_t i = 0;
  for (Int *target : targets) {
    if (target != nullptr) *target = dims == nullptr ? Int() : dims[i];
    ++i;
  }
}

bool KeepsOrder(Ints dims, Str layout) {
  if (dims.size() < 3) return true;
  const std::string_view name = layout.text();
  return name == "NCHW" || name == "NCW" || name == "NCDHW";
}

// kNone if the two do not broadcast.
Int BroadcastOrNone(Int a, Int b) {
  if (a.unknown() && b.unknown()) return SameDim(a, b) ? a : Int();
  if (a.unknown()) return b != 1 ? b : a;
  if (b.unknown()) return a != 1 ? a : b;
  return a == b || b == 1 ? a : a == 1 ? b : kNone;
}

}  // namespace

bool unpack(Ints dims, std::initializer_list<Int *> targets) {
  if (dims.is_seq() && dims.size() != targets.size()) return false;
  BindDims(targets, dims.begin());
  return true;
}

bool unpack(Ints dims, std::initializer_list<Int *> before, Ints *pack,
            std::initializer_list<Int *> after) {
  const bool known = dims.is_seq();
  const std::size_t fixed = before.size() + after.size();
  if (known && dims.size() < fixed) return false;
  BindDims(before, dims.begin());
  BindDims(after, known ? dims.end() - after.size() : nullptr);
  if (pack != nullptr)
    *pack = known ? View(dims.begin() + before.size(), dims.size() - fixed) : dims;
  return true;
}

Ints channels_first(Ints dims, Str layout) {
  if (layout.unknown()) return select(kUnknown, dims, channels_first(dims, "NHWC"));
  if (KeepsOrder(dims, layout)) return dims;
  Builder result(dims.size());
  result.Add(dims[0]);
  result.Add(dims[dims.size() - 1]);
  result.AddAll(View(dims.begin() + 1, dims.size() - 2));
  return result.Done();
}

Ints in_layout(Ints dims, Str layout) {
  if (layout.unknown()) return select(kUnknown, dims, in_layout(dims, "NHWC"));
  if (KeepsOrder(dims, layout)) return dims;
  Builder result(dims.size());
  result.Add(dims[0]);
  result.AddAll(View(dims.begin() + 2, dims.size() - 2));
  result.Add(dims[1]);
  return result.Done();
}

Ints permuted(Ints dims, Str source, Str target) {
  if (dims.unknown()) return dims;
  if (source.unknown() || target.unknown()) return Unknowns(dims.size());
  if (dims.size() != source.size() || dims.size() != target.size()) return dims;
  Builder result(dims.size());
  for (char axis : target.text()) {
    const std::size_t place = source.text().find(axis);
    if (place == std::string_view::npos) return dims;
    result.Add(dims[place]);
  }
  return result.Done();
}

Int axis_index(Int axis, Int rank) {
  if (!holds((rank > 0) & (axis >= -rank) & (axis < rank))) {
    fail({"the axis ", axis, " is out of range for rank ", rank});
  }
  if (axis.unknown()) return kUnknown;
  return (axis < 0).is_true() ? axis + rank : axis;
}

Int BroadcastDim(Int a, Int b) {
  const Int result = BroadcastOrNone(a, b);
  if (!given(result)) fail({"the dims ", a, " and ", b, " do not broadcast"});
  return result;
}

Ints broadcast(Ints a, Ints b) {
  if (a.unknown() || b.unknown()) return kUnknown;
  const Ints longer = a.size() >= b.size() ? a : b;
  const Ints shorter = a.size() >= b.size() ? b : a;
  if (shorter.size() == 0) return longer;
  Builder result(longer.size());
  result.AddAll(longer);
  std::size_t i = longer.size() - shorter.size();
  for (Int dim : shorter) {
    const bool is_kept = both_int64(longer[i], dim) && (dim == longer[i] || dim == 1);
    if (!is_kept) result[i] = BroadcastOrNone(longer[i], dim);
    if (!given(result[i])) {
      fail({"the shapes ", a, " and ", b, " do not broadcast: the dims ", longer[i], " and ", dim,
            " do not broadcast"});
    }
    ++i;
  }
  return result.Done();
}

Ints broadcast_all(Seq<Ints> shapes) {
  Ints result = seq({});
  bool known = shapes.is_seq();
  for (Ints shape : shapes) {
    if (shape.is_seq()) result = broadcast(result, shape);
    known = known && shape.is_seq();
  }
  return known ? result : Ints();
}

Int broadcast_dims(Ints dims) {
  if (dims.unknown()) return dims;
  Int result = 1;
  for (Int dim : dims) result = BroadcastDim(result, dim);
  return result;
}

Value same(Value a, Value b) {
  if (!holds(equal(a, b))) fail({a, " and ", b, " must be the same"});
  return learn(a, b);
}

Value same_all(Seq<Value> items) {
  if (items.unknown()) return items;
  if (items.size() == 0) fail({"an empty sequence has no common item"});
  Value result = items[0];
  for (std::size_t i = 1; i < items.size(); ++i) result = same(result, items[i]);
  return result;
}

Ints checked_dims(Str name, Ints dims) {
  for (Int dim : dims) {
    if (dim.is_int64() ? dim.int64() >= 0 : dim.unknown()) continue;
    fail({name, " would have the shape ", dims,
          dim < 0 ? ", with a negative dim" : ", with a dim beyond int64"});
  }
  return dims;
}

Int KnownCount(Ints dims) {
  for (Int dim : dims) {
    if (dim.unknown()) return kUnknown;
  }
  return prod(dims);
}

}  // namespace opinfer::runtime

// Error messages, with values written as Python writes them.
#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace opinfer::runtime {

namespace {

// The fewest digits that read back as `number`, in the form 1.25e+02.
std::string Scientific(double number) {
  char text[40] = {};
#ifdef __cpp_lib_to_chars
  std::to_chars(text, text + sizeof(text) - 1, number, std::chars_format::scientific);
#else
  for (int digits = 0; digits < 17; ++digits) {
    std::snprintf(text, sizeof(text), "%.*e", digits, number);
    if (std::strtod(text, nullptr) == number) break;
  }
#endif
  return text;
}

std::string FloatText(double number) {
  if (std::isnan(number)) return "nan";
  if (std::signbit(number)) return "-" + FloatText(-number);
  if (std::isinf(number)) return "inf";
  const std::string text = Scientific(number);
  const std::size_t e = text.find('e');
  std::string digits;
  for (char c : text.substr(0, e)) {
    if ('0' <= c && c <= '9') digits += c;
  }
  const int exponent = std::atoi(text.c_str() + e + 1);
  if (exponent < -4 || exponent >= 16) {
    return (digits.size() > 1 ? digits.insert(1, ".") : digits) + text.substr(e);
  }
  if (exponent < 0)
    return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  const auto point = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() <= point) digits.resize(point + 1, '0');
  return digits.insert(point, ".");
}

std::string BigText(Int number) {
  // Python refuses to write more digits than this.
  constexpr std::size_t kMostDigits = 4300;
  const BigInt big(number);
  if (number.size() > kMostDigits / 9) FailNotFinite();
  std::string text = big.ToString();
  if (text.size() - big.negative() > kMostDigits) FailNotFinite();
  return text;
}

std::string Quoted(std::string_view text) {
  const bool has_single = text.find('\'') != text.npos;
  const char quote = has_single && text.find('"') == text.npos ? '"' : '\'';
  std::string result(1, quote);
  for (char c : text) {
    if (c == quote || c == '\\') {
      result += {'\\', c};
    } else if (c == '\n' || c == '\r' || c == '\t') {
      result += c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
    } else if (static_cast<unsigned char>(c) < ' ' || c == 127) {
      result += {'\\', 'x', "01234567"[c / 16], "0123456789abcdef"[c % 16]};
    } else {
      result += c;
    }
  }
  return result + quote;
}

std::string TupleText(Seq<Value> items, const char *unknown) {
  if (items.unknown()) return unknown;
  std::string text;
  for (Value value : items) {
    text.append(text.empty() ? "" : ", ").append(value.unknown() ? unknown : Repr(value));
  }
  return "(" + text + (items.size() == 1 ? ",)" : ")");
}

std::string TensorText(const TensorFacts &x) {
  std::string text = "Tensor(" + TupleText(x.dims, "None");
  if (!x.dtype.unknown()) text += ", " + Repr(x.dtype);
  if (!x.elements.unknown()) text += ", value=" + TupleText(x.elements, "None");
  return text + ")";
}

// The message with the middle left out of each long list in parentheses.
std::string Abridged(const std::string &message) {
  constexpr std::size_t kMaxShown = 32;
  constexpr std::size_t kMaxMessage = 1000;
  std::string text;
  // For each open parenthesis, where its items after the first start in `text`.
  std::vector<std::vector<std::size_t>> lists;
  for (char c : message) {
    if (c == '(' || c == '[') {
      lists.emplace_back();
    } else if (c == ',' && !lists.empty()) {
      lists.back().push_back(text.size() + 1);
    } else if ((c == ')' || c == ']') && !lists.empty()) {
      const std::vector<std::size_t> &starts = lists.back();
      if (starts.size() >= kMaxShown) {
        text.replace(starts[5], starts[starts.size() - 2] - starts[5], " ...,");
      }
      lists.pop_back();
    }
    text += c;
  }
  std::vector<std::size_t> characters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((static_cast<unsigned char>(text[i]) & 0xC0) != 0x80) characters.push_back(i);
  }
  if (characters.size() <= kMaxMessage) return text;
  const std::size_t end = kMaxMessage / 4;
  return text.substr(0, characters[end]) + " ... " + text.substr(*(characters.end() - end));
}

[[noreturn]] void Refuse(ShapeError::Kind kind, std::initializer_list<Value> message) {
  std::string text;
  for (Value part : message) text += Show(part);
  throw ShapeError(kind, std::string(Call::current().op()) + ": " + Abridged(text));
}

}  // namespace

std::string Show(Value value) {
  switch (value.kind()) {
    case Value::Kind::kNone:
      return "None";
    case Value::Kind::kBool:
      return value ? "True" : "False";
    case Value::Kind::kInt:
      return std::to_string(value.int64());
    case Value::Kind::kBig:
      return BigText(value);
    case Value::Kind::kFloat:
      return FloatText(value.float64());
    case Value::Kind::kStr:
      return std::string(value.text());
    case Value::Kind::kDtype:
      return DtypeName(value.dtype());
    case Value::Kind::kTensor:
      return TensorText(value.tensor());
    default:
      return TupleText(value, "?");
  }
}

std::string Repr(Value value) {
  const bool is_text = value.kind() == Value::Kind::kStr || value.kind() == Value::Kind::kDtype;
  return is_text ? Quoted(Show(value)) : Show(value);
}

void fail(std::initializer_list<Value> message) { Refuse(ShapeError::Kind::kValue, message); }

void fail_dtype(std::initializer_list<Value> message) { Refuse(ShapeError::Kind::kDtype, message); }

}  // namespace opinfer::runtime

// Reading the dtypes and elements of inputs, and computing the elements of outputs.

namespace opinfer::runtime {

namespace {

// `found` is the dtype of the tensors and `of_numbers` the highest of the numbers; kNone if there
// are none.
void MergeDtype(const char *names, DtypeSet allowed, Input x, Type &found, Type &of_numbers) {
  for (Input member : x) MergeDtype(names, allowed, member, found, of_numbers);
  if (x.kind() != Value::Kind::kTensor) return;
  const Type dtype = x.tensor().dtype;
  if (x.tensor().is_number && !dtype.unknown()) {
    if (!given(of_numbers) || KindOf(dtype.dtype()) > KindOf(of_numbers.dtype())) of_numbers = dtype;
    return;
  }
  if (!given(found)) found = kUnknown;
  if (dtype.unknown() || (!found.unknown() && found.dtype() == dtype.dtype())) return;
  if (!found.unknown())
    fail_dtype({names, " must have one dtype, not both ", found, " and ", dtype});
  if (!allowed.has(dtype.dtype())) {
    std::string options;
    for (int i = 1; i <= static_cast<int>(Dtype::kString); ++i) {
      if (!allowed.has(static_cast<Dtype>(i))) continue;
      options.append(options.empty() ? "" : ", ").append(DtypeName(static_cast<Dtype>(i)));
    }
    fail_dtype({"the dtype of ", names, " must be one of ", Text(options), ", not ", dtype});
  }
  found = dtype;
}

bool HasValue(Input x) {
  for (Input member : x) {
    if (HasValue(member)) return true;
  }
  return x.kind() == Value::Kind::kTensor && x.tensor().elements.is_seq();
}

bool WorthEvaluating(std::initializer_list<Input> sources) {
  return sources.size() == 0 || HasValue(View(sources.begin(), sources.size()));
}

bool IsSmall(Int count) { return count.is_int64() && count >= 0 && count <= kMaxValue; }

Value EvaluateIfSmall(Int count, const Deferred &formula) {
  try {
    return IsSmall(count) ? formula() : Value();
  } catch (const ShapeError &) {
    // A value that cannot be computed leaves the shape valid.
    return kUnknown;
  }
}

// A dtype that passed its check has fixed the kind of the elements. Without one, they may be any.
Seq<Number> ValueAs(Input x, Ints dims, Number (*convert)(Number)) {
  const Seq<Number> value = value_of(x, dims);
  if (!dtype_of(x).unknown() && !x.tensor().is_number) return value;
  const auto is_int64 = [](Number number) { return number.is_int64(); };
  if (convert == whole && std::all_of(value.begin(), value.end(), is_int64)) return value;
  return each({value}, [&](Number number) { return convert(number); });
}

}  // namespace

Type general::common_dtype(const char *names, DtypeSet allowed,
                           std::initializer_list<Input> tensors) {
  Type found = kNone, of_numbers = kNone;
  for (Input x : tensors) MergeDtype(names, allowed, x, found, of_numbers);
  if (found.unknown() || !(given(found) || given(of_numbers))) found = allowed.only_member();
  return given(of_numbers) ? DtypeForNumbers(names, allowed, of_numbers, found) : found;
}

Seq<Number> value_of(Input x, Ints dims) {
  if (HasValue(x)) return x.tensor().elements;
  const Int count = prod(dims);
  return IsSmall(count) ? with_length(kUnknown, count) : Value();
}

Ints ints_of(Input x, Ints dims) { return ValueAs(x, dims, whole); }

Seq<Float> floats_of(Input x, Ints dims) { return ValueAs(x, dims, to_float); }

Seq<Bool> bools_of(Input x, Ints dims) {
  return ValueAs(x, dims, [](Number number) { return number != 0; });
}

Seq<Ints> indices(Ints dims) {
  const Int count = KnownCount(dims);
  if (count.unknown()) return count;
  if (!at_least(dims, 0) || count > kMaxLength) {
    fail({"the indices of the shape ", dims, " cannot be listed"});
  }
  Builder result(static_cast<std::size_t>(count.int64()));
  for (std::int64_t offset = 0; offset < count.int64(); ++offset) {
    Builder index(dims.size());
    std::int64_t stride = count.int64();
    for (Int dim : dims) {
      stride /= dim.int64();
      index.Add(offset / stride % dim.int64());
    }
    result.Add(index.Done());
  }
  return result.Done();
}

Number at(Input x, Ints index) {
  if (!HasValue(x) || index.unknown() || shape_of(x).unknown()) return kUnknown;
  const Ints dims = shape_of(x);
  if (index.size() < dims.size()) fail({"the index ", index, " is too short for the shape ", dims});
  const Int *next = index.end() - dims.size();
  Int offset = 0;
  for (Int dim : dims) {
    const Int i = *next++;
    if (dim.unknown()) return kUnknown;
    if (dim == 1) continue;
    if (i.unknown()) return kUnknown;
    if (i < -dim || i >= dim) fail({"the index ", index, " is out of range for the shape ", dims});
    offset = offset * dim + floor_mod(i, dim);
  }
  const Seq<Number> value = x.tensor().elements;
  return offset < length(value) ? item(value, offset) : Number();
}

Seq<Number> elements(Ints dims, std::initializer_list<Input> sources, Formula<0> formula) {
  return WorthEvaluating(sources) ? EvaluateIfSmall(KnownCount(dims), formula) : Value();
}

Seq<Seq<Number>> elements_of_each(Seq<Ints> shapes, std::initializer_list<Input> sources,
                                  Formula<0> formula) {
  if (shapes.unknown() || !WorthEvaluating(sources)) return kUnknown;
  Int count = 0;
  for (Ints dims : shapes) count = count + KnownCount(dims);
  return EvaluateIfSmall(count, formula);
}

}  // namespace opinfer::runtime

