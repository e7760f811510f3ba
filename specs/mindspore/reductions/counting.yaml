op: HistcExt
doc: How many elements fall in each of equally wide bins.
attrs:
  bins: {type: int, default: 100, min: 1}
  min: {type: number, default: 0}
  max: {type: number, default: 0}
inputs:
  input: {dtype: all}
outputs:
  output: (bins)
reference: none
examples:
  - {inputs: {input: [2, null]}, attrs: {bins: 5}, outputs: {output: [5]}}
---
op: BincountExt
doc: How often each integer from 0 to the greatest occurs, or the sum of its weights.
attrs:
  minlength: {type: int, default: 0, min: 0}
inputs:
  input: {shape: (N), dtype: [signed, uint8]}
  weights: {shape: (N), dtype: all, optional: true}
outputs:
  output:
    shape: (unknown(min=minlength),)
    dtype: int64 if not given(weights) else float32 if weights.dtype == float32 else float64
reference: none
---
op: UnsortedSegmentSum
doc: Adds each slice of the input to the segment that its id names.
inputs:
  input_x: {shape: "(*ids, *item)", dtype: all}
  segment_ids: {shape: (*ids), dtype: [int16, index_type]}
  num_segments: {type: int, shape: (), dtype: index_type, values: {min: 1}}
require:
  - len(ids) >= 1
outputs:
  y: (num_segments.value[0], *item)
reference:
  wrong:
    - {when: 0 in input_x.shape, reason: The CPU kernel takes no empty input.}
  lenient:
    - rule: its rank must be 0
      when: numel(num_segments) == 1 and num_segments.rank > 0
      reason: Any tensor of one element passes for a number.
examples:
  - inputs: {input_x: [2, 3, 4], segment_ids: [2, 3]}
    attrs: {num_segments: 5}
    outputs: {y: [5, 4]}
