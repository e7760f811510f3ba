// MindSpore's current style: attributes are arguments like the inputs, and may be unknown.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "opinfer/attributes.h"
#include "opinfer/mindspore-layer/signature.h"
#include "ops/op_def.h"
#include "ops/ops_func_impl/op_func_impl.h"

namespace mindspore::ops::opgen {

// An attribute, as the OpDef lists it. DT_TYPE is a dtype, which arrives as its TypeId.
struct Attribute {
  const char *name;
  OP_DTYPE type;
  unsigned traits = 0;
};

// How calls reach a rule: through the OpDef that is made from its spec, or as those of a built-in op.
struct Binding {
  // An attribute that stands nowhere is read from the primitive.
  Positions positions;
  // The name of the built-in op, if it is one.
  std::string builtin;
  bool always_tuple = false;
  // Whether the graph compiler asks another function than InferShape, which may then give bounds.
  bool has_frontend = true;
};

class RuleFuncImpl;
struct Place;

// The arguments of one call. `Read` takes the next attribute, and leaves the default for None.
//
// A rule takes unknown numbers, but no unknown flag or choice. For those, `Read` gives each possible
// value in turn, and the call's result is what all the runs agree on.
class Arguments {
 public:
  Arguments(const RuleFuncImpl &rule, const Binding &binding, const Primitive *primitive,
            const AbstractBasePtrList &args, int trial = 0);

  const opinfer::Inputs &inputs() const { return inputs_.get(); }

  void Read(const char *name, opinfer::IntAttr *field, std::initializer_list<int64_t> choices = {});
  void Read(const char *name, opinfer::FloatAttr *field, std::initializer_list<double> choices = {});
  void Read(const char *name, opinfer::NumberAttr *field);
  void Read(const char *name, opinfer::BoolAttr *field);
  void Read(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices = {});
  void Read(const char *name, opinfer::EnumAttr *field, std::initializer_list<std::string_view> choices);
  void Read(const char *name, opinfer::DtypeAttr *field);
  void Read(const char *name, opinfer::TensorAttr *field);
  void Read(const char *name, opinfer::IntsAttr *field);
  void Read(const char *name, opinfer::FloatsAttr *field);
  void Read(const char *name, opinfer::StrsAttr *field);
  void ReadLayout(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices);

 private:
  friend class RuleFuncImpl;

  struct Guess {
    size_t taken;
    size_t count;
  };

  Place At(const char *name) const;
  // Each is null for an attribute that is left out, and lasts until the next one is read.
  const AbstractBasePtr &NextArgument(const char *name);
  const ValuePtr &Next(const char *name);
  const AbstractBasePtr &FromPrimitive(const char *name);
  const ValuePtr &Converted(const char *name, const AbstractBasePtr &arg);
  const ValuePtr &NextWord(const char *name, std::initializer_list<std::string_view> choices, bool has_codes);
  size_t Pick(size_t count);
  // Starts the next run, if some combination of guesses is left.
  bool Retry();
  template <typename Field, typename Choice>
  void Choose(const char *name, const ValuePtr &value, Field *field, std::initializer_list<Choice> choices);
  template <typename Item>
  void ReadList(const char *name, opinfer::ListAttr<Item> *field);

  const RuleFuncImpl &rule_;
  const Binding &binding_;
  const Primitive *primitive_;
  const AbstractBasePtrList &args_;
  const int trial_;
  InputTensors inputs_;
  size_t next_attr_ = 0;
  size_t next_guess_ = 0;
  size_t runs_ = 1;
  std::vector<Guess> guesses_;
  AbstractBasePtr made_argument_;
  ValuePtr made_value_;
};

// An OpFuncImpl whose shapes and dtypes come from one rule. A dim that depends on data is -1 in
// InferAbstract, and its upper bound in InferShape.
class RuleFuncImpl : public OpFuncImpl {
 public:
  using Run = opinfer::Outputs (*)(Arguments *args);

  RuleFuncImpl(Run run, const char *op, std::initializer_list<Port> inputs, std::initializer_list<Attribute> attrs,
               std::initializer_list<Port> outputs, std::initializer_list<int> positions = {});
  RuleFuncImpl(const RuleFuncImpl &);
  ~RuleFuncImpl() override;

  ShapeArray InferShape(const PrimitivePtr &primitive, const InferInfoPtrList &input_infos) const override;
  TypeIdList InferType(const PrimitivePtr &primitive, const InferInfoPtrList &input_infos) const override;
  BaseShapePtr InferShape(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override;
  TypePtr InferType(const PrimitivePtr &primitive, const AbstractBasePtrList &input_args) const override;
  ShapeArray InferShape(const PrimitivePtr &primitive, const ValuePtrList &input_values) const override;
  TypePtrList InferType(const PrimitivePtr &primitive, const ValuePtrList &input_values) const override;
  std::set<int64_t> GetValueDependArgIndices() const override;
  // The functions that take InferInfo can describe nothing but tensors.
  bool GeneralInferRegistered() const override { return signature_.GivesOnlyTensors(); }

  // Shapes and dtypes in one run: a tuple if the outputs are several, or may be.
  AbstractBasePtr InferAbstract(const AbstractBasePtrList &input_args, const PrimitivePtr &primitive = nullptr) const;
  OpDef MakeOpDef(const char *name);

  const Signature &signature() const { return signature_; }
  const std::vector<Attribute> &attrs() const { return attrs_; }

 protected:
  virtual const Binding &binding() const { return binding_; }
  // Called once for each question that the rule answers.
  virtual void OnCall() const {}

 private:
  opinfer::Outputs Infer(Arguments *args, bool needs_dtypes) const;
  opinfer::Outputs WithoutShapes(const std::function<opinfer::Outputs(int trial)> &run) const;
  opinfer::Outputs RunEachGuess(Arguments *args) const;
  opinfer::Outputs FirstAccepted(Arguments *args) const;
  void AddOtherGuesses(Arguments *args, opinfer::Outputs *agreed) const;
  AbstractBasePtr ToAbstract(const PrimitivePtr &primitive, const AbstractBasePtrList &args, bool bounded) const;
  template <typename Argument>
  AbstractBasePtrList Unwrap(const std::vector<Argument> &given) const;
  ShapeArray Shapes(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const;
  TypeIdList Types(const PrimitivePtr &primitive, const AbstractBasePtrList &args) const;

  Run run_;
  Signature signature_;
  std::vector<Attribute> attrs_;
  Binding binding_;
};

// Lets the graph compiler run the rule once, where InferShape and InferType would each run it.
struct FrontendRegistration {
  FrontendRegistration(const char *name, const RuleFuncImpl &impl);
};

}  // namespace mindspore::ops::opgen
