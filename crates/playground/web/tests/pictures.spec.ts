// The pictures agree with the findings and the answers above them.

import { expect } from "@playwright/test";
import { BUDGET, deployment, test } from "./fixtures.ts";

const ONE_AT_A_TIME = BUDGET.replace("minAvailable: 80%", "maxUnavailable: 1");

const stream = (...documents: (string | object)[]) =>
  documents.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join("\n---\n");

function pod(name: string, owner = "StatefulSet", phase = "Running"): object {
  const ownerReferences = [{ apiVersion: "v1", kind: owner, name, controller: true }];
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, labels: { app: "web" }, ownerReferences },
    spec: { nodeName: name },
    status: { phase, conditions: [{ type: "Ready", status: "True" }] },
  };
}

function machine(...conditions: object[]): object {
  return {
    apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1",
    kind: "AzureMachine",
    metadata: { name: "vm", deletionTimestamp: "2026-01-01T00:00:00Z" },
    status: { conditions },
  };
}

test("a budget is drawn at each replica count, and says what blocks it", async ({ app, page }) => {
  await app.paste(app.input, stream(deployment("web", 4), BUDGET));
  await expect(page.locator(".budget li b")).toHaveText([..."0000111112"]);
  await expect(page.locator(".budget [aria-current=true]")).toHaveAccessibleName(
    "4 replicas: 0 may go",
  );
  await app.go("#example=ha-pdb/job-states&step=3");
  await expect(page.locator(".budget li b")).toHaveText([..."0000000000"]);
  await expect(page.locator(".budget .reading")).toContainText("Job migrate");
});

test("a budget's picture heeds the Pods of a dump", async ({ app, page }) => {
  const dump = stream(ONE_AT_A_TIME, pod("a"), pod("b"));
  for (const [extra, reason] of [
    [pod("migrate", "Job", "Succeeded"), "Job migrate"],
    [ONE_AT_A_TIME.replace("{name: web}", "{name: twin}"), "A second budget"],
  ] as const) {
    await app.paste(app.input, stream(dump, extra));
    await expect(page.locator(".budget .reading").first()).toContainText(reason);
    await expect(page.locator(".budget .reading").first()).toContainText("2 pods, and none may go");
    await expect(page.locator(".budget .go:is(i)")).toHaveCount(0);
  }
  await app.go("#example=start/can-drain");
  await expect(page.locator(".budget .reading")).toContainText("3 pods, and none may go now");
});

test("a budget that the request deletes is not drawn", async ({ app, page }) => {
  const request = `operation: DELETE
kind: {group: policy, version: v1, kind: PodDisruptionBudget}
oldObject:
${ONE_AT_A_TIME.replace(/^/gm, "  ")}`;
  await app.paste(app.input, stream(request, deployment("web", 2)));
  await expect(app.rules).toHaveText(["budget-removed"]);
  await expect(page.locator(".budget")).toHaveCount(0);
});

test("captions name an autoscaler's floor, and a rule that is off", async ({ app, page }) => {
  await app.go("#example=start/autoscaler-floor");
  await expect(page.locator(".reading")).toContainText("2 pods at the floor of HPA web");
  await app.paste(app.settings, "policies: {ha-pdb: {levels: {blocks-drain: off}}}");
  await expect(page.locator(".reading")).toContainText("turn the rule blocks-drain off");

  await app.go("#example=start/running-again");
  await app.paste(
    app.settings,
    "policies: {deletion-conditions: {levels: {running-after-delete: off}}}",
  );
  await expect(page.locator(".reading")).toContainText("is not an allowed move");
  await app.click("Repair it");
  await expect(page.locator(".reading")).toContainText("The settings turn this rule off");
});

test("a diagram shows the worst update, and needs a state", async ({ app, page }) => {
  await app.go("#example=start/running-again");
  await expect(page.locator(".deletion .from b")).toHaveText("deleting");
  await expect(page.locator(".deletion .to b")).toHaveText("running");
  await expect(page.locator(".deletion svg.attempt path")).toHaveCount(1);
  await expect(page.locator(".reading")).toHaveText(
    "The update from deleting to running is denied.",
  );

  const deleting = machine({ type: "VMRunning", status: "False", reason: "Deleting" });
  const versions = [deleting, machine({ type: "VMRunning", status: "True" }), deleting];
  await app.paste(app.input, stream(...versions.map((object) => ({ type: "MODIFIED", object }))));
  await expect(page.locator(".reading")).toHaveText(
    "An earlier update from deleting to running is denied.",
  );

  await app.paste(app.input, stream(machine()));
  await expect(page.locator("#tally")).toContainText("1 checked");
  await expect(page.locator(".deletion")).toHaveCount(0);
});

test("a dump of nodes and budgets asks for the pods", async ({ app, page }) => {
  const node = { apiVersion: "v1", kind: "Node", metadata: { name: "a" } };
  await app.paste(app.input, stream(node, ONE_AT_A_TIME));
  await expect(app.verdict).toHaveText("Needs attention");
  await expect(page.locator(".answer")).toContainText("pods");
});
