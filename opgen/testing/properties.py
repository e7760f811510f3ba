"""Every property that generated tests assert."""

from .code_properties import (
    assert_cpp_equals_python,
    assert_hiding_is_sound,
    assert_result_or_shape_error,
    assert_shortcut_equals_rule,
    assert_symbolic_equals_concrete,
)
from .spec_properties import (
    assert_draws_reach_everything,
    assert_ensure_holds,
    assert_errors_are_explicit,
    assert_example,
    assert_holds_at_boundaries,
    assert_kernel_agrees,
    assert_kernel_refuses,
)
from .strategies import masks

__all__ = [
    "assert_cpp_equals_python",
    "assert_draws_reach_everything",
    "assert_ensure_holds",
    "assert_errors_are_explicit",
    "assert_example",
    "assert_hiding_is_sound",
    "assert_holds_at_boundaries",
    "assert_kernel_agrees",
    "assert_kernel_refuses",
    "assert_result_or_shape_error",
    "assert_shortcut_equals_rule",
    "assert_symbolic_equals_concrete",
    "masks",
]
