op: SequenceEmpty
since: 11
doc: Makes a sequence without items.
attrs:
  dtype: {type: dtype, optional: true, choices: [basic]}
inputs: {}
outputs:
  output: {list: true, shapes: "fill((), 0)", dtype: dtype if given(dtype) else float32}
reference: sequence_kernels:run
examples:
  - {outputs: {output: []}}
---
op: SequenceConstruct
since: 11
doc: Makes a sequence of tensors, whose shapes may differ.
dtypes:
  T: [basic]
inputs:
  inputs: {dtype: T, variadic: true}
outputs:
  output_sequence:
    list: true
    shapes: (x.shape for x in inputs)
    values: (x.value for x in inputs)
reference: sequence_kernels:run
examples:
  - {inputs: {inputs: [[2, 3], [4]]}, outputs: {output_sequence: [[2, 3], [4]]}}
---
op: SequenceLength
since: 11
doc: Counts the items of a sequence.
dtypes:
  T: [basic]
inputs:
  input_sequence: {list: true, allow_empty: true, dtype: T}
outputs:
  length: {shape: (), dtype: int64, value: "(len(input_sequence),)"}
reference: sequence_kernels:run
examples:
  - {inputs: {input_sequence: [[2, 3], [4]]}, outputs: {length: {shape: [], value: [2]}}}
---
op: SequenceAt
since: 11
doc: Gives one item of a sequence.
dtypes:
  T: [basic]
  I: [index_type]
inputs:
  input_sequence: {list: true, dtype: T}
  position: {dtype: I, values: {min: -len(input_sequence), max: len(input_sequence) - 1}}
require:
  - check: is_scalar(position)
    message: the position must be one number
let:
  shapes: (x.shape for x in input_sequence)
outputs:
  tensor:
    shape: shapes[position.value[0]]
    dtype: T
    value: (x.value for x in input_sequence)[position.value[0]]
reference:
  kernel: sequence_kernels:run
  lenient:
    - {rule: must be one number, reason: onnxruntime reads the first element of any tensor.}
    - {rule: position.value, when: numel(position) > 1, reason: It reads no other.}
examples:
  - {inputs: {input_sequence: [[2, 3], [4]], position: {value: -1}}, outputs: {tensor: [4]}}
  - {inputs: {input_sequence: [[2, 3], [4]], position: {value: 2}}, error: position}
---
op: SequenceInsert
since: 11
doc: Adds a tensor to a sequence, before a position or else at the end.
dtypes:
  T: [basic]
  I: [index_type]
inputs:
  input_sequence: {list: true, allow_empty: true, dtype: T}
  tensor: {dtype: T}
  position:
    dtype: I
    optional: true
    values: {min: -len(input_sequence), max: len(input_sequence)}
require:
  - check: scalar_if_given(position)
    message: the position must be one number
let:
  shapes: (x.shape for x in input_sequence)
  place: position.value[0] if given(position) else len(shapes)
outputs:
  output_sequence:
    list: true
    shapes: (*shapes[:place], tensor.shape, *shapes[place:])
    dtype: T
reference:
  kernel: sequence_kernels:run
  lenient:
    - {rule: must be one number, reason: onnxruntime reads the first element of any tensor.}
    - {rule: position.value, when: given(position) and numel(position) > 1, reason: It reads no other.}
examples:
  - inputs: {input_sequence: [[2, 3], [4]], tensor: [5], position: {value: -1}}
    outputs: {output_sequence: [[2, 3], [5], [4]]}
  - {inputs: {input_sequence: [], tensor: [5]}, outputs: {output_sequence: [[5]]}}
---
op: SequenceErase
since: 11
doc: Takes an item out of a sequence, by default the last.
dtypes:
  T: [basic]
  I: [index_type]
inputs:
  input_sequence: {list: true, dtype: T}
  position:
    dtype: I
    optional: true
    values: {min: -len(input_sequence), max: len(input_sequence) - 1}
require:
  - check: scalar_if_given(position)
    message: the position must be one number
outputs:
  output_sequence:
    list: true
    shapes: remove((x.shape for x in input_sequence), position.value[0] if given(position) else -1)
    dtype: T
reference:
  kernel: sequence_kernels:run
  lenient:
    - {rule: must be one number, reason: onnxruntime reads the first element of any tensor.}
    - {rule: position.value, when: given(position) and numel(position) > 1, reason: It reads no other.}
examples:
  - {inputs: {input_sequence: [[2, 3], [4]]}, outputs: {output_sequence: [[2, 3]]}}
---
op: SplitToSequence
since: 11
doc: Cuts a tensor along an axis into a sequence, of single slices unless `split` gives sizes.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  keepdims: {type: bool, default: true, doc: Otherwise single slices lose the axis.}
dtypes:
  T: [basic, bfloat16 since 24]
  I: [index_type]
