// The page's speed targets. It needs `boardcover` on the PATH, and an idle machine.

import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";

import { expect } from "@playwright/test";

import { open, press, status, test } from "./helpers";

const RUNS = 15;
const median = (times: number[]) =>
  times.toSorted((one, other) => one - other)[times.length >> 1] ?? NaN;

test("the first lesson needs at most 500 KB", async ({ page }) => {
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (response) =>
    bodies.push(page.request.get(response.url()).then((it) => it.body())),
  );
  await open(page, {});
  await press(page, "Step");
  await expect(status(page)).toContainText("Lay tile 1");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`${bodies.length} files, ${bytes} bytes after gzip`);
  expect(bytes).toBeLessThan(500_000);
});

for (const [board, tiles] of [
  ["6x10", "pentominoes:1"],
  ["18x18", "L3"],
] as const) {
  test(`${tiles} on ${board} takes at most 3x the native time`, async ({ page }) => {
    await open(page, { view: "solve", board, tiles });
    const [ours, native]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      ours.push(await page.evaluate(timeOneCount));
      const start = performance.now();
      execFileSync("boardcover", ["count", board, "--tiles", tiles, "--threads", "1"]);
      native.push(performance.now() - start);
    }
    const times = [ours[0], median(ours), median(native)].map((time) => time?.toFixed(1));
    console.log(`${board}: ${times[0]} ms at first, then ${times[1]} ms; natively ${times[2]} ms`);
    expect(median(ours)).toBeLessThan(3 * median(native));
  });
}

test("the page draws its frames while it counts", async ({ page }) => {
  await open(page, { view: "solve", board: "5x6x6", tiles: "pentacubes" });
  await press(page, "Count");
  const longest = await page.evaluate(async () => {
    const frames: number[] = [];
    while (frames.length < 120) frames.push(await new Promise(requestAnimationFrame));
    return Math.max(...frames.map((time, index) => time - (frames[index - 1] ?? time)));
  });
  console.log(`the longest frame took ${longest.toFixed(0)} ms`);
  await press(page, "Stop");
  expect(longest).toBeLessThan(100);
});

/** From the click to the count on the page, in milliseconds. */
async function timeOneCount(): Promise<number> {
  const start = performance.now();
  document.querySelector<HTMLElement>(".primary")?.click();
  await new Promise((resolve) => {
    const watcher = new MutationObserver(
      () => document.querySelector(".figure") && resolve(watcher.disconnect()),
    );
    watcher.observe(document.body, { childList: true, subtree: true });
  });
  return performance.now() - start;
}
