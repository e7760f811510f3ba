// Copied here by opgen. Do not edit.
// Turns a rule's outputs and errors into MindSpore's.
#include "opinfer/mindspore-layer/signature.h"

#include <algorithm>
#include <memory>
#include <numeric>

#include "ir/dtype.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

size_t TensorCount(int64_t count) { return static_cast<size_t>(std::max<int64_t>(count, 0)); }

[[noreturn, gnu::noinline]] void RefuseOutput(const Place &place, opinfer::Dtype dtype) {
  if (dtype == opinfer::Dtype::kUnknown) place.NeedKnown("dtype");
  MS_EXCEPTION(TypeError) << place.op << ": " << place.name << " would be " << opinfer::DtypeName(dtype)
                          << ", a dtype that MindSpore lacks";
}

// By Dtype. MindSpore may infer until the process ends, so they are never freed.
[[gnu::noinline]] const TypePtr *MakeTypes() {
  constexpr size_t kCount = static_cast<size_t>(opinfer::Dtype::kString) + 1;
  auto *types = new TypePtr[kCount];
  for (size_t i = 0; i < kCount; ++i) {
    const TypeId type = ToTypeId(static_cast<opinfer::Dtype>(i));
    if (type != kTypeUnknown) types[i] = TypeIdToType(type);
  }
  return types;
}

inline const TypePtr &KnownType(const Place &place, opinfer::Dtype dtype) {
  static const TypePtr *const types = MakeTypes();
  const TypePtr &type = types[static_cast<size_t>(dtype)];
  if (type == nullptr) RefuseOutput(place, dtype);
  return type;
}

abstract::AbstractTensorPtr TensorAbstract(const Place &place, const opinfer::Tensor &tensor) {
  const BaseShapePtr shape = std::make_shared<abstract::TensorShape>(tensor.shape.ToVector());
  return std::make_shared<abstract::AbstractTensor>(KnownType(place, tensor.dtype), shape);
}

AbstractBasePtr OpenTuple(const AbstractBasePtr &item) {
  const auto tuple = std::make_shared<abstract::AbstractTuple>(AbstractBasePtrList{});
  tuple->set_dynamic_len(true);
  tuple->set_dynamic_len_element_abs(item);
  return tuple;
}

// A scalar for a tensor of rank 0, and otherwise a tuple of scalars.
AbstractBasePtr NumbersAbstract(const Place &place, const opinfer::Tensor &tensor) {
  // MindSpore's plain floats have single precision.
  const bool is_double = tensor.dtype == opinfer::Dtype::kFloat64;
  const TypePtr &type = KnownType(place, is_double ? opinfer::Dtype::kFloat32 : tensor.dtype);
  const auto scalar = [&](size_t index) -> AbstractBasePtr {
    if (tensor.value && (*tensor.value)[index].known()) return NumberValue((*tensor.value)[index])->ToAbstract();
    return std::make_shared<abstract::AbstractScalar>(kValueAny, type);
  };
  if (tensor.shape.empty()) return scalar(0);
  if (tensor.shape[0] < 0) return OpenTuple(scalar(0));
  AbstractBasePtrList items;
  for (size_t i = 0; i < TensorCount(tensor.shape[0]); ++i) items.push_back(scalar(i));
  return std::make_shared<abstract::AbstractTuple>(std::move(items));
}

// An output that is a parameter must stay one, or later reads would not wait for the write.
AbstractBasePtr KeepingRef(abstract::AbstractTensorPtr tensor, const abstract::AbstractRefTensor *ref) {
  if (ref == nullptr) return tensor;
  return std::make_shared<abstract::AbstractRefTensor>(tensor, ref->ref_key_value(), ref->ref_tensor_type());
}

// Notes the dtype that one trial gave. A disagreement leaves Dtype::kUnknown.
void Agree(opinfer::Dtype found, std::optional<opinfer::Dtype> *agreed) {
  *agreed = agreed->value_or(found) == found ? found : opinfer::Dtype::kUnknown;
}

}  // namespace

Positions Positions::From(std::initializer_list<int> listed, size_t count) {
  Positions positions{listed, count};
  if (listed.size() == 0) {
    positions.of.resize(count);
    std::iota(positions.of.begin(), positions.of.end(), 0);
  }
  return positions;
}

Signature::Signature(const char *op, std::initializer_list<Port> inputs, std::initializer_list<Port> outputs,
                     std::initializer_list<int> positions, size_t attr_count)
    : op_(op), inputs_(inputs), outputs_(outputs), positions_(Positions::From(positions, inputs.size() + attr_count)) {
  for (const Port &input : inputs_) input_traits_ |= input.traits;
  for (const Port &output : outputs_) output_traits_ |= output.traits;
  gives_one_tensor_ = outputs_.size() == 1 && output_traits_ == 0 && GivesOnlyTensors() && outputs_[0].alias < 0;
}

Signature::~Signature() = default;

