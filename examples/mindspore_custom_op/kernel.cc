// The CPU kernel of Patchify. It checks no shape and computes none: the generated code has done so.
#include <algorithm>
#include <vector>

#include "include/runtime/hardware_abstract/kernel_base/ms_factory.h"
#include "kernel/cpu/cpu_kernel.h"

namespace mindspore::kernel {

class PatchifyCpuKernelMod : public NativeCpuKernelMod {
 public:
  bool Init(const std::vector<KernelTensor *> &, const std::vector<KernelTensor *> &) override {
    patch_ = GetValue<int64_t>(primitive_->GetAttr("patch"));
    return true;
  }

  bool Launch(const std::vector<KernelTensor *> &inputs, const std::vector<KernelTensor *> &,
              const std::vector<KernelTensor *> &outputs) override {
    const ShapeVector &shape = inputs[0]->GetShapeVector();
    const int64_t channels = shape[1], height = shape[2], width = shape[3];
    const auto *images = static_cast<const float *>(inputs[0]->device_ptr());
    auto *out = static_cast<float *>(outputs[0]->device_ptr());
    for (int64_t n = 0; n < shape[0]; ++n) {
      for (int64_t top = 0; top < height; top += patch_) {
        for (int64_t left = 0; left < width; left += patch_) {
          for (int64_t c = 0; c < channels; ++c) {
            for (int64_t y = top; y < top + patch_; ++y) {
              out = std::copy_n(images + ((n * channels + c) * height + y) * width + left, patch_, out);
            }
          }
        }
      }
    }
    return true;
  }

  std::vector<KernelAttr> GetOpSupport() override {
    return {KernelAttr().AddInputAttr(kNumberTypeFloat32).AddOutputAttr(kNumberTypeFloat32)};
  }

 private:
  int64_t patch_ = 0;
};

MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, Opgen_custom_Patchify, PatchifyCpuKernelMod);

}  // namespace mindspore::kernel
