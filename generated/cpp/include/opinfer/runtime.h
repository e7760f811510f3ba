// Copied here by opgen. Do not edit.
// What generated rules run on. It is not for other code: its names may change with any release.
#pragma once

// The built-ins of formulas. Each means what its namesake in the Python runtime does.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

// The value of a formula, and its operators.
//
// Any value may be unknown, a whole sequence included, and operators pass that on. Integers never
// wrap: one that leaves int64 moves to a slower, exact form. A value is two words that own nothing;
// what it points to lasts as long as the call.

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

namespace opinfer::runtime {

// Refers to a lambda without its type, so that the built-ins that take one are not templates.
class Deferred {
 public:
  Value operator()(const Value *arguments = nullptr) const { return invoke_(lambda_, arguments); }

 protected:
  using Invoker = Value (*)(const void *, const Value *);
  Deferred(const void *lambda, Invoker invoke) : lambda_(lambda), invoke_(invoke) {}

 private:
  const void *lambda_;
  Invoker invoke_;
};

template <typename Positions>
class DeferredOf;

template <std::size_t... kPosition>
class DeferredOf<std::index_sequence<kPosition...>> : public Deferred {
 public:
  template <typename F>
  DeferredOf(const F &lambda) : Deferred(&lambda, &Invoke<F>) {}

 private:
  template <typename F>
  static Value Invoke(const void *lambda, [[maybe_unused]] const Value *arguments) {
    return (*static_cast<const F *>(lambda))(arguments[kPosition]...);
  }
};

// A lambda from this many values to a value. `enable_if_t` keeps clang from deducing the count.
template <std::size_t kCount>
using Formula = std::enable_if_t<true, DeferredOf<std::make_index_sequence<kCount>>>;

// A lambda that runs steps.
class Steps : public Deferred {
 public:
  template <typename F>
  Steps(const F &lambda) : Deferred(&lambda, &Invoke<F>) {}

 private:
  template <typename F>
  static Value Invoke(const void *lambda, const Value *) {
    (*static_cast<const F *>(lambda))();
    return kNone;
  }
};

class DtypeSet {
 public:
  constexpr DtypeSet(std::initializer_list<Dtype> members) {
    for (Dtype dtype : members) bits_ |= std::uint64_t{1} << static_cast<int>(dtype);
  }
  void Add(DtypeSet more) { bits_ |= more.bits_; }
  bool has(Dtype dtype) const { return (bits_ >> static_cast<int>(dtype) & 1) != 0; }
  // Dtype::kUnknown unless there is exactly one.
  Dtype only_member() const;

