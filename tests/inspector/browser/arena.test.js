// The page of `thymos arena`, used as a person would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, drawn, finish, press, save, seek, text, visit, write } from "./pages.js";

after(finish);
const match = write("arena", "hubot", "coward", "player", "--map", "pit", "--seconds", "16");
const chosen = (page) => text(page, '.bot[aria-pressed="true"] b');

test("a bot is chosen by its tab, by a key, or on the field", () =>
  visit(match, async (page) => {
    assert.equal(await chosen(page), "hubot");
    await click(page, '.bot:has-text("coward")');
    assert.equal(await chosen(page), "coward");
    assert.equal(await text(page, "#file option"), "coward.agent");
    await press(page, "3");
    assert.equal(await chosen(page), "coward", "a scripted player has no mind to show");
    await click(page, '[data-bot="0"] .head');
    assert.equal(await text(page, ".body.chosen text"), "#1 hubot");
    await press(page, "2");
    assert.equal(await chosen(page), "coward");
    const small = await page.locator(".floor").boundingBox();
    await press(page, "f");
    assert((await page.locator(".floor").boundingBox()).width > 1.4 * small.width);
  }));

test("scrubbing moves the field and the timeline, and a why leads to its source", () =>
  visit(match, async (page) => {
    const looks = () =>
      page.evaluate(() => [
        document.querySelector(".body.chosen").getAttribute("transform"),
        document.querySelector("canvas").toDataURL(),
      ]);
    await press(page, "2");
    const before = await looks();
    const { x, y, width, height } = await page.locator("#scrubber").boundingBox();
    await page.mouse.move(x + 3, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 12 });
    await page.mouse.up();
    await drawn(page);
    assert.equal(await text(page, "#seconds"), "0:16.0");
    (await looks()).forEach((now, position) => assert.notEqual(now, before[position]));

    await click(page, '.lane button:has-text("legs")');
    await click(page, ".change");
    assert.equal(await text(page, "#tick"), `tick ${await text(page, '.change[aria-current="true"] .when')}`);
    const link = page.locator("#tree .place:visible").last();
    await link.click();
    const place = `${await text(page, "#file option:checked")}:${await page.getAttribute("#code [aria-current]", "data-line")}`;
    assert.equal(place, await link.getAttribute("title"));
  }));

test("the believed distance to a foe in sight passes through it", () =>
  visit(match, async (page) => {
    await click(page, '.lane button:has-text("hands")');
    await press(page, "n");
    const [, foe] = (await text(page, "#tree .text")).match(/^attack\(#(\d)\)/);
    const isOnBand = await page.evaluate((position) => {
      const { e: x, f: y } = document.querySelector(`[data-bot="${position}"]:not(.unseen)`).transform.baseVal[0]
        .matrix;
      const near = (band) =>
        Array.from({ length: 201 }, (_, at) => band.getPointAtLength((band.getTotalLength() * at) / 200));
      return [...document.querySelectorAll("path.band")]
        .flatMap(near)
        .some((it) => Math.hypot(it.x - x, it.y - y) < 0.2);
    }, foe - 1);
    assert(isOnBand);
    const row = page.locator(`.belief:has([title="distance(#${foe})"])`);
    const [belief, truth] = [await row.locator(".interval").boundingBox(), await row.locator(".truth").boundingBox()];
    assert(Math.abs(belief.x + belief.width / 2 - truth.x - truth.width / 2) < 1);
  }));

test("names stay text on the field", () => {
  const [agent, map] = [save("<img src=x>.agent", "action roam"), save("<u>&amp;.txt", "######\n#S..S#\n######\n")];
  return visit(write("arena", agent, "reactive", "--map", map, "--seconds", "1"), async (page) => {
    await seek(page, 5);
    assert.equal(await text(page, ".body.chosen text"), "#1 <img src=x>");
    assert.equal(await text(page, "#title"), "<u>&amp;, seed 0");
    assert.equal(await page.locator("img, u").count(), 0);
  });
});
