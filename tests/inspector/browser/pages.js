// Writes pages with the built command, and opens them in the Chromium that is on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../../..");
const thymos = process.env.THYMOS ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/thymos");
const folder = mkdtempSync(join(tmpdir(), "inspector-"));

const candidates = process.env.PATH.split(delimiter).flatMap((it) => [
  join(it, "chromium"),
  join(it, "chromium-browser"),
]);
const executablePath = candidates.find(existsSync);
assert(executablePath, "chromium is not on PATH");
const browser = await chromium.launch({ executablePath });

export async function finish() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

let written = 0;

export function write(...command) {
  const file = join(folder, `${written++}.html`);
  execFileSync(thymos, [...command, "--html", file], { cwd: root, stdio: ["ignore", "ignore", "inherit"] });
  return file;
}

/** Two frames, since the page draws on the next one. */
export const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function seek(page, frame) {
  await page.locator("#scrubber").fill(String(frame));
  await drawn(page);
}

/** Uses a page, and fails if it wrote to the console or asked for anything beyond itself. */
export async function visit(file, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, ...options });
  const [address, troubles] = [pathToFileURL(file).href, []];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on(
    "request",
    (request) => request.url() === address || request.url().startsWith("data:") || troubles.push(request.url()),
  );
  try {
    await page.goto(address);
    await page.waitForSelector("#seconds:not(:empty)");
    await drawn(page);
    await use(page);
    await drawn(page);
  } finally {
    await page.close();
    assert.deepEqual(troubles, []);
  }
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await drawn(page);
}

export async function click(page, selector) {
  await page.locator(selector).first().click();
  await drawn(page);
}

export const text = (page, selector) => page.locator(selector).first().textContent();
