// Copied here by opgen. Do not edit.
// What an infer function takes and gives: tensors, of which any part may be unknown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "opinfer/small_vector.h"

namespace opinfer {

enum class Dtype : std::uint8_t {
  kUnknown,
  kBool,
  kInt2,
  kInt4,
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUint2,
  kUint4,
  kUint8,
  kUint16,
  kUint32,
  kUint64,
  kFloat4E2m1fn,
  kFloat6E2m3fn,
  kFloat6E3m2fn,
  kFloat8E4m3fn,
  kFloat8E4m3fnuz,
  kFloat8E5m2,
  kFloat8E5m2fnuz,
  kFloat8E8m0fnu,
  kBfloat16,
  kFloat16,
  kFloat32,
  kFloat64,
  kComplex64,
  kComplex128,
  kString,
};

// The name that specs and Python use, such as "float32"; "?" for Dtype::kUnknown.
const char *DtypeName(Dtype dtype);
// Dtype::kUnknown if no dtype has this name.
Dtype DtypeNamed(std::string_view name);

// A dim is 0 or more, or kUnknownDim. The shape {kUnknownRank} has an unknown rank.
using Shape = SmallVector<std::int64_t, 8>;
inline constexpr std::int64_t kUnknownDim = -1;
inline constexpr std::int64_t kUnknownRank = -2;

// The least and the most that a dim can be.
inline constexpr std::int64_t kNoBound = INT64_MAX;
struct DimBounds {
  std::int64_t min = 0;
  std::int64_t max = kNoBound;
};

// Stands for an element or an attribute that is not known yet.
struct Unknown {
  explicit constexpr Unknown() = default;
};
inline constexpr Unknown kUnknown{};

// One element of a tensor. Here -1 is a number like any other.
class Element {
 public:
  // kUint is only for an integer above the range of int64.
  enum class Kind : std::uint8_t { kUnknown, kBool, kInt, kUint, kFloat };

  constexpr Element(Unknown = kUnknown) : kind_(Kind::kUnknown), int_(0) {}
  constexpr Element(bool truth) : kind_(Kind::kBool), int_(truth) {}
  constexpr Element(double number) : kind_(Kind::kFloat), float_(number) {}
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  constexpr Element(T number)
      : kind_(std::is_unsigned_v<T> && static_cast<std::int64_t>(number) < 0 ? Kind::kUint
                                                                             : Kind::kInt),
        int_(static_cast<std::int64_t>(number)) {}

  Kind kind() const { return kind_; }
  bool known() const { return kind_ != Kind::kUnknown; }
  // Of a kBool or a kInt.
  std::int64_t AsInt() const { return int_; }
  // Of a kUint.
  std::uint64_t AsUint() const { return static_cast<std::uint64_t>(int_); }
  // Of a kFloat.
  double AsFloat() const { return float_; }

  friend bool operator==(Element a, Element b) {
    return a.kind_ == b.kind_ &&
           (a.kind_ == Kind::kFloat ? a.float_ == b.float_ : a.int_ == b.int_);
  }
  friend bool operator!=(Element a, Element b) { return !(a == b); }

 private:
  Kind kind_;
  union {
    std::int64_t int_;
    double float_;
  };
};

using Elements = SmallVector<Element, 8>;

// A tensor with more elements than this carries no value.
inline constexpr std::int64_t kMaxValue = 1024;

struct Tensor {
  Tensor() {}
  Tensor(Shape dims, Dtype type = Dtype::kUnknown) : shape(std::move(dims)), dtype(type) {}
  Tensor(Shape dims, Dtype type, Elements elements)
      : shape(std::move(dims)), dtype(type), value(std::move(elements)) {}

  // A number in place of a tensor: rank 0, with a dtype that yields to that of tensors.
  static Tensor FromNumber(Element number);

  // Of a tensor whose rank is known. A known dim is its own bounds.
  DimBounds bounds(std::size_t axis) const {
    if (shape[axis] != kUnknownDim) return {shape[axis], shape[axis]};
    return dim_bounds.size() == shape.size() ? dim_bounds[axis] : DimBounds();
  }

