doc: MindSpore's operators, under the names and attributes that MindSpore 2.10 gives them.
reference: kernels:run
explicit_errors: true

dtypes:
  signed: [int8, int16, int32, int64]
  real: [signed, uint8, float16, bfloat16, float32, float64]
  numeric: [real, uint16, uint32, uint64, complex]
  mixable: [real, complex, bool]
  index_type: [int32, int64]

functions:
  # A window's attributes hold two numbers, for height and width, or four in the order NCHW.
  is_window(numbers): len(numbers) == 2 or len(numbers) == 4
  span(k, dilation): (k - 1) * dilation + 1
  window_count(size, k, step): (size - k) // step + 1
  # The last two dims, as a matrix product sees them.
  oriented(dims, transposed): (dims[-1], dims[-2]) if transposed else (dims[-2], dims[-1])
  with_rank(dims, rank): (*fill(1, rank - len(dims)), *dims)
  are_complex_and_real(types): >-
    complex64 in types and float32 in types or complex128 in types and float64 in types
  widest(types): >-
    (t for t in (complex128, complex64, float64, float32, bfloat16, float16,
                 int64, int32, int16, int8, uint8, bool) if t in types)[0]
  # The dtype that a mix of dtypes is converted to.
  promoted(types): >-
    complex128 if complex64 in types and float64 in types else
    float32 if widest(types) == bfloat16 and float16 in types else
    int16 if widest(types) == int8 and uint8 in types else widest(types)
