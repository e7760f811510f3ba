op: unique2
doc: The distinct elements, where each element stands among them, and how often each occurs.
attrs:
  sorted: {type: bool, default: true}
  return_inverse: {type: bool, default: false}
  return_counts: {type: bool, default: false}
inputs:
  self: {dtype: [bool, real]}
let:
  found: unknown(min=min(numel(self), 1), max=numel(self))
outputs:
  values: (found)
  inverse: {shape: "self.shape if return_inverse else (0,)", dtype: int64}
  counts: {shape: "(found if return_counts else 0,)", dtype: int64}
reference: {torch: aten._unique2}
examples:
  - inputs: {self: [2, 3]}
    attrs: {return_counts: true}
    outputs: {values: [null], inverse: [0], counts: [null]}
