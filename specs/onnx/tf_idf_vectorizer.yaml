op: TfIdfVectorizer
since: 9
doc: Counts the n-grams of a pool in a sequence, or in each of a batch of them.
attrs:
  max_gram_length: {type: int, min: min_gram_length}
  max_skip_count: {type: int, min: 0}
  min_gram_length: {type: int, min: 1}
  mode: {type: str, choices: [TF, IDF, TFIDF]}
  ngram_counts: {type: ints, min: 0}
  ngram_indexes: {type: ints, min: 0}
  pool_int64s: {type: ints, optional: true}
  pool_strings: {type: strs, optional: true}
  weights: {type: floats, len: len(ngram_indexes), optional: true}
dtypes:
  T: [string, index_type]
inputs:
  X: {shape: "(*batch, _)", dtype: T}
require:
  - len(batch) <= 1
  - len(ngram_indexes) >= 1
  - check: given(pool_strings) != given(pool_int64s) and given(pool_strings) == (T == string)
    message: give pool_strings for strings, or pool_int64s for integers
outputs:
  Y: {shape: "(*batch, max(ngram_indexes) + 1)", dtype: float32}
sample:
  max_gram_length: [1, 2]
  ngram_counts: [[0, 2]]
  ngram_indexes: [[0, 1, 2], [5, 0, 3]]
  pool_int64s: [[0, 1, 0, 1]]
  pool_strings: [[a, b, a, b]]
reference:
  wrong:
    - {when: "batch == (0,)", reason: Both kernels refuse an empty batch.}
  lenient:
    - {rule: give pool_strings, reason: A pool that is of no use is ignored.}
examples:
  - inputs: {X: [2, 6]}
    attrs:
      mode: TF
      min_gram_length: 1
      max_gram_length: 1
      max_skip_count: 0
      ngram_counts: [0]
      ngram_indexes: [0, 4]
      pool_int64s: [7, 9]
    outputs: {Y: [2, 5]}
