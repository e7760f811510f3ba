"""The Rule that the compiler makes and every target reads, and the passes over it."""
