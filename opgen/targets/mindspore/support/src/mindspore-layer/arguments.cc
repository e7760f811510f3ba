// Reads the attributes of a call in the current style, and guesses those that are unknown.
#include <strings.h>

#include <algorithm>
#include <utility>

#include "members.h"
#include "opinfer/mindspore-layer/opdef.h"
#include "utils/check_convert_utils.h"

namespace mindspore::ops::opgen {
namespace {

// The runs of one call, beyond which the caller must make more of its attributes known.
constexpr size_t kMostRuns = 4096;

}  // namespace

Arguments::Arguments(const RuleFuncImpl &rule, const Binding &binding, const Primitive *primitive,
                     const AbstractBasePtrList &args, int trial)
    : rule_(rule),
      binding_(binding),
      primitive_(primitive),
      args_(args),
      trial_(trial),
      inputs_(rule.signature(), binding.positions, primitive, args, trial) {}

Place Arguments::At(const char *name) const { return {rule_.signature().op(), name}; }

inline const AbstractBasePtr &Arguments::NextArgument(const char *name) {
  const AbstractBasePtr *arg = inputs_.Argument(rule_.signature().inputs().size() + next_attr_++);
  return arg != nullptr ? *arg : FromPrimitive(name);
}

const AbstractBasePtr &Arguments::FromPrimitive(const char *name) {
  const ValuePtr value = primitive_ == nullptr ? nullptr : FindAttr(*primitive_, name);
  return made_argument_ = value == nullptr ? nullptr : value->ToAbstract();
}

const ValuePtr &Arguments::Next(const char *name) {
  const AbstractBasePtr &arg = NextArgument(name);
  const ValuePtr *plain = arg == nullptr ? nullptr : PlainValue(*arg);
  return plain != nullptr ? *plain : Converted(name, arg);
}

const ValuePtr &Arguments::Converted(const char *name, const AbstractBasePtr &arg) {
  made_value_ = arg == nullptr || arg->isa<abstract::AbstractNone>() ? nullptr : ValueOf(At(name), arg);
  if (made_value_ != nullptr && made_value_->isa<None>()) made_value_.reset();
  return made_value_;
}

// A built-in op may store a word in another case than its user wrote, or as an integer.
const ValuePtr &Arguments::NextWord(const char *name, std::initializer_list<std::string_view> choices, bool has_codes) {
  const ValuePtr &value = Next(name);
  if (value == nullptr || binding_.builtin.empty()) return value;
  made_value_ = value;
  if (!has_codes) CheckAndConvertUtils::ConvertAttrValueToString(binding_.builtin, name, &made_value_);
  auto *word = made_value_->cast_ptr<StringImm>();
  if (word == nullptr || std::count(choices.begin(), choices.end(), word->value()) > 0) return made_value_;
  for (const std::string_view listed : choices) {
    const std::string choice(listed);
    if (strcasecmp(choice.c_str(), word->value().c_str()) == 0) return made_value_ = MakeValue(choice);
  }
  return made_value_;
}

size_t Arguments::Pick(size_t count) {
  if (next_guess_ == guesses_.size()) guesses_.push_back({0, count});
  return guesses_[next_guess_++].taken;
}

bool Arguments::Retry() {
  next_attr_ = next_guess_ = 0;
  for (Guess &guess : guesses_) {
    if (++guess.taken < guess.count) {
      if (++runs_ > kMostRuns) At("more attributes").NeedKnown("value");
      return true;
    }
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
  const AbstractBasePtr &arg = NextArgument(name);
  if (arg == nullptr || arg->isa<abstract::AbstractNone>()) return;
  auto *sequence = arg->cast_ptr<abstract::AbstractSequence>();
  const bool may_be_cast = (traits & kFixedLength) && binding_.builtin.empty();
  if (may_be_cast && sequence != nullptr && !sequence->dynamic_len() && sequence->size() == 1) {
    if (const ValuePtr *plain = PlainValue(*sequence->elements()[0])) return AssignList(place, *plain, true, field);
  }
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
    if (const ValuePtr *plain = PlainValue(*given)) {
      Assign(place, *plain, &item);
    } else {
      Assign(place, ValueOf(place, given), &item);
    }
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
  const AbstractBasePtr &arg = NextArgument(name);
  if (const ValuePtr *plain = arg == nullptr ? nullptr : PlainValue(*arg)) return Assign(At(name), *plain, field);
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
  if (const ValuePtr &value = Next(name)) Assign(At(name), value, field);
}

void Arguments::Read(const char *name, opinfer::TensorAttr *field) {
  const AbstractBasePtr &arg = NextArgument(name);
  if (arg == nullptr || IsNone(*arg)) return;
  opinfer::Tensor tensor;
  ReadTensor(At(name), arg, Fetch::kAlways, &tensor);
  *field = std::move(tensor);
}

void Arguments::Read(const char *name, opinfer::IntsAttr *field) { ReadList(name, field); }

void Arguments::Read(const char *name, opinfer::FloatsAttr *field) { ReadList(name, field); }

void Arguments::Read(const char *name, opinfer::StrsAttr *field) { ReadList(name, field); }

void Arguments::ReadLayout(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices) {
  const ValuePtr &value = Next(name);
  if (value == nullptr) return;
  if (value->isa<ValueAny>()) {
    *field = choices.begin()[Pick(choices.size())];
  } else {
    AssignLayout(At(name), value, field);
  }
}

}  // namespace mindspore::ops::opgen
