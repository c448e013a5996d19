// Measures the page of a five-minute match of four bots. THYMOS names the build, which should be a release.

import { statSync } from "node:fs";
import { finish, visit, write } from "./pages.js";

const began = performance.now();
const file = write("arena", "hubot", "berserker", "coward", "emotionless", "--seconds", "300");
console.log(
  `written in ${((performance.now() - began) / 1000).toFixed(1)} s: ${(statSync(file).size / 1e6).toFixed(2)} MB`,
);

/** In the page. Moves the scrubber on each frame of the screen, and gives the time between frames. */
async function scrub(stride) {
  const [scrubber, gaps] = [document.getElementById("scrubber"), []];
  let before = await new Promise(requestAnimationFrame);
  for (let move = 1; move <= 300; move++) {
    scrubber.value = (move * stride) % scrubber.max;
    scrubber.dispatchEvent(new Event("input"));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    before = now;
  }
  return gaps.sort((a, b) => a - b);
}

await visit(file, async (page) => {
  console.log(`open in ${((await page.evaluate(() => performance.now())) / 1000).toFixed(1)} s`);
  for (const stride of [1, 10, 997]) {
    const gaps = await page.evaluate(scrub, stride);
    const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
    console.log(`${stride} ticks a move: ${rate.toFixed(0)} frames a second, 95% within ${gaps[284].toFixed(0)} ms`);
  }
});
await finish();