inputs:
  input: {shape: (*dims), dtype: T}
  split: {dtype: I, optional: true, values: {min: 0}}
cases:
  - when: not given(split)
    let:
      sizes: fill(1, dims[axis])
      keeps: keepdims
  - when: split.rank == 0
    doc: The size of each part but the last, which may be smaller.
    require:
      - check: split.value[0] >= 1
        message: the size of a part must be at least 1
    let:
      sizes: (min(split.value[0], dims[axis] - i) for i in range(0, dims[axis], split.value[0]))
      # The standard keeps the axis, but PyTorch exports `unbind` so, and onnxruntime drops it.
      keeps: keepdims or split.value[0] > 1
  - require:
      - check: split.rank == 1
        message: split must be one size or a list of them
      - check: sum(split.value) == dims[axis]
        message: parts of {split.value} do not add up to {dims[axis]}
    let:
      sizes: split.value
      keeps: "True"
outputs:
  output_sequence:
    list: true
    shapes: (put(dims, axis, size) if keeps else remove(dims, axis) for size in sizes)
    values: >-
      ((at(input, put(i, axis, i[axis] + sum(sizes[:k]))) for i in indices(put(dims, axis, size)))
       for k, size in enumerate(sizes))
reference:
  kernel: sequence_kernels:run
  wrong:
    - when: given(split) and split.rank == 0 and not keepdims and split.value[0] > 1
      reason: onnxruntime tries to drop the axis, though the standard ignores `keepdims` here.
  lenient:
    - {when: given(split) and split.rank > 1, reason: onnxruntime flattens the sizes.}
    - {when: given(split) and numel(split) == 0, reason: onnxruntime takes no sizes as no input.}
examples:
  - {inputs: {input: [2, 3]}, attrs: {keepdims: false}, outputs: {output_sequence: [[3], [3]]}}
  - {inputs: {input: [5], split: {value: 2}}, outputs: {output_sequence: [[2], [2], [1]]}}
  - {inputs: {input: [5], split: {value: [1, 3]}}, error: do not add up}
---
op: ConcatFromSequence
since: 11
doc: Joins the items of a sequence along one of their axes, or stacks them along a new one.
attrs:
  axis: int
  new_axis: {type: bool, default: false}
dtypes:
  T: [basic]
inputs:
  input_sequence: {list: true, dtype: T}
cases:
  - when: new_axis
    let:
      each: same(x.shape for x in input_sequence)
      shape: insert(each, axis_index(axis, len(each) + 1), len(input_sequence))
      runs: fill(prod(shape[axis:][1:]), len(input_sequence))
  - let:
      others: same(remove(x.shape, axis_index(axis, x.rank)) for x in input_sequence)
      shape: insert(others, axis, sum(x.shape[axis] for x in input_sequence))
      runs: (prod(x.shape[axis:]) for x in input_sequence)
outputs:
  concat_result:
    shape: shape
    dtype: T
    value: >-
      (v for i in range(prod(shape[:axis])) for x, n in zip(input_sequence, runs)
       for v in x.value[i * n:(i + 1) * n])
reference:
  kernel: sequence_kernels:run
  lenient:
    - when: any(numel(x) == 0 for x in input_sequence)
      reason: onnxruntime does not compare the dims of an empty tensor.
examples:
  - {inputs: {input_sequence: [[2, 3], [2, 4]]}, attrs: {axis: -1}, outputs: {concat_result: [2, 7]}}
  - inputs: {input_sequence: [{value: [1, 2]}, {value: [3, 4]}]}
    attrs: {axis: 1, new_axis: true}
    outputs: {concat_result: {value: [[1, 3], [2, 4]]}}
  - {inputs: {input_sequence: [[2], [3]]}, attrs: {axis: 0, new_axis: true}, error: must be the same}
---
op: Optional
since: 15
doc: Wraps a tensor as an optional, or makes an empty one, which is given as no output.
attrs:
  type: {type: dtype, optional: true, doc: The dtype of the type that an empty optional would hold.}
dtypes:
  T: [basic, bfloat16 since 28, narrow since 28, float6_e2m3fn since 28, float6_e3m2fn since 28]
inputs:
  input: {dtype: T, optional: true}
require:
  - check: given(input) or given(type)
    message: an empty optional needs a type
outputs:
  output:
    when: given(input)
    shape: input.shape if given(input) else ()
    dtype: input.dtype if given(input) else float32
    value: input.value if given(input) else None
reference: sequence_kernels:run
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
  - {attrs: {type: int64}, outputs: {output: null}}
