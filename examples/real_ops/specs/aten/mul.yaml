op: mul
doc: Multiplies element by element, with broadcasting and promotion.
inputs:
  self: {dtype: standard}
  other: {dtype: standard}
outputs:
  output: {shape: "broadcast(self.shape, other.shape)", dtype: "promote(self, other)"}
reference:
  wrong:
    - when: float16 in (self.dtype, other.dtype) and promote(self, other) in complex
      reason: The result may be complex32, which specs have no name for.
examples:
  - inputs: {self: {shape: [2, 1], dtype: int32}, other: {shape: [3], dtype: float16}}
    outputs: {output: {shape: [2, 3], dtype: float16}}
  - inputs: {self: {shape: [2], dtype: int32}, other: 0.5}
    outputs: {output: {shape: [2], dtype: float32}}
