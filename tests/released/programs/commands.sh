#!/usr/bin/env bash
# The commands, flags and exit statuses of the manual of 0.1.0.
set -euo pipefail

says() { grep --fixed-strings --quiet -- "$1" said || { echo "no '$1' in:"; cat said; exit 1; }; }
exits() { local status=0; "${@:2}" >said || status=$?; test $status = "$1" || { cat said; exit 1; }; }
holds() { python -c "import json; it = json.load(open('said')); assert $1, it"; }

exits 0 opgen check specs/pool.yaml --strict --json && holds "it['diagnostics'] == []"
exits 0 python -m opgen check specs/vision --only 'Halve,vision.Bis*'
exits 0 opgen build specs -o elsewhere --target python,mindspore-opdef --only pool --force --json
holds "'python/opinfer/custom/pool.py' in str(it['created']) and not any(it[key] for key in ('updated', 'removed', 'kept', 'refused'))"
exits 1 opgen build -o elsewhere --check
exits 2 opgen build --no-such-flag

exits 0 opgen infer openvino.DepthToSpace N,H,W,C block_size=2 && says 'y: (N, 2*H, 2*W, C//4)'
exits 0 opgen infer Squeeze --opset 11 1,_,1:float16 axes=0 --json
holds "it['outputs'][0]['shape'] == [None, 1] and it['conditions'] == []"
exits 0 opgen infer onnx.Reshape N,6 :int64=N,-1,2 && says '(N, 3, 2)'
exits 0 opgen infer --specs specs Halve 1,6 --export && says length
exits 1 opgen infer --specs specs Halve 1,7 --json && holds "'divisible' in it['error']"
exits 0 opgen list --specs specs 'custom.*' --json && says custom.Pool
exits 0 opgen show --specs specs Scale --opset 1 && says factor
exits 0 opgen show --specs specs Pool --source && says 'op: Pool'
exits 0 opgen show --specs specs Pool --python && says 'def infer_pool('
exits 0 opgen schema && says '"inputs"'
exits 0 opgen schema --namespace && says '"cpp_namespace"'

cat >relu.onnxtxt <<'MODEL'
<ir_version: 10, opset_import: ["" : 21]> g (float[N, H] x) => (float[?, ?] y) { y = Relu(x) }
MODEL
exits 0 opgen model relu.onnxtxt --dim N=2 --brief -o saved.onnx --specs specs && says '(2, H)'
exits 0 opgen model saved.onnx --json
holds "{'inputs', 'outputs', 'tensors', 'conditions', 'lost_at'} <= set(it) and '[2, \\'H\\']' in str(it)"

exits 0 opgen new audio.Up && test -f specs/audio/up.yaml
echo 'op: Broken' >specs/audio/broken.yaml
exits 1 opgen check specs/audio --json
holds "{'file', 'line', 'column', 'end_line', 'end_column', 'severity', 'message', 'help', 'related'} <= set(it['diagnostics'][0])"
