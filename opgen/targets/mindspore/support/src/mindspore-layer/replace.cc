// Puts a rule in the place of a built-in op's infer function, in a process that is already running.
#include <atomic>
#include <map>
#include <memory>
#include <new>
#include <utility>

#include "abstract/ops/primitive_infer_map.h"
#include "opinfer/mindspore-layer/builtin.h"
#include "ops/ops_func_impl/simple_infer.h"
#include "values.h"

namespace mindspore::ops::opgen {
namespace {

using Counter = std::atomic<int64_t>;

struct Offer {
  const char *builtin;
  const RuleFuncImpl *rule;
  std::vector<CopiedAttr> copies;
};

std::map<std::string, Offer> &Offers() {
  static std::map<std::string, Offer> offers;
  return offers;
}

// MindSpore may infer until the process ends, so neither these nor what counts in them is freed.
std::map<std::string, Counter> &Counters() {
  static auto *counters = new std::map<std::string, Counter>;
  return *counters;
}

class Replacement final : public BuiltinFuncImpl {
 public:
  Replacement(const Offer &offer, std::set<int64_t> depends, bool general)
      : BuiltinFuncImpl(offer.builtin, *offer.rule),
        depends_(std::move(depends)),
        general_(general),
        copies_(offer.copies) {
    depends_.merge(BuiltinFuncImpl::GetValueDependArgIndices());
    if (depends_.count(-1) > 0) depends_ = {-1};
    calls_ = &Counters()[signature().op()];
  }

  std::set<int64_t> GetValueDependArgIndices() const override { return depends_; }
  bool GeneralInferRegistered() const override { return general_; }

  AbstractBasePtr InferClassic(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const {
    for (const CopiedAttr &copy : copies_) {
      const ValuePtr value = FindAttr(*primitive, copy.source);
      if (value != nullptr && FindAttr(*primitive, copy.name) == nullptr) primitive->set_attr(copy.name, value);
    }
    return InferAbstract(args, primitive);
  }

 private:
  void OnCall() const override { ++*calls_; }

  std::set<int64_t> depends_;
  bool general_;
  std::vector<CopiedAttr> copies_;
  Counter *calls_;
};

class WatchedFuncImpl final : public OpFuncImpl {
 public:
  WatchedFuncImpl(const OpFuncImpl &original, bool is_simple, Counter *calls)
      : original_(original), is_simple_(is_simple), calls_(calls) {}

