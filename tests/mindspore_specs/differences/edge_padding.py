"""Padding with a tensor's own elements."""

from tests.mindspore_specs.reasons import lax

DIFFERENCES = [
    lax(
        "ReflectionPad1D ReflectionPad2D ReflectionPad3D",
        "It does not compare the pads with the dims.",
        rule="that it mirrors",
    ),
    lax(
        "ReflectionPad1DGrad ReflectionPad2DGrad ReflectionPad3DGrad "
        "ReplicationPad1DGrad ReplicationPad2DGrad ReplicationPad3DGrad",
        "It checks neither the ranks nor the padding.",
        rule=["padded by", "len(dims) <= spatial_rank + 2", "padding: "],
    ),
    lax(
        "ReflectionPad1D ReflectionPad2D ReflectionPad3D "
        "ReplicationPad1D ReplicationPad2D ReplicationPad3D",
        "It lets negative pads cut off a whole dim.",
        rule="leaves nothing",
    ),
]
