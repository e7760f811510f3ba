// What only C++ can do with the ops of specs/layer: give them kernels, and use their classes.
#include <cstring>
#include <sstream>

#include "abstract/ops/primitive_infer_map.h"
#include "include/runtime/hardware_abstract/kernel_base/ms_factory.h"
#include "kernel/cpu/cpu_kernel.h"
#include "opinfer/kit/loss.primitive.h"
#include "opinfer/layer/kinds.primitive.h"
#include "opinfer/mindspore/depth_to_space.primitive.h"
#include "opinfer/mindspore/roi_pooling.primitive.h"

namespace mindspore::kernel {
// Fills outputs of whatever shapes were inferred.
class ZerosKernel : public NativeCpuKernelMod {
 public:
  bool Init(const std::vector<KernelTensor *> &, const std::vector<KernelTensor *> &) override { return true; }
  bool Launch(const std::vector<KernelTensor *> &, const std::vector<KernelTensor *> &,
              const std::vector<KernelTensor *> &outputs) override {
    for (KernelTensor *output : outputs) std::memset(output->device_ptr(), 0, output->size());
    return true;
  }
  std::vector<KernelAttr> GetOpSupport() override { return {KernelAttr().AddSkipCheckAttr(true)}; }
};

// In the current style a kernel must declare its attributes, or MindSpore makes tensors of them.
class PairKernel : public ZerosKernel {
 public:
  std::vector<KernelAttr> GetOpSupport() override {
    return {KernelAttr()
              .AddInputAttr(kNumberTypeFloat32)
              .AddInputAttr(kNumberTypeInt32)
              .AddInputAttr(kObjectTypeTuple, kNumberTypeInt64)
              .AddInputAttr(kObjectTypeNumber, kNumberTypeFloat32)
              .AddInputAttr(kObjectTypeString, kObjectTypeString)
              .AddInputAttr(kObjectTypeNumber, kNumberTypeBool)
              .AddOutputAttr(kNumberTypeFloat32)
              .AddOutputAttr(kNumberTypeInt32)};
  }
};

class ScaleKernel : public ZerosKernel {
 public:
  std::vector<KernelAttr> GetOpSupport() override {
    return {KernelAttr()
              .AddInputAttr(kNumberTypeFloat32)
              .AddInputAttr(kObjectTypeNumber, kNumberTypeFloat32)
              .AddInputAttr(kObjectTypeTuple, kNumberTypeFloat32)
              .AddOutputAttr(kNumberTypeFloat32)};
  }
};

// A running graph would unpack a tuple that its kernel does not declare.
class TupleKernel : public ZerosKernel {
 public:
  std::vector<KernelAttr> GetOpSupport() override {
    return {KernelAttr().AddInputAttr(kObjectTypeTuple, kNumberTypeInt64).AddOutputAttr(kNumberTypeFloat32)};
  }
};

class HalveKernel : public ZerosKernel {
 public:
  bool IsNeedUpdateOutputShapeAndSize() override { return true; }
  void UpdateOutputShapeAndSize(const std::vector<KernelTensor *> &inputs,
                                const std::vector<KernelTensor *> &outputs) override {
    ShapeVector shape = inputs[0]->GetShapeVector();
    shape[0] /= 2;
    outputs[0]->SetShapeVector(shape);
    outputs[0]->set_size(static_cast<size_t>(shape[0] * shape[1]) * sizeof(float));
  }
};

#define IN_BOTH_STYLES(op, Kernel)                               \
  MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, Opgen_##op, Kernel); \
  MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, OpgenDef_##op, Kernel)

IN_BOTH_STYLES(layer_Fill, ZerosKernel);
IN_BOTH_STYLES(layer_Each, ZerosKernel);
IN_BOTH_STYLES(layer_Join, ZerosKernel);
IN_BOTH_STYLES(layer_Halve, HalveKernel);
IN_BOTH_STYLES(kit_Accumulate, ZerosKernel);
IN_BOTH_STYLES(kit_Factor, ZerosKernel);
IN_BOTH_STYLES(kit_Fill, TupleKernel);
IN_BOTH_STYLES(kit_Loss, ZerosKernel);
IN_BOTH_STYLES(kit_Mul, ZerosKernel);
IN_BOTH_STYLES(kit_Store, ZerosKernel);
IN_BOTH_STYLES(kit_Window, ZerosKernel);
MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, Opgen_layer_Scale, ZerosKernel);
MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, OpgenDef_layer_Scale, ScaleKernel);
MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, Opgen_layer_Pair, ZerosKernel);
MS_KERNEL_FACTORY_REG(NativeCpuKernelMod, OpgenDef_layer_Pair, PairKernel);
}  // namespace mindspore::kernel

