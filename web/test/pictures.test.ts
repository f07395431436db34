import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as browser from "./browser.js";
import { FAMILY } from "./site.js";

const { ask, assertInView, button, choose, click, misses, press, sees, visit, visitOnBoth, write } = browser;

const overflow = (page) =>
  page
    .locator(".steps")
    .first()
    .evaluate((it) => it.scrollWidth - it.clientWidth);

visitOnBoth("a failure and its reason are in view", async (page) => {
  await write(page, FAMILY);
  await ask(page, "why_not(anc(ann, eli))");
  const reason = page.locator(".step", { hasText: "parent(ann, Z) fails: no clause matches" });
  await assertInView(reason);
  await assertInView(page.locator(".step").first());
  assert.equal(await page.locator(".step", { hasText: "parent(tom, bob)" }).count(), 0);
  await press(page, reason);
  await sees(page, ".step", "has tom for ann");
});

visitOnBoth("a tree that does not fit is an outline, and can be zoomed and fitted", async (page) => {
  await write(page, FAMILY);
  await ask(page, "why(anc(tom, ann))");
  await sees(page, ".tree");
  await ask(page, "search_tree(anc(tom, X))");
  await sees(page, ".outline");
  assert.equal(await overflow(page), 0);
  await click(page, "Tree");
  const whole = await overflow(page);
  await click(page, "Zoom in");
  assert.ok(whole > 0 && (await overflow(page)) > whole);
  await click(page, "Fit");
  assert.equal(await overflow(page), 0);
});

visitOnBoth("a step stays in place, and keeps the focus, while it folds and unfolds", async (page) => {
  await write(page, FAMILY);
  await ask(page, "search_tree(anc(tom, X))");
  for (const form of ["Outline", "Tree", "Zoom out"]) {
    await click(page, form);
    for (const index of [0, 3, -3]) {
      const step = await page.locator("button.step").nth(index).elementHandle();
      await step.scrollIntoViewIfNeeded();
      const before = await step.boundingBox();
      for (const isOpen of ["false", "true"]) {
        await press(page, step);
        assert.equal(await step.getAttribute("aria-expanded"), isOpen);
        const after = await step.boundingBox();
        assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 3, `${form}, step ${index}`);
        assert.ok(await step.evaluate((it) => it === document.activeElement));
      }
    }
  }
});

visitOnBoth("grids and schedules follow the steps, and rules speak in sentences", async (page) => {
  const picture = async () => decodeURIComponent(await page.getAttribute(".film img", "src"));
  await choose(page, "roster");
  await click(page, "Run");
  await sees(page, "figcaption", "1. By “ada wants to be late on Tue”");
  assert.doesNotMatch(await picture(), /#f9cfc9/);
  await page.getByLabel("Step", { exact: true }).fill("3");
  await sees(page, "figcaption", "a contradiction");
  assert.match(await picture(), /#f9cfc9.*>cleo</);
  await choose(page, "schedule");
  await click(page, "Run");
  assert.match(await picture(), /saw/);
  await click(page, "Forward");
  await sees(page, "figcaption", /^2\. /);
  assert.ok(await page.locator(".film img").evaluate((image) => image.decode().then(() => true)));
  await choose(page, "access");
  await click(page, "Run");
  await sees(page, ".step", "bo has clearance 1");
  await misses(page, ".film");
  assert.equal(await button(page, "Outline").getAttribute("aria-pressed"), "true");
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
