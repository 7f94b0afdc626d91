// The counts are published ones, or small enough to see.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import {
  cell,
  enter,
  expectCount,
  open,
  pieces,
  press,
  saved,
  settle,
  status,
  test,
  upload,
} from "./helpers";

test("the gallery has its published counts", async ({ page }) => {
  await open(page, { view: "solve" });
  for (const [name, count] of [
    ["Pentominoes", "2,339"],
    ["Calendar", "48"],
    ["Soma cube", "240"],
    ["Hexiamonds", "156"],
    ["Tetrahexes", "9"],
    ["Aztec diamond", (2n ** 136n).toLocaleString("en")],
  ] as const) {
    await press(page, name);
    await expectCount(page, count);
    await press(page, "Random tiling");
    await expect(pieces(page).first()).toBeVisible();
  }
});

test("the calendar names its cells", async ({ page }) => {
  await open(page, { view: "solve" });
  await press(page, "Calendar");
  await expect(page.locator(".caption")).toHaveCount(12 + 31);
  await expect(page.locator(".caption")).toContainText(["Jan", "Dec", "31"]);
});

test("tilings are paged, packed, or shown not to exist", async ({ page }) => {
  await open(page, { view: "solve", board: "2x3" });
  await press(page, "Show tilings");
  await press(page, "Next");
  await expect(status(page)).toContainText("Tiling 2");
  await press(page, "Next");
  await expect(status(page)).toContainText("Tiling 2 of 2");
  await press(page, "Previous");
  await expect(status(page)).toContainText("Tiling 1 of 2");

  await press(page, "Cut chessboard");
  await press(page, "Count");
  await expect(status(page)).toContainText("There is no tiling");
  await expect(page.getByAltText("The colouring")).toBeVisible();
  await press(page, "Pack");
  await expect(status(page)).toContainText("cover 60 cells. No packing covers more");
});

test("a board is drawn with the mouse or the keyboard, and undone", async ({ page }) => {
  await open(page, { view: "solve", board: "2x4", tiles: "dominoes" });
  await cell(page, 0, 3).dragTo(cell(page, 1, 3));
  await expect(page.locator(".stage .blocked")).toHaveCount(2);
  await expectCount(page, "3");
  await expect(page.locator(".command")).toHaveText("boardcover count board.txt --tiles dominoes");
  await press(page, "Undo");
  await expectCount(page, "5");

  const board = page.getByRole("application", { name: /^Board/ });
  for (const key of ["ArrowRight", "Space", "ArrowDown", "Enter"]) await board.press(key);
  await expect(page).toHaveURL(/board=%23...%0A%23...%0A/);
  await page.keyboard.press("Control+z");
  await expect(page.locator(".stage .blocked")).toHaveCount(1);
});

for (const [lattice, board, row, column] of [
  ["hex", "hexagon:2", 0, 2],
  ["triangle", "hexagon:1", 0, 0],
  ["", "2x2x2", 0, 0],
] as const) {
  test(`a cell of ${board} is blocked, and the frame stays`, async ({ page }) => {
    await open(page, { view: "solve", board, lattice, tiles: "any1" });
    const sites = () =>
      page.locator(".stage .cell").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
    const [before, blocked] = [await sites(), await page.locator(".stage .blocked").count()];
    await cell(page, row, column).click();
    await expect(page.locator(".stage .blocked")).toHaveCount(blocked + 1);
    expect(await sites()).toEqual(before);
  });
}

test("a tile is drawn, and pieces are laid by hand", async ({ page }) => {
  await open(page, { view: "solve", board: "1x4" });
  await page.getByText("Draw a tile").click();
  await cell(page, 0, 0, "New tile").dragTo(cell(page, 0, 1, "New tile"));
  await page.getByLabel("Use it exactly once").uncheck();
  await press(page, "Use it alone");
  await expect(page.getByLabel("List of tiles")).toHaveValue("I2");

  await press(page, "I2");
  await settle(page);
  await cell(page, 0, 0).click();
  await press(page, "Can it be finished?");
  await expect(status(page)).toContainText("Yes");
  await cell(page, 0, 1).click();
  await expect(pieces(page)).toHaveCount(0);

  await open(page, { view: "solve", board: ".AA.", placed: "1", tiles: "I2" });
  await press(page, "Can it be finished?");
  await expect(status(page)).toContainText("It cannot be finished");
});

test("a solid turns and comes apart", async ({ page }) => {
  await open(page, { view: "solve", board: "3x3x3", tiles: "soma" });
  await press(page, "Show tilings");
  await expect(pieces(page)).toHaveCount(7);
  const face = page.locator(".solid .face").last();
  for (const control of [
    page.getByRole("application", { name: "The solid" }),
    page.getByLabel("Pull apart"),
  ]) {
    const before = (await face.getAttribute("d")) ?? "";
    await control.press("ArrowRight");
    await expect(face).not.toHaveAttribute("d", before);
  }
});

test("Stop ends a long count, and a refusal keeps the drawing", async ({ page }) => {
  await open(page, { view: "solve", board: "5x6x6", tiles: "pentacubes" });
  await press(page, "Count");
  await expect(page.getByRole("progressbar")).toHaveAttribute("max");
  await press(page, "Stop");
  await expect(status(page)).toHaveText("Stopped.");
  await enter(page, "Size", "4000x4000");
  await expect(page.getByRole("alert")).toContainText("up to 20000 cells");
  await expect(page.locator(".stage .cell")).toHaveCount(180);
  await press(page, "Soma cube");
  await expectCount(page, "240");
});

test("files open and save", async ({ page }) => {
  await open(page, { view: "solve", board: "3x3x3", tiles: "soma", distinct: "1" });
  const [board, tiles, svg] = [
    await saved(page, "Save board"),
    await saved(page, "Save tiles"),
    await saved(page, "Save SVG"),
  ];
  await open(page, { view: "solve", board: "1x1", distinct: "1" });
  await upload(page, "Open board", "a.txt", Buffer.from(`\ufeff${board.toString()}`, "utf16le"));
  await upload(page, "Open tiles", "b.txt", tiles);
  await expect(page.locator(".tile")).toHaveCount(7);
  await expectCount(page, "240");

  await upload(
    page,
    "Open board",
    "cubes.xmpuzzle",
    readFileSync("../../docs/examples/cubes.xmpuzzle"),
  );
  await expect(page.getByText("this is problem 1 of 2")).toBeVisible();
  await expectCount(page, "240");
  await upload(page, "Open board", "c.svg", svg);
  await expect(page.getByLabel("List of tiles")).toHaveValue("soma");
  await upload(page, "Open tiles", "d.txt", Buffer.from("#.#"));
  await expect(page.getByRole("alert")).toContainText("not connected");
  await expectCount(page, "240");
});
