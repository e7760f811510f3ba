"""Runs every measure of speed, each in a process of its own: `python -m benchmarks`."""

import subprocess
import sys

PARTS = {
    "calls": "One call of generated Python",
    "named_calls": "One call with named dims",
    "cpp_calls": "One call of generated C++ in MindSpore",
    "models": "Whole models",
    "scaling": "Ten times the size",
    "solving": "Solving",
    "build": "Builds",
    "editing": "Editing",
}

failed = []
for module, title in PARTS.items():
    print(f"\n## {title}\n", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{module}"], check=False).returncode:
        failed.append(module)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