 private:
  std::uint64_t bits_ = 0;
};

// The whole of those built-ins whose usual case is written out below.
namespace general {

Number minimum(Number a, Number b);
Number maximum(Number a, Number b);
Value merged(Value then, Value otherwise);
Value item(Seq<Value> items, Int index);
Type common_dtype(const char *names, DtypeSet allowed, std::initializer_list<Input> tensors);

}  // namespace general

// Numbers.
Number abs(Number number);
Int floor(Number number);
Int ceil(Number number);
Int round(Number number);
Int to_int(Number number);
Float to_float(Number number);
Int whole(Number number);
Number power(Number base, Number exponent);
Int ceil_div(Number a, Number b);
Int trunc_div(Number a, Number b);
Int isqrt(Int number);
inline Number minimum(Number a, Number b) {
  return both_int64(a, b) ? Number(b.int64() < a.int64() ? b.int64() : a.int64())
                          : general::minimum(a, b);
}
inline Number maximum(Number a, Number b) {
  return both_int64(a, b) ? Number(b.int64() > a.int64() ? b.int64() : a.int64())
                          : general::maximum(a, b);
}
Number clamp(Number number, Number low, Number high);
Number min_of(Seq<Number> items, Number fallback = kNone);
Number max_of(Seq<Number> items, Number fallback = kNone);
Number sum_of(Seq<Number> items);
Number prod(Seq<Number> items);
Int unknown_dim(Int low = 0, Int high = kNone);

// Bits.
Int bit_and(Int a, Int b);
Int bit_or(Int a, Int b);
Int shift_left(Int number, Int count);
Int shift_right(Int number, Int count);
Int bit_length(Int number);

// Dtypes.
Int bit_width(Type dtype);
Int itemsize(Type dtype);
Float f32(Number number);
Number cast(Number number, Type dtype);
Type dtype_of_number(Number number);
Int priority_of(Input x);
// The tables are no sequences, which would be made anew in each call.
using DtypeRow = std::initializer_list<Dtype>;
using DtypeRows = std::initializer_list<DtypeRow>;
Type promote(Seq<Type> dtypes, Ints priorities, DtypeRows order, DtypeRows pairs, DtypeRow numbers,
             Bool rank_0_yields);

// Choices. An undecided test keeps what the two sides agree on, and drops a side that fails.
inline Value select(Bool test, Value then, Value otherwise) {
  return test.unknown() ? general::merged(then, otherwise) : test.is_true() ? then : otherwise;
}
Value branch(Bool test, Formula<0> then, Formula<0> otherwise);
// The same for steps, which assign the `results`.
void branch(Bool test, std::initializer_list<Value *> results, Steps then, Steps otherwise);
Bool both(Bool left, Formula<0> right);
Bool either(Bool left, Formula<0> right);

// Tests.
Bool all_of(Seq<Bool> tests);
Bool any_of(Seq<Bool> tests);
Bool equal(Value a, Value b);
Bool contains(Seq<Value> items, Value wanted);
inline Bool contains(DtypeSet dtypes, Type dtype) {
  return dtype.unknown() ? dtype : Bool(dtypes.has(dtype.dtype()));
}
Bool at_least(Seq<Number> items, Number low);
Bool at_most(Seq<Number> items, Number high);
Bool distinct(Seq<Value> items);
// The better-known form of two values that have been checked to be equal.
Value learn(Value a, Value b);

// Sequences.
Seq<Value> seq(std::initializer_list<Value> items);
inline Int length(Seq<Value> items) {
  return items.is_seq() ? Int(static_cast<std::int64_t>(items.size())) : Int();
}
inline Bool has_length(Seq<Value> items) { return items.is_seq(); }
Seq<Value> with_length(Seq<Value> items, Int count);
Seq<Value> unpacked(Seq<Value> items, Int count);
Seq<Value> concat(std::initializer_list<Value> parts);
Seq<Value> flatten(Seq<Seq<Value>> parts);
Seq<Value> fill(Value filler, Int count);
inline Seq<Number> spread(Value numbers, Int count) {
  return numbers.is_seq() || numbers.unknown() ? numbers : fill(numbers, count);
}
Seq<Value> repeat(Seq<Value> items, Int count);
Ints range_of(Int start, Int stop, Int step = 1);
Ints positions(Seq<Value> items);
inline Value item(Seq<Value> items, Int index) {
  const auto place = static_cast<std::size_t>(index.int64());
  const bool is_plain = items.is_seq() && index.is_int64() && place < items.size();
  return is_plain ? items[place] : general::item(items, index);
}
// `item` for an index that is written out, where Python has a plainer error.
inline Value nth(Seq<Value> items, std::int64_t index) {
  if (items.unknown()) return items;
  const std::int64_t count = length(items).int64();
  if (index < -count || index >= count) fail({"a formula reads past the end of a sequence"});
  return items[static_cast<std::size_t>(index < 0 ? index + count : index)];
}
Seq<Value> slice_of(Seq<Value> items, Int start, Int stop, Int step = kNone);
Seq<Value> reverse(Seq<Value> items);
Seq<Number> sort(Seq<Number> items);
Seq<Number> running_sums(Seq<Number> items);
Seq<Value> without_repeats(Seq<Value> items);
Value table_key(Value key, Seq<Value> keys);
Int index_of(Seq<Value> items, Value wanted);
Seq<Value> put(Seq<Value> items, Ints at, Seq<Value> fresh);
Seq<Value> insert(Seq<Value> items, Ints at, Seq<Value> fresh);
Seq<Value> remove(Seq<Value> items, Ints at);

// Comprehensions, over sources that must have one length. `test` may be null.
Seq<Value> comprehend(const Value *sources, std::size_t count, const Deferred *test,
                      const Deferred &element);
template <std::size_t kCount>
Seq<Value> each(const Value (&sources)[kCount], Formula<kCount> element) {
  return comprehend(sources, kCount, nullptr, element);
}
template <std::size_t kCount>
Seq<Value> each_if(const Value (&sources)[kCount], Formula<kCount> test, Formula<kCount> element) {
  return comprehend(sources, kCount, &test, element);
}

// Shapes. `unpack` is false if the rank does not fit, and skips a null target.
bool unpack(Ints dims, std::initializer_list<Int *> targets);
bool unpack(Ints dims, std::initializer_list<Int *> before, Ints *pack,
            std::initializer_list<Int *> after);
Ints channels_first(Ints dims, Str layout);
Ints in_layout(Ints dims, Str layout);
Ints permuted(Ints dims, Str source, Str target);
Int axis_index(Int axis, Int rank);
Ints broadcast(Ints a, Ints b);
Ints broadcast_all(Seq<Ints> shapes);
Int broadcast_dims(Ints dims);
Value same(Value a, Value b);
Value same_all(Seq<Value> items);
Ints einsum(Str equation, Seq<Ints> shapes);
Ints checked_dims(Str name, Ints dims);

// Tensors. A list of tensors may hold an omitted input, or the sequence of a variadic one.
struct TensorFacts {
  Ints dims;
  Type dtype;
  // Unknown if the tensor has no value.
  Seq<Number> elements;
  bool is_number = false;
  // It stands for None in a list.
  bool is_gap = false;
};
inline Bool is_number(Input x) { return x.unknown() ? x : x.tensor().is_number; }
inline Bool is_given(Input item) { return item.unknown() ? item : !item.tensor().is_gap; }
inline Ints shape_of(Input x) { return x.unknown() ? x : x.tensor().dims; }
inline Type dtype_of(Input x) { return x.unknown() ? x : x.tensor().dtype; }
inline Type common_dtype(const char *names, DtypeSet allowed,
                         std::initializer_list<Input> tensors) {
  // No set has Dtype::kUnknown.
  Dtype found = Dtype::kUnknown;
  for (const Input x : tensors) {
    const bool is_tensor = x.kind() == Value::Kind::kTensor && !x.tensor().is_number;
    const Dtype own = is_tensor ? x.tensor().dtype.dtype() : Dtype::kUnknown;
    if (!allowed.has(own) || (found != Dtype::kUnknown && own != found)) {
      return general::common_dtype(names, allowed, tensors);
    }
    found = own;
  }
  return found;
}
Seq<Number> value_of(Input x, Ints dims);
Ints ints_of(Input x, Ints dims);
Seq<Float> floats_of(Input x, Ints dims);
Seq<Bool> bools_of(Input x, Ints dims);
Seq<Ints> indices(Ints dims);
Number at(Input x, Ints index);
// An output's value, if the output is small and one of its `sources`, if any, has a value.
Seq<Number> elements(Ints dims, std::initializer_list<Input> sources, Formula<0> formula);
Seq<Seq<Number>> elements_of_each(Seq<Ints> shapes, std::initializer_list<Input> sources,
                                  Formula<0> formula);

}  // namespace opinfer::runtime

