"""Answers an editor. One worker compiles as the user types, and another checks on saving."""

from __future__ import annotations

import asyncio
import os
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from opgen.diagnostics import Diagnostic, Source, in_order
from opgen.lsp.positions import Positions, normalized
from opgen.lsp.worker import Question, Stopped, Worker
from opgen.spec.limits import MAX_SECONDS
from opgen.spec.source import file_mistake

_WATCHED = ("**/*.{yaml,yml}", "**/opgen.toml", "**/pyproject.toml")


class Server(LanguageServer):
    def __init__(self) -> None:
        # Specs are short, and pygls would place a partial change by its own idea of a line.
        super().__init__("opgen", version("opgen"), types.TextDocumentSyncKind.Full)
        self.typing, self.saving = Worker(in_background=False), Worker(in_background=True)
        # All by path.
        self.texts: dict[str, str] = {}
        self.uris: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.marked: set[str] = set()
        # The compiler's findings and those of the last save, each with the key of what it read.
        self.compiled: dict[str, tuple[str, list[Diagnostic]]] = {}
        self.checked: dict[str, tuple[str, list[Diagnostic]]] = {}
        # The text of which `compiled` speaks, and a text that the compiler could not finish.
        self.diagnosed: dict[str, str] = {}
        self.endless: dict[str, str] = {}
        # Counts the changes on disk.
        self.epoch = 0
        self._proving: str | None = None
        self._due: dict[str, list[str]] = {"diagnose": [], "check": []}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def positions(self) -> Positions:
        return Positions(self.workspace.position_codec, self.uris, self.marked)

    def path_of(self, document: Any) -> str | None:
        return next((path for path, uri in self.uris.items() if uri == document.uri), None)

    def take(self, document: Any) -> None:
        if not document.uri.startswith("file:"):
            return
        path = os.path.abspath(to_fs_path(document.uri) or "")
        text = self.workspace.get_text_document(document.uri).source
        self.texts[path], self.uris[path] = normalized(text), document.uri
        self.versions[path] = document.version
        (self.marked.add if text.startswith("\ufeff") else self.marked.discard)(path)
        if self._proving == path:
            self.saving.stop()  # or the next save would wait for a proof of older text
        # The others may depend on it. Those that do not are not compiled again.
        self.schedule("diagnose", *self.texts, path)

    def schedule(self, job: str, *paths: str) -> None:
        """The last goes first. Keystrokes that arrive during a compilation make one more."""
        due = self._due[job]
        due[:] = reversed(dict.fromkeys(reversed([*due, *paths])))
        if job not in self._tasks or self._tasks[job].done():
            self._tasks[job] = asyncio.create_task(self._work_off(job))

    async def _work_off(self, job: str) -> None:
        while self._due[job]:
            if (path := self._due[job].pop()) in self.texts:
                try:
                    await (self._diagnose if job == "diagnose" else self._check)(path)
                except RuntimeError as error:
                    message = f"opgen failed on {path}: {error}"
                    self.window_log_message(
                        types.LogMessageParams(types.MessageType.Error, message)
                    )

    async def ask(self, worker: Worker, kind: str, path: str, offset: int = 0) -> Any:
        text = self.texts.get(path)
        if text is None or self.endless.get(path) == text:
            return None
        try:
            return await worker.ask(Question(kind, path, offset, dict(self.texts), self.epoch))
        except Stopped:
            if worker is self.typing:
                self.endless[path] = text
            return None

    async def _diagnose(self, path: str) -> None:
        text, version = self.texts[path], self.versions[path]
        found = await self.ask(self.typing, "diagnose", path)
        if self.endless.get(path) == text:
            message = f"this spec needs more than the limit of {MAX_SECONDS} seconds of CPU time"
            found = "", list(file_mistake(path, message).diagnostics)
        if self.versions.get(path) == version:
            self.compiled[path], self.diagnosed[path] = found or ("", []), text
            self._publish(path)

    async def _check(self, path: str) -> None:
        text = self.texts[path]
        if not (checked := await self.ask(self.saving, "check", path)):
            return
        self.checked[path] = checked
        self._publish(path)
        if self.texts.get(path) != text:
            return
        self._proving = path
        try:
            proved = await self.ask(self.saving, "prove", path)
        finally:
            self._proving = None
        if proved and proved[1] and proved[0] == checked[0]:
            # The search and the prover may find the same fault.
            told = {it.span for it in checked[1]}
            more = [it for it in proved[1] if it.span not in told]
            self.checked[path] = checked[0], [*checked[1], *more]
            self._publish(path)

    def findings(self, path: str) -> list[Diagnostic] | None:
        """None while the file's latest text is being compiled."""
        if path not in self.texts or self.diagnosed.get(path) != self.texts[path]:
            return None
        (key, found), (then, more) = self.compiled[path], self.checked.get(path, ("", []))
        return in_order([*found, *(more if then == key else ())])

    def _publish(self, path: str) -> None:
        if (found := self.findings(path)) is not None:
            shown = [self.positions.diagnostic(it, path) for it in found]
            params = types.PublishDiagnosticsParams(self.uris[path], shown, self.versions[path])
            self.text_document_publish_diagnostics(params)

    async def ask_at(self, kind: str, params: Any) -> Any:
        if (path := self.path_of(params.text_document)) is None:
            return None
        offset = self.positions.offset(Source(path, self.texts[path]), params.position)
        return await self.ask(self.typing, kind, path, offset)


