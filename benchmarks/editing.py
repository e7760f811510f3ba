"""Times the language server's diagnostics for a keystroke beside `opgen check` on the same file.

The file is the largest shipped spec, in a copy of the whole catalogue. A keystroke is the time from
a client's change to the diagnostics of that text, each of which is new and compiles. Both are wall
times, interleaved. Run it with `python -m benchmarks.editing`.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from opgen.spec.folder import find_namespaces, shipped_folder
from tests.lsp.editor import Editor

ROUNDS, KEYSTROKES, TARGET = 5, 5, 1 / 5


def check(path: Path, cache: Path) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "opgen", "check", str(path)],
        env=os.environ | {"OPGEN_CACHE_DIR": str(cache)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - start


def keystroke(editor: Editor, path: Path, text: str) -> float:
    start = time.perf_counter()
    editor.type(path, text)
    assert editor.diagnostics(path) == []
    return time.perf_counter() - start


def main(folder: Path) -> None:
    specs = Path(shutil.copytree(shipped_folder(), folder / "specs"))
    files = [file.path for namespace in find_namespaces(specs) for file in namespace.specs]
    path = max(files, key=lambda file: file.stat().st_size)
    text, editor = path.read_text("utf-8"), Editor(folder)
    keystroke(editor, path, text)
    typed, edited, unchanged = [], [], []
    for _ in range(ROUNDS):
        for _ in range(KEYSTROKES):
            # At the top, so that every position in the file moves.
            text = f"#\n{text}"
            typed.append(keystroke(editor, path, text))
        path.write_text(text, "utf-8")
        edited.append(check(path, folder / "cache"))
        unchanged.append(check(path, folder / "cache"))
    editor.quit()
    own = statistics.median(typed)
    print(f"{path.relative_to(specs)} among {len(files)} files: {own * 1000:.0f} ms a keystroke.\n")
    print("| `opgen check` | time | keystroke / check | target |\n| --- | --- | --- | --- |")
    for label, times in (("after the edit", edited), ("again, with its search cached", unchanged)):
        peer = statistics.median(times)
        print(f"| {label} | {peer:.2f} s | {own / peer:.2f} | {TARGET} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
