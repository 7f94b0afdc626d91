import { defineConfig } from "@playwright/test";

const port = process.env.PORT ?? "4188";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  // A busy machine may take this long to compile the solver's module.
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    // Without this variable, it is the browser of `npx playwright install chromium`.
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `npm run serve -- --port ${port}`, port: Number(port) },
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "*.bench.ts", fullyParallel: false },
  ],
});
