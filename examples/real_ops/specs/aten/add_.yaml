op: add_
doc: Adds `alpha * other` to `self`, in place.
attrs:
  alpha: {type: number, default: 1}
inputs:
  self: {dtype: [real, complex]}
  other: {dtype: standard}
require:
  - check: broadcast(self.shape, other.shape) == self.shape
    message: other {other.shape} does not broadcast to {self.shape}
  - check: kind(promote(self, other, alpha)) == kind(self.dtype)
    message: the dtype of self, {self.dtype}, cannot hold the sum
outputs:
  self: {alias: self}
examples:
  - {inputs: {self: [2, 3], other: [3]}, attrs: {alpha: 2}, outputs: {self: [2, 3]}}
  - {inputs: {self: {shape: [2], dtype: int32}, other: 0.5}, error: cannot hold}
