// Every step of every example shows what `fleetwarden check` reports for the same text.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { type Entry, type ExampleStep, fragmentOf } from "../src/examples.ts";
import { DIST, test } from "./fixtures.ts";

interface Reported {
  policy: string;
  level: string;
  message: string;
  line: number;
}

const COMMAND = process.env.FLEETWARDEN ?? join(DIST, "../target/debug/fleetwarden");

const read = <T>(name: string): T =>
  JSON.parse(readFileSync(join(DIST, `playground/examples/${name}.json`), "utf8"));
const entries = read<Entry[]>("index");

function fromCommand({ input, settings, now }: ExampleStep, config: string): string[] {
  writeFileSync(config, settings);
  const options = ["--format", "json", "--config", config, ...(now ? ["--now", now] : [])];
  const run = spawnSync(COMMAND, ["check", "-", ...options], { input, encoding: "utf8" });
  expect(run.stdout, run.error?.message ?? run.stderr).toBeTruthy();
  const report: { checked: number; findings: Reported[]; errors: Reported[] } = JSON.parse(
    run.stdout,
  );
  return [
    `${report.checked} checked`,
    ...report.findings.map(
      (finding) => `line ${finding.line} ${finding.level} ${finding.policy} ${finding.message}`,
    ),
    ...report.errors.map((error) => `line ${error.line} error ${error.message}`),
  ]
    .map((row) => row.replace(/`([^`]+)`/g, "$1"))
    .sort();
}

/** Goes to an example, and reads the cards as the user sees them. */
function fromPage(page: Page, fragment: string): Promise<string[]> {
  return page.evaluate(async (hash) => {
    const results = document.querySelector("#results") as HTMLElement;
    await new Promise<void>((done) => {
      const observer = new MutationObserver(() => {
        if (results.ariaBusy === "true") return;
        observer.disconnect();
        done();
      });
      observer.observe(results, { attributeFilter: ["aria-busy"] });
      location.replace(hash);
    });
    const cards = [...results.querySelectorAll("#findings .card")].map((card) => {
      const text = (selector: string) => card.querySelector(selector)?.textContent;
      const head = `${text(".jump")} ${text(".badge")}`;
      return card.matches(".problem")
        ? `${head} ${text(".cause")}`
        : `${head} ${text(".policy")} [${text("h3")}] ${text(".cause")} ${text(".fix span")}`;
    });
    return [
      String(results.querySelector("#tally")?.textContent?.split(" · ").at(-1)),
      ...cards,
    ].sort();
  }, fragment);
}

for (const group of new Set(entries.map((entry) => entry.group))) {
  test(`the examples of ${group} agree with fleetwarden check`, async ({ app }, info) => {
    for (const { id } of entries.filter((entry) => entry.group === group)) {
      for (const [index, step] of read<ExampleStep[]>(id).entries()) {
        const fragment = fragmentOf({ id, step: index + 1 });
        const expected = fromCommand(step, info.outputPath("settings.yaml"));
        expect.soft(await fromPage(app.page, fragment), fragment).toEqual(expected);
      }
    }
  });
}

test("the founding failures come first, one click away", async ({ app, page }) => {
  const titles = entries.filter((entry) => entry.origin).map((entry) => entry.title);
  expect(titles.length).toBeGreaterThanOrEqual(5);
  await expect(page.locator("#example optgroup").first().locator("option")).toHaveText(titles);
  for (const title of titles) {
    const card = page.getByRole("button", { name: title });
    await card.click();
    await expect(card).toHaveAttribute("aria-pressed", "true");
    await app.settled();
    await expect(app.rules.first()).toBeVisible();
  }
});

test("a case's later steps can be chosen", async ({ app, page }) => {
  await page.locator("#example").selectOption("finalizer-guard/recorded-orphaning");
  await expect(app.rules).toHaveText(["early-removal"]);
  await page.locator("#step").selectOption({ index: 1 });
  await expect(app.rules).toHaveText(["orphaned-resources"]);
});

test("a dump and a task config get the commands' own answers", async ({ app, page }) => {
  const commands = {
    stuck: "stuck --from -",
    "can-drain": "can-drain --from -",
    states: "explain -",
  };
  for (const [name, command] of Object.entries(commands)) {
    const [{ input, now }] = read<[ExampleStep]>(`answers/${name}`);
    const words = [...command.split(" "), ...(now ? ["--now", now] : [])];
    const { stdout } = spawnSync(COMMAND, words, { input, encoding: "utf8" });
    await app.open(`#example=answers/${name}`);
    expect(await page.locator(".answer pre").allTextContents()).toEqual([stdout]);
    await expect(app.verdict).not.toHaveClass("pass");
  }
});
