# A node also holds its decoder, and perhaps an encoder, as graphs. No shape here depends on them,
# except the size of the vocabulary where `vocab_size` does not tell it.
op: GreedySearch
doc: >-
  Extends each prompt with its most likely next token, again and again, and pads it to `max_length`.
attrs:
  eos_token_id: int
  pad_token_id: int
  decoder_start_token_id: {type: int, default: -1}
  model_type: {type: int, choices: [0, 1], default: 0, doc: 0 is a decoder alone.}
  no_repeat_ngram_size: {type: int, default: 0}
  vocab_size: {type: int, default: -1}
inputs:
  input_ids: {shape: "(B, S)", dtype: int32}
  max_length: {dtype: int32, values: {min: 1}}
  min_length: {dtype: int32, optional: true}
  repetition_penalty: {dtype: float32, optional: true}
  vocab_mask: {shape: (_), dtype: int32, optional: true}
  prefix_vocab_mask: {shape: "(B, _)", dtype: int32, optional: true}
  attention_mask: {shape: "(B, S)", dtype: int32, optional: true}
let:
  length: max_length.value[0]
  prompt: S if model_type == 0 else 1
require:
  - is_scalar(max_length)
  - scalar_if_given(min_length)
  - S >= 1
  - length > prompt
outputs:
  sequences: (B, length)
reference:
  onnxruntime: "*"
  kernel: kernels:generate
  wrong:
    - {when: numel(input_ids) == 0, error: crashed, reason: It crashes on an empty input.}
    - {when: model_type == 1, reason: It runs only a decoder alone.}
  lenient:
    - {rule: S >= 1, when: numel(input_ids) == 0, reason: It does not look at an empty batch.}
sample:
  vocab_size: [-1, 0, 3, 7]
  max_length.rank: [1]
  min_length.rank: [1]
  repetition_penalty.rank: [1]
examples:
  - inputs: {input_ids: [2, 7], max_length: {value: [20]}}
    attrs: {eos_token_id: 1, pad_token_id: 0}
    outputs: {sequences: [2, 20]}
---
op: Sampling
extends: GreedySearch
doc: >-
  Extends each prompt with tokens that are drawn by their likelihood, and pads it to `max_length`.
attrs:
  temperature: {type: float, default: 1}
  top_p: {type: float, default: 0}
  filter_value: {type: float, default: -1.0e+20}
  min_tokens_to_keep: {type: int, default: 0}
  presence_penalty: {type: float, default: 0}
  custom: {type: bool, default: false}
inputs:
  presence_mask: {shape: "(B, _)", dtype: int32, optional: true}
  seed: {dtype: int32, optional: true}
outputs:
  filtered_logits: {shape: "(B, vocabulary(vocab_size))", dtype: float32, optional: true}
reference:
  wrong:
    - ...
    - {when: output_count == 2, reason: Only a build for debugging makes the logits.}
examples:
  - inputs: {input_ids: [2, 7], max_length: {value: [20]}}
    attrs: {eos_token_id: 1, pad_token_id: 0, top_p: 0.9}
    outputs: {sequences: [2, 20]}
---
op: BeamSearch
extends: GreedySearch
doc: >-
  Extends each prompt along its most likely continuations, and gives the best few, padded to
  `max_length`.
attrs:
  model_type: {choices: [0, 1, 2]}
  early_stopping: {type: bool, default: false}
dtypes:
  T: [float16, float32]
  F: [int32, float16, float32]
inputs:
  input_ids: {shape: "(B, S, *frames)", dtype: F, doc: "Tokens, or the features of speech."}
  max_length: {}
  min_length: {}
  num_beams: {dtype: int32, values: {min: 1}}
  num_return_sequences: {dtype: int32, values: {min: 1, max: beams}}
  length_penalty: {dtype: T, optional: true}
  repetition_penalty: {dtype: T}
  vocab_mask: {}
  prefix_vocab_mask: {}
  attention_mask: {shape: "(B, S, *frames)"}
  decoder_input_ids: {shape: "(B, _)", dtype: int32, optional: true}
  logits_processor: {dtype: int32, optional: true}
