/** Drives the built page in Chromium, which is `CHROMIUM` or Debian's headless shell. Screenshots go to `target/screenshots`. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { onPath, origin } from "./site.js";

const executablePath = process.env.CHROMIUM ?? onPath("chromium-headless-shell");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export const shoot = (page, name, fullPage = true) =>
  page.screenshot({ path: `../target/screenshots/${name.replace(/\W+/g, "-")}.png`, fullPage });

/** `prepare` gets the browser's context before the page opens. `tolerated` matches errors that the test provokes. */
export function visit(name, work, { prepare, tolerated, ...options } = DESKTOP) {
  test(name, async () => {
    const context = await browser.newContext({ ...DESKTOP, ...options });
    const faults = [];
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
    context.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await prepare?.(context);
    const page = Object.assign(await context.newPage(), { hasTouch: options.hasTouch });
    try {
      await page.goto(origin);
      await work(page);
    } catch (error) {
      await shoot(page, `failed ${name}`);
      throw error;
    } finally {
      await context.close();
    }
    assert.deepEqual(
      faults.filter((fault) => !tolerated?.test(fault)),
      [],
    );
  });
}

/** `early` runs while the engine is still being downloaded. */
export function visitEarly(name, early, late) {
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  const prepare = (context) => context.route("**/ponens.wasm", (route) => released.then(() => route.continue()));
  visit(
    name,
    (page) =>
      early(page)
        .finally(release)
        .then(() => late(page)),
    { prepare },
  );
}

export function visitOnBoth(name, work) {
  visit(name, work);
  visit(`${name}, on a phone`, work, PHONE);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, locator) => (page.hasTouch ? locator.tap() : locator.click());
export const click = (page, name) => press(page, button(page, name).first());
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const misses = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor({ state: "detached" });
export const says = (page, text) => sees(page, ".status", text);
export const choose = (page, id) => page.selectOption("#programs", id);
export const write = (page, program) => page.fill(".cm-content", program);
export const example = (name) => readFileSync(`examples/${name}.pl`, "utf8");
export const focused = (page) =>
  page.evaluate(
    () => document.activeElement.id || document.activeElement.ariaLabel || document.activeElement.textContent,
  );

export async function ask(page, query) {
  await page.fill("#query", query);
  await page.press("#query", "Enter");
}

export async function anotherTab(page) {
  const other = await page.context().newPage();
  await other.goto(origin);
  return other;
}

/** Opens the link that Share gives, in a browser that has stored nothing. */
export async function openShared(page) {
  await click(page, "Share");
  const link = await page.getByLabel("Link to this program").inputValue();
  await page.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
  await page.goto("about:blank");
  await page.goto(link);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** All of it is on the screen, and no scrolling box hides any of it. */
export async function assertInView(locator) {
  const share = await locator.evaluate(
    (element) =>
      new Promise((resolve) => new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio)).observe(element)),
  );
  assert.ok(share > 0.98, `only ${share} of ${locator} is in view`);
}

export async function assertAccessible(page) {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
