// Sharing, and the page by keyboard, on a phone and in the dark.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { BUDGET, deployment, test } from "./fixtures.ts";

const RUNNING_AGAIN = "#example=deletion-conditions/recorded-running-again";

test("a share link carries all three fields in its fragment", async ({ app, page }) => {
  await app.paste(app.input, `# größer 😀\n${deployment("web", 2)}`);
  await app.paste(app.settings, "policies: {ha-pdb: {levels: {missing-budget: warn}}}");
  await page.getByLabel("Check at").fill("2026-03-01T12:00:00Z");
  const { hash, href } = new URL(await app.copied("Copy share link"));
  expect(href).toBe(app.site + hash);
  expect(page.url()).toBe(app.site);

  await app.open(hash);
  await expect(app.input).toContainText("# größer 😀");
  await expect(page.getByLabel("Check at")).toHaveValue("2026-03-01T12:00:00Z");
  await expect(app.verdict).toHaveText("Allowed, with warnings");

  await app.open(hash.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(app.verdict).toHaveText("Nothing to check yet");
});

test("a share link leaves Secrets out, and says so", async ({ app, page }) => {
  const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {key: planted}\n";
  const broken = secret.replace("planted}", "planted");
  await app.paste(app.input, [secret, deployment("web", 2), broken].join("---\n"));
  await app.paste(app.settings, secret);
  const { hash } = new URL(await app.copied("Copy share link"));
  await expect(page.getByRole("status")).toContainText("Secrets were left out");
  await expect(app.input).toContainText("planted");

  const held = inflateSync(Buffer.from(hash.replace("#share=", ""), "base64url")).toString();
  expect(held).toContain("replicas: 2");
  expect(held).not.toContain("planted");
  await app.open(hash);
  await expect(app.input).toContainText("# A Secret was left out here.");
  await expect(app.rules).toHaveText(["missing-budget"]);
});

test("a share link says what it really lacks", async ({ app, page }) => {
  const shared = async () => {
    const [, packed = ""] = (await app.copied("Copy share link")).split("#share=");
    return inflateSync(Buffer.from(packed, "base64url")).toString();
  };
  const status = page.getByRole("status");
  await app.paste(app.input, "kind: Pod\nenvFrom: [{secretRef: {name: db}\n");
  expect(await shared()).toContain("secretRef");
  await expect(status).toHaveText("Link copied. Anyone who has the link can read the input.");

  await app.paste(app.input, "data: {key: planted\n");
  expect(await shared()).not.toContain("planted");
  await expect(status).toContainText("lacks 1 document of the input that cannot be read");
  await expect(status).not.toContainText("Secrets were left out");

  await app.paste(app.settings, "# kind: Secret\n# data: {key: planted}\npolicies: {ha-pdb: {}}");
  const link = await shared();
  expect(link).toContain("ha-pdb");
  expect(link).not.toContain("planted");
  await expect(status).toContainText("The settings' comments were left out");
});

test("a link that 0.1.0 made opens whole, with its Secret", async ({ app }) => {
  await app.open(readFileSync(new URL("share-link-0.1.0.txt", import.meta.url), "utf8").trim());
  await expect(app.input).toContainText("key: TUFERS1VUA==");
  await expect(app.verdict).toHaveText("Allowed, with warnings");
});

test("settings are copied as chart values", async ({ app }) => {
  await app.paste(app.settings, "policies: {name-pattern: {level: warn}}");
  await expect(app.verdict).toHaveText("Allowed, with warnings");
  expect(await app.copied("Copy as chart values")).toBe(
    "policies:\n  name-pattern:\n    level: warn\n",
  );
});

test("without a clipboard, the text is offered in a dialog", async ({ app, page }) => {
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.getByRole("button", { name: "Copy share link" }).click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(
    new RegExp(`^${app.site}#share=`),
  );
});

test("Tab leads through every control, and out of both editors", async ({ app, page }) => {
  const stops = [
    page.locator("#share"),
    ...(await page.locator("#origins button").all()),
    ...["#example", "#repair", "#open", "#clear"].map((id) => page.locator(id)),
    app.input,
    ...[".jump", ".fix button", "summary", "#now", "#values"].map((id) => page.locator(id)),
    app.settings,
  ];
  for (const stop of stops) {
    await page.keyboard.press("Tab");
    await expect(stop).toBeFocused();
  }
  await page.locator(".jump").press("Enter");
  await expect(app.input).toBeFocused();
});

test("nothing sticks out at phone width", async ({ app, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  const overflow = (element: Element) => element.scrollWidth - element.clientWidth;
  for (const fragment of [
    RUNNING_AGAIN,
    "#example=start/can-drain",
    "#example=start/no-budget",
    "#example=ha-pdb/operator-budget-second",
  ]) {
    await app.go(fragment);
    for (const selector of ["html", ".results", "#settings-pane"]) {
      expect(await page.locator(selector).evaluate(overflow), fragment + selector).toBe(0);
    }
  }
});

test("on a phone no column of an answer is out of sight", async ({ app, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  for (const name of ["states", "can-drain", "stuck"]) {
    await app.go(`#example=answers/${name}`);
    const answer = page.locator(".answer:has(table), .answer pre");
    expect(await answer.evaluate((box) => box.scrollWidth - box.clientWidth), name).toBe(0);
  }
});

test("the colours follow the system's scheme", async ({ app, page, browserName }) => {
  test.skip(browserName === "firefox", "An ordinary Firefox cannot be told to emulate a scheme.");
  const red = async () =>
    Number((await app.input.evaluate((editor) => getComputedStyle(editor).color)).match(/\d+/));
  expect(await red()).toBeLessThan(64);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(red).toBeGreaterThan(192);
});

test("a laptop's window leaves the settings seven lines", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await app.paste(app.settings, "# a line\n".repeat(6).concat("# the last"));
  for (const line of await page.locator("#settings .cm-line").all())
    await expect(line).toBeInViewport({ ratio: 0.9 });
});

test("on a phone the diagram can be read, and the tally is whole", async ({ app, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await app.open(RUNNING_AGAIN);
  const small = (all: Element[]) =>
    all.filter((element) => Number.parseFloat(getComputedStyle(element).fontSize) < 12).length;
  expect(await page.locator(".machine li *").evaluateAll(small)).toBe(0);
  await app.paste(
    app.input,
    [
      "a: b: c\n",
      deployment("a", 2),
      BUDGET.replace("  unhealthyPodEvictionPolicy: AlwaysAllow\n", ""),
    ].join("---\n"),
  );
  await expect(page.locator("#tally")).toContainText("warning");
  expect(await page.locator("#tally").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
