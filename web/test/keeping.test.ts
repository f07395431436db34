/** Links, files, storage and tabs. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as browser from "./browser.js";
import { EASY, origin } from "./site.js";

const { anotherTab, ask, button, choose, click, downloaded, misses, says, sees, visit, visitOnBoth, write } = browser;

const saved = (name) => readFileSync(`../tests/saved/${name}`, "utf8").trim();
const added = (page) => page.locator("#programs option[value^=link]").allTextContents();
const upload = (page, name, buffer) => page.setInputFiles("[type=file]", { name, mimeType: "text/plain", buffer });

async function restore(page, name) {
  await page.evaluate(
    (items) => {
      sessionStorage.clear();
      Object.assign(localStorage, items);
    },
    JSON.parse(saved(name)),
  );
  await page.reload();
}

visit("the first release's link opens whole", async (page) => {
  await page.goto(origin + saved("link-1.txt"));
  await sees(page, ".cm-content", `likes('Zoë', "<b>").`);
  await says(page, "The board needs net/3");
  assert.equal(await page.inputValue("#query"), "likes(X, Y)");
});

visit("the first release's storage opens whole, and its programs drive the boards", async (page) => {
  await restore(page, "storage-1.json");
  await sees(page, ".cm-content", "sent(changed).");
  assert.equal(await page.inputValue("#query"), "sent(Y)");
  assert.deepEqual(await added(page), ["From link 1", "From link 2"]);
  await choose(page, "link:2");
  await says(page, "Done 6 times");
  await choose(page, "chess");
  await says(page, "Your move.");
  await choose(page, "sudoku");
  await says(page, "the hardest is x-wing");
  await page.getByLabel("Puzzle as text").fill(EASY);
  await says(page, "the hardest is naked single");
  await click(page, "Run");
  await sees(page, ".answer", "T = 'naked single'");
  await choose(page, "own");
  await sees(page, ".cm-content", "mine(é).");
});

visit("saved positions open whole", async (page) => {
  await restore(page, "storage-1-positions.json");
  await sees(page, ".record", "1. e4 e5");
  await choose(page, "sudoku");
  await button(page, "r1c3 4").waitFor();
  await choose(page, "dice");
  await sees(page, ".display", "You have 5 of 21");
  assert.deepEqual(await added(page), ["Homework"]);
  await page.goto(origin + saved("link-1-positions.txt"));
  await says(page, "105 times");
});

visitOnBoth("a link opens once, beside the user's own text, and can be renamed and deleted", async (page) => {
  await write(page, "sent(é).");
  await click(page, "Share");
  const link = await page.getByLabel("Link to this program").inputValue();
  await write(page, "mine.");
  await misses(page, "#notice p");
  await page.goto(link.slice(0, -6));
  await sees(page, "#notice", "damaged");
  await page.goto(link);
  await sees(page, ".cm-content", "sent(é).");
  await misses(page, "#notice p");
  await write(page, "changed.");
  await page.goto(link);
  await sees(page, "#notice", "with your changes");
  await sees(page, ".cm-content", "changed.");
  await click(page, "File");
  page.once("dialog", (dialog) => dialog.accept("<i>Homework"));
  await click(page, "Rename");
  await page.reload();
  assert.deepEqual(await added(page), ["<i>Homework"]);
  await click(page, "File");
  await browser.assertAccessible(page);
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Delete");
  await sees(page, ".cm-content", "mine.");
  assert.deepEqual(await added(page), []);
});

visit("a file is opened however it was saved, and is saved again", async (page) => {
  const text = "word(é).\nword(ü).\n";
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  await click(page, "File");
  for (const bytes of [Buffer.from(text), Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
    await choose(page, "family");
    await upload(page, "words.pl", bytes);
    await sees(page, ".cm-content", "word(ü).");
    assert.deepEqual(await downloaded(page, "Save as a file"), { name: "words.pl", text });
  }
  assert.deepEqual(await added(page), ["words.pl"]);
  await ask(page, "word(ü)");
  await sees(page, ".answer", "true");
  await upload(page, "old.pl", Buffer.from(`a.\n${text}`, "latin1"));
  await sees(page, "#notice", "Line 2 of old.pl is not UTF-8");
  await upload(page, "huge.pl", Buffer.alloc(2 ** 20 + 1));
  await sees(page, "#notice", "over 1 MB");
});

visit("tabs share a program's text, but not their query, program or caret", async (page) => {
  await write(page, "a.\nb.");
  await page.fill("#query", "first");
  await page.press(".cm-content", "Control+End");
  await page.keyboard.press("ArrowLeft");
  const other = await anotherTab(page);
  await other.press(".cm-content", "Control+Home");
  await other.keyboard.type("new. ");
  await other.fill("#query", "second");
  await sees(page, ".cm-content", "new. a.");
  await page.keyboard.type("c");
  await sees(other, ".cm-content", "new. a.bc.");
  await other.reload();
  assert.equal(await other.inputValue("#query"), "second");
  await choose(other, "nim");
  await page.reload();
  assert.deepEqual([await page.inputValue("#programs"), await page.inputValue("#query")], ["family", "first"]);
  page.once("dialog", (dialog) => dialog.dismiss());
  await click(page, "Reset");
  await sees(page, ".cm-content", "new. a.bc.");
});

visit(
  "where nothing can be stored, the page says so and keeps the work while it is open",
  async (page) => {
    await write(page, "mine.");
    await sees(page, "#notice", "will not store");
    await choose(page, "nim");
    await choose(page, "family");
    await sees(page, ".cm-content", "mine.");
  },
  { prepare: (context) => context.addInitScript("Storage.prototype.setItem = () => { throw new Error('full'); }") },
);
