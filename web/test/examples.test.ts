/** Every example on each screen, with a screenshot to look at. */

import assert from "node:assert/strict";
import { assertAccessible, choose, DESKTOP, PHONE, sees, shoot, visit } from "./browser.js";

const ids = (page) => page.locator("#programs option").evaluateAll((all) => all.map((option) => option.value));

async function run(page, suggestion) {
  await suggestion.click();
  await sees(page, "article:first-child .answer");
  assert.equal(await page.locator("#results .error, #results .warning, #problems li").count(), 0);
}

visit("every suggested query has an answer", async (page) => {
  for (const id of await ids(page)) {
    await choose(page, id);
    for (const suggestion of await page.locator("#suggestions button").all()) await run(page, suggestion);
  }
});

for (const [screen, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const work = async (page) => {
    for (const id of await ids(page)) {
      await choose(page, id);
      for (const first of await page.locator("#suggestions button:first-child").all()) await run(page, first);
      await page.locator(".status:not([data-status=ready])").waitFor({ state: "detached" });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width, id);
      const corrected = 'textarea:not([autocorrect=off]), .cm-content:not([autocorrect=off]), [spellcheck="true"]';
      assert.equal(await page.locator(corrected).count(), 0);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await assertAccessible(page);
        await shoot(page, `${screen} ${colorScheme} ${id}`);
      }
    }
  };
  visit(`every example fits a ${screen}, and axe finds no serious fault`, work, options);
}
