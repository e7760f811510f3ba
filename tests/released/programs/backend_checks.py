"""A user's own tests with the generated strategies, as the manual of 0.1.0 shows them."""

import pytest
from hypothesis import given, settings
from opinfer import ShapeError, Tensor
from opinfer_testing import any_calls, nearly_valid_calls, valid_calls
from opinfer_testing.ops.custom.pool import OP
from opinfer_testing.ops.vision.scale import OP_V1

few = settings(max_examples=5, derandomize=True, deadline=None)


@few
@given(valid_calls(OP))
def test_the_batch_is_kept(call):
    (x,), (y,) = call.inputs, call.infer()
    assert isinstance(x, Tensor) and isinstance(y, Tensor)
    assert y.shape[0] == x.shape[0]
    assert call.refusal() is None


@few
@given(nearly_valid_calls(OP))
def test_a_refusal_is_a_shape_error(call):
    with pytest.raises(ShapeError) as raised:
        call.infer()
    assert call.refusal() in str(raised.value)


@few
@given(valid_calls(OP_V1))
def test_an_older_version_has_its_own_attributes(call):
    assert call.attrs["factor"] >= 1


@few
@given(any_calls(OP))
def test_a_call_can_be_pasted_into_a_spec(call):
    assert "inputs" in call.as_example()
