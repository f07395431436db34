import assert from "node:assert/strict";
import * as browser from "./browser.js";

const { ask, assertInView, choose, click, downloaded, focused, misses, sees, visit, visitOnBoth, write } = browser;

visit("a ; gives the next answer however the query was run, and is never text there", async (page) => {
  await write(page, "n(1). n(2).");
  await page.fill("#query", "n(X)");
  const ways = [
    () => page.press("#query", "Enter"),
    () => click(page, "Run"),
    () => page.press(".cm-content", "Control+Enter"),
  ];
  for (const [earlier, run] of ways.entries()) {
    await run();
    await page.keyboard.type(";;;");
    await page.locator(".answer", { hasText: "X = 2." }).nth(earlier).waitFor();
    await page.keyboard.type(";");
  }
  assert.equal(await page.inputValue("#query"), "n(X)");
  assert.equal(await page.textContent(".cm-content"), "n(1). n(2).");
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "Program text");
});

visit("a paused query can be extended with a ;", async (page) => {
  await ask(page, "parent(ada, X)");
  await sees(page, ".answer", "X = ben ;");
  await page.keyboard.press("Enter");
  await page.keyboard.type("; true");
  assert.equal(await page.inputValue("#query"), "parent(ada, X); true");
  assert.equal(await page.locator(".answer").count(), 1);
});

visit("errors and output are text", async (page) => {
  await ask(page, "parnt(X, Y)");
  await sees(page, "pre.error", "parent/2");
  await ask(page, "write('<img src=x>')");
  await sees(page, ".output", "<img src=x>");
});

visitOnBoth("the newest answer is in view, and so is Next", async (page) => {
  await ask(page, "between(1, 100, X)");
  for (let answer = 1; answer <= 35; answer++) {
    await sees(page, ".answer", `X = ${answer} ;`);
    await click(page, "Next");
  }
  await assertInView(page.locator(".answer", { hasText: "X = 36 ;" }));
  await assertInView(browser.button(page, "Next"));
});

visitOnBoth("whatever is cut says so, and can be shown or saved", async (page) => {
  await ask(page, "X is 10**100000, Y = done");
  await sees(page, ".answer", /^X = 10+… 99,505 more characters left out.*,\nY = done\.$/);
  assert.equal((await downloaded(page, "Save all")).text, `X = 1${"0".repeat(100_000)}`);
  await click(page, "Show more");
  await click(page, "Show more");
  await misses(page, ".cut");
  await ask(page, "numlist(1, 110, L)");
  await sees(page, ".answer", "109, 110].");
  await ask(page, "forall(between(1, 50000, N), (print(N), nl))");
  await sees(page, "article:first-child .answer", "true.");
  assert.match((await downloaded(page, "Save all")).text, /^1\n2\n.*\n50000\n$/s);
});

visit("answers from an earlier program say so", async (page) => {
  await ask(page, "parent(ada, X)");
  await sees(page, ".answer", "X = ben ;");
  await write(page, "parent(ada, zoe).");
  await sees(page, "#outdated", "The program has changed");
  await click(page, "Next");
  await sees(page, "article", /before your change.*X = cleo/s);
  await ask(page, "member(X, [1, 2]), parent(ada, Y)");
  await sees(page, ".answer", "zoe");
  await write(page, "parent(ada, kim).");
  await click(page, "Run it anew");
  await sees(page, ".answer", "kim");
  await misses(page, "#outdated p");
});

visit("each singleton is marked where it stands", async (page) => {
  await write(page, "a(X, X). b(Y) :-\n\ta('Zeta é', Y),\n\ta(Y, Zeta). e(Ä, X).");
  await sees(page, "#problems", "Line 3: Singleton variables: [Zeta]");
  assert.deepEqual(await page.locator(".cm-lintRange-warning").allTextContents(), ["Zeta", "Ä", "X"]);
  assert.equal(await page.locator(".cm-line:nth-child(3) .cm-lintRange-warning").count(), 3);
});

visit("a long search shows its progress, and stops", async (page) => {
  await choose(page, "ruler");
  await ask(page, "ruler(14, Marks)");
  await sees(page, "#progress", /Running… \d+ s, labeling: best \d+/);
  await page.keyboard.press("Escape");
  await sees(page, ".remark", "Stopped.");
  assert.equal(await focused(page), "query");
});

visit("a runaway stops, and the text survives", async (page) => {
  await choose(page, "own");
  await write(page, "loop :- write(again_and_again), loop.\nbroken(1 2).\n");
  await sees(page, ".cm-lintRange-error", /^2$/);
  await ask(page, "loop");
  await sees(page, ".remark", "is left out");
  await click(page, "Stop");
  await sees(page, ".remark", "Stopped.");
  await ask(page, "X = 1");
  await sees(page, ".answer", "X = 1.");
  await ask(page, "loop");
  await page.reload();
  await sees(page, "#problems", "Line 2: Syntax error");
  assert.equal(await page.inputValue("#query"), "loop");
});

visit("what a loop has written shows while it runs, or is said to be missing", async (page) => {
  await ask(page, "forall(between(1, 2000, X), (writeln(X), flush_output)), repeat, fail");
  await sees(page, ".output", "1999");
  await ask(page, "forall(between(1, 30000, X), (writeln(X), flush_output)), repeat, fail");
  await sees(page, "article:first-child .cut", /\d{3},\d{3} more/);
  await page.waitForTimeout(1000);
  await click(page, "Stop");
  await sees(page, ".remark", "may be missing");
});

visit("the editor's check names its limits", async (page) => {
  await write(page, ":- repeat, fail.");
  await sees(page, "#problems", "has 2 seconds");
});

visit("a script that halts shows its errors, and can be asked", async (page) => {
  await write(page, "#!/usr/bin/env ponens\na(1 2).\nb(1).\n:- initialization(halt).\n");
  await sees(page, "#problems li:first-child", "Line 2: Syntax error");
  await sees(page, "#problems", "halted");
  await ask(page, "b(X)");
  await sees(page, ".answer", "X = 1.");
});

for (const file of ["ponens.wasm", "worker.js"]) {
  const work = async (page) => {
    await sees(page, "#notice", "could not be downloaded");
    await choose(page, "cube");
    await ask(page, "X = 1");
    await sees(page, "#results .error", "could not be downloaded");
    await page.context().unrouteAll();
    await click(page, "Run");
    await sees(page, ".answer", "X = 1.");
    await misses(page, "#notice p");
    await browser.says(page, "Done 6 times");
  };
  const prepare = (context) => context.route(`**/${file}`, (route) => route.abort());
  visit(`a failed download of ${file} is told, and tried again`, work, { prepare, tolerated: /ERR_FAILED/ });
}

visit("the editor marks what the linter finds", async (page) => {
  await write(page, 'p(X) :- p(Y), q(X, Y).\nq(é, X) :- lenght(X, _), format("~w").');
  await sees(page, "#problems", /Line 2: lenght\/2 is not defined.*Did you mean length\/2/s);
  assert.deepEqual(await page.locator(".cm-lintRange-warning").allTextContents(), ["p", "lenght", "format"]);
});