def _initialized(ls: Server, params: types.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    if (
        watching := workspace and workspace.did_change_watched_files
    ) and watching.dynamic_registration:
        options = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
        wish = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([wish]))


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.epoch += 1
    ls.take(params.text_document)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.take(params.text_document)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    _files_changed(ls, params)
    if path := ls.path_of(params.text_document):
        ls.schedule("check", path)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if path := ls.path_of(params.text_document):
        tables = ls.texts, ls.uris, ls.versions, ls.compiled, ls.checked, ls.diagnosed, ls.endless
        for table in tables:
            table.pop(path, None)
        ls.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(params.text_document.uri, [])
        )
        ls.schedule("diagnose", *ls.texts)


def _files_changed(ls: Server, params: Any) -> None:
    ls.epoch += 1
    ls.endless.clear()
    ls.schedule("diagnose", *ls.texts)


def _markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    found = await ls.ask_at("meaning", params)
    return found and types.Hover(_markdown(found[1]), ls.positions.range(found[0]))


async def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    found = await ls.ask_at("meaning", params)
    return ls.positions.location(found[2]) if found and found[2] else None


async def _completion(ls: Server, params: types.CompletionParams) -> types.CompletionList:
    if not (found := await ls.ask_at("complete", params)):
        return types.CompletionList(False, [])
    place, items = ls.positions.range(found[0]), found[1]
    listed = [
        types.CompletionItem(
            label,
            kind=types.CompletionItemKind[kind],
            detail=detail or None,
            documentation=_markdown(doc) if doc else None,
            sort_text=f"{at:05}",
            text_edit=types.TextEdit(place, label + suffix),
        )
        for at, (label, kind, detail, doc, suffix) in enumerate(items)
    ]
    return types.CompletionList(False, listed)


def _quick_fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    path, positions, actions = ls.path_of(params.text_document) or "", ls.positions, []
    for found in ls.findings(path) or ():
        shown = positions.diagnostic(found, path)
        first, last = params.range.start.line, params.range.end.line
        if (
            found.span.source.path == path
            and shown.range.start.line <= last
            and first <= shown.range.end.line
        ):
            actions += [
                types.CodeAction(
                    title,
                    types.CodeActionKind.QuickFix,
                    diagnostics=[shown],
                    is_preferred=at == 0,
                    edit=types.WorkspaceEdit({params.text_document.uri: [edit]}),
                )
                for at, (title, edit) in enumerate(positions.fixes(found))
            ]
    return actions


def serve() -> int:
    server = Server()
    fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    features: list[tuple[str, Any, Any]] = [
        (types.INITIALIZED, None, _initialized),
        (types.TEXT_DOCUMENT_DID_OPEN, None, _opened),
        (types.TEXT_DOCUMENT_DID_CHANGE, None, _changed),
        (types.TEXT_DOCUMENT_DID_SAVE, None, _saved),
        (types.TEXT_DOCUMENT_DID_CLOSE, None, _closed),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, None, _files_changed),
        (types.TEXT_DOCUMENT_HOVER, None, _hover),
        (types.TEXT_DOCUMENT_DEFINITION, None, _definition),
        (types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["."]), _completion),
        (types.TEXT_DOCUMENT_CODE_ACTION, fixes, _quick_fixes),
    ]
    for name, options, handler in features:
        server.feature(name, options)(handler)
    server.typing.start()
    try:
        server.start_io()
    finally:
        server.typing.stop()
        server.saving.stop()
    return 0
