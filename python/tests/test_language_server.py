"""`ponens lsp`, through a real client. `PONENS` names the command."""

import asyncio
import os
import re
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

COMMAND = Path(os.environ.get("PONENS", Path(__file__).parents[2] / "target/debug/ponens")).absolute()
FILES = {
    "main.pl": ":- use_module('my lib/family').\n:- dynamic seen/1.\ntop(L) :- maplist(parent(tom), L), seen(parent).\n",
    "my lib/family.pl": """:- module(family, [parent/2]).

%!  parent(?Parent, ?Child) is nondet.
%   Who is whose.

parent(tom, ann).
parent(ann, Child) :- child(Child).

child(joe).
""",
    "other.pl": "parent(a, b).\nalone :- parent(_, _).\n",
}


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self.version = client, folder, dict(FILES), 0

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return next(name for name in self.texts if self.uri(name) == uri)

    async def diagnostics(self, name):
        """The next ones for this file, as their codes and the text that they mark."""
        while self.uri(name) not in self.client.diagnostics:
            await asyncio.wait_for(self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 30)
        return [(it.code, self.marked(name, it.range)) for it in self.client.diagnostics.pop(self.uri(name))]

    async def open(self, name, text=None):
        self.texts[name] = self.texts[name] if text is None else text
        document = types.TextDocumentItem(self.uri(name), "prolog", 0, self.texts[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(document))
        return await self.diagnostics(name)

    async def change(self, name, text):
        self.texts[name], self.version = text, self.version + 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(uri=self.uri(name), version=self.version),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )
        return await self.diagnostics(name)

    def offset(self, name, position):
        lines = self.texts[name].splitlines(keepends=True) + [""]
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return len("".join(lines[: position.line]) + before)

    def marked(self, name, span):
        return self.texts[name][self.offset(name, span.start) : self.offset(name, span.end)]

    def at(self, name, words):
        """The cursor stands at the | in these words of the file."""
        before = self.texts[name][: self.texts[name].index(words.replace("|", "")) + words.index("|")]
        lines = re.split(r"\r\n|\r|\n", before)
        position = types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        return {"text_document": types.TextDocumentIdentifier(self.uri(name)), "position": position}

    def lines(self, locations):
        return [(self.name(it.uri), it.range.start.line + 1) for it in locations]

    async def hover(self, name, words):
        found = await self.client.text_document_hover_async(types.HoverParams(**self.at(name, words)))
        return found and found.contents.value

    async def definitions(self, name, words):
        parameters = types.DefinitionParams(**self.at(name, words))
        return self.lines(await self.client.text_document_definition_async(parameters))

    async def completions(self, name, words):
        found = await self.client.text_document_completion_async(types.CompletionParams(**self.at(name, words)))
        return [item.label for item in found.items]

    async def renamed(self, name, words, new_name):
        parameters = types.RenameParams(**self.at(name, words), new_name=new_name)
        texts = {}
        for uri, edits in (await self.client.text_document_rename_async(parameters)).changes.items():
            file = self.name(uri)
            text = self.texts[file]
            for edit in reversed(edits):
                start, end = (self.offset(file, place) for place in (edit.range.start, edit.range.end))
                text = text[:start] + edit.new_text + text[end:]
            texts[file] = text
        return texts


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[str(COMMAND), "lsp", "--stdio"]))
async def client(lsp_client: pytest_lsp.LanguageClient, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities, root_uri=tmp_path.as_uri()))
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
async def test_diagnostics_follow_the_typing_in_units_of_utf_16(editor, ending):
    text = f"a.{ending}b('𝒳é𝒳', Once) :- mising.{ending}"
    assert await editor.open("new.pl", text) == [("singleton", "Once"), ("undefined", "mising")]
    assert await editor.change("new.pl", f"a.{ending}b('𝒳' x).") == [("syntax", "x")]
    assert await editor.change("new.pl", "a.") == []


async def test_a_change_in_one_file_reaches_the_others(editor):
    assert await editor.open("main.pl") == []
    await editor.open("my lib/family.pl")
    await editor.change("my lib/family.pl", ":- module(family, []).")
    assert await editor.diagnostics("main.pl") == [("undefined", "parent")]
    closed = types.TextDocumentIdentifier(editor.uri("my lib/family.pl"))
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(closed))
    assert await editor.diagnostics("main.pl") == []
    (editor.folder / "my lib/family.pl").unlink()
    assert await editor.change("main.pl", FILES["main.pl"]) == [("missing_file", "'my lib/family'")]
    (editor.folder / "my lib/family.pl").write_text(FILES["my lib/family.pl"])
    assert await editor.change("main.pl", FILES["main.pl"]) == []