std::set<int64_t> Signature::ValueDependentInputs(const Positions &positions) const {
  std::set<int64_t> indices;
  // Once a tuple is unpacked, what follows it has another index.
  int first_unpacked = static_cast<int>(positions.count);
  for (size_t i = 0; i < inputs_.size(); ++i) {
    const int position = positions.of[i];
    if (position == Positions::kNowhere) continue;
    if (inputs_[i].traits & (kList | kVariadic)) first_unpacked = std::min(first_unpacked, position);
    if (inputs_[i].traits & kValueDependent) indices.insert(position);
  }
  if (!indices.empty() && *indices.rbegin() >= first_unpacked) return {-1};
  return indices;
}

bool Signature::GivesOnlyTensors() const {
  const auto is_tensor = [](const Port &output) { return output.type == DT_TENSOR; };
  return !outputs_.empty() && std::all_of(outputs_.begin(), outputs_.end(), is_tensor);
}

TypeId Signature::OutputType(const opinfer::Outputs &outputs, size_t index) const {
  size_t port = 0;
  for (size_t end = TensorCount(outputs.counts[0]); end <= index; end += TensorCount(outputs.counts[++port])) {
  }
  return KnownType({op_, outputs_[port].name}, outputs[index].dtype)->type_id();
}

void Signature::NeedCounts(const opinfer::Outputs &outputs) const {
  for (size_t port = 0; port < outputs.counts.size(); ++port) {
    if (outputs.counts[port] == opinfer::kUnknownCount) Place{op_, outputs_[port].name}.NeedKnown("length");
  }
}

[[gnu::flatten]] AbstractBasePtr Signature::OnlyTensor(const opinfer::Tensor &tensor) const {
  return TensorAbstract({op_, outputs_[0].name}, tensor);
}

AbstractBasePtr Signature::ToAnyAbstract(const opinfer::Outputs &outputs, const InputTensors &inputs,
                                         bool always_tuple) const {
  if (outputs_.size() == 1 && HasOpenList(outputs)) {
    const Port &list = outputs_[0];
    if (list.alias >= 0) return (*inputs.Argument(static_cast<size_t>(list.alias)))->Clone();
    return OpenTuple(TensorAbstract({op_, list.name}, {{opinfer::kUnknownRank}, outputs.item_dtype}));
  }
  NeedCounts(outputs);
  const bool as_tuple = always_tuple || outputs.size() != 1 || Gives(kList | kVariadic);
  AbstractBasePtrList results;
  if (as_tuple) results.reserve(outputs.size());
  const opinfer::Tensor *next = outputs.begin();
  for (size_t index = 0; index < outputs.counts.size(); ++index) {
    const Port &port = outputs_[index];
    const Place place{op_, port.name};
    for (size_t item = 0; item < TensorCount(outputs.counts[index]); ++item, ++next) {
      AbstractBasePtr result;
      if (port.type != DT_TENSOR) {
        result = NumbersAbstract(place, *next);
      } else if (port.alias >= 0) {
        result = KeepingRef(TensorAbstract(place, *next), inputs.Ref(static_cast<size_t>(port.alias), item));
      } else {
        result = TensorAbstract(place, *next);
      }
      if (!as_tuple) return result;
      results.push_back(std::move(result));
    }
  }
  return std::make_shared<abstract::AbstractTuple>(std::move(results));
}

void FindDtypes(const std::function<opinfer::Outputs(int trial)> &run, opinfer::Outputs *outputs) {
  const bool open = HasOpenList(*outputs);
  std::vector<std::optional<opinfer::Dtype>> agreed(open ? 1 : outputs->size());
  for (int trial = 1; trial <= kTrials; ++trial) {
    try {
      const opinfer::Outputs tried = run(trial);
      if (!open && tried.counts != outputs->counts) return;
      for (size_t i = 0; i < tried.size(); ++i) Agree(tried[i].dtype, &agreed[open ? 0 : i]);
    } catch (const opinfer::ShapeError &) {
      // The stand-in is no valid argument, which says nothing about the real one.
    }
  }
  for (size_t i = 0; i < agreed.size(); ++i) {
    opinfer::Dtype &dtype = open ? outputs->item_dtype : (*outputs)[i].dtype;
    if (dtype == opinfer::Dtype::kUnknown) dtype = agreed[i].value_or(dtype);
  }
}

void TakeBounds(opinfer::Outputs *outputs) {
  for (opinfer::Tensor &tensor : *outputs) {
    for (size_t axis = 0; axis < tensor.dim_bounds.size(); ++axis) {
      const int64_t bound = tensor.bounds(axis).max;
      if (bound != opinfer::kNoBound) tensor.shape[axis] = bound;
    }
  }
}

void Raise(const opinfer::ShapeError &error) {
  if (error.kind() == opinfer::ShapeError::Kind::kDtype) MS_EXCEPTION(TypeError) << error.what();
  MS_EXCEPTION(ValueError) << error.what();
}

}  // namespace mindspore::ops::opgen
