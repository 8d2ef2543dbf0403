// The examples on the menu show what `fleetwarden check` reports, and their repairs end green.
// pack/src/tests.rs compares the examples that only a link opens with their cases.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import type { MenuEntry } from "../src/examples.ts";
import { DIST, test } from "./fixtures.ts";

interface Reported {
  policy: string;
  level: string;
  message: string;
  line: number;
}

const COMMAND = process.env.FLEETWARDEN ?? join(DIST, "../target/debug/fleetwarden");

const menu: MenuEntry[] = JSON.parse(
  readFileSync(join(DIST, "playground/examples/menu.json"), "utf8"),
);

function about(topic: string): MenuEntry {
  const entry = menu.find((entry) => entry.topic === topic);
  if (!entry) throw new Error(`the menu has no example of ${topic}`);
  return entry;
}

function run({ input, now }: MenuEntry, ...words: string[]): string {
  const all = [...words, ...(now ? ["--now", now] : [])];
  const { stdout, stderr, error } = spawnSync(COMMAND, all, { input, encoding: "utf8" });
  expect(stdout, error?.message ?? stderr).toBeTruthy();
  return stdout;
}

function fromCommand(entry: MenuEntry, config: string): string[] {
  writeFileSync(config, entry.settings);
  const { findings }: { findings: Reported[] } = JSON.parse(
    run(entry, "check", "-", "--format", "json", "--config", config),
  );
  return findings
    .map(({ line, level, policy, message }) => `line ${line} ${level} ${policy} ${message}`)
    .map((row) => row.replace(/`([^`]+)`/g, "$1"))
    .sort();
}

/** Reads the cards as the user sees them. */
function fromPage(page: Page): Promise<string[]> {
  return page.locator("#findings .card").evaluateAll((cards) =>
    cards
      .map((card) => {
        const text = (selector: string) => card.querySelector(selector)?.textContent;
        const head = [".jump", ".badge", ".policy"].map(text).join(" ");
        return `${head} [${text("h3")}] ${text(".cause")} ${text(".fix span")}`;
      })
      .sort(),
  );
}

test("each example on the menu agrees with the command, and its repair ends green", async ({
  app,
  page,
}, info) => {
  await expect(app.menu.locator("option")).toHaveCount(menu.length + 1);
  expect(new Set(menu.map(({ title }) => title)).size).toBe(menu.length);
  for (const entry of menu) {
    await test.step(entry.id, async () => {
      await app.menu.selectOption(entry.id);
      await expect(page.locator("#incident")).toHaveText(entry.incident);
      await app.settled();
      await expect(app.verdict).not.toHaveClass("pass");
      expect(await fromPage(page)).toEqual(fromCommand(entry, info.outputPath("settings.yaml")));
      await app.click("Repair it");
      await expect(app.verdict).toHaveText("Allowed");
      await expect(page.locator("#repair")).toBeDisabled();
    });
  }
});

test("each policy has a card", async ({ app, page }) => {
  const cards = page.locator("#origins button");
  await expect(cards).toHaveCount(7);
  for (const card of await cards.all()) {
    await card.click();
    await expect(card).toHaveAttribute("aria-pressed", "true");
    await app.settled();
    await expect(page.locator(".finding .policy")).toHaveText(
      await card.locator("code").innerText(),
    );
  }
});

test("a link opens an example that is not on the menu, at any step", async ({ app, page }) => {
  await app.go("#example=finalizer-guard/recorded-orphaning&step=2");
  await expect(app.rules).toHaveText(["orphaned-resources"]);
  await expect(app.menu.locator(":checked")).toContainText("HyperShift may orphan");
  await page.locator("#step").selectOption({ index: 0 });
  await expect(app.rules).toHaveText(["early-removal"]);
  for (const name of ["states", "can-drain", "stuck"]) {
    await app.go(`#example=answers/${name}`);
    await expect(page.locator(".answer")).toHaveCount(1);
  }
  for (const id of ["ha-pdb/none", "../menu", "start/aks-name&step=2"]) {
    await app.go(`#example=${id}`);
    await expect(page.getByRole("alert")).toHaveText("There is no such example.");
  }
});

test("stuck and explain give the command's text, after the findings", async ({ app, page }) => {
  for (const [topic, ...words] of [
    ["stuck", "--from", "-"],
    ["explain", "-"],
  ] as const) {
    await app.go(`#example=${about(topic).id}`);
    const printed = run(about(topic), topic, ...words);
    expect(await page.locator(".answer pre").allTextContents()).toEqual([printed]);
    await expect(page.locator(".finding").first()).toBeInViewport({ ratio: 0.5 });
  }
});

test("each adapter's table has its name", async ({ app, page }) => {
  const { input } = about("explain");
  await app.paste(app.input, `${input}---\n${input.replace("adapter: dns", "adapter: vpc")}`);
  await expect(page.locator(".answer h3")).toHaveText([/adapter dns/, /adapter vpc/]);
});

test("can-drain is a table of the command's answer", async ({ app, page }) => {
  interface Drain {
    name: string;
    outcome: string;
    blockers: { pod: string; fix: string }[];
  }
  const entry = about("can-drain");
  const { nodes }: { nodes: Drain[] } = JSON.parse(
    run(entry, "can-drain", "--from", "-", "--format", "json"),
  );
  await app.go(`#example=${entry.id}`);
  await expect(page.locator(".answer tbody tr")).toHaveCount(nodes.length);
  expect(nodes.some(({ blockers }) => blockers.length)).toBe(true);
  for (const { name, outcome, blockers } of nodes) {
    const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });
    await expect(row.getByRole("cell").first()).toHaveText(outcome);
    for (const { pod, fix } of blockers) {
      await expect(row).toContainText(pod);
      await expect(page.locator(".answer")).toContainText(fix.replaceAll("`", ""));
    }
  }
});
