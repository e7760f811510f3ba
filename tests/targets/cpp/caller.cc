// Calls the rules of test_boundary.py as a user would, and counts what they take from the heap.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#include "opinfer/custom/fill.h"
#include "opinfer/custom/window.h"

using namespace opinfer;
using namespace opinfer::custom;

static std::atomic<int> allocations{0};

void *operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void *block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void *block, std::size_t) noexcept { std::free(block); }

#define EXPECT(...)                                                 \
  if (!(__VA_ARGS__)) {                                             \
    std::fprintf(stderr, "line %d: %s\n", __LINE__, #__VA_ARGS__);  \
    std::exit(1);                                                   \
  }

static std::string ErrorOf(const Inputs &inputs, const WindowAttrs &attrs) {
  try {
    InferWindow(inputs, attrs);
  } catch (const ShapeError &error) {
    return std::string(error.kind() == ShapeError::Kind::kDtype ? "dtype " : "") + error.what();
  }
  return "none";
}

static void TestKnownAndUnknown() {
  const Tensor x({1, 3, 9, 9}, Dtype::kFloat32);
  WindowAttrs attrs;
  attrs.kernel = {3, 2};
  EXPECT(InferWindow({x}, attrs)[0].shape == Shape{1, 3, 7, 8});
  EXPECT(InferWindow({x, nullptr}, attrs)[0].dtype == Dtype::kFloat32);
  EXPECT(InferWindow({Tensor({kUnknownRank}), Tensor({4})}, attrs)[0].shape ==
         Shape{-1, 4, -1, -1});
  attrs.kernel = {kUnknown, 2};
  EXPECT(InferWindow({x}, attrs)[0].shape == Shape{1, 3, -1, 8});
  attrs.kernel = kUnknown;
  attrs.scale = kUnknown;
  EXPECT(InferWindow({x}, attrs)[0].shape == Shape{1, -1, -1, -1});
  EXPECT(InferWindow({Tensor({kUnknownRank})}, attrs)[0].shape == Shape{kUnknownRank});
  attrs.kernel = std::vector<std::int64_t>(20, 1);
  EXPECT(InferWindow({Tensor(std::vector<std::int64_t>(22, 2))}, attrs)[0].shape.size() == 22);
}

static void TestVersionsAndValues() {
  const Tensor dims({2}, Dtype::kInt64, {1, 2});
  const auto &[shape, dtype, value] = dims;
  auto [own_shape, own_dtype, own_value] = dims;
  EXPECT(shape == own_shape && dtype == own_dtype && value->size() == own_value->size());
  EXPECT(v1::InferFill({dims})[0].shape == Shape{1, 2});
  EXPECT(InferFill({dims})[0].shape == Shape{2, 1});
  EXPECT(InferFill({dims})[0].value == Elements{7, 7});
  EXPECT(InferFill({Tensor({2}, Dtype::kInt64, {kUnknown, 2})})[0].shape == Shape{2, -1});
  EXPECT(!InferFill({Tensor({2}, Dtype::kInt64, {1000, 1000})})[0].value);
}

static void TestErrors() {
  const Tensor x({1, 3, 9}, Dtype::kBfloat16);
  const std::string op = "custom.Window: ";
  WindowAttrs attrs;
  EXPECT(ErrorOf({x}, attrs) == op + "the attribute kernel is required");
  attrs.kernel = {3};
  EXPECT(ErrorOf({}, attrs) == op + "the input x is required");
  EXPECT(ErrorOf({x, x, x}, attrs) == op + "takes the inputs (x, bias), but was given 3");
  EXPECT(ErrorOf({Tensor({1, -3, 9})}, attrs) == op + "the dim -3 of (1, -3, 9) is negative");
  EXPECT(ErrorOf({Tensor({-1, -2})}, attrs) == op + "the dim -2 of (?, -2) is negative");
  EXPECT(ErrorOf({Tensor(std::vector<std::int64_t>(1025))}, attrs) ==
         op + "a shape has at most 1024 dims, not 1025");
  EXPECT(ErrorOf({Tensor({1, 1, 3}, Dtype::kFloat32, {1})}, attrs) ==
         op + "a tensor of shape (1, 1, 3) has 3 elements, not 1");
  EXPECT(ErrorOf({Tensor({1}, Dtype::kInt8, {300})}, attrs) ==
         op + "a tensor of int8 cannot hold 300");
  EXPECT(ErrorOf({Tensor({1}, static_cast<Dtype>(99))}, attrs) ==
         "dtype " + op + "99 is not a dtype");
  EXPECT(ErrorOf({x}, attrs) == "none");
  attrs.opset = 2;
  EXPECT(ErrorOf({x}, attrs) ==
         "dtype " + op + "the dtype of x, bias must be one of float32, not bfloat16");
  attrs.padding = kUnknown;
  EXPECT(ErrorOf({x}, attrs) == op + "the attribute padding must be known");
}

static void TestAUsualCallStaysOffTheHeap() {
  const int before = allocations;
  WindowAttrs attrs;
  attrs.kernel = {3, 3, 3};
  attrs.padding = "same";
  const Outputs y =
      InferWindow({Tensor({8, 3, 224, 224, 224}, Dtype::kFloat32), Tensor({3})}, attrs);
  const Outputs filled = InferFill({Tensor({2}, Dtype::kInt64, {2, 4})});
  EXPECT(y[0].shape[4] == 224 && filled[0].value->size() == 8);
  EXPECT(allocations == before);
}

static void TestThreads() {
  const auto work = [](std::int64_t size) {
    for (int i = 0; i < 20000; ++i) {
      EXPECT(InferFill({Tensor({2}, Dtype::kInt64, {size, 2})})[0].shape == Shape{2, size});
    }
  };
  std::thread other(work, 3);
  work(500);
  other.join();
}

int main() {
  TestKnownAndUnknown();
  TestVersionsAndValues();
  TestErrors();
  TestAUsualCallStaysOffTheHeap();
  TestThreads();
  std::puts("all held");
}
