/** Drives the built page in Chromium, which is `CHROMIUM` or on the path. Screenshots go to `target/screenshots`. */

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { after, test } from "node:test";
import { context as esbuild } from "esbuild";
import { chromium } from "playwright-core";

const server = await esbuild({});
const origin = `http://127.0.0.1:${(await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 })).port}/`;
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => Promise.all([browser.close(), server.dispose()]));

const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

function visit(name, work, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    context.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const page = await context.newPage();
    await page.goto(origin);
    try {
      await work(page);
    } finally {
      await page.screenshot({ path: `../target/screenshots/${name.replace(/\W+/g, "-")}.png`, fullPage: true });
    }
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const choose = (page, id) => page.selectOption("#programs", id);

async function ask(page, query) {
  await page.fill("#query", query);
  await page.press("#query", "Enter");
}

visit("answers come one by one, by keyboard", async (page) => {
  await ask(page, "parent(ada, Child)");
  await sees(page, ".answer", "Child = ben ;");
  assert.equal(await page.locator(".answer").count(), 1);
  await page.keyboard.press(";");
  await sees(page, ".answer", "Child = cleo.");
  await ask(page, "parnt(X, Y)");
  await sees(page, ".error", "parent/2");
  await ask(page, "write('<img src=x>')");
  await sees(page, ".output", "<img src=x>");
});

visit("a proof tree folds", async (page) => {
  await click(page, "search_tree(grandparent(ada, Who))");
  await sees(page, ".step.success", "eve");
  await click(page, "why(ancestor(ada, eve))");
  const leaf = page.locator("article", { hasText: "?- why(" }).locator(".step", { hasText: "parent(cleo, eve)" });
  await leaf.waitFor();
  await page.locator("summary").first().press("Enter");
  await leaf.waitFor({ state: "hidden" });
  await page.locator("summary").first().click();
  await leaf.waitFor();
});

visit("constraints remain, and are explained", async (page) => {
  await choose(page, "constraints");
  await click(page, "Run");
  await sees(page, ".answer", "Goats in 0..12");
  await click(page, "explain(podium(Ann, Bob, Cyd))");
  await sees(page, ".sequence .step", "Ann did not win");
});

visit("a runaway stops, and the text survives", async (page) => {
  await choose(page, "own");
  await page.fill(".cm-content", "loop :- write(again), loop.\nbroken(1 2).\n");
  await sees(page, ".cm-lintRange-error", /^2$/);
  await ask(page, "loop");
  await sees(page, ".warning", "left out");
  await click(page, "Stop");
  await sees(page, ".remark", "Stopped.");
  await ask(page, "X = 1");
  await sees(page, ".answer", "X = 1.");
  await ask(page, "loop");
  await page.reload();
  await sees(page, ".cm-content", "write(again)");
  await sees(page, "#problems", "Line 2: Syntax error");
  assert.equal(await page.inputValue("#query"), "loop");
});

visit("a link opens beside the user's own text", async (page) => {
  await page.fill(".cm-content", "sent(é).");
  await click(page, "Share");
  const link = await page.getByLabel("Link to this program").inputValue();
  await page.fill(".cm-content", "mine.");
  await page.goto("about:blank");
  await page.goto(link);
  await sees(page, ".cm-content", "sent(é).");
  await page.fill(".cm-content", "changed.");
  await page.reload();
  await sees(page, ".cm-content", "changed.");
  await choose(page, "family");
  await sees(page, ".cm-content", "mine.");
});

visit("neither another tab nor Reset takes text away", async (page) => {
  const other = await page.context().newPage();
  await other.goto(origin);
  await other.fill(".cm-content", "newer.");
  await sees(page, ".cm-content", "newer.");
  await page.fill("#query", "newer");
  page.once("dialog", (dialog) => dialog.dismiss());
  await click(page, "Reset");
  await other.reload();
  await sees(other, ".cm-content", "newer.");
});

visit("a script that halts shows its errors, and can be asked", async (page) => {
  await page.fill(".cm-content", "a(1 2).\nb(1).\n:- initialization(halt).\n");
  await sees(page, "#problems", "Line 1: Syntax error");
  await sees(page, "#problems", "halted");
  await ask(page, "b(X)");
  await sees(page, ".answer", "X = 1.");
});

visit("chess is played through a channel", async (page) => {
  await choose(page, "chess");
  await sees(page, "#board", "Your move.");
  await click(page, "e2 white pawn");
  await click(page, "e4");
  await sees(page, "#board small", /^1\. e4 \w+$/);
  await sees(page, "#board", "Your move.");
  await click(page, "Undo");
  await page.getByRole("button", { name: "e2 white pawn" }).waitFor();
  await sees(page, "#board", "Your move.");
  await click(page, "g1 white knight");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#board small", /^1\. Nf3 \w+$/);
});

visit("a Sudoku is stepped through", async (page) => {
  await choose(page, "sudoku");
  await sees(page, "#board", "the hardest is x-wing");
  await page.getByLabel("Step", { exact: true }).press("End");
  assert.match(await page.textContent(".sudoku"), /^739614258\d{72}$/);
  await page.getByLabel("Step", { exact: true }).fill("6");
  await click(page, "Forward");
  await sees(page, "#board", "7. claiming");
  assert.equal(await page.locator(".sudoku s").count(), 2);
  await page.getByLabel("Puzzle").fill("11".padEnd(81, "."));
  await page.getByLabel("Puzzle").press("Enter");
  await sees(page, "#board .error", "puzzle: r1c1 and r1c2 both hold 1");
});

visit("the Sudoku page that the command writes needs no script", async (page) => {
  const puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
  const command = process.env.PONENS ?? "../target/debug/ponens";
  await page.goto("about:blank");
  await page.setContent(execFileSync(command, ["sudoku", "explain", "--format", "html", puzzle], { encoding: "utf8" }));
  const shownAt = (step) =>
    step.evaluate((input) => {
      input.click();
      const [digits, candidates, overlays] = [".d", ".c", ".o"].map((kind) => {
        const styles = [...document.querySelectorAll(kind)].map((one) => getComputedStyle(one));
        return styles.filter(({ opacity, display }) => opacity > 0 && display !== "none").length;
      });
      return { digits, hasCandidates: candidates > 0, overlays };
    });
  const steps = page.locator("input[name=step]");
  assert.deepEqual(await shownAt(steps.first()), { digits: 0, hasCandidates: true, overlays: 1 });
  assert.deepEqual(await shownAt(steps.last()), { digits: 60, hasCandidates: false, overlays: 0 });
  assert.equal(await page.locator("script").count(), 0);
});

visit("a cube is turned and solved", async (page) => {
  await choose(page, "cube");
  await page.getByLabel("Moves").fill("R Q");
  await sees(page, "#board .error", "Q");
  await page.getByLabel("Moves").fill("R");
  await click(page, "U");
  await sees(page, "#board", "105 times");
  await click(page, "Solve");
  await sees(page, "#board", "U' R'");
});

visit("every suggested query has an answer", async (page) => {
  for (const id of await page.locator("#programs option").evaluateAll((all) => all.map((option) => option.value))) {
    await choose(page, id);
    for (const suggestion of await page.locator("#suggestions button").all()) {
      await suggestion.click();
      await sees(page, "article:first-child .answer");
    }
    assert.equal(await page.locator("#results .error, #results .warning").count(), 0, id);
  }
});

visit(
  "it fits a phone",
  async (page) => {
    await choose(page, "chess");
    await sees(page, "#board", "Your move.");
    await page.getByRole("button", { name: "d2 white pawn" }).tap();
    await ask(page, "why(mate('6k1/5ppp/8/8/8/8/8/R3K3 w - -', 1, _), [depth(1)])");
    await sees(page, "figure");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  PHONE,
);
