op: Tokenizer
doc: Splits each string into tokens, along a new axis that is as long as the longest needs.
attrs:
  mark: {type: bool, doc: Adds a token before the first and one after the last.}
  mincharnum: {type: int, min: 1}
  pad_value: str
  separators: {type: strs, optional: true}
  tokenexp: {type: str, optional: true}
inputs:
  X: {dtype: string}
require:
  - X.rank in (1, 2)
  - {check: given(separators) or given(tokenexp), message: give separators or tokenexp}
outputs:
  Y: (*X.shape, unknown()) if numel(X) > 0 else (*X.shape[:-1], 0)
sample:
  separators: [[" "], [a, b]]
  tokenexp: ["[a-z]+"]
examples:
  - inputs: {X: [5]}
    attrs: {mark: false, mincharnum: 1, pad_value: "#", tokenexp: "[a-z]+"}
    outputs: {Y: [5, null]}
---
op: MurmurHash3
doc: A 32-bit hash of each element.
attrs:
  positive: {type: bool, default: true}
  seed: {type: int, default: 0}
inputs:
  X: {dtype: [wide_integer, float32, float64, string]}
outputs:
  Y: {shape: X.shape, dtype: uint32 if positive else int32}
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: {shape: [2, 3], dtype: uint32}}}
---
op: WordConvEmbedding
doc: >-
  Embeds the letters of each word, convolves them, and keeps the greatest response of each filter.
attrs:
  embedding_size: {type: int, optional: true}
  conv_window_size: {type: int, optional: true}
  char_embedding_size: {type: int, optional: true}
inputs:
  Sequence: {shape: "(words, letters)", dtype: int32}
  W: {shape: "(filters, 1, window, E)", dtype: float32}
  B: {shape: (filters), dtype: float32}
  C: {shape: "(_, E)", dtype: float32}
require:
  - 1 <= window <= letters
  - not given(embedding_size) or embedding_size in (-1, filters)
  - not given(conv_window_size) or conv_window_size in (-1, window)
  - not given(char_embedding_size) or char_embedding_size in (-1, E)
outputs:
  Y: {shape: "(words, filters)", dtype: float32}
reference:
  lenient:
    - {rule: its rank must be, reason: Further dims are ignored.}
    - {rule: expected 1, reason: The first slice is taken.}
    - {rule: 1 <= window, when: window == 0, reason: It convolves with nothing.}
examples:
  - {inputs: {Sequence: [7, 5], W: [16, 1, 3, 4], B: [16], C: [26, 4]}, outputs: {Y: [7, 16]}}
