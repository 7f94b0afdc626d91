// The answers are the judges' own.

import { expect } from "@playwright/test";

import { open, pieces, press, status, test } from "./helpers";

test("a lesson steps, goes back and skips to a tiling", async ({ page }) => {
  await open(page, {});
  await expect(page.locator(".code [aria-current=true]")).toHaveText("cell = the first open cell");
  await press(page, "Step");
  await expect(pieces(page)).toHaveCount(1);
  await expect(page.locator(".code [aria-current=true]")).toHaveText("place(tile)");
  await press(page, "Back");
  await expect(pieces(page)).toHaveCount(0);
  await press(page, "Next tiling");
  await expect(status(page)).toContainText("this is tiling 1");
  await expect(page.locator(".stack li")).toHaveCount(8);
  await press(page, "Back");
  await expect(status(page)).toContainText("Lay tile 8");

  await press(page, "Step");
  const sentence = await status(page).innerText();
  await expect(page).toHaveURL(new RegExp(`step=${Number(/\d+/.exec(sentence)?.[0]) - 1}&`));
  await page.reload();
  await expect(status(page)).toContainText("this is tiling 1");
});

for (const [lesson, sample, ending] of [
  ["backtrack", "judge3", "gives 1,514 tilings"],
  ["window", "judge2", "gives 2 tilings"],
  ["sweep", "judge3", "counted 1,514 tilings"],
  ["paths", "judge1", "the winner covers 19"],
  ["paths", "judge3", "the winner covers 7"],
] as const) {
  test(`${lesson} plays ${sample} to its end`, async ({ page }) => {
    await open(page, { lesson, sample });
    await page.getByRole("slider").press("End");
    await press(page, "Play");
    await expect(status(page)).toContainText(ending);
  });
}

test("the T has its own step, and states merge", async ({ page }) => {
  await open(page, { lesson: "paths", sample: "own", input: "9 9 9\n# 9 #" });
  await press(page, "Next best");
  await expect(status(page)).toContainText("No path draws a T");
  await open(page, { lesson: "sweep", sample: "own", input: "...\n..." });
  await press(page, "Next merge");
  await expect(status(page)).toContainText("1 + 1 = 2");
});

test("a bad board of one's own keeps the last good one", async ({ page }) => {
  await open(page, {});
  await page.getByLabel("Or type a board").fill("..\n.#");
  await expect(page.locator("svg.board .cell")).toHaveCount(4);
  await page.getByLabel("Or type a board").fill(".".repeat(21));
  await expect(page.getByRole("alert")).toContainText("up to 20x20");
  await expect(page.locator("svg.board .cell")).toHaveCount(4);
});
