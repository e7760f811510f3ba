"""A torch op that writes to a KV cache, and attention in either layout."""

import torch

torch.library.define(
    "llm::write_kv_cache",
    "(Tensor key, Tensor value, Tensor(a!) key_cache, Tensor(b!) value_cache, Tensor slots) -> ()",
)


@torch.library.impl("llm::write_kv_cache", "cpu")
def write_kv_cache(key, value, key_cache, value_cache, slots):
    if slots.ndim != 1 or key_cache.shape[:3] != value_cache.shape[:3]:
        raise ValueError("one list of slots must serve both caches")
    for new, cache in ((key, key_cache), (value, value_cache)):
        blocks, block_size, heads, width = cache.shape
        cache.view(blocks * block_size, heads, width).index_copy_(0, slots, new)


def attention(*tensors, layout, op_info, **attrs):
    """Torch's op takes BNSD."""
    order = [layout.index(axis) for axis in "BNSD"]
    output = op_info.op(*(x.transpose(order) for x in tensors), enable_gqa=True, **attrs)
    return output.transpose(["BNSD".index(axis) for axis in layout])
