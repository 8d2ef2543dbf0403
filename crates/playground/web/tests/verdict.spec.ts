// The verdict is green only for what was judged, and says what it was judged under.

import { expect } from "@playwright/test";
import { BUDGET, deployment, test } from "./fixtures.ts";

const WITH_SETTINGS = "#example=ha-pdb/settings-scope";
const REQUEST = "#example=name-pattern/aks-create-dotted-name";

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
      await app.go(example);
      await expect(page.locator("#basis")).toContainText(basis);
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
  await app.go(WITH_SETTINGS);
  await app.input.press("Enter");
  await app.settled();
  await expect(page.locator("#basis")).toContainText("with settings");
  await app.paste(app.settings, "policies: {ha-pdb: {level: warn}}");
  await app.paste(app.input, deployment("web", 2));
  await expect(app.verdict).toHaveText("Allowed, with warnings");
});

test("settings whose change was undone are the example's again", async ({ app, page }) => {
  await app.go(WITH_SETTINGS);
  await app.settings.press("#");
  await page.keyboard.press("ControlOrMeta+z");
  await app.pick("web.yaml", Buffer.from(deployment("web", 2)));
  await expect(app.rules).toHaveText(["missing-budget"]);
});

test("a link's settings and time stay when its input is replaced", async ({ app, page }) => {
  await app.paste(app.settings, "policies: {ha-pdb: {levels: {unhealthy-pods-block: deny}}}");
  await app.now.fill("2026-03-01T12:00:00Z");
  await app.open(new URL(await app.copied("Copy share link")).hash);
  await app.paste(app.input, BUDGET.replace(/.*AlwaysAllow\n/, ""));
  await expect(app.rules).toHaveText(["unhealthy-pods-block"]);
  await expect(app.verdict).toHaveText("Denied");
  await expect(page.locator("#basis")).toHaveText("with settings, at 2026-03-01T12:00:00Z");
});

test("a few indented lines go into the example", async ({ app }) => {
  await app.input.press("ControlOrMeta+End");
  await app.pasteAtCursor("# mine\n\n      ownerReferences:\n      - apiVersion: v1\n");
  await expect(app.input).toContainText("ownerReferences");
  await expect(app.input).toContainText("test.cluster.name");
});

test("an object that is pasted into an edited request is an error", async ({ app, page }) => {
  await app.go(REQUEST);
  await app.click("Apply");
  await expect(app.verdict).toHaveText("Allowed");
  await app.input.press("ControlOrMeta+Home");
  await app.pasteAtCursor(deployment("web", 2));
  await expect(page.locator(".problem")).toContainText("put --- between the two");
});

test("a first paste takes the example's place, unless it is only a value", async ({
  app,
  page,
}) => {
  const web = deployment("web", 2);
  for (const text of [web, `# mine\n\n${web}`, `\n---\n\n${web}`, web.replace("\n", "\n\n")]) {
    await page.locator(".jump").click();
    await app.pasteAtCursor(text);
    await expect(app.rules).toHaveText(["missing-budget"]);
    await expect(page.locator("#tally")).toHaveText("1 denial · 1 checked");
    await page.locator("#origins button").first().click();
    await expect(app.rules).toHaveText(["aks-cluster-name"]);
  }

  await page.locator(".jump").click();
  await page.keyboard.press("Shift+End");
  await app.pasteAtCursor("name: test-cluster");
  await expect(app.verdict).toHaveText("Allowed");
});

test("an object that a request has no use for keeps the verdict from being green", async ({
  app,
  page,
}) => {
  await app.go(REQUEST);
  await app.click("Apply");
  await expect(app.verdict).toHaveText("Allowed");
  await app.input.press("ControlOrMeta+End");
  await app.pasteAtCursor(`---\n${deployment("web", 2)}`);
  await expect(app.verdict).toHaveText("Partly checked");
  await expect(app.verdict).not.toHaveClass("pass");
  await expect(page.locator("#tally")).toContainText("1 not checked");
});

test("a double click adds one budget", async ({ app, page }) => {
  await app.paste(app.input, [deployment("a", 2), deployment("b", 2)].join("---\n"));
  await expect(app.rules).toHaveCount(2);
  await page.getByRole("button", { name: "Add to input" }).first().dblclick();
  await expect(page.locator("#tally")).toHaveText("1 denial · 3 checked");
});

test("a request whose rules use the objects beside it can turn green", async ({ app, page }) => {
  await app.go("#example=ha-pdb/operator-without-budget");
  await app.click("Add to input");
  await expect(app.verdict).toHaveText("Allowed");
  await expect(page.locator(".budget .reading")).toContainText("2 pods, and 1 may go");

  const request = `operation: UPDATE
subResource: status
kind: {group: hypershift.openshift.io, version: v1beta1, kind: NodePool}
oldObject: &pool
  apiVersion: hypershift.openshift.io/v1beta1
  kind: NodePool
  metadata: {name: workers, namespace: clusters}
  spec: {clusterName: demo, management: {autoRepair: true}}
object:
  <<: *pool
  status: {conditions: [{type: ReachedIgnitionEndpoint, status: "True"}, {type: Ready, status: "READY", reason: TooManyUnhealthy}]}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: workers, namespace: clusters-demo}
status: {conditions: [{type: RemediationAllowed, status: "ALLOWED", reason: TooManyUnhealthy}]}
`;
  for (const status of ["True", "False"]) {
    await app.paste(app.input, request.replace("READY", "True").replace("ALLOWED", "False"));
    await expect(app.rules).toHaveText(["ready-while-remediation-blocked"]);
    await app.paste(app.input, request.replace(/READY|ALLOWED/g, status));
    await expect(app.verdict).toHaveText("Allowed");
  }
});
