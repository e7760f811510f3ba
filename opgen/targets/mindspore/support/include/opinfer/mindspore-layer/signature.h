// What both of MindSpore's styles need to know of an op, and how its arguments become a rule's inputs.
#pragma once

#include <functional>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "abstract/abstract_value.h"
#include "ir/dtype/op_dtype.h"
#include "ir/primitive.h"
#include "opinfer/error.h"
#include "opinfer/tensor.h"

namespace mindspore::ops::opgen {

enum Trait : unsigned {
  kOptional = 1,
  kVariadic = 2,
  // The rule reads the value, so a constant is passed on.
  kValueRead = 4,
  // The value decides a shape, so it is fetched from the device too.
  kValueDependent = 8,
  kList = 16,
  // An input that the op changes in place.
  kWritten = 32,
  // An output that is made only if its `when` holds.
  kConditional = 64,
  // An attribute for which one number may stand in place of a list.
  kSpreads = 128,
  // Such an attribute whose length is fixed, so that a list of one item can mean nothing else.
  kFixedLength = 256,
};

// An input or an output.
struct Port {
  const char *name;
  unsigned traits = 0;
  // Another type than DT_TENSOR if it stands for plain numbers.
  OP_DTYPE type = DT_TENSOR;
  // The index of the input that an output is.
  int alias = -1;
};

// Where each input, and then each attribute, stands among a call's arguments.
struct Positions {
  static constexpr int kNowhere = -1;
  // An empty list means that `count` parameters stand in their own order.
  static Positions From(std::initializer_list<int> listed, size_t count);

  std::vector<int> of;
  size_t count = 0;
};

class InputTensors;

class Signature {
 public:
  // `op` is the spec's full name, with which every message starts.
  Signature(const char *op, std::initializer_list<Port> inputs, std::initializer_list<Port> outputs,
            std::initializer_list<int> positions = {}, size_t attr_count = 0);
  ~Signature();

  const char *op() const { return op_; }
  const std::vector<Port> &inputs() const { return inputs_; }
  const std::vector<Port> &outputs() const { return outputs_; }
  const Positions &positions() const { return positions_; }

  // In the form of GetValueDependArgIndices, where {-1} means every argument.
  std::set<int64_t> ValueDependentInputs(const Positions &positions) const;
  // Whether some output, or some input, has one of these traits.
  bool Gives(unsigned traits) const { return output_traits_ & traits; }
  bool Takes(unsigned traits) const { return input_traits_ & traits; }
  bool GivesOnlyTensors() const;
  // Of the tensor at `index`; a TypeError if MindSpore has no such dtype.
  TypeId OutputType(const opinfer::Outputs &outputs, size_t index) const;
  // One flat tuple, unless there is a single result that is no list and `always_tuple` is false.
  AbstractBasePtr ToAbstract(const opinfer::Outputs &outputs, const InputTensors &inputs, bool always_tuple) const {
    return gives_one_tensor_ && !always_tuple ? OnlyTensor(outputs[0]) : ToAnyAbstract(outputs, inputs, always_tuple);
  }
  // Refuses a list of unknown length.
  void NeedCounts(const opinfer::Outputs &outputs) const;

 private:
  AbstractBasePtr OnlyTensor(const opinfer::Tensor &tensor) const;
  AbstractBasePtr ToAnyAbstract(const opinfer::Outputs &outputs, const InputTensors &inputs, bool always_tuple) const;

  const char *op_;
  std::vector<Port> inputs_;
  std::vector<Port> outputs_;
  Positions positions_;
  unsigned input_traits_ = 0;
  unsigned output_traits_ = 0;
  // It is always made, and is no input.
  bool gives_one_tensor_ = false;
};

// A call's arguments as tensors. None omits an optional input, and a number or a tuple of numbers
// stands for a tensor. A list or a variadic input is one tuple, or its tensors one by one, as a
// running graph passes them.
class InputTensors {
 public:
  // With a `trial` of 1 or more, a tuple of unknown length is read as one of that many tensors.
  InputTensors(const Signature &signature, const Positions &positions, const Primitive *primitive,
               const AbstractBasePtrList &args, int trial = 0);
  InputTensors(const InputTensors &) = delete;
  ~InputTensors();

  const opinfer::Inputs &get() const { return inputs_; }
  // The argument for the input or the attribute with this index in Positions; null if there is none.
  const AbstractBasePtr *Argument(size_t parameter) const {
    const int position = positions_.of[parameter];
    if (position == Positions::kNowhere) return nullptr;
    const Slot slot = SlotAt(static_cast<size_t>(position));
    return slot.first < count_ && slot.width != 0 ? &args_[slot.first] : nullptr;
  }
  // The one that a list holds at `item`, or that is itself the input, if it is a Ref.
  const abstract::AbstractRefTensor *Ref(size_t input, size_t item) const;
  // Whether the variadic input is a tuple of unknown length, which no rule can take.
  bool is_open() const { return is_open_; }
  // The number of arguments, with each list counted once.
  size_t count() const { return count_ + positions_.count - end_; }

 private:
  struct Slot {
    size_t first;
    // How many arguments it has if they come one by one, and otherwise -1.
    int64_t width;
  };
  struct Items;

  Slot SlotAt(size_t position) const { return slots_.empty() ? Slot{position, -1} : slots_[position]; }
  void ReadWithLists(const Primitive *primitive, int trial);
  void FindSlots(const Primitive *primitive);
  bool TakeWidths(const std::vector<int64_t> &widths);
  Items ItemsOf(size_t input, int trial) const;
  const opinfer::Tensor *Read(const Port &port, const AbstractBasePtr &arg);
  const opinfer::Tensor *ReadAny(const Port &port, const AbstractBasePtr &arg);

  const Signature &signature_;
  const Positions &positions_;
  const AbstractBasePtrList &args_;
  const size_t count_;
  size_t end_;
  bool is_open_ = false;
  // Empty unless some tuple comes unpacked.
  opinfer::SmallVector<Slot, 16> slots_;
  opinfer::SmallVector<opinfer::Tensor, 8> tensors_;
  opinfer::SmallVector<opinfer::TensorList, 2> lists_;
  opinfer::Inputs inputs_;
};

inline bool HasOpenList(const opinfer::Outputs &outputs) {
  for (const int64_t count : outputs.counts) {
    if (count == opinfer::kUnknownCount) return true;
  }
  return false;
}

// MindSpore needs every dtype. It knows that of an unknown number, and of the items of a tuple of
// unknown length, but cannot tell a rule so. So a dtype that is still unknown becomes the one that
// trials with stand-ins for these agree on.
inline constexpr int kTrials = 3;
inline bool LacksDtype(const opinfer::Outputs &outputs) {
  for (const opinfer::Tensor &tensor : outputs) {
    if (tensor.dtype == opinfer::Dtype::kUnknown) return true;
  }
  return outputs.item_dtype == opinfer::Dtype::kUnknown && HasOpenList(outputs);
}
void FindDtypes(const std::function<opinfer::Outputs(int trial)> &run, opinfer::Outputs *outputs);

// Turns each dim that depends on data into its upper bound, from which a kernel's memory is sized.
void TakeBounds(opinfer::Outputs *outputs);

// Each gives its own kind's "unknown" for a dtype that the other side lacks.
opinfer::Dtype ToDtype(TypeId type);
TypeId ToTypeId(opinfer::Dtype dtype);

// Throws what Python sees as a TypeError for a dtype, and otherwise as a ValueError.
[[noreturn]] void Raise(const opinfer::ShapeError &error);

}  // namespace mindspore::ops::opgen
