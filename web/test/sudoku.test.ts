import assert from "node:assert/strict";
import * as browser from "./browser.js";
import { EASY } from "./site.js";

const { ask, button, choose, click, example, misses, openShared, says, sees, visit, visitOnBoth, write } = browser;

const HARDEST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const [, FIRST] = /puzzle\("(.*)"\)/.exec(example("sudoku"));

const shows = (page, grid) =>
  page.waitForFunction(
    (grid) => [...document.querySelectorAll(".sudoku button")].map((it) => it.textContent || ".").join("") === grid,
    grid,
  );

async function open(page, text) {
  await choose(page, "sudoku");
  await says(page, "the hardest is x-wing");
  if (text) await page.getByLabel("Puzzle as text").fill(text);
}

visit("a Sudoku is stepped through", async (page) => {
  await open(page);
  await page.getByLabel("Step", { exact: true }).press("End");
  assert.match(await page.textContent(".sudoku"), /^739614258\d{72}$/);
  await page.getByLabel("Step", { exact: true }).fill("6");
  await click(page, "Forward");
  await says(page, "7. claiming");
  assert.equal(await page.locator(".sudoku .struck").count(), 2);
  await browser.assertAccessible(page);
});

visitOnBoth("digits are entered, and hints come in grades", async (page) => {
  const type = (digit) => (page.hasTouch ? click(page, digit) : page.keyboard.press(digit));
  await open(page, EASY);
  await says(page, "the hardest is naked single");
  await click(page, "r1c3 empty");
  await type("5");
  await says(page, "These cells clash: r1c1, r1c3.");
  await type("1");
  await click(page, "Hint");
  await says(page, "your 1 digit in r1c3");
  await button(page, "r1c3 1, wrong").waitFor();
  await click(page, "r1c3 1, wrong");
  await type("4");
  await click(page, "Hint");
  await sees(page, ".status[data-status=ready]", /^Look at [^.]*\.$/);
  await click(page, "Hint");
  await says(page, /^Look at .* The technique is naked single\.$/);
  await click(page, "Hint");
  await says(page, /^naked single: r\dc\d = \d/);
  await click(page, "r1c1 5, given");
  await type("2");
  await says(page, "r1c1 is a given");
  await click(page, "Undo");
  await button(page, "r1c3 1").waitFor();
});

visit("a puzzle is typed into the grid, and kept", async (page) => {
  await open(page);
  await click(page, "Empty grid");
  await click(page, "r1c1 empty");
  await page.keyboard.type(EASY);
  await says(page, "the hardest is naked single");
  await page.getByLabel("Solve", { exact: true }).check();
  await click(page, "r1c3 empty");
  await page.keyboard.press("4");
  const filled = EASY.replace("53.", "534");
  await page.reload();
  await shows(page, filled);
  await choose(page, "cube");
  await choose(page, "sudoku");
  await shows(page, filled);
  await openShared(page);
  await shows(page, filled);
  await button(page, "r1c3 4").waitFor();
});

visit("a pasted puzzle is read as the command reads it", async (page) => {
  const rows = EASY.match(/.{9}/g);
  const rule = "+-------+-------+-------+";
  const framed = rows.map(
    (row) =>
      `| ${row
        .match(/.../g)
        .map((box) => [...box].join(" "))
        .join(" | ")} |`,
  );
  const forms = [
    [rule, ...framed.slice(0, 3), rule, ...framed.slice(3, 6), rule, ...framed.slice(6), rule].join("\n"),
    rows.map((row) => [...row].map((cell) => cell.replace(".", "")).join("\t")).join("\r\n"),
    ["Monday's puzzle", ...rows].join("\n"),
  ];
  await open(page);
  for (const text of forms) {
    await page.getByLabel("Puzzle as text").fill(text);
    await shows(page, EASY);
    await click(page, "Empty grid");
  }
  await click(page, "r1c1 empty");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, forms[1]);
  await shows(page, EASY);
  await page.getByLabel("Puzzle as text").fill(rows.slice(1).join("\n"));
  await sees(page, "#puzzle-fault", "8 of its 9 rows");
  await page.getByLabel("Puzzle as text").fill("4.2.\n...1\n....\n.3..");
  await shows(page, "4.2....1.....3..");
  await misses(page, "#puzzle-fault", "rows");
});

