// What both of MindSpore's styles need to know of an op, and how its arguments become a rule's inputs.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "abstract/abstract_value.h"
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
};

// An input or an output.
struct Port {
  const char *name;
  unsigned traits = 0;
};

class Signature {
 public:
  // `op` is the spec's full name, with which every message starts.
  Signature(const char *op, std::initializer_list<Port> inputs, std::initializer_list<Port> outputs);
  ~Signature();

  const char *op() const { return op_; }
  const std::vector<Port> &inputs() const { return inputs_; }
  const std::vector<Port> &outputs() const { return outputs_; }

  // In the form of GetValueDependArgIndices, where {-1} means every input.
  std::set<int64_t> ValueDependentInputs() const;
  // Whether the last output has one of these traits.
  bool EndsIn(unsigned traits) const;
  // Of the output at `index`; a TypeError if MindSpore has no such dtype.
  TypeId OutputType(const opinfer::Outputs &outputs, size_t index) const;
  AbstractBasePtr ToAbstract(const opinfer::Outputs &outputs, bool as_tuple) const;

 private:
  const char *op_;
  std::vector<Port> inputs_;
  std::vector<Port> outputs_;
};

// Leaves out the monads with which a graph orders side effects.
size_t CountArguments(const AbstractBasePtrList &args);

// The first `count` arguments as tensors. None omits an optional input, a number or a tuple of
// numbers stands for a tensor, and a variadic input may come as one tuple.
class InputTensors {
 public:
  InputTensors(const Signature &signature, const AbstractBasePtrList &args, size_t count);
  InputTensors(const InputTensors &) = delete;
  ~InputTensors();

  const opinfer::Inputs &get() const { return inputs_; }

 private:
  opinfer::SmallVector<opinfer::Tensor, 8> tensors_;
  opinfer::Inputs inputs_;
};

// Each gives its own kind's "unknown" for a dtype that the other side lacks.
opinfer::Dtype ToDtype(TypeId type);
TypeId ToTypeId(opinfer::Dtype dtype);

// Throws what Python sees as a TypeError for a dtype, and otherwise as a ValueError.
[[noreturn]] void Raise(const opinfer::ShapeError &error);

}  // namespace mindspore::ops::opgen
