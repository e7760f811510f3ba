// Copied here by opgen. Do not edit.
// Lets a test call any rule by name. Only the test harness compiles this.
#pragma once

#include <cstdint>

#include "opinfer/attributes.h"
#include "opinfer/tensor.h"

namespace opinfer_harness {

struct Request;

// Sets each field of an attribute struct from the request, if that has it.
class AttrReader {
 public:
  explicit AttrReader(Request &request) : request_(request) {}
  template <typename Attr>
  void operator()(const char *name, Attr &attr, bool optional) const;
  // Refuses a request that has attributes left over.
  void Finish() const;

 private:
  Request &request_;
};

using Runner = opinfer::Outputs (*)(const opinfer::Inputs &, const AttrReader &);

template <typename Attrs, opinfer::Outputs (*kInfer)(const opinfer::Inputs &, const Attrs &)>
opinfer::Outputs Run(const opinfer::Inputs &inputs, const AttrReader &reader) {
  Attrs attrs;
  attrs.ForEach(reader);
  reader.Finish();
  return kInfer(inputs, attrs);
}

struct Registration {
  Registration(const char *op, std::int64_t since, Runner run);
};

}  // namespace opinfer_harness
