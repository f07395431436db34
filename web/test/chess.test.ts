import assert from "node:assert/strict";
import * as browser from "./browser.js";

const { button, choose, click, example, focused, misses, openShared, says, sees, visit, visitOnBoth, write } = browser;

async function move(page, from, to) {
  await says(page, "Your move.");
  await click(page, from);
  await click(page, to);
}

async function startFrom(page, fen, piece) {
  await write(page, example("chess").replace("initial_position(Position).", `fen_position('${fen}', Position).`));
  await button(page, piece).waitFor();
}

visitOnBoth("chess is played through a channel, kept and shared", async (page) => {
  await choose(page, "chess");
  await move(page, "e2 white pawn", "e4");
  await sees(page, ".record", /^1\. e4 \w+$/);
  const record = await page.textContent(".record");
  await page.reload();
  await sees(page, ".record", record);
  await openShared(page);
  await sees(page, ".record", record);
  await click(page, "Undo");
  await button(page, "e2 white pawn").waitFor();
  await says(page, "Your move.");
  await click(page, "g1 white knight");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".record", /^1\. Nf3 \w+$/);
});

visit("the board has coordinates, from either side", async (page) => {
  const edge = (name) =>
    page.locator(`.chess [${name}]`).evaluateAll((all, name) => all.map((it) => it.getAttribute(name)).join(""), name);
  await choose(page, "chess");
  assert.deepEqual([await edge("data-file"), await edge("data-rank")], ["abcdefgh", "87654321"]);
  await click(page, "Play black");
  assert.deepEqual([await edge("data-file"), await edge("data-rank")], ["hgfedcba", "12345678"]);
});

visitOnBoth("the board follows the start, marks a check, and says why a move is refused", async (page) => {
  await choose(page, "chess");
  await move(page, "d2 white pawn", "d4");
  await sees(page, ".record", /^1\. d4 \w+$/);
  await startFrom(page, "4r1k1/8/8/8/8/8/P7/4K2R w K - 0 1", "e1 white king, in check");
  await move(page, "a2 white pawn", "a3");
  await says(page, "The white king would be in check.");
  await click(page, "e1 white king, in check");
  await click(page, "g1");
  await says(page, "White cannot castle there");
  await click(page, "h1 white rook");
  await click(page, "g2");
  await says(page, "No white rook on h1 can go to g2.");
  await click(page, "g8 black king");
  await says(page, "You play white");
  await write(page, example("chess"));
  await sees(page, ".record", /^1\. d4 \w+$/);
  await click(page, "Play white");
  await button(page, "d2 white pawn").waitFor();
  await click(page, "Earlier game");
  await sees(page, ".record", /^1\. d4 \w+$/);
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Reset");
  await button(page, "d2 white pawn").waitFor();
});

visit("a draw says why", async (page) => {
  await choose(page, "chess");
  const draws = [
    ["7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "g5 white queen", "g6", "Stalemate"],
    ["7k/8/8/8/8/8/p7/K7 w - - 0 1", "a1 white king", "a2 black pawn", "enough material", "a2 black pawn"],
    ["7k/8/8/8/8/8/1R6/K7 w - - 99 80", "b2 white rook", "b3", "Fifty moves"],
  ];
  for (const [fen, from, to, cause, sign = from] of draws) {
    await startFrom(page, fen, sign);
    await move(page, from, to);
    await says(page, new RegExp(`${cause}.*It is a draw`));
  }
});

visit("Undo works when Black moves first", async (page) => {
  await choose(page, "chess");
  await startFrom(page, "k7/p7/8/8/8/8/7P/6RK b - - 0 1", "g1 white rook");
  await move(page, "h2 white pawn", "h3");
  await sees(page, ".record", /2\. h3 \w+$/);
  await click(page, "Undo");
  await sees(page, ".record", /^1\.\.\. \w+$/);
  await move(page, "h2 white pawn", "h4");
  await sees(page, ".record", /2\. h4 \w+$/);
});

visit("a promotion closes with Esc, and gives the focus back", async (page) => {
  await choose(page, "chess");
  await startFrom(page, "8/1P6/8/7p/7k/8/8/K7 w - - 0 1", "b7 white pawn");
  await move(page, "b7 white pawn", "b8");
  assert.equal(await focused(page), "queen");
  await browser.assertAccessible(page);
  await page.keyboard.press("Escape");
  await misses(page, ".promotion");
  assert.equal(await focused(page), "b8");
  for (const key of ["ArrowDown", "Enter", "ArrowUp", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".record", "1. b8=R");
  assert.equal(await focused(page), "b8 white rook");
});

browser.visitEarly(
  "a colour that is chosen before the engine has come is kept",
  async (page) => {
    await choose(page, "chess");
    await click(page, "Play black");
  },
  (page) => sees(page, ".record", /^1\. \w+$/),
);
