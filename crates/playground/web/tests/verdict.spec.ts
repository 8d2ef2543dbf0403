// The verdict is green only for what was judged, and says what it was judged under.

import { expect } from "@playwright/test";
import { BUDGET, deployment, test } from "./fixtures.ts";

const WITH_SETTINGS = "#example=ha-pdb/settings-scope";

test("an example's settings and time go with its input", async ({ app, page }) => {
  const ways = [
    () => app.pick("web.yaml", Buffer.from(deployment("web", 2))),
    () => app.paste(app.input, deployment("web", 2)),
  ];
  for (const replace of ways) {
    for (const [example, basis] of [
      [WITH_SETTINGS, "with settings"],
      ["#example=answers/stuck", "at 2026-03-02T12:00:00Z"],
    ] as const) {
      await app.open(example);
      await expect(page.locator("#basis")).toHaveText(basis);
      await replace();
      await expect(app.rules).toHaveText(["missing-budget"]);
      await expect(page.locator("#basis")).toBeEmpty();
      await expect(page.getByRole("status")).toContainText("went with its input");
    }
  }
});

test("settings that the user has touched stay, and so do those of an edited example", async ({
  app,
  page,
}) => {
  await app.open(WITH_SETTINGS);
  await app.input.press("Enter");
  await app.settled();
  await expect(page.locator("#basis")).toHaveText("with settings");
  await app.paste(app.settings, "policies: {ha-pdb: {level: warn}}");
  await app.paste(app.input, deployment("web", 2));
  await expect(app.verdict).toHaveText("Allowed, with warnings");
});

test("settings whose change was undone are the example's again", async ({ app, page }) => {
  await app.open(WITH_SETTINGS);
  await app.settings.press("#");
  await page.keyboard.press("ControlOrMeta+z");
  await app.pick("web.yaml", Buffer.from(deployment("web", 2)));
  await expect(app.rules).toHaveText(["missing-budget"]);
});

test("a few indented lines go into the example", async ({ app }) => {
  await app.input.press("ControlOrMeta+End");
  await app.pasteAtCursor("      ownerReferences:\n      - apiVersion: v1\n");
  await expect(app.input).toContainText("ownerReferences");
  await expect(app.input).toContainText("test.cluster.name");
});

test("an object that is pasted into an edited request is an error", async ({ app, page }) => {
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(app.verdict).toHaveText("Allowed");
  await page.keyboard.press("ControlOrMeta+Home");
  await app.pasteAtCursor(deployment("web", 2));
  await expect(page.locator(".problem")).toContainText("put --- between the two");
});

test("a first paste takes the example's place, unless it is only a value", async ({
  app,
  page,
}) => {
  await page.locator(".jump").click();
  await app.pasteAtCursor(deployment("web", 2));
  await expect(app.rules).toHaveText(["missing-budget"]);
  await expect(page.locator("#tally")).toHaveText("1 denial · 1 checked");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.rules).toHaveText(["aks-cluster-name"]);

  await page.locator(".jump").click();
  await page.keyboard.press("Shift+End");
  await app.pasteAtCursor("name: test-cluster");
  await expect(app.verdict).toHaveText("Allowed");
});

test("an object beside a request keeps the verdict from being green", async ({ app, page }) => {
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(app.verdict).toHaveText("Allowed");
  await page.keyboard.press("ControlOrMeta+End");
  await app.pasteAtCursor(`---\n${deployment("web", 2)}`);
  await expect(app.verdict).toHaveText("Partly judged");
  await expect(app.verdict).not.toHaveClass("pass");
  await expect(page.locator("#tally")).toContainText("1 not judged");
});

test("a double click adds one budget", async ({ app, page }) => {
  await app.paste(app.input, [deployment("a", 2), deployment("b", 2)].join("---\n"));
  await expect(app.rules).toHaveCount(2);
  await page.getByRole("button", { name: "Add to input" }).first().dblclick();
  await expect(page.locator("#tally")).toHaveText("1 denial · 3 checked");
});

test("the headline example of ha-pdb has its budget", async ({ app, page }) => {
  await app.open("#example=ha-pdb/operator-without-budget");
  await page.getByRole("button", { name: "Add to input" }).click();
  await expect(app.rules).toHaveCount(0);
  await expect(page.locator(".budget .reading")).toContainText("2 pods of the input, and 1 may go");
});

test("a picture says what blocks a budget, and what a rule that is off would have said", async ({
  app,
  page,
}) => {
  await app.open("#example=ha-pdb/job-states&step=3");
  await expect(page.locator(".budget li b")).toHaveText([..."0000000000"]);
  await expect(page.locator(".budget .reading")).toContainText("Job migrate");
  await app.paste(
    app.input,
    [deployment("web", 9), BUDGET, BUDGET.replace("{name: web}", "{name: twin}")].join("---\n"),
  );
  await expect(page.locator(".budget .reading").first()).toContainText(
    "none may go. A second budget",
  );

  await app.open("#example=deletion-conditions/recorded-running-again");
  await app.paste(
    app.settings,
    "policies: {deletion-conditions: {levels: {running-after-delete: off}}}",
  );
  await expect(page.locator(".deletion .reading")).toContainText("is not an allowed move");
});