async def test_hover_shows_modes_and_help(editor):
    await editor.open("main.pl")
    assert (await editor.hover("main.pl", "par|ent(tom)")).startswith(
        "parent(?Parent, ?Child) is nondet.\nWho is whose."
    )
    assert "maplist(:Goal" in await editor.hover("main.pl", "|maplist")
    assert await editor.hover("main.pl", "|seen(") == "seen/1, at main.pl:2, dynamic"
    assert await editor.hover("main.pl", "t|om") is None


async def test_definitions_and_references_stay_within_a_program(editor):
    await editor.open("main.pl")
    assert await editor.definitions("main.pl", "parent|(tom)") == [("my lib/family.pl", 6)]
    parameters = types.ReferenceParams(types.ReferenceContext(False), **editor.at("main.pl", "|parent(tom)"))
    found = await editor.client.text_document_references_async(parameters)
    assert editor.lines(found) == [("main.pl", 3), ("my lib/family.pl", 1)]


async def test_a_half_written_file_is_navigated_and_completed(editor):
    await editor.open("main.pl", FILES["main.pl"] + "two(Name) :- parent(Name, _), top(Na), numli\nthree(Name) :- par")
    assert await editor.definitions("main.pl", "|parent(Name") == [("my lib/family.pl", 6)]
    assert await editor.completions("main.pl", "top(Na|)") == ["Name"]
    assert "numlist/3" in await editor.completions("main.pl", "numli|")
    assert (await editor.completions("main.pl", "three(Name) :- par|"))[0] == "parent/2"
    renamed = await editor.renamed("main.pl", "two(N|ame", "Who")
    assert renamed["main.pl"].endswith("two(Who) :- parent(Who, _), top(Na), numli\nthree(Name) :- par")
    assert "kin(Name, _)" in (await editor.renamed("main.pl", "|parent(tom)", "kin"))["main.pl"]


async def test_symbols(editor):
    await editor.open("my lib/family.pl")
    document = types.TextDocumentIdentifier(editor.uri("my lib/family.pl"))
    symbols = await editor.client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert [(it.name, it.range.start.line, it.range.end.line) for it in symbols] == [
        ("parent/2", 5, 6),
        ("child/1", 8, 8),
    ]
    found = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("PAR"))
    assert sorted(editor.lines(it.location for it in found)) == [("my lib/family.pl", 6), ("other.pl", 1)]


async def test_a_predicate_is_renamed_in_all_its_files_and_no_others(editor):
    await editor.open("main.pl")
    family = FILES["my lib/family.pl"].replace("\nparent(", "\nkin(").replace("[parent/", "[kin/")
    assert await editor.renamed("main.pl", "|parent(tom)", "kin") == {
        "main.pl": FILES["main.pl"].replace("parent(tom)", "kin(tom)"),
        "my lib/family.pl": family,
    }
    await editor.hover("main.pl", "|top")
    assert "also stands as data" in editor.client.messages[-1].message


@pytest.mark.parametrize(
    ("words", "new_name", "reason"),
    [
        ("f(|X", "Y", "has a variable of that name"),
        ("f(|X", "x", "capital"),
        ("|f(X", "g", "g/2 is taken"),
        ("|f(X", "two words", "one word"),
        ("|succ", "next", "cannot be renamed"),
        ("|likes(a", "loves", "operator"),
        ("|f(X", "+++", "one word"),
        ("|f(X", "'-->'", "something else"),
        ("|portray", "shown", "hook"),
        ("h |:- ", "zz", "No predicate"),
    ],
)
async def test_a_renaming_that_would_change_the_program_is_refused(editor, words, new_name, reason):
    text = "f(X, Y) :- succ(X, Y).\ng(_, _).\n:- op(700, xfx, likes).\nlikes(a, b).\nportray(_).\nh :- true,"
    await editor.open("new.pl", text)
    with pytest.raises(JsonRpcException, match=reason):
        await editor.renamed("new.pl", words, new_name)


async def test_a_file_that_two_programs_load_joins_their_predicates(editor):
    texts = {"one.pl": ":- [part].\nhook.", "two.pl": ":- [part].\nhook.", "part.pl": "a :- hook."}
    for name, text in {**texts, "data.pl": ":- [two].\nb :- G = hook, G."}.items():
        await editor.open(name, text)
    assert await editor.renamed("one.pl", "|hook", "peg") == {n: t.replace("hook", "peg") for n, t in texts.items()}
    assert await editor.completions("data.pl", "[tw|o") == []
    assert "data.pl:2" in editor.client.messages[-1].message


async def test_prose_has_no_completions_and_hover_takes_the_nearest_comment(editor):
    await editor.open("new.pl", '%! f(+A)\nf("app"). /* app */\ng --> [].\n% Two.\nf(_, _).')
    assert await editor.completions("new.pl", '"app|') == await editor.completions("new.pl", "/* app|") == []
    assert await editor.hover("new.pl", "|g -->") == "g//0, at new.pl:3"
    assert (await editor.hover("new.pl", "|f(_, _)")).startswith("Two.")
