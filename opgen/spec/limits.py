"""How much a spec file may hold. Each limit is far above real use; docs/limits.md lists them."""

MAX_FILE_BYTES = 1 << 20
MAX_NESTING = 32
# Both count an alias as all that it stands for, and a version as all that it inherits.
MAX_NODES = 100_000
MAX_CHARACTERS = 4 << 20
# Versions of ops in one file, a family's counted once for each of its ops.
MAX_VERSIONS = 1000
# Ops that each call or extend the next.
MAX_CHAIN = 16
MAX_NAME_LENGTH = 100
MAX_NUMBER_LENGTH = 400
# Reading a file stops after this many mistakes.
MAX_MISTAKES = 100
# For each step on a file: compiling it, generating one target of an op, or running one op.
MAX_SECONDS = 5
MAX_SEARCH_SECONDS = 30
MAX_MEGABYTES = 400
MAX_OPSET = 2**31 - 1
