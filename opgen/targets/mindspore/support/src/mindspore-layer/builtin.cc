// Matches a spec's inputs and attributes with the arguments of a built-in op.
#include "opinfer/mindspore-layer/builtin.h"

#include <algorithm>

#include "ops/ops_frontend_func_impl.h"

namespace mindspore::ops::opgen {
namespace {

// The inputs keep their order, and every attribute is on the primitive.
Positions ClassicPositions(const Signature &signature) {
  const std::vector<int> &own = signature.positions().of;
  Positions positions{std::vector<int>(own.size(), Positions::kNowhere), signature.inputs().size()};
  for (size_t i = 0; i < positions.count; ++i) {
    const auto is_earlier = [&](int position) { return position < own[i]; };
    positions.of[i] = static_cast<int>(std::count_if(own.begin(), own.begin() + positions.count, is_earlier));
  }
  return positions;
}

// By name, or failing that, in the order of the spec's signature.
Positions PositionsIn(const OpDef &def, const RuleFuncImpl &rule) {
  const Signature &signature = rule.signature();
  Positions positions{{}, def.args_.size()};
  size_t matched = 0;
  const char *lacking = nullptr;
  const auto match = [&](const char *name, unsigned traits) {
    const auto is_named = [&](const OpInputArg &arg) { return arg.arg_name_ == name; };
    const auto found = std::find_if(def.args_.begin(), def.args_.end(), is_named);
    const bool is_there = found != def.args_.end();
    positions.of.push_back(is_there ? static_cast<int>(found - def.args_.begin()) : Positions::kNowhere);
    matched += is_there;
    if (!is_there && lacking == nullptr && !(traits & kOptional)) lacking = name;
  };
  for (const Port &input : signature.inputs()) match(input.name, input.traits);
  for (const Attribute &attr : rule.attrs()) match(attr.name, attr.traits);
  if (matched == positions.count) return positions;

  // `output_count` comes last, and is no argument of a built-in op.
  const bool counts = signature.Gives(kOptional | kVariadic);
  if (signature.positions().count - counts == positions.count) {
    positions.of = signature.positions().of;
    if (counts) positions.of.back() = Positions::kNowhere;
  } else if (lacking != nullptr) {
    MS_EXCEPTION(ValueError) << signature.op() << ": MindSpore's " << def.name_ << " has no argument " << lacking;
  }
  return positions;
}

}  // namespace

BuiltinFuncImpl::BuiltinFuncImpl(const char *builtin, const RuleFuncImpl &rule)
    : RuleFuncImpl(rule), builtin_(builtin) {}

BuiltinFuncImpl::~BuiltinFuncImpl() = default;

const Binding &BuiltinFuncImpl::binding() const {
  std::call_once(once_, [this] {
    const OpDef *def = GetOpDef(builtin_);
    if (def == nullptr) {
      binding_ = {ClassicPositions(signature()), builtin_, false, true};
      return;
    }
    const std::vector<OpOutputArg> &returns = def->returns_;
    const bool several = returns.size() != 1 || returns[0].arg_dtype_ == DT_TUPLE_TENSOR;
    binding_ = {PositionsIn(*def, *this), builtin_, several, GetOpFrontendFuncImplPtr(builtin_) != nullptr};
  });
  return binding_;
}

}  // namespace mindspore::ops::opgen
