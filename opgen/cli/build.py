"""Generate Python, C++ and tests from the specs."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.build.targets import TARGETS
from opgen.cli import options, terminal
from opgen.cli.terminal import counted, say
from opgen.diagnostics import printable
from opgen.errors import UsageError
from opgen.settings.project import find_project

if TYPE_CHECKING:
    from opgen.build.builder import Changes

_MOST_LISTED = 50


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="where to write (default: the settings' `output`, or generated)",
    )
    parser.add_argument(
        "--target",
        type=_targets,
        action="extend",
        default=[],
        metavar="TARGETS",
        help=f"just these, and what they need: {', '.join(TARGETS)}",
    )
    parser.add_argument(
        "--all", action="store_true", help="build every op, whatever `only` in the settings says"
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if any file is stale"
    )
    parser.add_argument(
        "--force", action="store_true", help="overwrite files that were edited or are not opgen's"
    )
    parser.add_argument(
        "--watch", action="store_true", help="keep running, and build again after each edit"
    )
    options.add_json(parser)


def _targets(text: str) -> list[str]:
    names = options.comma_list(text)
    for name in names:
        if name not in TARGETS:
            raise argparse.ArgumentTypeError(f"`{name}` is not one of {', '.join(TARGETS)}")
    # Scripts rely on this flag to write the MindSpore layer too.
    return [*names, "mindspore"] if "cpp" in names else names


def run(args: argparse.Namespace) -> int:
    if args.all and args.only:
        raise UsageError("pass either --all or --only")
    if args.watch:
        from opgen.cli.watch import watch

        watch(_build, args)
    return _build(args)


def _build(args: argparse.Namespace) -> int:
    from opgen.build.builder import Build

    project = find_project()
    selection = options.selection(args, project)
    is_plain = project.owns(selection.folder) and not selection.is_narrowed
    if is_plain and not args.all:
        selection = replace(selection, patterns=project.only, origin=str(project.file))
    folder: Path = args.output or project.output
    with terminal.ProgressLine("Compiling") as progress:
        changes = Build(
            selection,
            folder,
            args.target or project.targets,
            force=args.force,
            dry_run=args.check,
            progress=progress,
            waiting=lambda: say("note", f"waiting for another build in {folder}"),
            package=project.package,
            header=project.header,
            exclusive=is_plain and not args.target,
        ).run()
    stale = bool(changes.created or changes.updated or changes.removed)
    if changes.widened:
        why = f"another version of opgen wrote {folder}, or other settings did"
        say("note", f"{why}, so this build covers all the ops and targets in it")
    if args.json:
        if changes.refused and not args.check:
            changes.created, changes.updated, changes.removed = [], [], []
        terminal.print_json({"diagnostics": [], **vars(changes)})
    elif args.check:
        _report_stale(changes, folder)
    elif changes.refused:
        _report_refusal(changes, folder)
    else:
        _report_build(changes, folder)
    return int(stale if args.check else bool(changes.refused))


def _report_stale(changes: Changes, folder: Path) -> None:
    lines = [f"missing: {folder / path}" for path in changes.created]
    for path in changes.updated:
        reason = f" (it {changes.refused[path]})" if path in changes.refused else ""
        lines.append(f"stale: {folder / path}{reason}")
    lines += [f"no longer generated: {folder / path}" for path in changes.removed]
    if lines:
        print(*map(printable, lines), sep="\n")
        print(f"{counted(len(lines), 'file')} out of date: run `opgen build`.")
    else:
        print(f"{folder} is up to date.")


def _report_refusal(changes: Changes, folder: Path) -> None:
    for path, reason in list(changes.refused.items())[:_MOST_LISTED]:
        say("error", f"{folder / path} {reason}")
    if len(changes.refused) > _MOST_LISTED:
        say("error", f"and {len(changes.refused) - _MOST_LISTED} more")
    can_force = any("opgen" in reason for reason in changes.refused.values())
    way_out = ", or pass --force to overwrite it" if can_force else ""
    say("help", f"nothing was written; move what is in the way{way_out}")


def _report_build(changes: Changes, folder: Path) -> None:
    for path in changes.kept:
        say("warning", f"{folder / path} is no longer generated, but it was edited, so it stays")
    counts = {
        "written": len(changes.created) + len(changes.updated),
        "removed": len(changes.removed),
        "unchanged": changes.unchanged,
    }
    parts = [f"{counted(count, 'file')} {what}" for what, count in counts.items() if count]
    print(f"Built {counted(changes.ops, 'op')} into {folder}: {', '.join(parts)}.")
