#include <algorithm>

#include "opinfer/demo/keep.openvino.h"
#include "opinfer/demo/scale.openvino.h"

namespace {

using namespace opinfer::demo;

void Keep(const ov::TensorVector &inputs, const KeepAttrs &, ov::TensorVector &outputs) {
  const std::size_t rows = inputs[0].get_shape()[0], width = inputs[0].get_shape()[1];
  const float *x = inputs[0].data<const float>();
  std::vector<std::size_t> places;
  for (std::size_t row = 0; row < rows; ++row) {
    if (x[row * width] >= x[0]) places.push_back(row);
  }
  outputs[0].set_shape({places.size(), width});
  outputs[1].set_shape({places.size()});
  std::copy(places.begin(), places.end(), outputs[1].data<std::int64_t>());
  float *out = outputs[0].data<float>();
  for (std::size_t row : places) out = std::copy_n(x + row * width, width, out);
}

void Scale(const ov::TensorVector &inputs, const ScaleAttrs &, ov::TensorVector &outputs) {
  // The CPU has made int32 of it, and the op has converted it back.
  const auto times = static_cast<std::size_t>(*inputs[1].data<const std::int64_t>());
  for (std::size_t at = 0; at < times * inputs[0].get_size(); ++at) {
    outputs[0].data<float>()[at] = inputs[0].data<const float>()[at % inputs[0].get_size()];
  }
}

const bool kRegistered = KeepOp::SetKernel(Keep) && ScaleOp::SetKernel(Scale);

}  // namespace
