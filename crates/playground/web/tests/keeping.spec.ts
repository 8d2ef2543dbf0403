// The user's own work outlives a reload, and no example or link replaces it without a way back.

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

test("Back and the menu return from an example or a link, even an edited one", async ({ app }) => {
  const link = await linkToAnother(app);
  await work(app);
  for (const fragment of [link, "#example=start/no-budget"]) {
    await app.go(fragment);
    await expect(app.input).not.toContainText("name: mine");
    await app.back();
    await expectWork(app);

    await app.go(fragment);
    await app.input.press("#");
    await app.page.reload();
    await expect(app.input).toContainText("#");
    await app.menu.selectOption({ label: "Your own input" });
    await expectWork(app);
  }
});

test("an edited example is not one's own input", async ({ app }) => {
  await app.click("Apply");
  await app.menu.selectOption("start/no-budget");
  await expect(app.menu.locator("option", { hasText: "Your own input" })).toHaveAttribute(
    "disabled",
  );
  await app.back();
  await expect(app.input).toContainText("test-cluster-name");
});

test("Undo returns from a file, and from a paste over an example", async ({ app, page }) => {
  await work(app);
  await app.pick("other.yaml", Buffer.from(deployment("other", 1)));
  await expect(app.input).toContainText("name: other");
  await app.undo();
  await expectWork(app);

  await app.go("#example=start/no-budget");
  await app.paste(app.input, deployment("other", 1));
  await expect(page.getByRole("status")).toContainText("brings your earlier input back");
  await app.undo();
  await expectWork(app);
  await page.reload();
  await expectWork(app);
});

test("Undo reaches every field from anywhere, and says when it has nothing left", async ({
  app,
  page,
}) => {
  await work(app);
  await page.locator("#share").focus();
  await app.undo();
  await expect(app.now).toHaveValue("");
  await app.undo();
  await expect(page.locator("#basis")).toBeEmpty();
  await app.undo();
  await expect(app.input).toContainText("test.cluster.name");
  await app.undo();
  await expect(page.getByRole("status")).toHaveText("There is nothing to undo.");
});

test("the drafts that an earlier release stored still open", async ({ app, page }) => {
  const latest = { input: deployment("mine", 2), settings: SETTINGS, now: TIME };
  await page.evaluate((draft) => {
    const drafts = [{ ...draft, input: "# older" }, draft];
    for (const [index, draft] of drafts.entries()) {
      const key = `fleetwarden-draft-${index}`;
      sessionStorage.setItem(key, JSON.stringify({ draft, lent: {} }));
      sessionStorage.setItem("fleetwarden-latest", key);
      history.pushState(key, "");
    }
  }, latest);
  await page.reload();
  await expectWork(app);
  await app.back();
  await expect(app.input).toHaveText("# older");
  await app.open();
  await expectWork(app);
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
  await app.menu.selectOption({ label: "Your own input" });
  await expectWork(app);
  for (const card of await page.locator("#origins button").all()) {
    await card.click();
    await app.settled();
  }
  await app.undo();
  await expectWork(app);
});

function comments(name: string, megabytes: number): Buffer {
  return Buffer.from(`# ${name.padEnd(97, "x")}\n`.repeat(megabytes * 10_000));
}

test("a draft that is too large to store says so, and costs no other", async ({ app, page }) => {
  await work(app);
  await page.reload();
  await app.settled();
  await app.pick("large.yaml", comments("large", 11));
  await expect(page.getByRole("status")).toContainText("a reload would lose it");
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).toContain("name: mine");
});

test("a damaged link keeps its address and its explanation", async ({ app, page }) => {
  await app.open("#share=AAAA");
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(page).toHaveURL(`${app.site}#share=AAAA`);
  await app.input.press("#");
  await expect(page.getByRole("alert")).toBeHidden();
});
