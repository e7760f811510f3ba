// Reads the attributes of a call in the current style, and guesses those that are unknown.
#include <strings.h>

#include <algorithm>
#include <utility>

#include "opinfer/mindspore-layer/opdef.h"
#include "utils/check_convert_utils.h"
#include "values.h"

namespace mindspore::ops::opgen {

Arguments::Arguments(const RuleFuncImpl &rule, const Binding &binding, const Primitive *primitive,
                     const AbstractBasePtrList &args, int trial)
    : rule_(rule),
      binding_(binding),
      primitive_(primitive),
      args_(args),
      trial_(trial),
      inputs_(rule.signature(), binding.positions, primitive, args, trial) {}

Place Arguments::At(const char *name) const { return {rule_.signature().op(), name}; }

AbstractBasePtr Arguments::NextArgument(const char *name) {
  const size_t parameter = rule_.signature().inputs().size() + next_attr_++;
  if (const AbstractBasePtr *arg = inputs_.Argument(parameter)) return *arg;
  const ValuePtr value = primitive_ == nullptr ? nullptr : FindAttr(*primitive_, name);
  return value == nullptr ? nullptr : value->ToAbstract();
}

ValuePtr Arguments::Next(const char *name) {
  const AbstractBasePtr arg = NextArgument(name);
  const ValuePtr value = arg == nullptr ? nullptr : ValueOf(At(name), arg);
  return value == nullptr || value->isa<None>() ? nullptr : value;
}

// A built-in op may store a word in another case than its user wrote, or as an integer.
ValuePtr Arguments::NextWord(const char *name, std::initializer_list<std::string_view> choices, bool has_codes) {
  ValuePtr value = Next(name);
  if (value == nullptr || binding_.builtin.empty()) return value;
  if (!has_codes) CheckAndConvertUtils::ConvertAttrValueToString(binding_.builtin, name, &value);
  auto *word = value->cast_ptr<StringImm>();
  if (word == nullptr || std::count(choices.begin(), choices.end(), word->value()) > 0) return value;
  for (const std::string_view listed : choices) {
    const std::string choice(listed);
    if (strcasecmp(choice.c_str(), word->value().c_str()) == 0) return MakeValue(choice);
  }
  return value;
}

size_t Arguments::Pick(size_t count) {
  if (next_guess_ == guesses_.size()) guesses_.push_back({0, count});
  return guesses_[next_guess_++].taken;
}

bool Arguments::Retry() {
  next_attr_ = next_guess_ = 0;
  for (Guess &guess : guesses_) {
    if (++guess.taken < guess.count) return true;
    guess.taken = 0;
  }
  return false;
}

template <typename Field, typename Choice>
void Arguments::Choose(const char *name, const ValuePtr &value, Field *field, std::initializer_list<Choice> choices) {
  if (value == nullptr) return;
  if (choices.size() > 0 && value->isa<ValueAny>()) {
    *field = choices.begin()[Pick(choices.size())];
  } else {
    Assign(At(name), value, field);
  }
}

template <typename Item>
void Arguments::ReadList(const char *name, opinfer::ListAttr<Item> *field) {
  const Place place = At(name);
  const unsigned traits = rule_.attrs()[next_attr_].traits;
  const AbstractBasePtr arg = NextArgument(name);
  if (arg == nullptr) return;
  auto *sequence = arg->cast_ptr<abstract::AbstractSequence>();
  const bool may_be_cast = (traits & kFixedLength) && binding_.builtin.empty();
  if (sequence == nullptr || sequence->dynamic_len() || (may_be_cast && sequence->size() == 1)) {
    ValuePtr value = ValueOf(place, arg);
    auto *items = value->cast_ptr<ValueSequence>();
    if (may_be_cast && items != nullptr && items->size() == 1) value = ValuePtr(items->value()[0]);
    if (!value->isa<None>()) AssignList(place, value, (traits & kSpreads) != 0, field);
    return;
  }
  // A ValueTuple would cost more than the rule does.
  *field = {};
  for (const AbstractBasePtr &given : sequence->elements()) {
    Item item = opinfer::kAbsent;
    Assign(place, ValueOf(place, given), &item);
    field->push_back(std::move(item));
  }
}

void Arguments::Read(const char *name, opinfer::IntAttr *field, std::initializer_list<int64_t> choices) {
  Choose(name, Next(name), field, choices);
}

void Arguments::Read(const char *name, opinfer::FloatAttr *field, std::initializer_list<double> choices) {
  Choose(name, Next(name), field, choices);
}

void Arguments::Read(const char *name, opinfer::NumberAttr *field) {
  const AbstractBasePtr arg = NextArgument(name);
  if (arg == nullptr || IsNone(*arg)) return;
  Assign(At(name), ValueOf(At(name), arg), field);
  if (trial_ == 0 || field->value().known()) return;
  const int stand_in = 2 - trial_;
  const TypePtr type = arg->GetType();
  if (type->isa<Bool>()) *field = stand_in != 0;
  if (type->isa<Int>() || type->isa<UInt>()) *field = stand_in;
  if (type->isa<Float>()) *field = static_cast<double>(stand_in);
}

void Arguments::Read(const char *name, opinfer::BoolAttr *field) { Choose(name, Next(name), field, {false, true}); }

void Arguments::Read(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices) {
  Choose(name, NextWord(name, choices, false), field, choices);
}

void Arguments::Read(const char *name, opinfer::EnumAttr *field, std::initializer_list<std::string_view> choices) {
  Choose(name, NextWord(name, choices, true), field, choices);
}

void Arguments::Read(const char *name, opinfer::DtypeAttr *field) {
  if (const ValuePtr value = Next(name)) Assign(At(name), value, field);
}

void Arguments::Read(const char *name, opinfer::TensorAttr *field) {
  const AbstractBasePtr arg = NextArgument(name);
  if (arg == nullptr || IsNone(*arg)) return;
  opinfer::Tensor tensor;
  ReadTensor(At(name), arg, Fetch::kAlways, &tensor);
  *field = std::move(tensor);
}

void Arguments::Read(const char *name, opinfer::IntsAttr *field) { ReadList(name, field); }

void Arguments::Read(const char *name, opinfer::FloatsAttr *field) { ReadList(name, field); }

void Arguments::Read(const char *name, opinfer::StrsAttr *field) { ReadList(name, field); }

void Arguments::ReadLayout(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices) {
  const ValuePtr value = Next(name);
  if (value == nullptr) return;
  if (value->isa<ValueAny>()) {
    *field = choices.begin()[Pick(choices.size())];
  } else {
    AssignLayout(At(name), value, field);
  }
}

}  // namespace mindspore::ops::opgen
