// MindSpore's classic style: attributes are on the primitive, and one function infers everything.
#pragma once

#include <string>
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

  // Leaves the field at its default if the primitive lacks the attribute, or holds None.
  template <typename Field>
  void ReadAttr(const char *name, Field *field) const;
  void ReadLayout(const char *name, opinfer::StrAttr *field) const;

  // A tensor, or a tuple if the outputs are several or variadic.
  template <typename Attrs>
  AbstractBasePtr Infer(opinfer::Outputs (*rule)(const opinfer::Inputs &, const Attrs &), const Attrs &attrs) const {
    try {
      return ToAbstract(rule(inputs_.get(), attrs));
    } catch (const opinfer::ShapeError &error) {
      Raise(error);
    }
  }

 private:
  AbstractBasePtr ToAbstract(const opinfer::Outputs &outputs) const;

  const Signature &signature_;
  const PrimitivePtr &primitive_;
  InputTensors inputs_;
};

// Registers an infer function, and declares the signature's value-dependent inputs with it.
struct InferRegistration {
  InferRegistration(const char *name, abstract::InferAbstractImpl infer, const Signature &signature);
};

// For `get_` methods. Where api::GetValue gives 0 for a missing or ill-typed attribute, this throws.
template <typename T>
T AttrValue(const BaseOperator &op, const char *name);
std::string LayoutValue(const BaseOperator &op, const char *name);
bool AttrGiven(const BaseOperator &op, const char *name);

}  // namespace mindspore::ops::opgen
