// Checks and choices whose conditions may be undecided.
#include <algorithm>

#include "internal.h"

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
