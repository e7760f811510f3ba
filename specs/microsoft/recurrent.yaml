op: DynamicQuantizeLSTM
extends: onnx.LSTM@7
doc: An LSTM whose weights are quantized and transposed. It quantizes its input as it runs.
dtypes:
  T: [float32]
  T2: [byte]
inputs:
  W: {shape: "(D, features, 4 * H)", dtype: T2}
  R: {shape: "(D, H, 4 * H)", dtype: T2}
  W_scale: {dtype: T}
  W_zero_point: {dtype: T2}
  R_scale: {dtype: T}
  R_zero_point: {dtype: T2}
require:
  - W_scale.shape in ((D,), (D, 4 * H))
  - W_zero_point.shape in ((D,), (D, 4 * H))
  - R_scale.shape in ((D,), (D, 4 * H))
  - R_zero_point.shape in ((D,), (D, 4 * H))
reference:
  wrong:
    - {when: numel(X) == 0, error: crashed, reason: It crashes on an empty input.}
    - {error: clip_ > 0, reason: It takes a clip of 0 for a mistake.}
  lenient:
    - {rule: but it is (), reason: An empty list stands for the default.}
sample:
  W_scale.rank: [1, 2]
  W_zero_point.rank: [1, 2]
  R_scale.rank: [1, 2]
  R_zero_point.rank: [1, 2]
examples:
  - inputs:
      {X: [7, 3, 5], W: [1, 5, 16], R: [1, 4, 16], W_scale: [1], W_zero_point: [1], R_scale: [1],
       R_zero_point: [1]}
    outputs: {Y: [7, 1, 3, 4]}
---
op: AttnLSTM
extends: onnx.LSTM@7
doc: An LSTM that attends to a memory at each step, and reads what it found with the next input.
dtypes:
  T: [float32, float64]
inputs:
  W: {shape: "(D, 4 * H, features + found)"}
  sequence_lens: {values: {min: 1}}
  QW: {shape: "(D, H, A)", dtype: T, optional: true}
  MW: {shape: "(D, depth, A)", dtype: T, optional: true}
  V: {shape: "(D, A)", dtype: T, optional: true}
  M: {shape: "(N, slots, depth)", dtype: T, optional: true}
  memory_seq_lens: {shape: (N), dtype: int32, values: {min: 1}, optional: true}
  AW: {shape: "(D, joined, found)", dtype: T, optional: true}
require:
  - given(QW)
  - given(MW)
  - given(V)
  - given(M)
  - not given(M) or (joined == depth + H if given(AW) else found == depth)
  - not given(M) or not given(memory_seq_lens) or all(n <= slots for n in memory_seq_lens.value)
reference:
  wrong:
    - {when: numel(X) == 0 or found == 0, reason: It aborts if there is nothing to read.}
    - {error: clip_ > 0, reason: It takes a clip of 0 for a mistake.}
  lenient:
    - {rule: but it is (), reason: An empty list stands for the default.}
examples:
  - inputs:
      {X: [7, 3, 5], W: [1, 16, 11], R: [1, 16, 4], QW: [1, 4, 2], MW: [1, 6, 2], V: [1, 2],
       M: [3, 9, 6]}
    outputs: {Y: [7, 1, 3, 4]}