visitOnBoth("a puzzle with a clash is shown, with its cells marked", async (page) => {
  const clashing = EASY.replace("53.", "533");
  await open(page, clashing);
  await says(page, "r1c2 and r1c3 both hold 3");
  await shows(page, clashing);
  assert.equal(await page.locator(".sudoku .wrong").count(), 2);
  assert.ok(await button(page, "Forward").isDisabled());
});

visit("a case shows its inner steps and their cells", async (page) => {
  await open(page, HARDEST);
  await says(page, "the hardest is case split");
  const text = () => page.textContent(".status");
  while (!(await text()).includes("Suppose that")) await click(page, "Forward");
  await click(page, "Forward");
  assert.match(await text(), /^\d+\.1\. /);
  assert.equal(await page.locator(".sudoku .changed").count(), 1);
  assert.ok((await page.locator(".sudoku .supposed").count()) > 0);
  await browser.shoot(page, "inside a case");
  while (/^\d+\.\d/.test(await text())) await click(page, "Forward");
  await sees(page, ".case li:last-child", "a contradiction");
  assert.equal(await page.locator(".sudoku .supposed").count(), 0);
});

visit("queries answer for the board", async (page) => {
  await open(page, "4.2.\n...1\n....\n.3..");
  await shows(page, "4.2....1.....3..");
  await ask(page, "grade(T)");
  await sees(page, "article:first-child .answer", "single");
  await click(page, "r1c2 empty");
  await page.keyboard.press("1");
  await ask(page, "filled(F), hint(H)");
  await sees(page, "article:first-child .answer", /F = "412.*r[1-4]c[1-4] = [1-4]/s);
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Reset");
  await shows(page, FIRST);
  await ask(page, "grade(T)");
  await sees(page, "article:first-child .answer", "x-wing");
});

visitOnBoth("the grid follows puzzle/1, and keeps the work on the earlier puzzle", async (page) => {
  await open(page);
  await click(page, "r1c1 empty");
  await click(page, "7");
  await write(page, example("sudoku").replace(FIRST, EASY));
  await shows(page, EASY);
  await write(page, example("sudoku").replace(FIRST, EASY.slice(1)));
  await says(page, "The text of puzzle/1 cannot be shown");
  await write(page, example("sudoku"));
  await shows(page, `7${FIRST.slice(1)}`);
  await click(page, "New puzzle");
  await says(page, "the hardest is pointing");
});

visitOnBoth("Backspace takes back the given that was just typed", async (page) => {
  await open(page, EASY);
  await shows(page, EASY);
  await page.getByLabel("Set the puzzle").check();
  await click(page, "r1c3 empty");
  for (const key of ["1", "2", "Backspace"]) {
    await (page.hasTouch ? click(page, key.replace("Backspace", "Erase")) : page.keyboard.press(key));
  }
  await shows(page, EASY.replace("53.", "531"));
});

visit("a new puzzle that was stopped or has failed does not come later", async (page) => {
  await open(page);
  await write(page, example("sudoku").replace("grade(pointing)", "grade(foo)"));
  await click(page, "New puzzle");
  await says(page, "new_puzzle/1");
  await write(page, example("sudoku"));
  await says(page, "the hardest is x-wing");
  await shows(page, FIRST);
});

visit("a puzzle that text or another tab replaces can be had back", async (page) => {
  await open(page);
  const other = await browser.anotherTab(page);
  await says(other, "x-wing");
  await click(page, "r1c1 empty");
  await page.keyboard.press("7");
  await page.getByLabel("Puzzle as text").fill(EASY);
  await shows(page, EASY);
  await click(other, "r1c2 empty");
  await other.keyboard.press("3");
  const third = await browser.anotherTab(page);
  for (const grid of [`.3${FIRST.slice(2)}`, EASY, `7${FIRST.slice(1)}`]) {
    await shows(third, grid);
    await click(third, "Earlier puzzle");
  }
});

browser.visitEarly(
  "a puzzle that is pasted before the engine has come is kept",
  async (page) => {
    await choose(page, "sudoku");
    await page.getByLabel("Puzzle as text").fill(EASY);
  },
  (page) => shows(page, EASY),
);
