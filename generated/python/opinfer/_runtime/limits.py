# Copied here by opgen, as support for the generated code. Do not edit.
"""The bounds that every target keeps."""

INT64_MAX = 2**63 - 1
INT64_MIN = -(2**63)

# The most elements that a tensor may have and still carry its value.
MAX_VALUE = 1024

# The most dims that a shape may have.
MAX_RANK = 1024

# The longest sequence that a formula may make, and the most outputs of one call.
MAX_LENGTH = 65536

# The largest `exponent * bits of the base` in an integer power.
MAX_POWER_BITS = 4096

# The longest list that a message shows in full, and the most characters of a reason for refusing.
MAX_SHOWN = 32
MAX_MESSAGE = 1000
