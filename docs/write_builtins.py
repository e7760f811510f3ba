"""Writes builtins.md from the table of built-ins: `python docs/write_builtins.py`."""

from itertools import groupby
from pathlib import Path

from opgen.ir.builtins import BY_NAME

HEAD = """\
<!-- Written by write_builtins.py from opgen/ir/builtins.py. -->
# Built-ins

Each built-in means the same in every target, and takes unknown and symbolic arguments. An index or
an axis may be negative, and then counts from the end.
"""


def page() -> str:
    lines = [HEAD]
    for section, rows in groupby(BY_NAME.values(), lambda row: row.section):
        lines += [f"## {section}", "", "| call | gives | for example |", "| --- | --- | --- |"]
        for row in rows:
            lines.append(f"| `{row.usage}` | {row.doc} | {row.example and f'`{row.example}`'} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_name("builtins.md").write_text(page(), "utf-8")
