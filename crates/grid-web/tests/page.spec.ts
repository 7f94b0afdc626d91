import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import {
  cell,
  enter,
  expectCount,
  open,
  press,
  saved,
  settle,
  status,
  test,
  upload,
} from "./helpers";

test("the best placements are ranked on a heat map", async ({ page }) => {
  await open(page, { view: "best" });
  await page.getByLabel("Rows of numbers").fill("a,b,c\n1,9,2\n8,7,6");
  const first = page.getByRole("list", { name: "Ranking" }).getByRole("button").first();
  await expect(first).toHaveText("30 T4 row 1, column 2");
  await enter(page, "List of tiles", "I2");
  await page.getByLabel("Seek the smallest sum").check();
  await expect(first).toHaveText("8 I2 row 1, column 3");
  await expect(page.locator(".command")).toHaveText(
    "tetromino best grid.txt --tiles I2 --top 5 --min",
  );

  await open(page, { view: "best", tiles: "I2", min: "1" });
  const row = (last: number) => `${"5 ".repeat(599)}${last}\n`;
  await upload(page, "Open grid", "large.txt", Buffer.from(row(5).repeat(499) + row(-7)));
  await expect(first).toHaveText("-2 I2 row 499, column 600");
  await expect(page.getByText("too long for the address")).toBeVisible();
});

// These were made by version 1 of the links, and must never be edited.
test("links of each version open", async ({ page }) => {
  await page.goto("#v=1&view=solve&board=2x2&wrap=torus&tiles=dominoes&lang=en");
  await expectCount(page, "8");
  await page.goto(
    "#v=1&view=solve&board=AA..%0A....%0A&placed=1&tilesFile=%5Bred%5D%0A%23%23&lang=en",
  );
  await expect(page.locator(".tile")).toHaveText("red");
  await expectCount(page, "2");
  await page.goto("#v=1&view=best&grid=12%0A34&digits=1&tiles=I2&min=1&lang=en");
  await expect(page.locator(".ranking strong")).toHaveText("3");
  await page.goto("#v=1&view=learn&lesson=window&sample=judge2&step=9999&lang=ko");
  await expect(status(page)).toContainText("2가지입니다");
  await page.goto("#v=2&view=solve");
  await expect(page.getByRole("alert")).toContainText("더 새로운 버전");
});

test("text from a link stays text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await open(page, { view: "solve", board: "1x2", tilesFile: `[${name}]\n##\n[b]\n##` });
  await expect(page.locator(".tile").first()).toHaveText(`1 ${name}`);
  await press(page, "Show tilings");
  await expect(status(page)).toContainText("Tiling 1");
  expect((await saved(page, "Save SVG")).toString()).not.toContain("<img");
  await open(page, { view: "solve", board: "2x2", tiles: `$(ls) '${name}` });
  await expect(page.getByRole("alert")).toContainText("$(ls)");
  await expect(page.locator(".command")).toHaveText(
    `boardcover count 2x2 --tiles '$(ls) '\\''${name}'`,
  );
  await expect(page.locator("main img")).toHaveCount(0);
});

for (const [lang, colorScheme, width] of [
  ["en", "light", 1280],
  ["ko", "dark", 360],
] as const) {
  test.describe(`${lang}, ${colorScheme}, ${width} pixels wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 }, hasTouch: true });
    const views: Record<string, string>[] = [
      { lesson: "window" },
      { lesson: "sweep" },
      { view: "solve", board: "3x3x3", tiles: "soma" },
      { view: "best" },
    ];

    test("every view is accessible, and fits", async ({ page }) => {
      for (const view of views) {
        await open(page, { ...view, lang });
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes[0]?.html])).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
    });

    test("a finger draws", async ({ page }) => {
      await open(page, { view: "solve", board: "2x2" });
      await cell(page, 1, 1).tap();
      await expect(page.locator(".stage .blocked")).toHaveCount(1);
      await settle(page);
    });
  });
}
