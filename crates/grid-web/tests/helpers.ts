import { expect, type Page, test as base } from "@playwright/test";

/** Fails if the page throws, or asks any other server for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(`${baseURL}`))
        faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, fields: Record<string, string>) {
  await page.goto("about:blank");
  await page.goto(`#${new URLSearchParams(fields).toString()}`);
  await settle(page);
}

/** Waits until the picture is that of the question. */
export async function settle(page: Page) {
  await expect(page.locator("svg.board, [role=alert]").first()).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const status = (page: Page) => page.getByRole("status");
export const pieces = (page: Page) => page.locator("[data-piece]");
export const cell = (page: Page, row: number, column: number, board = "Board") =>
  page
    .getByRole("application", { name: new RegExp(`^${board}`) })
    .locator(`[data-site="${row},${column},0"]`);

export async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

export async function expectCount(page: Page, count: string) {
  await settle(page);
  await press(page, "Count");
  await expect(page.locator(".figure")).toHaveText(count);
}

export async function saved(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return Buffer.concat((await (await download.createReadStream()).toArray()) as Buffer[]);
}

export const upload = (page: Page, label: string, name: string, buffer: Buffer) =>
  page.getByLabel(label).setInputFiles({ name, buffer, mimeType: "" });
