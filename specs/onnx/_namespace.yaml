onnx_domain: ""
onnx_opset: 29
short_names: ["*", "!Crop"]
reference: {onnxruntime: "*", kernel: kernels:run}
explicit_errors: true

dtypes:
  ieee: [float16, float32, float64]
  float8: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
  signed: [int8, int16, int32, int64]
  unsigned: [uint8, uint16, uint32, uint64]
  integer: [signed, unsigned]
  wide_integer: [int32, int64, uint32, uint64]
  index_type: [int32, int64]
  numeric: [ieee, integer]
  # What an op that only moves elements takes.
  basic: [numeric, complex, bool, string]
  # Each of these comes with the first opset that has it.
  narrow:
    - float8 since 19
    - int4 since 21
    - uint4 since 21
    - float4_e2m1fn since 23
    - float8_e8m0fnu since 24
    - int2 since 25
    - uint2 since 25
  any_type: [basic, bfloat16 since 13, narrow]
  # The ops that rearrange dims were given float8 two opsets late.
  arranged: [basic, bfloat16 since 13, narrow since 21]
  fillable: [numeric, bool, bfloat16 since 20, narrow since 20]
  castable: [numeric, bool, string, bfloat16 since 13, narrow]
  quantized:
    - int8
    - uint8
    - float8 since 19
    - int16 since 21
    - uint16 since 21
    - int4 since 21
    - uint4 since 21
    - float4_e2m1fn since 23
    - int2 since 25
    - uint2 since 25
    - float6_e2m3fn since 28
    - float6_e3m2fn since 28
  full_precision: [float32, float64]
  stashable: [float32, bfloat16]
  drawable: [ieee, bfloat16 since 22]

functions:
  # As `max` and `min`, but a NaN wins.
  greatest(items): sum(items) if any(v != v for v in items) else max(items)
  least(items): sum(items) if any(v != v for v in items) else min(items)
  # The elements of `x` in groups whose indices differ only along `axes`.
  groups_along(x, axes): >-
    ((at(x, put(i, axes, j)) for j in indices((x.shape[a] for a in axes)))
     for i in indices(put(x.shape, axes, 1)))
  # A slice's bound, counted from the front and clamped.
  slice_bound(i, size, low, high): clamp(i + size if i < 0 else i, low, high)
  slice_first(size, start, step): slice_bound(start, size, 0, size if step > 0 else size - 1)
  slice_stop(size, end, step): >-
    slice_bound(end, size, 0, size) if step > 0 else slice_bound(end, size, -1, size - 1)
  # Whether each row of `x` is an index into `dims`.
  rows_index(x, dims): >-
    all(-dims[i % len(dims)] <= v < dims[i % len(dims)] for i, v in enumerate(x.value))
  widest(dims): max(dims, default=0)
  # ONNX asks for a scalar, and exporters often give a one-element vector. Runtimes take both.
  is_scalar(x): x.rank <= 1 and numel(x) == 1
  # Whether `small` broadcasts to `large` without changing it.
  stretches_to(small, large): >-
    len(small) <= len(large)
    and all(s == 1 or s == d for s, d in zip(small, large[len(large) - len(small):]))
  scalar_if_given(x): not given(x) or is_scalar(x)
  # An optional input that is there and not empty: exporters pass an empty tensor to skip one.
  has_elements(x): given(x) and numel(x) > 0
  # `d` times each of the ratios new / old, with halves rounded up.
  rescaled(d, old, new): ((2 * d * b + a) // (2 * a) for a, b in zip(old, new))
  # Before opset 11 a wanted size can only be given as a rounded scale, and onnxruntime gets the size
  # back by multiplying in float32. A scale such as 2 or 1.5 is not rounded, and keeps a plain formula.
  scaled(d, scale): floor(d * scale if floor(256 * scale) == 256 * scale else f32(f32(d) * scale))
  fit_float32(items): all(f32(v) == v for v in items)
  # A rounded power would fill all the digits of a float64.
  is_exact_power(x, y): fit_float32((x, y, x ** y))

  # Ranges of elements, each (least, greatest, step).
  spaced(first, step, count): >-
    (first, first + (count - 1) * step, step) if step > 0
    else (first + (count - 1) * step, first, step)
  negated_range(r): (-r[1], -r[0], -r[2])
  repeated_range(r, once): (r[0], r[1], r[2] if once else unknown())
  # Without `head` elements at the front and `tail` at the back. `prod` is 0 for an unknown step too.
  trimmed_range(r, head, tail, every): >-
    (r[0] + prod((abs(r[2]), head if r[2] > 0 else tail)),
     r[1] - prod((abs(r[2]), tail if r[2] > 0 else head)), r[2] * every)
  # Only if every element of `a` meets every element of `b` are their extremes sure to meet.
  pairs_all(a, b, shape): numel(a) * numel(b) == numel(shape)
  sum_range(a, b, a_count, b_count): >-
    (a[0] + b[0], a[1] + b[1], a[2] if b_count == 1 else b[2] if a_count == 1 else unknown())
  product_range(a, b, a_count, b_count): >-
    (min(u * v for u in a[:2] for v in b[:2]), max(u * v for u in a[:2] for v in b[:2]),
     a[2] * b[0] if b_count == 1 else a[0] * b[2] if a_count == 1 else unknown())

  # Sliding windows. `pads` holds the padding before each dim, and then that after each.
  span(k, dilation): (k - 1) * dilation + 1
  padding(pads): >-
    (before + after for before, after in zip(pads[:len(pads) // 2], pads[len(pads) // 2:]))
  window_count(size, k, step): (size - k) // step + 1
  window_counts(dims, kernel, strides, dilations, pads): >-
    (window_count(d + before + after, span(k, dilation), s)
     for d, k, s, dilation, before, after
     in zip(dims, kernel, strides, dilations, pads[:len(dims)], pads[len(dims):]))
  # Whether the last of `counts` windows lies inside the padded input, and one more would not.
  windows_fit(counts, dims, kernel, strides, dilations, pads): >-
    all(0 <= d + pad - ((n - 1) * s + span(k, dilation)) < s
        for n, d, k, s, dilation, pad in zip(counts, dims, kernel, strides, dilations, padding(pads)))

  # The shapes that a scale or a zero point may have.
  per_channel(p, channels): not given(p) or is_scalar(p) or p.shape == (channels,)
  per_row(p, a): >-
    is_scalar(p) or p.shape == a.shape[-2:-1]
    or p.rank > 1 and stretches_to(p.shape, (*a.shape[:-1], 1))
  per_column(p, b): is_scalar(p) or b.rank > 1 and stretches_to(p.shape, put(b.shape, -2, 1))
  per_slice(p, dims, axis): is_scalar(p) or p.shape == (dims[axis_index(axis, len(dims))],)
  per_block(p, dims, axis, block_size): >-
    per_slice(p, dims, axis) if block_size == 0 or is_scalar(p)
    else p.shape == put(dims, axis, ceil_div(dims[axis_index(axis, len(dims))], block_size))
  shaped_like(zero_point, scale): >-
    not given(zero_point) or zero_point.shape == scale.shape
    or is_scalar(zero_point) and is_scalar(scale)
