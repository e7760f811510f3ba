doc: MindSpore's operators, under the names and attributes that MindSpore 2.10 gives them.
reference: mindspore
explicit_errors: true
uses: [onnx]

dtypes:
  signed: [int8, int16, int32, int64]
  real: [signed, uint8, float16, bfloat16, float32, float64]
  numeric: [real, uint16, uint32, uint64, complex]
  mixable: [real, complex, bool]
  unsigned: [uint8, uint16, uint32, uint64]
  floats: [float16, bfloat16, float32, float64]
  all: [numeric, bool]
  index_type: [int32, int64]

functions:
  # A window's attributes hold two numbers, for height and width, or four in the order NCHW.
  is_window(numbers): len(numbers) == 2 or len(numbers) == 4
  # The last two dims, as a matrix product sees them.
  oriented(dims, transposed): (dims[-1], dims[-2]) if transposed else (dims[-2], dims[-1])
  # Most functions of real numbers take the integers that mix with floats, and give float32.
  as_float(T): float32 if T in signed or T in (uint8, bool) else T
  with_rank(dims, rank): (*fill(1, rank - len(dims)), *dims)

promotion:
  order:
    - [bool, uint8, int16, int32, int64, float16, float32, float64, complex128]
    - [bool, int8, int16]
    - [int64, bfloat16, float32, complex64, complex128]
    - [bool, uint16]
    - [bool, uint32]
    - [bool, uint64]
  numbers: [bool, int64, float32, complex64]
