// The browser tests. They wait for states and never for time, so the limits only stop a hang.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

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
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: process.env.CHROMIUM || onPath(), args: ["--disable-quic"] },
  },
});
