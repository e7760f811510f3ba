// Patchify on the CPU. The generated op has checked the input and sized the output.
#include <algorithm>

#include "patches/vision/patchify.openvino.h"

namespace {

using patches::vision::PatchifyAttrs;
using patches::vision::PatchifyOp;

void Patchify(const ov::TensorVector &inputs, const PatchifyAttrs &attrs,
              ov::TensorVector &outputs) {
  const ov::Shape shape = inputs[0].get_shape();
  const std::size_t channels = shape[1], height = shape[2], width = shape[3];
  const auto size = static_cast<std::size_t>(attrs.size.value());
  const float *images = inputs[0].data<const float>();
  float *out = outputs[0].data<float>();
  for (std::size_t n = 0; n < shape[0]; ++n) {
    for (std::size_t top = 0; top < height; top += size) {
      for (std::size_t left = 0; left < width; left += size) {
        for (std::size_t c = 0; c < channels; ++c) {
          for (std::size_t y = top; y < top + size; ++y) {
            out = std::copy_n(images + ((n * channels + c) * height + y) * width + left, size, out);
          }
        }
      }
    }
  }
}

const bool kRegistered = PatchifyOp::SetKernel(Patchify);

}  // namespace
