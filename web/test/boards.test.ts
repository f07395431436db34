/** What all boards have in common, and the boards for cubes and for any game. */

import assert from "node:assert/strict";
import * as browser from "./browser.js";

const { button, choose, click, example, misses, openShared, says, sees, visit, visitOnBoth, write } = browser;

async function move(page, from, to) {
  await click(page, from);
  await click(page, to);
}

/** `use` is an action, and `works` waits until it has had its effect. `needed` is a head of the program. */
const BOARDS = {
  sudoku: {
    ready: "the hardest is",
    needed: ["steps(Text, Result) :-", "steps/2"],
    use: (page) => click(page, "Hint"),
    works: (page) => says(page, "Look at"),
  },
  chess: {
    ready: "Your move.",
    needed: ["board(Moves, Pieces, Text) :-", "board/3"],
    use: (page) => click(page, "Play black"),
    works: async (page) => {
      await says(page, "Your move.");
      await move(page, "e7 black pawn", "e6");
      await sees(page, ".record", /^1\. \w+ e6 2\. /);
    },
  },
  cube: {
    ready: "Done 6 times",
    needed: ["net(Moves, Stickers, Order) :-", "net/3"],
    use: (page) => page.getByLabel("Moves").fill("R U"),
    works: (page) => says(page, "105 times"),
  },
  dice: {
    ready: "Your move.",
    needed: ["game(Channel) :-", "game/1"],
    use: (page) => click(page, "New game"),
    works: async (page) => {
      await says(page, "Your move.");
      await click(page, "roll");
      await sees(page, ".display", /You have [1-6] of 21/);
    },
  },
};

for (const [id, { ready, needed, use, works }] of Object.entries(BOARDS)) {
  const [program, [head, indicator]] = [example(id), needed];
  const line = program.split("\n").findIndex((text) => text.startsWith(head)) + 1;

  visitOnBoth(`the ${id} board tells what is wrong with its program, and recovers`, async (page) => {
    await choose(page, id);
    await says(page, ready);
    await write(page, program.replace(head, `${head} 1 2,`));
    await use(page);
    await says(page, `Line ${line}: Syntax error`);
    await write(page, program.replace(head, `other_${head}`));
    await says(page, `The board needs ${indicator}`);
    await write(page, program);
    await works(page);
  });

  visit(`the ${id} board says that it computes, and stops`, async (page) => {
    await choose(page, id);
    await says(page, ready);
    await write(page, program.replace(head, `${head} repeat, fail,`));
    await use(page);
    await says(page, "Thinking…");
    // The edit itself starts the board once more, after a pause.
    await page.waitForTimeout(600);
    await click(page, "Stop thinking");
    await says(page, "Stopped.");
    await click(page, "Go on");
    await says(page, "Thinking…");
    await write(page, program);
    await works(page);
  });
}

visitOnBoth("a cube is turned and solved, in either size", async (page) => {
  await choose(page, "cube");
  await page.getByLabel("Moves").fill("R Q");
  await sees(page, "#moves-fault", /^Move 2 \(character 3\): 'Q' is not a move/);
  await page.getByLabel("Moves").fill("1. R R' /* nothing */\r\n2. R // the first (1)");
  await click(page, "U");
  await says(page, "105 times");
  await misses(page, "#moves-fault", "Q");
  await write(page, example("cube").replaceAll("(3,", "(2,"));
  await says(page, "15 times");
  const faces = await page.locator(".face").evaluateAll((all) => all.map((face) => face.children.length));
  assert.deepEqual(faces, [4, 4, 4, 4, 4, 4]);
  await click(page, "Solve");
  await says(page, "This solves it: U' R'");
});

visit("cube moves are kept, and shared", async (page) => {
  await choose(page, "cube");
  await page.getByLabel("Moves").fill("R\nU");
  await choose(page, "family");
  await page.reload();
  await choose(page, "cube");
  await says(page, "105 times");
  await openShared(page);
  await says(page, "105 times");
  assert.equal(await page.getByLabel("Moves").inputValue(), "R\nU");
});

visitOnBoth("a game with dice is played, kept and taken back", async (page) => {
  await choose(page, "dice");
  await says(page, "Your move.");
  await click(page, "roll");
  await sees(page, ".events", /Chance: [1-6]/);
  await says(page, "Your move.");
  const shown = await page.textContent(".display");
  await page.reload();
  await sees(page, ".display", shown);
  await says(page, "Your move.");
  await click(page, "stay");
  await says(page, "The program wins.");
  await click(page, "Undo");
  await button(page, "stay").waitFor();
  await write(page, example("dice").replace("Choice = roll", "Choice = throw"));
  await says(page, "The rules no longer allow roll");
  await click(page, "New game");
  await button(page, "throw").waitFor();
});

visit("a board names the predicate and the line that fail it, and nothing of its own", async (page) => {
  await choose(page, "chess");
  await write(page, example("chess").replace("initial_position(Position).", "fen_position('8/8/8 w - -', Position)."));
  await says(page, /error in start\/1 \(line 8\)/);
  assert.doesNotMatch(await page.textContent(".status"), /playground|board:/);
  await choose(page, "cube");
  await write(page, example("cube").replace("solution(Moves, Text) :-", "solution(Moves, Text) :- fail,"));
  await click(page, "Solve");
  await says(page, "an answer from solution/2 (line 9)");
  await button(page, "Try again").press("Enter");
  await says(page, "Done 6 times");
  assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  await write(page, `:- halt.\n${example("cube")}`);
  await says(page, "loading has ended early");
  await choose(page, "sudoku");
  await write(page, `steps(_, '{"solution":"","grade":"","steps":[{"text":"mine"}]}').\n${example("sudoku")}`);
  await says(page, "the JSON of sudoku_explain/2");
});
