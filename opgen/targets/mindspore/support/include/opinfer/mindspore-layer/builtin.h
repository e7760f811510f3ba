// A rule as the infer function of an op that MindSpore already has.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "opinfer/mindspore-layer/opdef.h"

namespace mindspore::ops::opgen {

// Takes its arguments as the built-in op does: by MindSpore's own OpDef, or for a classic op, with
// the attributes on the primitive.
class BuiltinFuncImpl : public RuleFuncImpl {
 public:
  BuiltinFuncImpl(const char *builtin, const RuleFuncImpl &rule);
  ~BuiltinFuncImpl() override;

  // Made at the first call, since the OpDef may be registered after this object is made.
  const Binding &binding() const override;

 private:
  const char *builtin_;
  mutable std::once_flag once_;
  mutable Binding binding_;
};

// A classic op's kernel may need an attribute that the built-in infer function puts on the primitive.
struct CopiedAttr {
  const char *name;
  const char *source;
};

// Offers a rule to opinfer_replace. It changes nothing by itself.
struct ReplacementRegistration {
  ReplacementRegistration(const char *builtin, const RuleFuncImpl &rule, std::initializer_list<CopiedAttr> copies = {});
};

}  // namespace mindspore::ops::opgen

// These overwrite MindSpore's registries, for which it has no supported API. Call them after
// `import mindspore` and before the first op runs.
extern "C" {
// A line for each spec that implements a built-in op: the spec's full name, a space, and the op's name.
const char *opinfer_replacements();
// Makes the rule of a spec, such as "mindspore.MatMul", the infer function of the op that it
// implements. Gives null, or the reason why it cannot.
const char *opinfer_replace(const char *spec);
// Counts the calls of a built-in op, such as "MatMul", and leaves its answers as they are. Gives
// false if the op has no infer function in C++ that can be counted.
bool opinfer_watch(const char *builtin);
// How often a replacing spec or a watched op has been asked; -1 if the name is neither.
int64_t opinfer_calls(const char *name);
}
