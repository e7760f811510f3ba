// OpenVINO's element types, shapes and constants, to and from those of a rule.
#include "internal.h"
#include "openvino/op/add.hpp"
#include "openvino/op/broadcast.hpp"
#include "openvino/op/constant.hpp"
#include "openvino/op/convert.hpp"
#include "openvino/op/reshape.hpp"
#include "openvino/op/util/shape_of_base.hpp"

namespace opinfer::openvino_layer {

namespace {

using ov::element::Type_t;

constexpr std::pair<Dtype, Type_t> kTypes[] = {
    {Dtype::kUnknown, Type_t::dynamic},     {Dtype::kBool, Type_t::boolean},
    {Dtype::kInt4, Type_t::i4},             {Dtype::kInt8, Type_t::i8},
    {Dtype::kInt16, Type_t::i16},           {Dtype::kInt32, Type_t::i32},
    {Dtype::kInt64, Type_t::i64},           {Dtype::kUint2, Type_t::u2},
    {Dtype::kUint4, Type_t::u4},            {Dtype::kUint8, Type_t::u8},
    {Dtype::kUint16, Type_t::u16},          {Dtype::kUint32, Type_t::u32},
    {Dtype::kUint64, Type_t::u64},          {Dtype::kFloat4E2m1fn, Type_t::f4e2m1},
    {Dtype::kFloat8E4m3fn, Type_t::f8e4m3}, {Dtype::kFloat8E5m2, Type_t::f8e5m2},
    {Dtype::kFloat8E8m0fnu, Type_t::f8e8m0}, {Dtype::kBfloat16, Type_t::bf16},
    {Dtype::kFloat16, Type_t::f16},         {Dtype::kFloat32, Type_t::f32},
    {Dtype::kFloat64, Type_t::f64},         {Dtype::kString, Type_t::string},
};

Tensor ReadShape(const ov::PartialShape &shape, const ov::element::Type &type) {
  if (shape.rank().is_dynamic()) return Tensor({kUnknownRank}, DtypeOf(type));
  Tensor tensor(Shape{}, DtypeOf(type));
  for (const ov::Dimension &dim : shape) {
    const std::int64_t most = dim.get_max_length();
    tensor.shape.push_back(dim.is_static() ? dim.get_length() : kUnknownDim);
    tensor.dim_bounds.push_back({dim.get_min_length(), most < 0 ? kNoBound : most});
  }
  return tensor;
}

template <typename Stored, typename Number = Stored>
Elements ElementsOf(const ov::op::v0::Constant &constant) {
  Elements elements;
  for (Stored item : constant.cast_vector<Stored>()) elements.push_back(static_cast<Number>(item));
  return elements;
}

void ReadValue(const ov::op::v0::Constant &constant, Tensor &tensor) {
  const std::size_t count = ov::shape_size(constant.get_shape());
  if (count > static_cast<std::size_t>(kMaxValue) || tensor.dtype == Dtype::kString) return;
  tensor.value = count == 0                              ? Elements()
                 : tensor.dtype == Dtype::kBool          ? ElementsOf<std::int64_t, bool>(constant)
                 : tensor.dtype == Dtype::kUint64        ? ElementsOf<std::uint64_t>(constant)
                 : constant.get_element_type().is_real() ? ElementsOf<double>(constant)
                                                         : ElementsOf<std::int64_t>(constant);
}

// The elements of a small integer tensor, as far as OpenVINO can compute them before a run. It does
// so only for a tensor that serves as a shape, so this makes one of it.
void ComputeValue(const ov::Output<ov::Node> &port, Tensor &tensor) {
  constexpr std::size_t kMostComputed = 64;
  // Lifts negative elements to where they can be dims.
  constexpr std::int64_t kOffset = std::int64_t{1} << 40;
  const bool is_integer = tensor.dtype == Dtype::kInt32 || tensor.dtype == Dtype::kInt64;
  if (!is_integer || port.get_partial_shape().is_dynamic()) return;
  const std::size_t count = ov::shape_size(port.get_shape());
  if (count == 0 || count > kMostComputed) return;
  const auto constant = [](std::int64_t number) {
    return std::make_shared<ov::op::v0::Constant>(Type_t::i64, ov::Shape{1}, number);
  };
  const auto wide = std::make_shared<ov::op::v0::Convert>(port, Type_t::i64);
  const auto flat = std::make_shared<ov::op::v1::Reshape>(wide, constant(-1), false);
  const auto lifted = std::make_shared<ov::op::v1::Add>(flat, constant(kOffset));
  try {
    const auto sized = std::make_shared<ov::op::v3::Broadcast>(constant(0), lifted);
    Elements &elements = tensor.value.emplace();
    for (const ov::Dimension &dim : sized->get_output_partial_shape(0)) {
      elements.push_back(dim.is_static() ? Element(dim.get_length() - kOffset) : Element());
    }
  } catch (const ov::Exception &) {
    // An element near the end of int64 is no dim even so, and the value stays unknown.
  }
}

}  // namespace

Dtype DtypeOf(const ov::element::Type &type) {
  for (const auto &[ours, theirs] : kTypes) {
    if (type == theirs) return ours;
  }
  throw Refusal("specs have no dtype " + type.get_type_name());
}

ov::element::Type TypeOf(Dtype dtype) {
  for (const auto &[ours, theirs] : kTypes) {
    if (dtype == ours) return theirs;
  }
  throw Refusal(std::string("OpenVINO has no element type for ") + DtypeName(dtype));
}

Tensor ReadPort(const ov::Output<ov::Node> &port, bool with_value) {
  Tensor tensor = ReadShape(port.get_partial_shape(), port.get_element_type());
  if (!with_value) return tensor;
  const ov::Node *source = port.get_node();
  if (const auto *constant = ov::as_type<const ov::op::v0::Constant>(source)) {
    ReadValue(*constant, tensor);
  } else if (ov::is_type<ov::op::util::ShapeOfBase>(source) &&
             source->get_input_partial_shape(0).rank().is_static()) {
    Elements &dims = tensor.value.emplace();
    for (const ov::Dimension &dim : source->get_input_partial_shape(0)) {
      dims.push_back(dim.is_static() ? Element(dim.get_length()) : Element());
    }
  } else {
    ComputeValue(port, tensor);
  }
  return tensor;
}

Tensor ReadData(const ov::Tensor &data, bool with_value) {
  Tensor tensor = ReadShape(data.get_shape(), data.get_element_type());
  if (with_value) ReadValue(ov::op::v0::Constant(data), tensor);
  return tensor;
}

ov::PartialShape ShapeOf(const Tensor &tensor) {
  if (tensor.shape.size() == 1 && tensor.shape[0] == kUnknownRank) {
    return ov::PartialShape::dynamic();
  }
  std::vector<ov::Dimension> dims;
  for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
    const auto [least, most] = tensor.bounds(axis);
    dims.emplace_back(least, most == kNoBound ? -1 : most);
  }
  return dims;
}

}  // namespace opinfer::openvino_layer