namespace {
using namespace mindspore;

AbstractBasePtr Floats(const ShapeVector &shape) { return std::make_shared<abstract::AbstractTensor>(kFloat32, shape); }

std::string Inferred(ops::BaseOperator *op, const AbstractBasePtrList &args) {
  const AbstractBasePtr result = abstract::TryInferAbstract(op->GetPrim(), args).value();
  return result->GetType()->ToString() + result->GetShape()->ToString();
}
}  // namespace

// One finding to a line, each after its name.
extern "C" const char *UseClasses() {
  std::ostringstream out;
  ops::opgen_mindspore::ROIPooling pooling;
  try {
    pooling.get_scale();
  } catch (const std::exception &error) {
    out << "unset=" << std::string(error.what(), std::strcspn(error.what(), "\n")) << '\n';
  }
  pooling.Init(7, 6, 0.5f);
  pooling.set_pooled_w(5);
  out << "pooling=" << pooling.get_pooled_h() << ' ' << pooling.get_pooled_w() << ' ' << pooling.get_scale() << '\n';
  out << "pooled=" << Inferred(&pooling, {Floats({2, 16, 32, 32}), Floats({10, 5})}) << '\n';

  ops::opgen_layer::Kinds kinds;
  out << "defaults=" << kinds.get_scale() << ' ' << kinds.get_flag() << ' ' << kinds.get_mode() << ' '
      << kinds.get_sizes().at(1) << ' ' << TypeIdToString(kinds.get_to()) << ' ' << kinds.has_like() << '\n';
  kinds.Init(9);
  out << "initialized=" << Inferred(&kinds, {Floats({1, 7, 8})}) << '\n';
  int64_t like = 11;
  kinds.Init(9, 1.5f, false, "narrow", 2, "other", "NHWC", {4}, ShapeVector{2, 5}, {1.0f, 0.25f}, {"c"},
             kNumberTypeInt8, api::MakeShared<api::Tensor>(kNumberTypeInt64, ShapeVector{1}, &like, sizeof(like)));
  out << "set=" << kinds.get_data_format() << ' ' << kinds.get_ratios().at(1) << ' ' << kinds.get_tags().at(0) << ' '
      << TypeIdToString(kinds.get_to()) << ' ' << kinds.has_like() << ' ' << kinds.get_like()->DataSize() << '\n';
  out << "changed=" << Inferred(&kinds, {Floats({1, 7, 8})}) << '\n';

  ops::opgen_kit::Loss loss;
  out << "loss=" << loss.get_reduction() << ' ' << loss.get_scale().AsInt();
  loss.Init("sum", 0.1);
  loss.AddAttr("reduction", api::MakeValue<int64_t>(2));
  out << ' ' << loss.get_reduction() << ' ' << (loss.get_scale().AsFloat() == 0.1) << '\n';

  const auto &primitives = ops::OpPrimCRegister::GetInstance().GetPrimCMap();
  const auto &operators = ops::OperatorRegister::GetInstance().GetOperatorMap();
  out << "registered=";
  for (const std::string name : {"DepthToSpace", ops::opgen_mindspore::kNameDepthToSpace}) {
    const PrimitivePtr primitive = primitives.at(name)();
    const auto *ours = dynamic_cast<ops::opgen_mindspore::DepthToSpace *>(operators.at(name)(primitive).get());
    out << primitive->name() << (ours != nullptr ? " is ours;" : " is theirs;");
  }
  static std::string findings;
  findings = out.str();
  return findings.c_str();
}