let:
  beams: num_beams.value[0]
  best: num_return_sequences.value[0]
  prompt: >-
    S if model_type == 0
    else decoder_input_ids.shape[1] if model_type == 2 and given(decoder_input_ids) else 1
  score_type: length_penalty.dtype if given(length_penalty) else float32
require:
  - ...
  - is_scalar(num_beams)
  - is_scalar(num_return_sequences)
  - scalar_if_given(length_penalty)
  - prompt >= 1
  - len(frames) == (1 if model_type == 2 else 0)
  - (F == int32) == (model_type != 2)
  - given(length_penalty) or output_count == 1
outputs:
  sequences: {shape: "(B, best, length)", dtype: int32}
  sequences_scores: {shape: "(B, best)", dtype: score_type, optional: true}
  scores: {shape: "(length - prompt, B, beams, vocabulary(vocab_size))", dtype: score_type, optional: true}
reference:
  wrong:
    - {when: numel(input_ids) == 0, error: crashed, reason: It crashes on an empty input.}
    - when: not given(min_length) or not given(length_penalty)
      reason: It needs both, though its schema does not. It calls the first max_length.
    - when: F == float16
      error: Tensor type mismatch
      reason: The graphs of the test, like the kernel for the CPU, compute in float32.
    - when: model_type == 2 and length == prompt + 1
      error: feed size
      reason: It runs the decoder even if the encoder has made the only new token.
  lenient:
    - ...
    - {rule: decoder_input_ids, when: model_type != 2, reason: Only a model of speech reads it.}
    - {rule: attention_mask, when: model_type == 2, reason: A model of speech does not read it.}
sample:
  num_beams.rank: [1]
  num_return_sequences.rank: [1]
  length_penalty.rank: [1]
  logits_processor.rank: [1]
examples:
  - inputs:
      {input_ids: [2, 7], max_length: {value: [20]}, num_beams: [1],
       num_return_sequences: {value: [3]}}
    attrs: {eos_token_id: 1, pad_token_id: 0}
    outputs: {sequences: [2, 3, 20]}
---
op: WhisperBeamSearch
extends: BeamSearch
doc: BeamSearch from the features of speech. It can also tell where the decoder listened.
attrs:
  model_type: {choices: [2], default: 2}
  decoder_output_cross_qk: {type: bool, default: false}
  beginning_timestamp_token_id: {type: int, optional: true}
  no_speech_token_id: {type: int, optional: true}
  no_timestamps_token_id: {type: int, optional: true}
  start_of_lm_token_id: {type: int, optional: true}
  transcribe_token_id: {type: int, optional: true}
  translate_token_id: {type: int, optional: true}
inputs:
  cross_qk_layer_head: {shape: "(_, 2)", dtype: int32, optional: true}
  extra_decoding_ids: {shape: "(B, _)", dtype: int32, optional: true}
  temperature: {dtype: T, optional: true}
let:
  prompt: decoder_input_ids.shape[1] if given(decoder_input_ids) else 1
outputs:
  cross_qk:
    shape: >-
      (B, best, cross_qk_layer_head.shape[0] if given(cross_qk_layer_head) else unknown(),
       unknown(max=length), unknown())
    dtype: float32
    optional: true
  non_speech_probs: {shape: (B), dtype: score_type, optional: true}
reference:
  wrong:
    - ...
    - {when: output_count > 3, reason: The graphs of the test do not tell where they listened.}
  lenient:
    - ...
    - {rule: cross_qk_layer_head, reason: The graphs of the test do not tell where they listened.}
sample:
  input_ids.dtype: [float32]
  temperature.rank: [1]
examples:
  - inputs:
      {input_ids: [2, 80, 3000], max_length: {value: [448]}, num_beams: [1],
       num_return_sequences: {value: [1]}}
    attrs: {eos_token_id: 1, pad_token_id: 0}
    outputs: {sequences: [2, 1, 448]}
