doc: The ops that onnxruntime adds to ONNX, and that its optimizers and quantizers write.
onnx_domain: com.microsoft
short_names: []
onnx_opset: 1
uses: [onnx]
reference: {onnxruntime: "*", kernel: kernels:run}
explicit_errors: true

dtypes:
  # What models are computed in.
  real: [float16, float32, bfloat16]
  byte: [int8, uint8]

functions:
  is_block_size(n): n >= 16 and n & n - 1 == 0
  # A term that is added to attention's scores. The batch and the heads may share one.
  adds_to_scores(bias, batch, heads, queries, keys): >-
    not given(bias)
    or bias.rank == 4 and bias.shape[0] in (1, batch) and bias.shape[1] in (1, heads)
    and bias.shape[2] == queries and bias.shape[3] == keys
  # Lengths, ends and starts, the offsets of packed sequences, or a flag for each key or each score.
  masks(shape, batch, queries, keys): >-
    shape[0] in (batch, 2 * batch, 3 * batch + 2) if len(shape) == 1
    else shape in ((batch, keys), (batch, 1), (1, 1)) if len(shape) == 2
    else shape == (batch, queries, keys) if len(shape) == 3
    else len(shape) == 4 and shape[:2] == (batch, 1) and shape[2] == shape[3] and shape[3] >= keys
  per_tensor(scale, zero_point): scalar_if_given(scale) and scalar_if_given(zero_point)
  for_columns(p, b): >-
    not given(p) or is_scalar(p) or b.rank == 2 and p.shape == b.shape[1:]
    or b.rank > 1 and p.shape == put(b.shape, -2, 1)
  transposed(dims): (*dims[:-2], *reversed(dims[-2:]))
  # The leading dim of a state that keeps its last few versions.
  window(count): (count,) if count > 0 else ()
  vocabulary(size): size if size > 0 else unknown(min=1)

  # Pooling as onnxruntime counts its windows, which is not quite as ONNX does.
  windows(size, k, step, before, after, ceil_mode): >-
    min(ceil_div(size + before + after - k, step), (size + before - 1) // step) + 1 if ceil_mode
    else trunc_div(size + before + after - k, step) + 1
  pooled(dims, kernel, strides, dilations, pads, auto_pad, ceil_mode): >-
    (windows(d, span(k, dilation), s, 0, (ceil_div(d, s) - 1) * s + k - d, ceil_mode)
     if auto_pad in ("SAME_UPPER", "SAME_LOWER")
     else windows(d, span(k, dilation), s, before, after, ceil_mode)
     for d, k, s, dilation, before, after
     in zip(dims, kernel, strides, dilations, pads[:len(dims)], pads[len(dims):]))
