op: Generator
doc: Reads or changes a random generator, and gives its seed, its offset and both as bytes.
signature: [cmd, inputs]
attrs:
  cmd:
    type: int
    min: 0
    max: 5
    doc: In order from 0, step, seed at random, get the state, set it, set the seed, get the seed.
inputs:
  inputs: {list: true, dtype: [int64, uint8], doc: "The seed, the offset, and what the command takes."}
let:
  count: 3 if cmd in (0, 3, 4) else 2
require:
  - check: len(inputs) == count
    message: the command {cmd} takes {count} tensors
  - check: all(x.dtype == (uint8 if cmd == 3 and i == 2 else int64) for i, x in enumerate(inputs))
    message: a state must be uint8, and all else int64
  - check: all(numel(x) == (16 if cmd == 3 and i == 2 else 1) for i, x in enumerate(inputs))
    message: a state must hold 16 bytes, and all else one number
outputs:
  seed: {shape: (1), dtype: int64}
  offset: {shape: (1), dtype: int64}
  state: {shape: (16), dtype: uint8}
reference:
  lenient:
    - {rule: a state must, reason: It does not look at the tensors' sizes or dtypes.}
examples:
  - {inputs: {inputs: [[], []]}, attrs: {cmd: 2}, outputs: {seed: [1], offset: [1], state: [16]}}
