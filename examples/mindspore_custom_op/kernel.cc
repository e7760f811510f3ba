// The CPU kernels. They check no shape, and compute only the dim that depends on data.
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

// Its output has room for the bound that the spec gives, and it then tells how much it has used.
class KeepBrightCpuKernelMod : public NativeCpuKernelMod {
 public:
  bool Init(const std::vector<KernelTensor *> &, const std::vector<KernelTensor *> &) override {
    threshold_ = GetValue<float>(primitive_->GetAttr("threshold"));
    return true;
  }

  bool Launch(const std::vector<KernelTensor *> &inputs, const std::vector<KernelTensor *> &,
              const std::vector<KernelTensor *> &outputs) override {
    const ShapeVector &shape = inputs[0]->GetShapeVector();
    const int64_t width = shape[2];
    const auto *patch = static_cast<const float *>(inputs[0]->device_ptr());
    auto *out = static_cast<float *>(outputs[0]->device_ptr());
    kept_ = 0;
    for (int64_t i = 0; i < shape[0] * shape[1]; ++i, patch += width) {
      if (std::none_of(patch, patch + width, [&](float x) { return x > threshold_; })) continue;
      std::copy_n(patch, width, out + width * kept_++);
    }
    return true;
  }

  bool IsNeedUpdateOutputShapeAndSize() override { return true; }

  void UpdateOutputShapeAndSize(const std::vector<KernelTensor *> &inputs,
                                const std::vector<KernelTensor *> &outputs) override {
    const int64_t width = inputs[0]->GetShapeVector()[2];
    outputs[0]->SetShapeVector({kept_, width});
    outputs[0]->set_size(static_cast<size_t>(kept_ * width) * sizeof(float));
  }

  std::vector<KernelAttr> GetOpSupport() override {
    return {KernelAttr().AddInputAttr(kNumberTypeFloat32).AddOutputAttr(kNumberTypeFloat32)};
  }

 private:
  float threshold_ = 0;
  int64_t kept_ = 0;
};

MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, Opgen_custom_Patchify, PatchifyCpuKernelMod);
MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, Opgen_custom_KeepBright, KeepBrightCpuKernelMod);

}  // namespace mindspore::kernel
