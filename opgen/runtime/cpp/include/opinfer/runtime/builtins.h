// The built-ins of formulas. Each means what its namesake in the Python runtime does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "opinfer/runtime/value.h"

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
