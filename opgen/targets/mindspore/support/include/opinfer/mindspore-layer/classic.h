// MindSpore's classic style: attributes are on the primitive, and one function infers everything.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "abstract/ops/primitive_infer_map.h"
#include "mindapi/helper.h"
#include "opinfer/attributes.h"
#include "opinfer/mindspore-layer/signature.h"
#include "ops/base_operator.h"

namespace mindspore::ops::opgen {

// One call of an infer function.
class Call {
 public:
  Call(const Signature &signature, const PrimitivePtr &primitive, const AbstractBasePtrList &input_args);

  // Leaves the field at its default if the primitive lacks the attribute, or holds None. Under MindSpore's
  // ABI each new string is an allocation, so the caller keeps the names.
  template <typename Field>
  void ReadAttr(const std::string &name, Field *field) const;
  template <typename Item>
  void ReadAttr(const std::string &name, opinfer::ListAttr<Item> *field, unsigned traits = 0) const;
  void ReadLayout(const std::string &name, opinfer::StrAttr *field) const;

  // A tensor, or a tuple if the outputs are several, variadic or a list.
  template <typename Attrs>
  AbstractBasePtr Infer(opinfer::Outputs (*rule)(const opinfer::Inputs &, const Attrs &), const Attrs &attrs) const {
    struct Bound {
      decltype(rule) function;
      const Attrs &attrs;
    };
    const Bound bound{rule, attrs};
    return Run(&bound, [](const void *given, const opinfer::Inputs &inputs) {
      return static_cast<const Bound *>(given)->function(inputs, static_cast<const Bound *>(given)->attrs);
    });
  }

 private:
  // Not a std::function, which costs time to make, and to compile for each op.
  using Rule = opinfer::Outputs (*)(const void *bound, const opinfer::Inputs &inputs);

  AbstractBasePtr Run(const void *bound, Rule rule) const;
  // Finds the dtypes that are unknown, and takes the bounds if those are asked for.
  void Settle(const void *bound, Rule rule, opinfer::Outputs *outputs) const;

  const Signature &signature_;
  const PrimitivePtr &primitive_;
  const AbstractBasePtrList &args_;
  InputTensors inputs_;
};

// Registers an infer function, and declares the signature's value-dependent inputs with it. A dim that
// depends on data is -1 in InferShapeAndType, and its upper bound in InferShape.
struct InferRegistration {
  InferRegistration(const char *name, abstract::InferAbstractImpl infer, const Signature &signature);
};

// For `get_` methods. Where api::GetValue gives 0 for a missing or ill-typed attribute, this throws.
template <typename T>
T AttrValue(const BaseOperator &op, const char *name);
std::string LayoutValue(const BaseOperator &op, const char *name);
std::string EnumValue(const BaseOperator &op, const char *name,
                      std::initializer_list<std::pair<const char *, int64_t>> codes);
api::ValuePtr MakeNumber(opinfer::Element number);
bool AttrGiven(const BaseOperator &op, const char *name);

}  // namespace mindspore::ops::opgen