// The edge of an infer function: it reads the inputs and attributes, and makes the outputs.

#include "opinfer/attributes.h"
#include "opinfer/error.h"

namespace opinfer::runtime {

// The memory that values point to. It starts on the stack, and is given back all at once.
class Arena {
  struct Block;

 public:
  struct Mark {
    unsigned char *top;
    unsigned char *end;
    Block *block;
  };

  Arena();
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena();

  void *Allocate(std::size_t bytes) {
    bytes = (bytes + alignof(Value) - 1) / alignof(Value) * alignof(Value);
    if (bytes > static_cast<std::size_t>(now_.end - now_.top)) AddBlock(bytes);
    now_.top += bytes;
    return now_.top - bytes;
  }
  Mark mark() const { return now_; }
  // Gives back all that was allocated since the mark.
  void Rewind(const Mark &mark);

 private:
  void AddBlock(std::size_t bytes);

  Mark now_;
  alignas(Value) unsigned char first_[4096];
};

// The flags of `Call::list_input`.
enum ListFlags { kOptionalList = 1, kOptionalItems = 2 };

// One run of a rule. While it lives, its thread's values use its arena, and errors name its op.
class Call {
 public:
  Call(const char *op, const Inputs &inputs);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;
  ~Call();

  static Call &current() { return *current_; }
  const char *op() const { return op_; }
  Arena &arena() { return arena_; }

