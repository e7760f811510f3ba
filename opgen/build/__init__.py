"""From a spec folder to an output folder: only what changed, and never half of a file."""
