// Copied here by opgen. Do not edit.
// The fields of an op's attribute struct. Each is absent, unknown or known.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "opinfer/tensor.h"

namespace opinfer {

// Stands for an attribute that the caller leaves out.
struct Absent {
  explicit constexpr Absent() = default;
};
inline constexpr Absent kAbsent{};

class AttrBase {
 public:
  bool given() const { return state_ != State::kAbsent; }
  bool known() const { return state_ == State::kKnown; }

 protected:
  constexpr AttrBase() : state_(State::kKnown) {}
  constexpr AttrBase(Unknown) : state_(State::kUnknown) {}
  constexpr AttrBase(Absent) : state_(State::kAbsent) {}

 private:
  enum class State : std::uint8_t { kAbsent, kUnknown, kKnown };
  State state_;
};

template <typename T>
class ScalarAttr : public AttrBase {
 public:
  constexpr ScalarAttr(T value) : value_(value) {}
  constexpr ScalarAttr(Unknown) : AttrBase(kUnknown) {}
  constexpr ScalarAttr(Absent) : AttrBase(kAbsent) {}
  T value() const { return value_; }

 private:
  T value_{};
};

class StrAttr : public AttrBase {
 public:
  StrAttr(std::string_view text) : text_(text.data(), text.size()) {}
  StrAttr(const char *text) : StrAttr(std::string_view(text)) {}
  StrAttr(const std::string &text) : text_(text.data(), text.size()) {}
  StrAttr(Unknown) : AttrBase(kUnknown) {}
  StrAttr(Absent) : AttrBase(kAbsent) {}
  std::string_view value() const { return {text_.data(), text_.size()}; }

 private:
  SmallVector<char, 32> text_;
};

// One of a few words, or the integer that the spec gives it.
class EnumAttr : public StrAttr {
 public:
  using StrAttr::StrAttr;
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  EnumAttr(T code) : StrAttr(""), code_(code) {}
  const std::optional<std::int64_t> &code() const { return code_; }

 private:
  std::optional<std::int64_t> code_;
};

// A truth value, an integer or a float, which keeps its kind.
class NumberAttr : public AttrBase {
 public:
  template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  constexpr NumberAttr(T number) : value_(number) {}
  constexpr NumberAttr(Element number) : value_(number) {}
  constexpr NumberAttr(Unknown) : AttrBase(kUnknown) {}
  constexpr NumberAttr(Absent) : AttrBase(kAbsent) {}
  Element value() const { return value_; }

 private:
  Element value_;
};

class TensorAttr : public AttrBase {
 public:
  TensorAttr(Tensor tensor) : tensor_(std::move(tensor)) {}
  TensorAttr(Absent) : AttrBase(kAbsent) {}
  const Tensor &value() const { return tensor_; }

 private:
  Tensor tensor_;
};

// `{3, kUnknown}` has an unknown item, `kUnknown` has an unknown length, and `{}` is empty.
// A bare `3` stands for a whole list, where the spec says how long that is.
template <typename Item>
class ListAttr : public AttrBase {
 public:
  ListAttr() {}
  ListAttr(std::initializer_list<Item> items) : items_(items) {}
  template <typename T>
  ListAttr(const std::vector<T> &items) {
    for (const T &item : items) push_back(item);
  }
  template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  ListAttr(T number) : items_{Item(number)}, is_one_(true) {}
  ListAttr(Unknown) : AttrBase(kUnknown) {}
  ListAttr(Absent) : AttrBase(kAbsent) {}

  // Only for a list that is known.
  void push_back(Item item) { items_.push_back(std::move(item)); }
  const SmallVector<Item, 8> &value() const { return items_; }
  // Its only item is a bare number.
  bool is_one() const { return is_one_; }

 private:
  SmallVector<Item, 8> items_;
  bool is_one_ = false;
};

using IntAttr = ScalarAttr<std::int64_t>;
using FloatAttr = ScalarAttr<double>;
using BoolAttr = ScalarAttr<bool>;
using DtypeAttr = ScalarAttr<Dtype>;
using IntsAttr = ListAttr<IntAttr>;
using FloatsAttr = ListAttr<FloatAttr>;
using StrsAttr = ListAttr<StrAttr>;

}  // namespace opinfer
