// Between the public types and the values of formulas, with the checks that each way needs.
#include <algorithm>

#include "big_int.h"
#include "internal.h"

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
