op: RNN
since: 7
doc: Runs one simple recurrent layer over a batch of sequences, in one direction or both.
attrs:
  activation_alpha: {type: floats, optional: true}
  activation_beta: {type: floats, optional: true}
  activations: {type: strs, default: [Tanh, Tanh]}
  clip: {type: float, min: 0, optional: true}
  direction: {type: str, choices: [forward, reverse, bidirectional], default: forward}
  hidden_size: {type: int, min: 1, optional: true}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(steps, N, features)", dtype: T}
  W: {shape: "(D, gates * H, features)", dtype: T}
  R: {shape: "(D, gates * H, H)", dtype: T}
  B: {shape: "(D, 2 * gates * H)", dtype: T, optional: true}
  sequence_lens: {shape: "(N,)", dtype: int32, values: {min: 0, max: steps}, optional: true}
  initial_h: {shape: "(D, N, H)", dtype: T, optional: true}
let:
  gates: 1
  D: 2 if direction == "bidirectional" else 1
  hidden: same(H, hidden_size) if given(hidden_size) else H
  state: (D, N, hidden)
require:
  - len(activations) in (D, 2)
outputs:
  Y: {shape: "(steps, *state)", optional: true}
  Y_h: {shape: state, optional: true}
reference:
  wrong:
    - {when: N == 0 or features == 0, reason: onnxruntime aborts on an empty input.}
    - {when: steps == 0, error: crashed, reason: Its GRU does so on an empty sequence too.}
    - when: H == 0 and not given(hidden_size)
      error: hidden_size
      reason: It wants a state that is not empty.
  lenient:
    - {rule: activations, when: len(activations) == 0, reason: An empty list stands for the default.}
    - {rule: clip must be at least 0, reason: RNN takes a negative one for none.}
sample:
  activations: [Relu, Sigmoid, Tanh]
examples:
  - inputs: {X: [7, 3, 5], W: [2, 4, 5], R: [2, 4, 4]}
    attrs: {direction: bidirectional}
    output_count: 2
    outputs: {Y: [7, 2, 3, 4], Y_h: [2, 3, 4]}
---
op: GRU
extends: RNN
since: 7
doc: Runs one layer of gated recurrent units over a batch of sequences, in one direction or both.
attrs:
  activations: {len: 2 * D, default: null, optional: true}
  linear_before_reset: {type: bool, default: false}
let:
  gates: 3
require: []
reference:
  lenient:
    - rule: activations
      when: given(activations) and len(activations) == 0
      reason: An empty list stands for the default.
examples:
  - {inputs: {X: [7, 3, 5], W: [1, 12, 5], R: [1, 12, 4], B: [1, 24]}, outputs: {Y: [7, 1, 3, 4]}}
---
op: LSTM
extends: RNN
since: 7
doc: Runs one long short-term memory layer over a batch of sequences, in one direction or both.
attrs:
  activations: {len: 3 * D, default: null, optional: true}
  input_forget: {type: bool, default: false}
inputs:
  initial_c: {shape: "(D, N, H)", dtype: T, optional: true}
  P: {shape: "(D, 3 * H)", dtype: T, optional: true}
let:
  gates: 4
require: []
outputs:
  Y_c: {shape: state, optional: true}
reference:
  lenient:
    - rule: activations
      when: given(activations) and len(activations) == 0
      reason: An empty list stands for the default.
examples:
  - inputs: {X: [7, 3, 5], W: [1, 16, 5], R: [1, 16, 4]}
    output_count: 3
    outputs: {Y: [7, 1, 3, 4], Y_h: [1, 3, 4], Y_c: [1, 3, 4]}
---
op: [RNN, GRU]
since: 14
attrs:
  layout: {type: int, choices: [0, 1], default: 0, doc: 1 puts the batch first.}
inputs:
  X: {shape: null}
  initial_h: {shape: null}
let:
  state: (N, D, hidden) if layout == 1 else (D, N, hidden)
cases:
  - when: layout == 1
    inputs: {X: "(N, steps, features)", initial_h: "(N, D, H)"}
    outputs: {Y: "(N, steps, D, hidden)"}
  - inputs: {X: "(steps, N, features)", initial_h: "(D, N, H)"}
---
op: LSTM
since: 14
attrs:
  layout: {type: int, choices: [0, 1], default: 0, doc: 1 puts the batch first.}
inputs:
  X: {shape: null}
  initial_h: {shape: null}
  initial_c: {shape: null}
let:
  state: (N, D, hidden) if layout == 1 else (D, N, hidden)
cases:
  - when: layout == 1
    inputs: {X: "(N, steps, features)", initial_h: "(N, D, H)", initial_c: "(N, D, H)"}
    outputs: {Y: "(N, steps, D, hidden)"}
  - inputs: {X: "(steps, N, features)", initial_h: "(D, N, H)", initial_c: "(D, N, H)"}
examples:
  - inputs: {X: [3, 7, 5], W: [1, 16, 5], R: [1, 16, 4]}
    attrs: {layout: 1}
    output_count: 2
    outputs: {Y: [3, 7, 1, 4], Y_h: [3, 1, 4]}
