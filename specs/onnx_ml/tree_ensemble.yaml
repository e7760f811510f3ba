op: TreeEnsembleRegressor
doc: Sends each sample down every tree, and combines the leaves that it reaches for each target.
attrs:
  n_targets: {type: int, min: 1}
  aggregate_function: {type: str, choices: [SUM, AVERAGE, MIN, MAX], default: SUM}
  post_transform:
    {type: str, choices: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT], default: NONE}
  nodes_treeids: {type: ints, optional: true}
  nodes_nodeids: {type: ints, optional: true}
  nodes_featureids: {type: ints, optional: true}
  nodes_modes: {type: strs, optional: true}
  nodes_values: {type: floats, optional: true}
  nodes_truenodeids: {type: ints, optional: true}
  nodes_falsenodeids: {type: ints, optional: true}
  nodes_hitrates: {type: floats, optional: true}
  nodes_missing_value_tracks_true: {type: ints, optional: true}
  base_values: {type: floats, optional: true}
  nodes_values_as_tensor: {type: tensor, optional: true, since: 3}
  nodes_hitrates_as_tensor: {type: tensor, optional: true, since: 3}
  base_values_as_tensor: {type: tensor, optional: true, since: 3}
  target_treeids: {type: ints, optional: true}
  target_nodeids: {type: ints, optional: true}
  target_ids: {type: ints, optional: true}
  target_weights: {type: floats, optional: true}
  target_weights_as_tensor: {type: tensor, optional: true, since: 3}
inputs:
  X: {dtype: feature}
require:
  - X.rank == 2 or X.rank == 1 and opset < 3
outputs:
  Y: {shape: "(samples(X), n_targets)", dtype: float32}
examples:
  - {inputs: {X: [5, 4]}, attrs: {n_targets: 2}, outputs: {Y: [5, 2]}}
---
op: TreeEnsembleClassifier
extends: TreeEnsembleRegressor
doc: Sends each sample down every tree, sums the votes of the leaves, and picks the best class.
rename:
  target_treeids: class_treeids
  target_nodeids: class_nodeids
  target_ids: class_ids
  target_weights: class_weights
  target_weights_as_tensor: class_weights_as_tensor
attrs:
  n_targets: null
  aggregate_function: null
  classlabels_int64s: {type: ints, optional: true}
  classlabels_strings: {type: strs, optional: true}
require:
  - ...
  - check: (count(classlabels_int64s) > 0) != (count(classlabels_strings) > 0)
    message: give either classlabels_int64s or classlabels_strings
outputs:
  Y: {shape: (samples(X)), dtype: string if count(classlabels_strings) > 0 else int64}
  Z: {shape: "(samples(X), count(classlabels_int64s) + count(classlabels_strings))", dtype: float32}
reference:
  wrong:
    - when: count(classlabels_int64s) + count(classlabels_strings) == 1
      error: crashed
      reason: It writes a second score.
  lenient:
    - {rule: give either, reason: The strings win.}
examples:
  - {inputs: {X: [5, 4]}, attrs: {classlabels_int64s: [0, 1, 2]}, outputs: {Y: [5], Z: [5, 3]}}
---
op: TreeEnsemble
since: 5
doc: Sends each sample down every tree, and combines the leaves that it reaches for each target.
attrs:
  n_targets: {type: int, min: 1}
  aggregate_function: {type: int, choices: [0, 1, 2, 3], default: 1}
  post_transform: {type: int, choices: [0, 1, 2, 3, 4], default: 0}
  tree_roots: ints
  nodes_featureids: ints
  nodes_modes: tensor
  nodes_splits: tensor
  nodes_truenodeids: ints
  nodes_trueleafs: ints
  nodes_falsenodeids: ints
  nodes_falseleafs: ints
  nodes_hitrates: {type: tensor, optional: true}
  nodes_missing_value_tracks_true: {type: ints, optional: true}
  membership_values: {type: tensor, optional: true}
  leaf_targetids: ints
  leaf_weights: tensor
dtypes:
  T: [ieee]
inputs:
  X: {shape: "(N, _)", dtype: T}
outputs:
  Y: (N, n_targets)
reference:
  wrong:
    - {when: T == float16, reason: The tensors that hold the model reach it as float32.}
examples:
  - inputs: {X: [5, 4]}
    attrs:
      {n_targets: 2, tree_roots: [0], nodes_featureids: [3],
       nodes_modes: {dtype: uint8, value: [0]},
       nodes_splits: {dtype: float32, value: [0.5]}, nodes_truenodeids: [0], nodes_trueleafs: [1],
       nodes_falsenodeids: [1], nodes_falseleafs: [1], leaf_targetids: [0, 1],
       leaf_weights: {dtype: float32, value: [1, 2]}}
    outputs: {Y: [5, 2]}
