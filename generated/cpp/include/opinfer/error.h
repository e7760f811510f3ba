// Copied here by opgen. Do not edit.
// The one error that an infer function throws.
#pragma once

#include <stdexcept>
#include <string>

namespace opinfer {

// Shapes, dtypes, values or attributes that an op's rule refuses. `what()` starts with the op.
class ShapeError : public std::invalid_argument {
 public:
  // Frameworks tend to report a wrong dtype as an error of its own.
  enum class Kind { kValue, kDtype };

  ShapeError(Kind kind, const std::string &message) : std::invalid_argument(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace opinfer
