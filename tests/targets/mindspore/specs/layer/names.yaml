op: [Init, TypeId, PrimitiveC, Shape, EOF, ValueError, BaseOperator, FillInfer, two_words, A_B]
doc: "Text stays text: */ \" ??/ \\"
attrs:
  class: {type: int, default: 1, doc: "ends in \\"}
  int64_t: {type: int, default: 2}
  errno: {type: float, default: 1e300}
  attrs: {type: str, default: "\"); //\\", choices: ["\"); //\\", "é"]}
  api: {type: bool, default: false}
outputs:
  this: {shape: "(class, int64_t)", dtype: float32}
