// The browser tests. They wait for states and never for time, so the limits only stop a hang.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const onPath = (program: string) =>
  execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 900_000,
  expect: { timeout: 120_000 },
  use: {
    actionTimeout: 120_000,
    viewport: { width: 1360, height: 860 },
  },
  projects: [
    {
      name: "chromium",
      use: {
        permissions: ["clipboard-read", "clipboard-write"],
        launchOptions: {
          executablePath: process.env.CHROMIUM || onPath("chromium"),
          args: ["--disable-quic"],
        },
      },
    },
    {
      // An ordinary Firefox, through WebDriver BiDi. Playwright stays at 1.64, since later ones
      // send emulation.setMediaFeaturesOverride, which Firefox 153 ESR lacks.
      name: "firefox",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX || onPath("firefox-esr"),
          firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
        },
      },
    },
  ],
});
