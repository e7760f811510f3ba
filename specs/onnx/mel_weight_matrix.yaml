op: MelWeightMatrix
since: 17
doc: The matrix that turns the bins of a one-sided spectrum into mel bands.
attrs:
  output_datatype: {type: dtype, choices: [numeric, bfloat16], default: float32}
dtypes:
  T1: [index_type]
  T2: [ieee, bfloat16]
inputs:
  num_mel_bins: {dtype: T1, values: {min: 0}}
  dft_length: {dtype: T1, values: {min: 0}}
  sample_rate: {dtype: T1, values: {min: 1}}
  lower_edge_hertz: {dtype: T2, values: {min: 0}}
  upper_edge_hertz: {dtype: T2, values: {min: 0}}
require:
  - is_scalar(num_mel_bins) and is_scalar(dft_length) and is_scalar(sample_rate)
  - is_scalar(lower_edge_hertz) and is_scalar(upper_edge_hertz)
outputs:
  output:
    shape: (dft_length.value[0] // 2 + 1, num_mel_bins.value[0])
    dtype: output_datatype
sample:
  lower_edge_hertz.value: [0.0, 0.0, 0.25, -1.0]
  upper_edge_hertz.value: [0.0, 0.25, 0.25, -1.0]
reference:
  wrong:
    - when: >-
        0 < sample_rate.value[0] <= 2 * max(lower_edge_hertz.value[0], upper_edge_hertz.value[0])
      error: filter bank that is out of range
      reason: onnxruntime takes no edge above half the sample rate.
  lenient:
    - {rule: dft_length.value, when: "num_mel_bins.value[0] == 0", reason: It is not read then.}
    - rule: sample_rate.value
      when: sample_rate.value[0] < 0 and lower_edge_hertz.value[0] == upper_edge_hertz.value[0] == 0
      reason: Edges of 0 fall in the first bin at any rate.
examples:
  - inputs:
      num_mel_bins: {shape: [], value: [8]}
      dft_length: {shape: [], value: [16]}
      sample_rate: []
      lower_edge_hertz: []
      upper_edge_hertz: []
    outputs: {output: [9, 8]}
