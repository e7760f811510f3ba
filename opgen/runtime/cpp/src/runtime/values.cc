// Reading the dtypes and elements of inputs, and computing the elements of outputs.
#include <algorithm>

#include "internal.h"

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
