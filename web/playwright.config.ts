import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** Without either, Playwright takes the browser that `npx playwright install chromium` fetches. */
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

export default defineConfig({
  workers: 2,
  reporter: "list",
  forbidOnly: true,
  // These only end a run that hangs: no test depends on how long anything takes.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath, args: ["--disable-quic"] },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", workers: 1, testDir: "bench", testMatch: "*.ts" },
  ],
});
