op: Class
doc: 'Quotes " and \ and """ and {{ braces }}.'
attrs:
  lambda: {type: float, min: 0, max: 1, default: 0.5}
  def: {type: int, min: 0, default: 0}
  others: {type: ints, min: 1, optional: true}
  call: {type: str, choices: ['a"b', "c\\d"], default: 'a"b'}
  op: {type: bool, default: false}
  refuse: {type: strs, optional: true}
  fill: {type: tensor, default: {dtype: float32, value: [0]}}
inputs:
  in: (len, Tensor, *holds)
  self: {shape: "(len,)", optional: true}
cases:
  - when: call == 'a"b' and given(others)
    let: {type: sum(others)}
  - when: op and len == 3
    let: {type: def}
  - let: {type: int(Tensor * lambda)}
require:
  - check: Tensor != 2
    message: 'a "message" with {{braces}} and {Tensor}'
outputs:
  None_: (type, *holds)
ensure:
  - None_.rank == in.rank - 1
examples:
  - {inputs: {in: [N, 4]}, attrs: {others: [2, 3]}, outputs: {None_: [5]}}
  - {inputs: {in: [1, 4, 2 * L]}, attrs: {lambda: 1}, outputs: {None_: [4, L + L]}}
  - {inputs: {in: [1, 2]}, error: '"message" with {braces}'}
