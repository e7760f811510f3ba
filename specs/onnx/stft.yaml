op: STFT
since: 17
doc: The Fourier transform of each frame of a signal.
attrs:
  onesided: {type: bool, default: true}
dtypes:
  T1: [ieee, bfloat16]
  T2: [index_type]
inputs:
  signal: {shape: "(N, L, *parts)", dtype: T1}
  frame_step: {dtype: T2, values: {min: 1}}
  window: {shape: "(_,)", dtype: T1, optional: true}
  frame_length: {dtype: T2, optional: true}
let:
  width: numel(window) if given(window) else L
  size: >-
    same(width, frame_length.value[0]) if given(window) and given(frame_length)
    else frame_length.value[0] if given(frame_length) else width
require:
  # PyTorch exports a real signal without the last dim.
  - parts in ((), (1,), (2,))
  - {check: "not onesided or parts != (2,)", message: a complex signal has no one-sided spectrum}
  - is_scalar(frame_step)
  - scalar_if_given(frame_length)
  - {check: 1 <= size <= L, message: "a frame of {size} does not fit in a signal of {L}"}
outputs:
  output: (N, (L - size) // frame_step.value[0] + 1, size // 2 + 1 if onesided else size, 2)
ensure:
  - (output.shape[1] - 1) * frame_step.value[0] + size <= L
reference:
  wrong:
    - {when: not (given(window) or given(frame_length)), reason: onnxruntime needs one of them.}
    - {error: must have rank 3, reason: "ONNX's checker wants the last dim, unlike onnxruntime."}
    - {error: must be a scalar, reason: "ONNX's checker refuses a vector of one."}
    - {when: N == 0, error: Error, reason: The evaluator takes no empty batch.}
examples:
  - inputs: {signal: [1, 128, 1], frame_step: {shape: [], value: [8]}, window: [16]}
    outputs: {output: [1, 15, 9, 2]}