  Shape shape;
  Dtype dtype = Dtype::kUnknown;
  // The elements in row-major order, if any is known.
  std::optional<Elements> value;
  // Empty, or one item for each dim. Only those of unknown dims are read.
  SmallVector<DimBounds, 8> dim_bounds;
  // It stands for plain numbers, and `dtype` tells only their kind.
  bool is_number = false;
};

// `auto [shape, dtype, value] = tensor;`
template <std::size_t kPart, typename T,
          std::enable_if_t<std::is_same_v<std::decay_t<T>, Tensor>, int> = 0>
decltype(auto) get(T &&tensor) {
  return std::get<kPart>(std::forward_as_tuple(std::forward<T>(tensor).shape,
                                               std::forward<T>(tensor).dtype,
                                               std::forward<T>(tensor).value));
}

// An input that is a list: `TensorList{a, nullptr, b}` holds None in the middle, and
// `TensorList(kUnknown)` has an unknown length. It refers to the tensors and does not copy them.
class TensorList {
 public:
  struct Item {
    Item(const Tensor &given) : tensor(&given) {}
    Item(const Tensor *given) : tensor(given) {}
    const Tensor *tensor;
  };

  TensorList() {}
  TensorList(std::initializer_list<Item> items) : items_(items) {}
  explicit TensorList(const std::vector<Tensor> &tensors) {
    for (const Tensor &tensor : tensors) push_back(&tensor);
  }
  explicit TensorList(Unknown) : known_(false) {}

  bool known() const { return known_; }
  void push_back(const Tensor *tensor) { items_.push_back(tensor); }
  const SmallVector<Item, 8> &items() const { return items_; }

 private:
  SmallVector<Item, 8> items_;
  bool known_ = true;
};

// The inputs of a call, in the spec's order: `{x, weights, nullptr, bias}` omits the third. It
// refers to the tensors and lists, and does not copy them.
class Inputs {
 public:
  struct Item {
    Item(const Tensor &given) : tensor(&given) {}
    Item(const Tensor *given) : tensor(given) {}
    Item(const TensorList &given) : tensor(nullptr), list(&given) {}
    const Tensor *tensor;
    const TensorList *list = nullptr;
  };

  Inputs() {}
  Inputs(std::initializer_list<Item> items) : items_(items) {}
  Inputs(const std::vector<Tensor> &tensors) {
    for (const Tensor &tensor : tensors) push_back(&tensor);
  }

  void push_back(const Tensor *tensor) { items_.push_back(tensor); }
  void push_back(const TensorList &list) { items_.push_back(list); }
  std::size_t size() const { return items_.size(); }
  // Null for an input that is no list.
  const TensorList *list(std::size_t index) const {
    return index < size() ? items_[index].list : nullptr;
  }
  // Null for an input that is omitted, is a list, or is past the last.
  const Tensor *operator[](std::size_t index) const {
    return index < size() ? items_[index].tensor : nullptr;
  }

 private:
  SmallVector<Item, 8> items_;
};

inline constexpr std::int64_t kUnknownCount = -1;
inline constexpr std::int64_t kNotMade = -2;

// The tensors of all outputs in a row. An output that is no tensor is one of rank 0 or 1 that
// holds its value.
struct Outputs : SmallVector<Tensor, 4> {
  using SmallVector::SmallVector;
  Outputs() {}
  Outputs(SmallVector tensors) : SmallVector(std::move(tensors)) {}

  // How many of the tensors each output has. It is kUnknownCount for a list of unknown length, and
  // kNotMade if a `when` does not hold; neither has a tensor.
  SmallVector<std::int64_t, 4> counts;
  // Of the tensors in the last list of unknown length, if its spec gives them all one dtype.
  Dtype item_dtype = Dtype::kUnknown;
};

}  // namespace opinfer

template <>
struct std::tuple_size<opinfer::Tensor> : std::integral_constant<std::size_t, 3> {};
template <std::size_t kPart>
struct std::tuple_element<kPart, opinfer::Tensor>
    : std::tuple_element<kPart, std::tuple<opinfer::Shape, opinfer::Dtype,
                                           std::optional<opinfer::Elements>>> {};
