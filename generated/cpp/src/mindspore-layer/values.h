// Copied here by opgen. Do not edit.
// Reads MindSpore's values, abstracts and dtypes as a rule's tensors and attributes.
#pragma once

#include <string>

#include "abstract/abstract_value.h"
#include "opinfer/attributes.h"
#include "opinfer/mindspore-layer/signature.h"

namespace mindspore::ops::opgen {

// The input or attribute that is being read.
struct Place {
  const char *op;
  const char *name;

  [[noreturn]] void Refuse(const std::string &expected, const std::string &got) const;
  [[noreturn]] void RefuseDtype(const TypePtr &type) const;
  [[noreturn]] void NeedKnown(const char *part) const;
};

// When an argument's value is read. Reading that of a running graph's tensor waits for the device.
enum class Fetch { kNever, kIfConstant, kUnlessTensor, kAlways };

bool IsNone(const abstract::AbstractBase &arg);
void ReadTensor(const Place &place, const AbstractBasePtr &arg, Fetch fetch, opinfer::Tensor *tensor);

// Null if the attribute is not given.
ValuePtr FindAttr(const Primitive &primitive, const std::string &name);
// The same, but it refers to what the primitive holds, or else to `copy`, which must start as null.
const ValuePtr &AttrOf(const Primitive &primitive, const std::string &name, ValuePtr *copy);
// As a number from Python is held.
ValuePtr NumberValue(opinfer::Element number);

// An argument's value in the form that a primitive's attribute has. Unknown parts are ValueAny.
ValuePtr ValueOf(const Place &place, const AbstractBasePtr &arg);

// Only numbers and lists may be unknown.
void Assign(const Place &place, const ValuePtr &value, opinfer::IntAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::FloatAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::NumberAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::BoolAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::StrAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::EnumAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::DtypeAttr *field);
void Assign(const Place &place, const ValuePtr &value, opinfer::TensorAttr *field);
// With `spreads`, one number may stand for the list.
template <typename Item>
void AssignList(const Place &place, const ValuePtr &value, bool spreads, opinfer::ListAttr<Item> *field);
// Also takes a member of MindSpore's enum Format.
void AssignLayout(const Place &place, const ValuePtr &value, opinfer::StrAttr *field);

}  // namespace mindspore::ops::opgen
