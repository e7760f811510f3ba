// The edge of an infer function: it reads the inputs and attributes, and makes the outputs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "opinfer/attributes.h"
#include "opinfer/error.h"
#include "opinfer/runtime/value.h"
#include "opinfer/tensor.h"

namespace opinfer::runtime {

// The memory that values point to. It starts on the stack, and is given back all at once.
class Arena {
  struct Block;

 public:
  struct Mark {
    unsigned char *top;
    unsigned char *end;
    Block *block;
  };

  Arena();
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena();

  void *Allocate(std::size_t bytes) {
    bytes = (bytes + alignof(Value) - 1) / alignof(Value) * alignof(Value);
    if (bytes > static_cast<std::size_t>(now_.end - now_.top)) AddBlock(bytes);
    now_.top += bytes;
    return now_.top - bytes;
  }
  Mark mark() const { return now_; }
  // Gives back all that was allocated since the mark.
  void Rewind(const Mark &mark);

 private:
  void AddBlock(std::size_t bytes);

  Mark now_;
  alignas(Value) unsigned char first_[4096];
};

// The flags of `Call::list_input`.
enum ListFlags { kOptionalList = 1, kOptionalItems = 2 };

// One run of a rule. While it lives, its thread's values use its arena, and errors name its op.
class Call {
 public:
  Call(const char *op, const Inputs &inputs);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;
  ~Call();

  static Call &current() { return *current_; }
  const char *op() const { return op_; }
  Arena &arena() { return arena_; }

  void takes_at_most(std::size_t count, const char *names) const {
    if (inputs_.size() > count) FailInputs(names);
  }
  Input input(std::size_t position, const char *name);
  Input optional_input(std::size_t position);
  Seq<Input> variadic_input(std::size_t first);
  Seq<Input> list_input(std::size_t position, const char *name, int flags = 0);

 private:
  [[noreturn]] void FailInputs(const char *names) const;

  static inline thread_local Call *current_ = nullptr;

  const char *op_;
  const Inputs &inputs_;
  // In a shared library, each use of a thread's variable is a call.
  Call *&running_ = current_;
  Call *outer_;
  Arena arena_;
};

template <typename Attr>
Value scalar_attr(const Attr &attr) {
  return attr.known() ? Value(attr.value()) : attr.given() ? Value() : kNone;
}

// An attribute that is absent gives kNone.
inline Int optional_attr(const char *, const IntAttr &attr) { return scalar_attr(attr); }
inline Float optional_attr(const char *, const FloatAttr &attr) { return scalar_attr(attr); }
Bool optional_attr(const char *name, const BoolAttr &attr);
Str optional_attr(const char *name, const StrAttr &attr);
Type optional_attr(const char *name, const DtypeAttr &attr);
Input optional_attr(const char *name, const TensorAttr &attr);
Number optional_attr(const char *name, const NumberAttr &attr);
// With `spreads`, one number is given back as it is.
Ints optional_attr(const char *name, const IntsAttr &attr, bool spreads = false);
Seq<Float> optional_attr(const char *name, const FloatsAttr &attr, bool spreads = false);
Seq<Str> optional_attr(const char *name, const StrsAttr &attr);
// A word, or a code that `enum_word` is yet to translate.
Value optional_attr(const char *name, const EnumAttr &attr);

[[noreturn]] void fail_required(const char *attr);

template <typename Attr, typename... Options>
Value required_attr(const char *name, const Attr &attr, Options... options) {
  if (!attr.given()) fail_required(name);
  return optional_attr(name, attr, options...);
}

Str enum_word(const char *name, Value attr, std::initializer_list<Value> choices,
              std::initializer_list<std::int64_t> codes);
// Checks an attribute, or each item of a list, unless it is absent.
void check_choices(const char *name, Value attr, std::initializer_list<Value> choices);
Int count_attr(const IntAttr &output_count);
void check_opset(std::int64_t opset, std::int64_t since);

// Checks the dims of an output, and casts its elements to its dtype.
void add_output(Outputs &outputs, const char *name, Ints dims, Type dtype);
void add_output(Outputs &outputs, const char *name, Ints dims, Type dtype, Seq<Number> value);
// The same for the tensors of a variadic output.
void add_outputs(Outputs &outputs, const char *name, Seq<Ints> shapes, Seq<Type> dtypes,
                 Seq<Seq<Number>> values = kUnknown);
// Here one dtype may serve all the tensors.
void add_list(Outputs &outputs, const char *name, Seq<Ints> shapes, Seq<Type> dtypes,
              Seq<Seq<Number>> values = kUnknown);
// Notes an output whose `when` does not hold.
bool is_made(Outputs &outputs, const char *name, Bool test);

}  // namespace opinfer::runtime
