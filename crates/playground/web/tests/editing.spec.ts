// Typing, pasting and dropping, and what the page makes of bad input.

import { expect } from "@playwright/test";
import { BUDGET, deployment, test } from "./fixtures.ts";

test("it opens on the dotted AKS name, and typing repairs it", async ({ app, page }) => {
  await expect(app.verdict).toHaveText("Denied");
  await expect(app.rules).toHaveText(["aks-cluster-name"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("name: test.cluster.name");
  await expect(page.locator(".cm-lintRange-error")).toBeInViewport();
  await page.locator(".jump").click();
  await page.keyboard.press("Shift+End");
  await page.keyboard.type("name: test-cluster");
  await expect(app.verdict).toHaveText("Allowed");
  await expect(page.locator(".cm-lintRange")).toHaveCount(0);
});

test("a suggested budget can be added, and settles the finding", async ({ app, page }) => {
  await app.paste(app.input, deployment("web", 3));
  await expect(app.rules).toHaveText(["missing-budget"]);
  await page.getByRole("button", { name: "Add to input" }).click();
  await expect(app.verdict).toHaveText("Allowed");
});

test("a broken document shows its error in place and hides no other", async ({ app, page }) => {
  await app.paste(app.input, `kind: Pod\nmetadata: a: b\n---\n${deployment("web", 3)}`);
  await expect(app.verdict).toHaveText("Not fully checked");
  await expect(page.locator(".problem .jump")).toHaveText("line 2");
  await expect(page.locator("#input .cm-line:has(.cm-lintRange-error)").first()).toHaveText(
    "metadata: a: b",
  );
  await expect(app.rules).toHaveText(["missing-budget"]);
});

test("input that no rule applies to is not called allowed", async ({ app, page }) => {
  await app.paste(app.input, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
  await expect(app.verdict).toHaveText("Nothing was checked");
  await expect(page.locator("#notes")).toContainText("no rule applies to ConfigMap");
});

test("a mark starts on its field after characters of two code units", async ({ app, page }) => {
  await app.paste(
    app.input,
    "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, annotations: {a: 😀😀}}, spec: {replicas: 3}}",
  );
  await expect(page.locator(".cm-lintRange-error")).toHaveText("replicas: 3}}");
});

test("settings change the verdict, and a typo in them is marked", async ({ app, page }) => {
  await app.paste(app.settings, "policies:\n  name-pattern:\n    level: warn\n");
  await expect(app.verdict).toHaveText("Allowed, with warnings");
  await app.paste(app.settings, "policies:\n  name-pattern:\n    levle: warn\n");
  await expect(app.verdict).toHaveText("Not checked");
  await expect(page.locator("#settings .cm-lintRange-error")).toHaveText("levle: warn");
  await expect(page.getByRole("button", { name: "Copy as chart values" })).toBeDisabled();
});

test("a time that cannot be read is an error", async ({ app, page }) => {
  await page.getByLabel("Check at").fill("noon");
  await expect(app.verdict).toHaveText("Not checked");
  await expect(page.getByLabel("Check at")).toHaveAttribute("aria-invalid", "true");
});

test("dropped files are judged together", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (texts) => {
      const transfer = new DataTransfer();
      for (const text of texts) transfer.items.add(new File([text], "part.yaml"));
      return transfer;
    },
    [deployment("web", 2), BUDGET],
  );
  await app.input.dispatchEvent("drop", { dataTransfer });
  await expect(app.rules).toHaveText(["blocks-drain"]);
});

test("a picked file may be UTF-16, but must be text", async ({ app, page }) => {
  const wide = (replicas: number) => Buffer.from(`\ufeff${deployment("web", replicas)}`, "utf16le");
  await app.pick("little.yaml", wide(2));
  await expect(app.rules).toHaveText(["missing-budget"]);
  await app.pick("big.yaml", wide(1).swap16());
  await expect(app.verdict).toHaveText("Allowed");
  await app.pick("chart.tgz", Buffer.from([0x1f, 0x8b, 0x08]));
  await expect(page.getByRole("status")).toHaveText("chart.tgz is not a text file.");
  await expect(app.input).toContainText("name: web");
});

test("markup in the input stays text", async ({ app, page }) => {
  const markup = "<s id=injected>x</s>";
  const name = JSON.stringify(markup);
  await app.paste(
    app.input,
    `${deployment(name, 2)}---\n${BUDGET.replace("name: web", `name: ${name}`)}`,
  );
  await expect(page.locator("#findings")).toContainText(markup);
  await expect(page.locator(".budget")).toContainText(markup);
  await page.locator("#input .cm-lint-marker").first().hover();
  await expect(page.locator(".cm-tooltip")).toContainText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("the page takes typing while a 1 MB paste is being checked", async ({ app, page }) => {
  const documents = Array.from({ length: 6000 }, (_, number) => deployment(`web-${number}`, 2));
  const text = documents.join("---\n");
  expect(text.length).toBeGreaterThan(1 << 20);

  // The worker's module is held back, so the check lasts for as long as the test needs.
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route("**/checker.wasm", (route) => released.then(() => route.continue()));
  await page.reload({ waitUntil: "domcontentloaded" });
  await expect(app.input).toContainText("test.cluster.name");
  await app.paste(app.input, text);
  await page.keyboard.type("# typed");
  await expect(app.input).toContainText("# typed");
  await expect(page.locator("#results")).toHaveAttribute("aria-busy", "true");
  release();

  await expect(page.locator("#tally")).toHaveText("6,000 denials · 6,000 checked");
  expect(await page.locator("body *").count()).toBeLessThan(4000);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(app.rules).toHaveCount(100);
});

test("a module that does not load is reported, and tried again", async ({ app, page }) => {
  await page.context().route("**/checker.wasm", (route) => route.abort());
  await app.open();
  await expect(page.locator(".problem")).toContainText("the checker stopped");
  await page.context().unrouteAll();
  await app.paste(app.input, deployment("web", 1));
  await expect(app.verdict).toHaveText("Allowed");
});

test("Apply puts a suggested name in, whatever its quotes", async ({ app, page }) => {
  const kind =
    "apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane";
  await app.paste(app.input, `{${kind}, metadata: {name: "a.b"}, spec: {dnsPrefix: abc}}`);
  await expect(page.locator(".cause")).toContainText('"a.b"');
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(app.input).toContainText('{name: "a-b"}');
  await expect(app.verdict).toHaveText("Allowed");
});

test("a second Enter on Apply changes nothing", async ({ app, page }) => {
  await page.getByRole("button", { name: "Apply" }).press("Enter");
  await page.keyboard.press("Enter");
  await expect(app.verdict).toHaveText("Allowed");
  await expect(app.input).toContainText("name: test-cluster-name");
  await app.undo();
  await expect(app.verdict).toHaveText("Denied");
});

test("files, links and the menu work once the network is gone", async ({ app, page }) => {
  await page.context().route("**", (route) => route.abort());
  await app.pick("web.yaml", Buffer.from(deployment("web", 2)));
  await expect(app.rules).toHaveText(["missing-budget"]);
  expect(await app.copied("Copy share link")).toContain("#share=");
  await app.menu.selectOption("start/rounded-budget");
  await expect(app.rules).toHaveText(["blocks-drain"]);
});

test("search finds a line that is not drawn", async ({ app, page }) => {
  await app.pick("long.yaml", Buffer.from(`${"# a comment\n".repeat(3000)}# needle\n`));
  await expect(app.input).toContainText("a comment");
  await app.input.press("ControlOrMeta+f");
  await page.keyboard.type("needle");
  await page.keyboard.press("Enter");
  await expect(page.locator(".cm-searchMatch-selected")).toBeInViewport();
});

test("results keep their place for an edit, and start at the top for new input", async ({
  app,
  page,
}) => {
  const many = (stem: string) =>
    Array.from({ length: 9 }, (_, at) => deployment(stem + at, 2)).join("---\n");
  const top = () => page.locator(".results").evaluate((pane) => pane.scrollTop);
  await app.paste(app.input, many("a"));
  await expect(app.rules).toHaveCount(9);
  await page.locator("summary").last().click();
  await app.input.press("#");
  await app.settled();
  await expect(page.locator("details[open]")).toHaveCount(1);
  expect(await top()).toBeGreaterThan(0);
  await app.paste(app.input, many("b"));
  await expect.poll(top).toBe(0);
});

test("a message's backticks become code", async ({ app, page }) => {
  await app.paste(app.settings, "policies: {name-pattern: {levle: warn}}");
  await expect(page.locator(".problem .cause code")).toHaveText(["levle", "level"]);
});

test("the chart's values serve as settings, and a kind that matches nothing is named", async ({
  app,
  page,
}) => {
  await app.paste(app.input, deployment("web", 2));
  const rules = "{rules: [{id: a, kinds: [Cluster], maxLength: 9}]}";
  await app.paste(
    app.settings,
    `registry: r.example\nexcludedNamespaces: [default]\npolicies: {name-pattern: ${rules}}`,
  );
  await expect(page.locator("#notes")).toContainText("did you mean cluster.x-k8s.io/Cluster?");
  await expect(app.rules).toHaveCount(0);
});
