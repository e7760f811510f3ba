// The built-ins on sequences.
#include <algorithm>
#include <cmath>

#include "internal.h"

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
