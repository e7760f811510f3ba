// The built-ins on shapes: patterns, layouts, axes and broadcasting.
#include "internal.h"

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
