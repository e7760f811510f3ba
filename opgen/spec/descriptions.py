"""What each key of a spec means, as editors show it through the JSON Schema."""

_LAYOUT = (
    "A layout, or an attribute that holds one. The shape is written channels-first; "
    "NHWC moves its second dim last."
)
_BODY = {
    "inputs": "The inputs, in order. A bare string is the shape, such as (N, C, *spatial).",
    "let": "Named formulas. They run in the order of their dependencies.",
    "require": "What callers must satisfy: formulas, or a `check` with a `message`.",
    "outputs": "The outputs, in order. A bare string is the shape.",
    "export": "What a back end sees of the op once shapes are known.",
}

# By the name of the model in `model.py`, then by key.
DESCRIPTIONS: dict[str, dict[str, str]] = {
    "Spec": {
        "op": "The op's name, or a list of names that share the rule.",
        "since": "The first opset that this version holds for; 1 if left out.",
        "extends": "An op earlier in this file to inherit from.",
        "doc": "What the op does.",
        "attrs": "The attributes. A bare string is the type.",
        "dtypes": "Type variables and the dtypes or groups that each admits: T: [float, int32].",
        **_BODY,
        "cases": "Alternatives. The first whose `when` holds applies.",
        "ensure": "What the rule promises. Tests check it; infer functions do not run it.",
        "examples": "Literal calls with their results. Each is checked, and becomes a test.",
        "reference": "A real kernel to test against, as module:function.",
        "sample": "Hints for drawing valid inputs in tests. They never change what is valid.",
    },
    "Attr": {
        "type": "The attribute's type.",
        "default": "A literal. A single element is repeated to a list's `len`.",
        "optional": "The caller may leave it out. Formulas must ask given(name) first.",
        "min": "A formula for the least value; for a list, of each element.",
        "max": "A formula for the greatest value; for a list, of each element.",
        "len": "A formula for a list's length.",
        "choices": "The allowed values; for a list, of each element.",
        "doc": "What the attribute means.",
    },
    "Input": {
        "shape": "A pattern: a tuple of names, numbers and formulas, with at most one *pack.",
        "dtype": "A type variable, a dtype, a group, or a list of dtypes and groups.",
        "layout": _LAYOUT,
        "values": "Bounds on the elements.",
        "optional": "The caller may leave it out. Formulas must ask given(name) first.",
        "variadic": "One or more tensors, each matching the pattern. It must come last.",
        "doc": "What the input holds.",
    },
    "Bounds": {
        "min": "A formula for the least element.",
        "max": "A formula for the greatest element.",
    },
    "Output": {
        "shape": "A formula for the dims.",
        "dtype": "A formula for the dtype; by default the first input's.",
        "value": "A formula for the flat elements, evaluated only for a small output.",
        "value_range": "A formula for the least and the greatest element, and their even step.",
        "layout": _LAYOUT,
        "shapes": "For a variadic output, a formula with one shape per tensor.",
        "dtypes": "For a variadic output, a formula with one dtype per tensor.",
        "values": "For a variadic output, a formula with one value per tensor.",
        "optional": "Made only if output_count reaches it. Optional outputs come last.",
        "variadic": "Any number of tensors. `shapes` implies it.",
        "doc": "What the output holds.",
    },
    "Requirement": {
        "check": "A formula that must be true.",
        "message": "The error if it is not. It may hold {formula}; write {{ and }} for a brace.",
    },
    "Export": {
        "attrs": "The exported attributes, each a formula. None omits one.",
        "drop": "The inputs that were folded into the attributes.",
    },
    "Case": {
        "when": "A formula that selects this case. The last case may leave it out.",
        "doc": "What the case is for.",
        **_BODY,
    },
    "Example": {
        "inputs": "Each input as a list of dims, or as {shape, dtype, value}.",
        "attrs": "The attributes of the call.",
        "output_count": "How many outputs the call asks for.",
        "outputs": "Each output as a list of dims, or as {shape, dtype, value}.",
        "exported": "The attributes that `export` gives.",
        "error": "A part of the message that the call must be refused with.",
    },
    "Reference": {
        "kernel": "A function that takes numpy arrays and the attributes, as module:function.",
        "wrong": "Where the kernel's result is known to be wrong.",
        "lenient": "Where the kernel accepts what the spec refuses.",
    },
    "Deviation": {
        "reason": "Why the spec, and not the kernel, is right.",
        "when": "A formula that holds for the calls concerned.",
        "rule": "A part of the text or the message of the check that the kernel lacks.",
        "error": "A part of the message with which the kernel refuses a valid call.",
    },
    "Namespace": {
        "doc": "What the namespace is for.",
        "functions": "Formulas with parameters: window_count(size, k): size - k + 1.",
        "dtypes": "Named groups of dtypes.",
        "reference": "The kernel that the ops are tested against, unless they name their own.",
        "explicit_errors": "Tests that a stated rule refuses each bad call, not a failing formula.",
        "cpp_namespace": "The C++ namespace; by default the folder's name.",
        "onnx_domain": "The ONNX domain whose nodes these specs describe.",
        "onnx_opset": "The newest opset that these specs describe; a newer model gets a warning.",
    },
}
