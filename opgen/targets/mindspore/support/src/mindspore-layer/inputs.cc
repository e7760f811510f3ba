// Finds an op's inputs among the arguments of a call, and reads them for its rule.
#include <algorithm>

#include "abstract/utils.h"
#include "members.h"
#include "opinfer/mindspore-layer/signature.h"

namespace mindspore::ops::opgen {
namespace {

constexpr unsigned kSeveral = kList | kVariadic;

Fetch FetchOf(const Port &port) {
  if (port.traits & kValueDependent) return Fetch::kAlways;
  if (!(port.traits & kValueRead)) return Fetch::kNever;
  return port.type == DT_TENSOR ? Fetch::kIfConstant : Fetch::kUnlessTensor;
}

bool IsSequence(const AbstractBasePtr &arg) {
  if (arg->isa<abstract::AbstractSequence>()) return true;
  if (arg->isa<abstract::AbstractTensor>()) return false;
  const TypePtr type = arg->GetType();
  return type != nullptr && (type->isa<Tuple>() || type->isa<List>());
}

[[noreturn]] void RefuseNull() { MS_LOG(EXCEPTION) << "an argument of an infer function is null"; }

// Leaves out the monads with which a graph orders side effects.
size_t CountArguments(const AbstractBasePtrList &args) {
  for (const AbstractBasePtr &arg : args) {
    if (arg == nullptr) RefuseNull();
  }
  size_t count = args.size();
  for (; count > 0; --count) {
    const uint32_t kind = args[count - 1]->tid();
    if (kind != abstract::AbstractUMonad::kTypeId && kind != abstract::AbstractIOMonad::kTypeId) break;
  }
  return count;
}

}  // namespace

// The arguments that make up one input.
struct InputTensors::Items {
  const AbstractBasePtr *first = nullptr;
  size_t size = 0;
  bool given = false;
  bool known = true;
  // Keeps items alive that are no arguments of the call.
  AbstractBasePtr holder;
};

[[gnu::always_inline]] inline const opinfer::Tensor *InputTensors::Read(const Port &port, const AbstractBasePtr &arg) {
  auto *given = port.traits & (kValueRead | kValueDependent) ? nullptr : arg->cast_ptr<abstract::AbstractTensor>();
  if (given == nullptr) return ReadAny(port, arg);
  opinfer::Tensor *tensor = &tensors_.emplace_back();
  ReadShapeAndDtype({signature_.op(), port.name}, *given, tensor);
  return tensor;
}

InputTensors::InputTensors(const Signature &signature, const Positions &positions, const Primitive *primitive,
                           const AbstractBasePtrList &args, int trial)
    : signature_(signature), positions_(positions), args_(args), count_(CountArguments(args)), end_(positions.count) {
  if (signature.Takes(kSeveral)) {
    ReadWithLists(primitive, trial);
    return;
  }
  tensors_.reserve(signature.inputs().size());
  // kNowhere is past the last argument here.
  const int *position = positions.of.data();
  const AbstractBasePtr *given = args.data();
  const size_t count = count_;
  for (const Port &port : signature.inputs()) {
    const auto index = static_cast<size_t>(*position++);
    inputs_.push_back(index < count ? Read(port, given[index]) : nullptr);
  }
}

void InputTensors::ReadWithLists(const Primitive *primitive, int trial) {
  FindSlots(primitive);
  const std::vector<Port> &ports = signature_.inputs();
  // The inputs point at the tensors and the lists, which must therefore not move.
  size_t total = 0, list_count = 0;
  for (size_t i = 0; i < ports.size(); ++i) {
    total += ports[i].traits & kSeveral ? ItemsOf(i, trial).size : 1;
    list_count += (ports[i].traits & kList) != 0;
  }
  tensors_.reserve(total);
  lists_.reserve(list_count);

  for (size_t i = 0; i < ports.size(); ++i) {
    const Port &port = ports[i];
    if (!(port.traits & kSeveral)) {
      const AbstractBasePtr *arg = Argument(i);
      inputs_.push_back(arg == nullptr ? nullptr : Read(port, *arg));
      continue;
    }
    const Items items = ItemsOf(i, trial);
    if (port.traits & kVariadic) {
      is_open_ = !items.known;
      for (size_t k = 0; k < items.size; ++k) inputs_.push_back(Read(port, items.first[k]));
    } else if (items.given) {
      opinfer::TensorList &list = lists_.emplace_back();
      if (!items.known) list = opinfer::TensorList(opinfer::kUnknown);
      for (size_t k = 0; k < items.size; ++k) list.push_back(Read(port, items.first[k]));
      inputs_.push_back(list);
    } else {
      inputs_.push_back(nullptr);
    }
  }
}

InputTensors::~InputTensors() = default;

void InputTensors::FindSlots(const Primitive *primitive) {
  const std::vector<Port> &ports = signature_.inputs();
  size_t several = 0, last = 0;
  bool loose = false;
  for (size_t i = 0; i < ports.size(); ++i) {
    if (!(ports[i].traits & kSeveral) || positions_.of[i] == Positions::kNowhere) continue;
    ++several;
    last = static_cast<size_t>(positions_.of[i]);
    loose = loose || last >= count_ || !IsSequence(args_[last]);
  }
  if (!loose && (several < 2 || count_ == end_)) return;

  // A graph notes the length of each tuple that it unpacks, and -1 for each other argument.
  const ValuePtr noted = primitive == nullptr ? nullptr : primitive->GetAttr("dyn_input_sizes");
  if (noted != nullptr && TakeWidths(GetValue<std::vector<int64_t>>(noted))) return;
  if (count_ > end_ && loose && (several == 1 || (ports.back().traits & kVariadic))) {
    std::vector<int64_t> widths(positions_.count, -1);
    widths[last] = static_cast<int64_t>(count_ - end_ + 1);
    TakeWidths(widths);
  }
}

// Eager mode leaves the widths of an earlier call on the primitive, so they may not fit.
bool InputTensors::TakeWidths(const std::vector<int64_t> &widths) {
  opinfer::SmallVector<Slot, 16> slots;
  size_t next = 0;
  for (size_t position = 0; position < positions_.count; ++position) {
    const int64_t width = position < widths.size() ? widths[position] : -1;
    slots.push_back({next, width});
    if (width > 0 && next < count_ && IsSequence(args_[next])) return false;
    next += static_cast<size_t>(width < 0 ? 1 : width);
  }
  if (next != count_) return false;
  slots_ = std::move(slots);
  end_ = next;
  return true;
}

InputTensors::Items InputTensors::ItemsOf(size_t input, int trial) const {
  const int position = positions_.of[input];
  if (position == Positions::kNowhere) return {};
  const Slot slot = SlotAt(static_cast<size_t>(position));
  if (slot.width >= 0) return {args_.data() + slot.first, static_cast<size_t>(slot.width), true, true, nullptr};
  if (slot.first >= count_) return {};
  const AbstractBasePtr &arg = args_[slot.first];
  if (auto *tuple = arg->cast_ptr<abstract::AbstractSequence>(); tuple != nullptr && !tuple->dynamic_len()) {
    const AbstractBasePtrList &items = tuple->elements();
    return {items.data(), items.size(), true, true, nullptr};
  }
  // A running graph cannot tell a tensor from an unpacked tuple of one.
  if (!IsSequence(arg)) return {&arg, 1, !IsNone(*arg), true, nullptr};

  AbstractBasePtr holder = arg;
  if (!arg->isa<abstract::AbstractSequence>()) holder = abstract::MakeAbstract(arg->GetShape(), arg->GetType());
  auto *sequence = holder->cast_ptr<abstract::AbstractSequence>();
  MS_EXCEPTION_IF_NULL(sequence);
  if (sequence->dynamic_len()) {
    const AbstractBasePtr item = sequence->dynamic_len_element_abs();
    if (trial == 0 || item == nullptr) return {nullptr, 0, true, false, nullptr};
    holder = std::make_shared<abstract::AbstractTuple>(AbstractBasePtrList(static_cast<size_t>(trial), item));
    sequence = holder->cast_ptr<abstract::AbstractSequence>();
  }
  return {sequence->elements().data(), sequence->size(), true, true, holder};
}

const abstract::AbstractRefTensor *InputTensors::Ref(size_t input, size_t item) const {
  const AbstractBasePtr *arg = Argument(input);
  if (signature_.inputs()[input].traits & kSeveral) {
    const Items items = ItemsOf(input, 0);
    // Items that are made here are no Refs.
    arg = item < items.size && items.holder == nullptr ? items.first + item : nullptr;
  }
  return arg == nullptr ? nullptr : (*arg)->cast_ptr<abstract::AbstractRefTensor>();
}

const opinfer::Tensor *InputTensors::ReadAny(const Port &port, const AbstractBasePtr &arg) {
  if (IsNone(*arg)) return nullptr;
  opinfer::Tensor *tensor = &tensors_.emplace_back();
  ReadTensor({signature_.op(), port.name}, arg, FetchOf(port), tensor);
  return tensor;
}

}  // namespace mindspore::ops::opgen
