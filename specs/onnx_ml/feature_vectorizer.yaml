op: FeatureVectorizer
doc: Joins the features of several inputs, each cut or padded to its own number of them.
attrs:
  inputdimensions: {type: ints, len: len(X), min: 0}
dtypes:
  T1: [feature]
inputs:
  X: {dtype: T1, variadic: true}
require:
  - all(x.rank >= 1 for x in X)
outputs:
  Y: {shape: "(same(samples(x) for x in X), sum(inputdimensions))", dtype: float32}
examples:
  - {inputs: {X: [[5, 2], [5, 3]]}, attrs: {inputdimensions: [2, 3]}, outputs: {Y: [5, 5]}}
