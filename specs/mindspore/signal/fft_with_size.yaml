op: FFTWithSize
doc: The Fourier transform over the last one, two or three axes, of a complex or a real signal.
attrs:
  signal_ndim: {type: int, min: 1, max: 3}
  inverse: bool
  real: bool
  norm: {type: str, choices: {backward: 0, forward: 1, ortho: 2}, default: backward}
  onesided: {type: bool, default: true, doc: The spectrum of a real signal is only its first half.}
  signal_sizes: {type: ints, default: [], min: 1, doc: The sizes of the real signal to restore.}
inputs:
  x: {shape: "(*front, L)", dtype: all}
require:
  - x.rank >= signal_ndim
cases:
  - when: not real
    inputs: {x: {dtype: complex}}
    outputs: {output: {shape: "(*front, L)", dtype: x.dtype}}
  - when: not inverse
    inputs: {x: {dtype: [float32, float64, signed, uint8, bool]}}
    outputs:
      output:
        shape: (*front, L // 2 + 1 if onesided else L)
        dtype: complex128 if x.dtype == float64 else complex64
  - when: onesided and len(signal_sizes) > 0
    inputs: {x: {dtype: complex}}
    require:
      - check: (*signal_sizes[:-1], signal_sizes[-1] // 2 + 1) == x.shape[-signal_ndim:]
        message: "{x.shape} is not the spectrum of a signal of {signal_sizes}"
    outputs: {output: {shape: "(*front, signal_sizes[-1])", dtype: real_part(x.dtype)}}
  - inputs: {x: {dtype: complex}}
    require:
      - L >= (2 if onesided else 1)
    outputs: {output: {shape: "(*front, 2 * (L - 1) if onesided else L)", dtype: real_part(x.dtype)}}
reference:
  wrong:
    - {when: 0 in x.shape, reason: The CPU kernel dies of an empty input.}
  lenient:
    - rule: signal_ndim must be
      reason: MindSpore does not check this number.
    - {rule: each item of signal_sizes, reason: Only the inverse of a real transform reads them.}
examples:
  - {inputs: {x: [2, 4, 6]}, attrs: {signal_ndim: 2, inverse: false, real: true}, outputs: {output: [2, 4, 4]}}
