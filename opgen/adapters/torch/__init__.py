"""An op's rule as the schema and the fake kernel of a PyTorch op."""

try:
    from .checking import Disagreement, check_fake
    from .fake import register_fake
    from .schemas import schema
except ModuleNotFoundError as error:
    if error.name == "torch":
        error.msg = "this adapter needs PyTorch: pip install torch"
    raise

__all__ = ["Disagreement", "check_fake", "register_fake", "schema"]
