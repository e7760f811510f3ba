// MindSpore's current style: attributes are arguments after the inputs, and may be unknown.
#pragma once

#include <initializer_list>
#include <set>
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

// The arguments of one call. `Read` takes the next attribute, and leaves the default for None.
//
// A rule takes unknown numbers, but no unknown flag or choice. For those, `Read` gives each possible
// value in turn, and the call's result is what all the runs agree on.
class Arguments {
 public:
  Arguments(const Signature &signature, const AbstractBasePtrList &args, size_t input_count);

  const opinfer::Inputs &inputs() const { return inputs_.get(); }

  void Read(const char *name, opinfer::IntAttr *field, std::initializer_list<int64_t> choices = {});
  void Read(const char *name, opinfer::FloatAttr *field, std::initializer_list<double> choices = {});
  void Read(const char *name, opinfer::BoolAttr *field);
  void Read(const char *name, opinfer::StrAttr *field, std::initializer_list<std::string_view> choices = {});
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

  ValuePtr Next(const char *name);
  size_t Pick(size_t count);
  // Starts the next run, if some combination of guesses is left.
  bool Retry();
  template <typename Field, typename Choice>
  void ReadChoice(const char *name, Field *field, std::initializer_list<Choice> choices);
  template <typename Item>
  void ReadList(const char *name, opinfer::ListAttr<Item> *field);

  const Signature &signature_;
  const AbstractBasePtrList &args_;
  const size_t input_count_;
  InputTensors inputs_;
  size_t next_attr_ = 0;
  size_t next_guess_ = 0;
  std::vector<Guess> guesses_;
};

// An OpFuncImpl whose shapes and dtypes come from one rule.
class RuleFuncImpl : public OpFuncImpl {
 public:
  RuleFuncImpl(const char *op, std::initializer_list<Port> inputs, std::initializer_list<Attribute> attrs,
               std::initializer_list<Port> outputs);
  ~RuleFuncImpl() override;

  using OpFuncImpl::InferShape;
  using OpFuncImpl::InferType;
  ShapeArray InferShape(const PrimitivePtr &primitive, const InferInfoPtrList &input_infos) const override;
  TypeIdList InferType(const PrimitivePtr &primitive, const InferInfoPtrList &input_infos) const override;
  std::set<int64_t> GetValueDependArgIndices() const override;
  bool GeneralInferRegistered() const override { return true; }

  // Shapes and dtypes in one run: a tuple if the outputs are several, optional or variadic.
  AbstractBasePtr InferAbstract(const AbstractBasePtrList &input_args) const;
  OpDef MakeOpDef(const char *name);

 private:
  virtual opinfer::Outputs RunRule(Arguments *args) const = 0;

  opinfer::Outputs Infer(const AbstractBasePtrList &input_args) const;
  opinfer::Outputs Infer(const InferInfoPtrList &input_infos) const;

  Signature signature_;
  std::vector<Attribute> attrs_;
};

// Lets the graph compiler run the rule once, where InferShape and InferType would each run it.
struct FrontendRegistration {
  FrontendRegistration(const char *name, const RuleFuncImpl &impl);
};

}  // namespace mindspore::ops::opgen