  void takes_at_most(std::size_t count, const char *names) const {
    if (inputs_.size() > count) FailInputs(names);
  }
  Input input(std::size_t position, const char *name);
  Input optional_input(std::size_t position);
  Seq<Input> variadic_input(std::size_t first);
  Seq<Input> list_input(std::size_t position, const char *name, int flags = 0);

 private:
  [[noreturn]] void FailInputs(const char *names) const;

  static inline thread_local Call *current_ = nullptr;

  const char *op_;
  const Inputs &inputs_;
  // In a shared library, each use of a thread's variable is a call.
  Call *&running_ = current_;
  Call *outer_;
  Arena arena_;
};

template <typename Attr>
Value scalar_attr(const Attr &attr) {
  return attr.known() ? Value(attr.value()) : attr.given() ? Value() : kNone;
}

// An attribute that is absent gives kNone.
inline Int optional_attr(const char *, const IntAttr &attr) { return scalar_attr(attr); }
inline Float optional_attr(const char *, const FloatAttr &attr) { return scalar_attr(attr); }
Bool optional_attr(const char *name, const BoolAttr &attr);
Str optional_attr(const char *name, const StrAttr &attr);
Type optional_attr(const char *name, const DtypeAttr &attr);
Input optional_attr(const char *name, const TensorAttr &attr);
Number optional_attr(const char *name, const NumberAttr &attr);
// With `spreads`, one number is given back as it is.
Ints optional_attr(const char *name, const IntsAttr &attr, bool spreads = false);
Seq<Float> optional_attr(const char *name, const FloatsAttr &attr, bool spreads = false);
Seq<Str> optional_attr(const char *name, const StrsAttr &attr);
// A word, or a code that `enum_word` is yet to translate.
Value optional_attr(const char *name, const EnumAttr &attr);

[[noreturn]] void fail_required(const char *attr);

template <typename Attr, typename... Options>
Value required_attr(const char *name, const Attr &attr, Options... options) {
  if (!attr.given()) fail_required(name);
  return optional_attr(name, attr, options...);
}

Str enum_word(const char *name, Value attr, std::initializer_list<Value> choices,
              std::initializer_list<std::int64_t> codes);
// Checks an attribute, or each item of a list, unless it is absent.
void check_choices(const char *name, Value attr, std::initializer_list<Value> choices);
Int count_attr(const IntAttr &output_count);
void check_opset(std::int64_t opset, std::int64_t since);

// Checks the dims of an output, and casts its elements to its dtype.
void add_output(Outputs &outputs, const char *name, Ints dims, Type dtype);
void add_output(Outputs &outputs, const char *name, Ints dims, Type dtype, Seq<Number> value);
// The same for the tensors of a variadic output.
void add_outputs(Outputs &outputs, const char *name, Seq<Ints> shapes, Seq<Type> dtypes,
                 Seq<Seq<Number>> values = kUnknown);
// Here one dtype may serve all the tensors.
void add_list(Outputs &outputs, const char *name, Seq<Ints> shapes, Seq<Type> dtypes,
              Seq<Seq<Number>> values = kUnknown);
// Notes an output whose `when` does not hold.
bool is_made(Outputs &outputs, const char *name, Bool test);

}  // namespace opinfer::runtime

