// Nothing that the user has typed is lost: by a reload, by Back, or by Undo.

import { expect } from "@playwright/test";
import { type App, deployment, test } from "./fixtures.ts";

const SETTINGS = "policies: {ha-pdb: {level: warn}}";
const TIME = "2026-03-01T12:00:00Z";

async function work(app: App): Promise<void> {
  await app.paste(app.input, deployment("mine", 2));
  await app.paste(app.settings, SETTINGS);
  await app.now.fill(TIME);
}

async function expectWork(app: App): Promise<void> {
  await expect(app.input).toContainText("name: mine");
  await expect(app.settings).toHaveText(SETTINGS);
  await expect(app.now).toHaveValue(TIME);
  await expect(app.verdict).toHaveText("Allowed, with warnings");
}

async function linkToAnother(app: App): Promise<string> {
  await app.paste(app.input, deployment("theirs", 1));
  return new URL(await app.copied("Copy share link")).hash;
}

test("a reload keeps all three fields, in this tab alone", async ({ app, page }) => {
  await work(app);
  await page.reload();
  await expectWork(app);
  await app.open();
  await expectWork(app);
  expect(await page.evaluate(() => [localStorage.length, document.cookie])).toEqual([0, ""]);
});

test("an edit to a share link outlives a reload, and Back finds the link", async ({
  app,
  page,
}) => {
  const link = await linkToAnother(app);
  await app.open(link);
  await app.input.press("#");
  await page.reload();
  await expect(app.input).toContainText("#");
  await app.back();
  await expect(page).toHaveURL(app.site + link);
  await expect(app.input).not.toContainText("#");
});

test("Back returns from an example, a link, a file and Clear all", async ({ app, page }) => {
  const link = await linkToAnother(app);
  await work(app);
  const ways = [
    () => page.locator("#origins button").first().click(),
    () => page.evaluate((hash) => location.assign(hash), link),
    () => app.pick("other.yaml", Buffer.from(deployment("other", 1))),
    () => page.getByRole("button", { name: "Clear all" }).click(),
  ];
  for (const leave of ways) {
    await leave();
    await expect(app.input).not.toContainText("name: mine");
    await app.back();
    await expectWork(app);
  }
});

test("the arrow keys on the menu lead back to one's own input", async ({ app, page }) => {
  await work(app);
  await page.locator("#example").press("ArrowDown");
  await expect(app.input).toContainText("test.cluster.name");
  await page.locator("#example").press("ArrowUp");
  await expectWork(app);
});

test("Undo brings back all three fields, and Redo takes them away", async ({ app, page }) => {
  await work(app);
  for (const control of [page.locator("#clear"), page.locator("#origins button").first()]) {
    await control.click();
    await expect(app.now).toHaveValue("");
    await page.keyboard.press("ControlOrMeta+z");
    await expectWork(app);
  }
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(app.input).toContainText("test.cluster.name");
});

test("typing is undone before a load is", async ({ app, page }) => {
  await work(app);
  await page.locator("#clear").click();
  await page.keyboard.type("a");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.verdict).toHaveText("Nothing to check yet");
  await page.keyboard.press("ControlOrMeta+z");
  await expectWork(app);
});

test("a draft that comes back can still undo its typing", async ({ app, page }) => {
  await app.paste(app.input, deployment("first", 1));
  await app.paste(app.input, deployment("second", 1));
  await page.locator("#clear").click();
  for (const name of ["second", "first"]) {
    await page.keyboard.press("ControlOrMeta+z");
    await expect(app.input).toContainText(name);
  }
});

test("neither Clear all nor a run of examples puts one's own input out of reach", async ({
  app,
  page,
}) => {
  await work(app);
  await page.locator("#clear").click();
  await page.locator("#example").selectOption({ index: 1 });
  await page.locator("#example").selectOption({ index: 0 });
  await expectWork(app);
  for (let index = 1; index < 24; index += 1) {
    await page.locator("#example").selectOption({ index });
    await app.settled();
  }
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expectWork(app);
});

function comments(name: string, megabytes: number): Buffer {
  return Buffer.from(`# ${name.padEnd(97, "x")}\n`.repeat(megabytes * 10_000));
}

test("a draft that is too large to store says so, and costs no other", async ({ app, page }) => {
  await work(app);
  await app.pick("large.yaml", comments("large", 11));
  await expect(page.getByRole("status")).toContainText("a reload would lose it");
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).toContain("name: mine");
});

test("large drafts give way to each other, and say so", async ({ app, page }) => {
  await work(app);
  for (const name of ["first", "second"]) {
    await app.pick("large.yaml", comments(name, 3));
    await expect(app.input).toContainText(name);
  }
  await page.reload();
  await expect(app.input).toContainText("second");
  await app.back();
  await expect(page.getByRole("alert")).toContainText("could not keep the draft");
  await app.back();
  await expectWork(app);
});

test("a damaged link keeps its address and its explanation", async ({ app, page }) => {
  await app.open("#share=AAAA");
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(page).toHaveURL(`${app.site}#share=AAAA`);
  await app.input.press("#");
  await expect(page.getByRole("alert")).toBeHidden();
});
