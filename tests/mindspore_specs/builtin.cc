// Asks MindSpore's built-in infer functions, for builtin.py. A request is a line of words, and a
// reply is JSON, or "!" and the message of a refusal.
#include <ctime>
#include <iomanip>
#include <sstream>
#include <string>

#include "abstract/ops/primitive_infer_map.h"
#include "include/runtime/hardware_abstract/kernel_base/ms_factory.h"
#include "ir/dtype.h"
#include "ir/tensor_new.h"
#include "ops/op_def.h"
#include "utils/check_convert_utils.h"
#include "utils/convert_utils.h"

// The factory of kernels is found by this class's name alone.
namespace mindspore::kernel {
class NativeCpuKernelMod {};
}  // namespace mindspore::kernel

namespace {
using namespace mindspore;
using namespace mindspore::abstract;

template <typename T>
T Next(std::istream &in) {
  T item{};
  if (!(in >> item)) throw std::logic_error("the request cannot be read");
  return item;
}

template <typename Read>
auto Several(std::istream &in, Read read) {
  std::vector<decltype(read(in))> items;
  for (int count = Next<int>(in); count > 0; --count) items.push_back(read(in));
  return items;
}

TypeId ReadTypeId(std::istream &in) { return static_cast<TypeId>(Next<int>(in)); }

double ReadFloat(std::istream &in) { return std::stod(Next<std::string>(in)); }

ValuePtr ReadValue(std::istream &in) {
  const auto kind = Next<std::string>(in);
  if (kind == "int") return MakeValue(Next<int64_t>(in));
  if (kind == "float") return MakeValue(static_cast<float>(ReadFloat(in)));
  if (kind == "bool") return MakeValue(Next<bool>(in));
  if (kind == "type") return TypeIdToType(ReadTypeId(in));
  if (kind == "tuple") return std::make_shared<ValueTuple>(Several(in, ReadValue));
  if (kind == "none") return kNone;
  if (kind == "str") {
    const auto bytes = Several(in, Next<int>);
    return MakeValue(std::string(bytes.begin(), bytes.end()));
  }
  const TypeId type = ReadTypeId(in);
  const ShapeVector shape = Several(in, Next<int64_t>);
  if (kind == "empty") return tensor::from_spec(type, shape, device::DeviceType::kCPU);
  if (kind == "floats") return tensor::from_buffer(type, shape, Several(in, ReadFloat).data(), kNumberTypeFloat64);
  return tensor::from_buffer(type, shape, Several(in, Next<int64_t>).data(), kNumberTypeInt64);
}

AbstractBasePtr ReadAbstract(std::istream &in) {
  const auto kind = Next<std::string>(in);
  if (kind == "known") return ReadValue(in)->ToAbstract();
  if (kind == "tuple") return std::make_shared<AbstractTuple>(Several(in, ReadAbstract));
  if (kind == "list") return std::make_shared<AbstractList>(Several(in, ReadAbstract));
  if (kind == "written") {
    return std::make_shared<AbstractRefTensor>(ReadAbstract(in)->cast<AbstractTensorPtr>(), std::make_shared<RefKey>("x"));
  }
  if (kind == "open") {
    const auto tuple = std::make_shared<AbstractTuple>(AbstractBasePtrList{ReadAbstract(in)});
    tuple->CheckAndConvertToDynamicLenSequence();
    return tuple;
  }
  const TypePtr type = TypeIdToType(ReadTypeId(in));
  if (kind == "scalar") return std::make_shared<AbstractScalar>(kValueAny, type);
  return std::make_shared<AbstractTensor>(type, Several(in, Next<int64_t>));
}

template <typename Numbers>
void WriteNumbers(std::ostream &out, const Numbers &numbers) {
  const char *comma = "";
  out << '[';
  for (const int64_t number : numbers) out << std::exchange(comma, ",") << number;
  out << ']';
}

// Each output in a row, with a comma after it.
void Write(std::ostream &out, const AbstractBasePtr &result) {
  if (auto *sequence = result->cast_ptr<AbstractSequence>()) {
    if (sequence->dynamic_len()) {
      out << R"(["open"],)";
    } else {
      for (const AbstractBasePtr &item : sequence->elements()) Write(out, item);
    }
  } else if (auto *tensor = result->cast_ptr<AbstractTensor>()) {
    out << R"(["tensor",)" << std::quoted(tensor->element()->GetType()->ToString()) << ',';
    WriteNumbers(out, tensor->GetShape()->GetShapeVector());
    out << "],";
  } else if (!result->isa<AbstractNone>()) {
    const ValuePtr value = result->GetValue();
    out << R"(["number",)" << std::quoted(result->GetType()->ToString()) << ','
        << (value->isa<Int64Imm>() ? std::to_string(GetValue<int64_t>(value)) : "null") << "],";
  }
}

// Of this thread's CPU time, for one call.
double Nanoseconds(const PrimitivePtr &primitive, const AbstractBasePtrList &args, int repeats) {
  timespec start, end;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  for (int i = 0; i < repeats; ++i) TryInferAbstract(primitive, args);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  return ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / repeats;
}

void Answer(std::istream &in, std::ostream &out) {
  const auto question = Next<std::string>(in);
  if (question == "promote") {
    const TypeId first = ReadTypeId(in);
    out << std::quoted(TypeIdToType(ConvertTypeForTensorsOrScalars(first, ReadTypeId(in)))->ToString());
    return;
  }
  const auto name = Next<std::string>(in);
  const auto primitive = std::make_shared<Primitive>(name);
  if (question == "kernel") {
    out << kernel::Factory<kernel::NativeCpuKernelMod>::Instance().IsRegistered(name);
  } else if (question == "groups") {
    std::vector<int64_t> groups;
    for (const Signature &each : ops::GetOpDef(name)->signatures_) {
      groups.push_back(each.dtype == kDTypeEmptyDefaultValue ? -1 : each.dtype);
    }
    WriteNumbers(out, groups);
  } else if (question == "reads") {
    const ops::OpDefPtr def = ops::GetOpDef(name);
    const auto classic = GetPrimitiveInferImpl(primitive);
    WriteNumbers(out, def != nullptr              ? def->func_impl_.GetValueDependArgIndices()
                      : classic && classic->Get() ? classic->Get()->GetValueDependArgIndices()
                                                  : std::set<int64_t>{});
  } else {
    for (int count = Next<int>(in); count > 0; --count) {
      const auto key = Next<std::string>(in);
      ValuePtr value = ReadValue(in);
      CheckAndConvertUtils::ConvertAttrValueToInt(name, key, &value);
      primitive->AddAttr(key, value);
    }
    const AbstractBasePtrList args = Several(in, ReadAbstract);
    const auto result = TryInferAbstract(primitive, args);
    if (!result || *result == nullptr) throw std::logic_error("Not implemented: it has no infer function");
    if (question == "time") {
      out << Nanoseconds(primitive, args, Next<int>(in));
      return;
    }
    out << '[';
    Write(out, *result);
    out << "null]";
  }
}
}  // namespace

extern "C" const char *Ask(const char *request) {
  static std::string reply;
  std::istringstream in(request);
  std::ostringstream out;
  try {
    Answer(in, out);
    reply = out.str();
  } catch (const std::exception &error) {
    reply = std::string("!") + error.what();
  }
  return reply.c_str();
}
