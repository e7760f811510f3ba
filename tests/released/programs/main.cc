// The generated C++, as the manual of 0.1.0 shows it.
#include <cassert>
#include <stdexcept>
#include <string>
#include <vector>

#include "opinfer/custom/pool.h"
#include "opinfer/vision/describe.h"
#include "opinfer/vision/regroup.h"
#include "opinfer/vision/scale.h"

using namespace opinfer;
using Dims = std::vector<std::int64_t>;

template <typename Call>
bool Refuses(ShapeError::Kind kind, const std::string &text, Call call) {
  try {
    call();
  } catch (const ShapeError &error) {
    const std::invalid_argument &base = error;
    return error.kind() == kind && std::string(base.what()).find(text) != std::string::npos;
  }
  return false;
}

int main() {
  const Tensor x({kUnknownDim, 3, 9, 9}, Dtype::kFloat32);
  custom::PoolAttrs pool;
  pool.kernel = {3, kUnknown};
  pool.stride = 2;
  const Outputs outputs = custom::InferPool({x}, pool);
  assert(outputs[0].shape.ToVector() == Dims({-1, 3, 4, -1}));
  assert(DtypeName(outputs[0].dtype) == std::string("float32"));
  assert(DtypeNamed("int4") == Dtype::kInt4);
  pool.kernel = Dims({3, 11});
  assert(Refuses(ShapeError::Kind::kValue, "does not fit", [&] { custom::InferPool({x}, pool); }));
  pool.kernel = kUnknown;
  pool.padding = "same";
  assert(custom::InferPool({Tensor({-2}, Dtype::kUnknown)}, pool)[0].shape.ToVector() == Dims({-2}));
  std::string names;
  pool.ForEach([&](const auto &name, auto &, bool) { names += std::string(name) + " "; });
  assert(names == "kernel stride padding ");

  sight::DescribeAttrs describe;
  describe.class_ = true;
  describe.gain = 2.0;
  describe.weights = {0.5, 1.0};
  describe.to = Dtype::kInt32;
  describe.format = "NHWC";
  describe.output_count = 2;
  const Tensor image({2, 4, 6, 3}, Dtype::kFloat32), bias({3}, Dtype::kFloat32);
  const Outputs described = sight::InferDescribe({image, nullptr, bias}, describe);
  assert(described.size() == 2 && described[0].dtype == Dtype::kInt32);

  sight::RegroupAttrs regroup;
  regroup.parts = 3;
  const Tensor rows({2, 5}, Dtype::kFloat32), row({1, 5}, Dtype::kFloat32);
  assert(sight::InferRegroup({rows, row}, regroup).size() == 3);

  const Tensor times({}, Dtype::kInt64, {3});
  sight::v1::ScaleAttrs old;
  old.factor = 3;
  assert(sight::InferScale({rows, times})[0].shape.ToVector() == Dims({2, 15}));
  assert(sight::v1::InferScale({rows}, old)[0].shape.ToVector() == Dims({2, 15}));
  const Tensor flags({2, 5}, Dtype::kBool);
  assert(Refuses(ShapeError::Kind::kDtype, "bool", [&] { sight::InferScale({flags, times}); }));
}
