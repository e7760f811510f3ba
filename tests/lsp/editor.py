"""An editor's side of the protocol: pygls's client, and the real server in its own process."""

import asyncio
import re
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

SECONDS = 60


def position_of(text, mark):
    """`mark` is a part of the text, with `|` for the cursor."""
    offset = text.index(mark.replace("|", "")) + mark.index("|")
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def offset_of(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)
    before = lines[position.line].encode("utf-16-le")[: 2 * position.character]
    return len("".join(lines[: position.line])) + len(before.decode("utf-16-le"))


def split_at(text, place):
    start, end = offset_of(text, place.start), offset_of(text, place.end)
    return text[:start], text[start:end], text[end:]


class Editor:
    def __init__(self, folder):
        self.texts, self.versions, self.published, self.logged = {}, {}, {}, []
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self._news = asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[params.uri] = params
            self._news.set()

        @self.client.feature(types.WINDOW_LOG_MESSAGE)
        def log(params):
            self.logged.append(params.message)
            self._news.set()

        self.run(lambda: self.client.start_io(sys.executable, "-m", "opgen", "lsp", cwd=folder))
        hello = types.InitializeParams(types.ClientCapabilities(), root_uri=Path(folder).as_uri())
        self.run(lambda: self.client.initialize_async(hello))
        self.notify(self.client.initialized, types.InitializedParams())

    def run(self, start):
        async def finish():
            return await asyncio.wait_for(start(), SECONDS)

        return self.loop.run_until_complete(finish())

    def notify(self, send, params):
        async def notify():
            send(params)

        self.run(notify)

    def quit(self):
        self.run(lambda: self.client.shutdown_async(None))
        self.notify(self.client.exit, None)
        self.run(self.client.stop)
        self.loop.close()

    def type(self, path, text):
        """Opens the file or changes its text, without saving it."""
        uri, version = path.as_uri(), self.versions.get(path, 0) + 1
        if path in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(version=version, uri=uri)
            params = types.DidChangeTextDocumentParams(document, [change])
            self.notify(self.client.text_document_did_change, params)
        else:
            params = types.DidOpenTextDocumentParams(
                types.TextDocumentItem(uri, "yaml", version, text)
            )
            self.notify(self.client.text_document_did_open, params)
        self.texts[path], self.versions[path] = text, version

    def save(self, path):
        path.write_bytes(self.texts[path].encode())
        params = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(path.as_uri()))
        self.notify(self.client.text_document_did_save, params)

    def close(self, path):
        del self.texts[path]
        params = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(path.as_uri()))
        self.notify(self.client.text_document_did_close, params)

    def diagnostics(self, path, until=lambda found: True):
        """Those of the file's latest text, once they pass the test."""
        while True:
            assert self.logged == []
            last = self.published.get(path.as_uri())
            if last and last.version == self.versions[path] and until(last.diagnostics):
                return list(last.diagnostics)
            self._news.clear()
            self.run(self._news.wait)

    def marked(self, path):
        return [split_at(self.texts[path], it.range)[1] for it in self.diagnostics(path)]

    def _ask(self, request, kind, path, at):
        at = position_of(self.texts[path], at) if isinstance(at, str) else types.Position(*at)
        params = kind(text_document=types.TextDocumentIdentifier(path.as_uri()), position=at)
        return self.run(lambda: request(params))

    def hover(self, path, at):
        found = self._ask(self.client.text_document_hover_async, types.HoverParams, path, at)
        return found and found.contents.value

    def definition(self, path, at):
        return self._ask(
            self.client.text_document_definition_async, types.DefinitionParams, path, at
        )

    def complete(self, path, at):
        request = self.client.text_document_completion_async
        return {it.label: it for it in self._ask(request, types.CompletionParams, path, at).items}

    def fixed(self, path, diagnostic):
        """The text after each quick fix."""
        document, text = types.TextDocumentIdentifier(path.as_uri()), self.texts[path]
        params = types.CodeActionParams(
            document, diagnostic.range, types.CodeActionContext([diagnostic])
        )
        actions = self.run(lambda: self.client.text_document_code_action_async(params))
        edits = [action.edit.changes[document.uri][0] for action in actions]
        return [it.new_text.join(split_at(text, it.range)[::2]) for it in edits]
