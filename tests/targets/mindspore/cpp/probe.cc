// Puts questions to MindSpore's infer machinery for probe.py, one line of words each. It knows
// nothing of opgen, so built-in and generated ops are reached in the same way.
#include <cxxabi.h>

#include <iomanip>
#include <sstream>
#include <string>

#include "abstract/ops/primitive_infer_map.h"
#include "ir/dtype.h"
#include "ir/tensor_new.h"
#include "ops/infer_info/infer_info_utils.h"
#include "ops/op_def.h"

namespace probe {
using namespace mindspore;

template <typename T>
T Next(std::istream &in) {
  T item{};
  if (!(in >> item)) throw std::logic_error("the request ends too soon");
  return item;
}

template <typename Read>
auto Several(std::istream &in, Read read) {
  std::vector<decltype(read(in))> items;
  for (int count = Next<int>(in); count > 0; --count) items.push_back(read(in));
  return items;
}

TypePtr ReadType(std::istream &in) {
  const auto name = Next<std::string>(in);
  static const TypePtrList types = {kBool,     kString,  kInt4,    kInt8,    kInt16,      kInt32,      kInt64,
                                    kUInt8,    kUInt16,  kUInt32,  kUInt64,  kComplex64,  kComplex128, kFloat8E4M3FN,
                                    kBFloat16, kFloat16, kFloat32, kFloat64, kFloat8E5M2, kHiFloat8};
  for (const TypePtr &type : types) {
    if (type->ToString() == name) return type;
  }
  throw std::logic_error("no such type: " + name);
}

double ReadFloat(std::istream &in) { return std::stod(Next<std::string>(in)); }

ValuePtr ReadTensor(std::istream &in) {
  const TypeId type = ReadType(in)->type_id();
  const ShapeVector shape = Several(in, Next<int64_t>);
  if (Next<std::string>(in) == "floats") {
    auto numbers = Several(in, ReadFloat);
    return tensor::from_buffer(type, shape, numbers.data(), kNumberTypeFloat64);
  }
  auto numbers = Several(in, Next<int64_t>);
  if (numbers.empty()) return tensor::from_spec(type, shape, device::DeviceType::kCPU);
  return tensor::from_buffer(type, shape, numbers.data(), kNumberTypeInt64);
}

ValuePtr ReadValue(std::istream &in) {
  const auto kind = Next<std::string>(in);
  if (kind == "int") return MakeValue(Next<int64_t>(in));
  if (kind == "float") return MakeValue(static_cast<float>(ReadFloat(in)));
  if (kind == "bool") return MakeValue(Next<bool>(in));
  if (kind == "type") return ReadType(in);
  if (kind == "type-id") return MakeValue<int64_t>(ReadType(in)->type_id());
  if (kind == "tensor") return ReadTensor(in);
  if (kind == "tuple") return std::make_shared<ValueTuple>(Several(in, ReadValue));
  if (kind == "none") return kNone;
  if (kind != "str") throw std::logic_error("no such value: " + kind);
  std::string text;
  for (const int byte : Several(in, Next<int>)) text += static_cast<char>(byte);
  return MakeValue(text);
}

AbstractBasePtr ReadAbstract(std::istream &in) {
  const auto kind = Next<std::string>(in);
  if (kind == "constant") return ReadValue(in)->ToAbstract();
  if (kind == "scalar") return std::make_shared<abstract::AbstractScalar>(kValueAny, ReadType(in));
  if (kind == "tuple") return std::make_shared<abstract::AbstractTuple>(Several(in, ReadAbstract));
  if (kind == "open-tuple") {
    const auto tuple = std::make_shared<abstract::AbstractTuple>(AbstractBasePtrList{ReadAbstract(in)});
    tuple->CheckAndConvertToDynamicLenSequence();
    return tuple;
  }
  if (kind == "ref") {
    const auto tensor = ReadAbstract(in)->cast<abstract::AbstractTensorPtr>();
    return std::make_shared<abstract::AbstractRefTensor>(tensor, std::make_shared<RefKey>("weight"));
  }
  if (kind != "tensor") throw std::logic_error("no such argument: " + kind);
  const TypePtr type = ReadType(in);
  return std::make_shared<abstract::AbstractTensor>(type, Several(in, Next<int64_t>));
}

void Write(std::ostream &out, const TypePtr &type, const ShapeVector &shape) {
  out << ' ' << type->ToString();
  for (const int64_t dim : shape) out << ',' << dim;
}

void Write(std::ostream &out, const AbstractBasePtr &result) {
  if (auto *tuple = result->cast_ptr<abstract::AbstractSequence>()) {
    if (tuple->dynamic_len()) return Write(out << " open-tuple", tuple->dynamic_len_element_abs());
    out << " tuple " << tuple->size();
    for (const AbstractBasePtr &item : tuple->elements()) Write(out, item);
  } else if (result->isa<abstract::AbstractScalar>()) {
    const ValuePtr value = result->GetValue();
    out << " scalar " << result->GetType()->ToString() << ' ' << (value->isa<ValueAny>() ? "null" : value->ToString());
  } else {
    if (result->isa<abstract::AbstractRefTensor>()) out << " ref";
    Write(out, result->GetType()->cast<TensorTypePtr>()->element(), result->GetShape()->GetShapeVector());
  }
}

void Write(std::ostream &out, const ops::OpDef &def) {
  for (size_t i = 0; i < def.args_.size(); ++i) {
    const bool written = i < def.signatures_.size() && def.signatures_[i].rw == kRWWrite;
    out << ' ' << def.args_[i].arg_name_ << ':' << def.args_[i].arg_dtype_ << (written ? "!" : "")
        << (def.args_[i].as_init_arg_ ? "@" : "");
  }
  out << " ->";
  for (const ops::OpOutputArg &result : def.returns_) {
    out << ' ' << result.arg_name_ << ':' << result.arg_dtype_;
    if (result.inplace_input_index_ >= 0) out << '=' << result.inplace_input_index_;
  }
}

AbstractBasePtr Infer(const PrimitivePtr &primitive, const AbstractBasePtrList &args) {
  const auto result = abstract::TryInferAbstract(primitive, args);
  if (!result || *result == nullptr) throw std::logic_error("no infer function for " + primitive->name());
  return *result;
}

void Answer(std::istream &in, std::ostream &out) {
  const auto question = Next<std::string>(in);
  const auto primitive = std::make_shared<Primitive>(Next<std::string>(in));
  if (question == "opdef") return Write(out, *ops::GetOpDef(primitive->name()));
  if (question == "depends") {
    const ops::OpDefPtr def = ops::GetOpDef(primitive->name());
    const auto indices = def != nullptr ? def->func_impl_.GetValueDependArgIndices()
                                        : abstract::GetPrimitiveInferImpl(primitive).value().Get()->GetValueDependArgIndices();
    for (const int64_t index : indices) out << ' ' << index;
    return;
  }
  for (int count = Next<int>(in); count > 0; --count) {
    const auto name = Next<std::string>(in);
    primitive->AddAttr(name, ReadValue(in));
  }
  const AbstractBasePtrList args = Several(in, ReadAbstract);
  if (question == "infer") {
    Write(out, Infer(primitive, args));
  } else if (question == "kernel") {
    const auto shape = abstract::InferShapeByFuncImpl(primitive, args);
    out << ' ' << (shape ? *shape : abstract::GetPrimitiveInferImpl(primitive)->InferShape(primitive, args))->ToString();
  } else if (question == "eager") {
    ValuePtrList values;
    for (const AbstractBasePtr &arg : args) values.push_back(arg->GetValue());
    const auto result = ops::DoGeneralInfer(primitive, values);
    if (result->is_tuple_output_) out << " tuple " << result->size_;
    for (size_t i = 0; i < result->size_; ++i) Write(out, result->dtype_vector_[i], result->shape_vector_[i]);
  }
}
}  // namespace probe

// "ok" and the answer, or the exception's type and its message.
extern "C" const char *Probe(const char *request) {
  static std::string reply;
  std::istringstream in(request);
  std::ostringstream out;
  try {
    probe::Answer(in, out);
    reply = "ok" + out.str();
  } catch (const std::exception &error) {
    reply = std::string(abi::__cxa_demangle(typeid(error).name(), nullptr, nullptr, nullptr)) + " " + error.what();
  }
  return reply.c_str();
}