  ShapeArray InferShape(const PrimitivePtr &primitive, const InferInfoPtrList &args) const override {
    return ++*calls_, original_.InferShape(primitive, args);
  }
  BaseShapePtr InferShape(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const override {
    return ++*calls_, original_.InferShape(primitive, args);
  }
  ShapeArray InferShape(const PrimitivePtr &primitive, const ValuePtrList &args) const override {
    return ++*calls_, original_.InferShape(primitive, args);
  }
  TypeIdList InferType(const PrimitivePtr &primitive, const InferInfoPtrList &args) const override {
    return original_.InferType(primitive, args);
  }
  TypePtr InferType(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const override {
    return original_.InferType(primitive, args);
  }
  TypePtrList InferType(const PrimitivePtr &primitive, const ValuePtrList &args) const override {
    return original_.InferType(primitive, args);
  }
  int32_t CheckValidation(const PrimitivePtr &primitive, const InferInfoPtrList &args) const override {
    return original_.CheckValidation(primitive, args);
  }
  int32_t CheckValidation(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const override {
    return original_.CheckValidation(primitive, args);
  }
  std::set<int64_t> GetValueDependArgIndices() const override { return original_.GetValueDependArgIndices(); }
  // Eager mode asks only this before it turns to a table of its own.
  bool GeneralInferRegistered() const override { return *calls_ += is_simple_, original_.GeneralInferRegistered(); }

 private:
  const OpFuncImpl &original_;
  bool is_simple_;
  Counter *calls_;
};

// Constants are still folded by the original. Without a rule, it answers everything.
class ClassicInfer final : public abstract::OpInferBase {
 public:
  ClassicInfer(abstract::OpInferBasePtr original, const Replacement *rule, Counter *calls)
      : original_(std::move(original)), rule_(rule), calls_(calls) {}

  AbstractBasePtr InferShapeAndType(const abstract::AnalysisEnginePtr &engine, const PrimitivePtr &primitive,
                                    const AbstractBasePtrList &args) const override {
    if (rule_ != nullptr) return rule_->InferClassic(primitive, args);
    return ++*calls_, original_->InferShapeAndType(engine, primitive, args);
  }
  BaseShapePtr InferShape(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const override {
    if (rule_ != nullptr) return rule_->InferShape(primitive, args);
    return ++*calls_, original_->InferShape(primitive, args);
  }
  TypePtr InferType(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const override {
    return rule_ != nullptr ? rule_->InferType(primitive, args) : original_->InferType(primitive, args);
  }
  ValuePtr InferValue(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const override {
    return original_->InferValue(primitive, args);
  }
  std::set<int64_t> GetValueDependArgIndices() const override {
    return rule_ != nullptr ? rule_->GetValueDependArgIndices() : original_->GetValueDependArgIndices();
  }

 private:
  abstract::OpInferBasePtr original_;
  const Replacement *rule_;
  Counter *calls_;
};

// A second registration is ignored, and `func_impl_` is a reference, so the OpDef is made anew.
void SetFuncImpl(OpDef *def, OpFuncImpl *impl) {
  OpDef copy{def->name_, def->args_,           def->returns_, def->signatures_,   def->indexes_,
             *impl,      def->enable_dispatch_, def->is_view_, def->is_graph_view_};
  def->~OpDef();
  new (def) OpDef(std::move(copy));
}

// Null also for an entry with flags that a new one cannot have, as those of a graph's own structure do.
abstract::StandardPrimitiveImplReg *FindClassic(const char *builtin) {
  for (auto *registry : {abstract::GetPrimitiveInferMapPtr(), abstract::GetDeprecatedPrimitiveInferMapPtr()}) {
    const auto found = registry->find(std::make_shared<Primitive>(builtin));
    if (found == registry->end()) continue;
    return found->second.IsImplInferShapeAndType() && found->second.IsInWhiteList() ? &found->second : nullptr;
  }
  return nullptr;
}

void SetClassic(abstract::StandardPrimitiveImplReg *entry, const Replacement *rule, Counter *calls) {
  *entry = {std::make_shared<ClassicInfer>(entry->Get(), rule, calls), entry->IsImplInferValue()};
}

void Replace(const std::string &spec) {
  const auto found = Offers().find(spec);
  if (found == Offers().end()) throw std::invalid_argument(spec + " is not in this library, or implements no op");
  const Offer &offer = found->second;
  if (OpDef *def = GetOpDef(offer.builtin)) {
    // Eager mode has a table of its own, and asks a function that takes InferInfo before that table.
    const bool general = def->func_impl_.GeneralInferRegistered() || SimpleInfer::Instance().GetFunc(offer.builtin);
    SetFuncImpl(def, new Replacement(offer, def->func_impl_.GetValueDependArgIndices(), general));
  } else if (auto *entry = FindClassic(offer.builtin)) {
    SetClassic(entry, new Replacement(offer, entry->Get()->GetValueDependArgIndices(), false), nullptr);
  } else {
    throw std::invalid_argument(spec + ": MindSpore has no infer function for " + offer.builtin + " to replace");
  }
}

}  // namespace

ReplacementRegistration::ReplacementRegistration(const char *builtin, const RuleFuncImpl &rule,
                                                 std::initializer_list<CopiedAttr> copies) {
  Offers()[rule.signature().op()] = {builtin, &rule, copies};
}

extern "C" const char *opinfer_replacements() {
  static std::string lines;
  lines.clear();
  for (const auto &[spec, offer] : Offers()) lines += spec + ' ' + offer.builtin + '\n';
  return lines.c_str();
}

extern "C" const char *opinfer_replace(const char *spec) {
  static std::string reason;
  try {
    Replace(spec);
    return nullptr;
  } catch (const std::exception &error) {
    reason = error.what();
    // MindSpore appends the place in its sources.
    reason = reason.substr(0, reason.find('\n'));
    return reason.c_str();
  }
}

extern "C" bool opinfer_watch(const char *builtin) {
  if (Counters().count(builtin) > 0) return true;
  if (OpDef *def = GetOpDef(builtin)) {
    const bool is_simple = SimpleInfer::Instance().GetFunc(builtin) != nullptr;
    SetFuncImpl(def, new WatchedFuncImpl(def->func_impl_, is_simple, &Counters()[builtin]));
  } else if (auto *entry = FindClassic(builtin)) {
    SetClassic(entry, nullptr, &Counters()[builtin]);
  }
  return Counters().count(builtin) > 0;
}

extern "C" int64_t opinfer_calls(const char *name) {
  const auto found = Counters().find(name);
  return found == Counters().end() ? -1 : found->second.load();
}

}  // namespace mindspore::ops::opgen
