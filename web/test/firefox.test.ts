/** The main paths in Firefox, which is `FIREFOX` or `firefox-esr` on the path. Playwright cannot drive that build. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { EASY, onPath, origin } from "./site.js";

const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
after(() => browser.close());

const page = await browser.newPage();
await page.setViewport({ width: 1280, height: 800 });
await page.goto(origin);

const find = (selector, text) =>
  page.waitForSelector(`${selector}::-p-text(${JSON.stringify(text)})`, { timeout: 60_000 });
const sees = (selector, text) =>
  page.waitForSelector(`::-p-xpath(//*[contains(@class, "${selector}")][contains(., "${text}")])`, { timeout: 60_000 });
const click = async (name) => (await find("button", name)).click();
const square = async (name) => (await page.waitForSelector(`.squares [aria-label^=${name}]`)).click();

async function fill(selector, text) {
  await page.focus(selector);
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type(text);
}

test("in Firefox, answers come one by one, and a tree fits and folds in place", async () => {
  await fill("#query", "parent(ada, Child)\n;");
  await sees("answer", "Child = cleo.");
  await fill("#query", "search_tree(ancestor(ada, Who))\n");
  await page.waitForSelector(".outline");
  await click("Tree");
  await click("Fit");
  assert.equal(await page.$eval(".steps", (it) => it.scrollWidth - it.clientWidth), 0);
  const [, step] = await page.$$("button.step");
  const before = await step.boundingBox();
  await step.click();
  const after = await step.boundingBox();
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 3);
  assert.equal(await page.$eval("#query", (field) => field.autocorrect), false);
});

test("in Firefox, a program is edited, checked, kept and shared", async () => {
  await fill(".cm-content", "mine(1 2).");
  await sees("error", "Line 1: Syntax error");
  await page.reload();
  await sees("cm-content", "mine(1 2).");
  await click("Share");
  const link = await (await page.waitForSelector("#notice input")).evaluate((field) => field.value);
  await page.evaluate((link) => location.assign(link), link);
  await page.waitForSelector("option[value='link:1']:checked");
});

test("in Firefox, the pictures and the boards work", async () => {
  await page.select("#programs", "roster");
  await click("Run");
  await (await page.waitForSelector(".film img")).evaluate((image) => image.decode());
  await page.select("#programs", "cube");
  await sees("status", "Done 6 times");
  await page.select("#programs", "chess");
  await sees("status", "Your move.");
  await square("e2");
  await square("e4");
  await sees("record", "1. e4 ");
  await page.select("#programs", "sudoku");
  await sees("status", "x-wing");
  await fill("#puzzle", EASY);
  await sees("status", "the hardest is naked single");
  await square("r1c3");
  await page.keyboard.press("4");
  await page.waitForSelector("[aria-label='r1c3 4']");
  await click("Hint");
  await sees("status", "Look at");
  await page.screenshot({ path: "../target/screenshots/firefox.png" });
});
