op: BifurcationDetector
doc: >-
  Appends the predicted tokens, up to the first that departs from the source, and finds the new end
  in the source.
attrs:
  min_ngram_size: {type: int, min: 1, default: 1}
  max_ngram_size: {type: int, min: min_ngram_size, default: 3}
inputs:
  src_tokens: {shape: (source), dtype: int64}
  cur_tokens: {shape: (L), dtype: int64}
  prev_suffix_match_idx: {dtype: int64}
  pred_tokens: {shape: (predicted), dtype: int64, optional: true}
require:
  - numel(prev_suffix_match_idx) == 1
  - not given(pred_tokens) or 0 <= prev_suffix_match_idx.value[0] <= source
  - not given(pred_tokens) or predicted == source + 1 - prev_suffix_match_idx.value[0]
outputs:
  tokens: (unknown(min=L + 1, max=L + predicted) if given(pred_tokens) else L,)
  suffix_match_idx: prev_suffix_match_idx.shape
examples:
  - inputs: {src_tokens: [9], cur_tokens: [3], prev_suffix_match_idx: []}
    outputs: {tokens: [3], suffix_match_idx: []}
