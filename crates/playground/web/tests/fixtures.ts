// The built site on a free port, under a sub-path, and a page that may not stray from it.

import { resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { context } from "esbuild";

export const DIST = resolve(import.meta.dirname, "../../../../dist");

export const test = base.extend<{ app: App }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await context({});
      const { port } = await server.serve({ servedir: DIST, host: "127.0.0.1", port: 0 });
      await use(`http://127.0.0.1:${port}/playground/`);
      await server.dispose();
    },
    { scope: "worker" },
  ],
  app: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.context().on("request", (request) => {
      if (!request.url().startsWith(site) || request.method() !== "GET") faults.push(request.url());
    });
    const app = new App(page, site);
    await app.open();
    await use(app);
    expect(faults).toEqual([]);
  },
});

export class App {
  readonly input: Locator;
  readonly settings: Locator;
  readonly now: Locator;
  readonly menu: Locator;
  readonly verdict: Locator;
  readonly rules: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.input = page.getByRole("textbox", { name: "Input" });
    this.settings = page.getByRole("textbox", { name: "Settings" });
    this.now = page.getByLabel("Check at");
    this.menu = page.locator("#example");
    this.verdict = page.locator("#verdict");
    this.rules = page.locator(".finding h3");
  }

  /** Loads the page afresh. */
  async open(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.site + fragment);
    await this.settled();
  }

  /** Follows a link to another fragment, which is quicker than a load. */
  async go(fragment: string): Promise<void> {
    await this.page.evaluate(
      (hash) =>
        new Promise<void>((arrived) => {
          addEventListener("hashchange", () => arrived(), { once: true });
          location.assign(hash);
        }),
      fragment,
    );
    await this.settled();
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name }).click();
  }

  async undo(): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+z");
  }

  async settled(): Promise<void> {
    await expect(this.page.locator("#results")).toHaveAttribute("aria-busy", "false");
  }

  async back(): Promise<void> {
    await this.page.evaluate(() => history.back());
  }

  /** Replaces an editor's text through the clipboard. */
  async paste(editor: Locator, text: string): Promise<void> {
    await editor.press("ControlOrMeta+a");
    await this.pasteAtCursor(text);
  }

  async pasteAtCursor(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Opens a file, as the dialog would. */
  async pick(name: string, buffer: Buffer): Promise<void> {
    await this.page.locator("#files").setInputFiles({ name, mimeType: "", buffer });
  }

  /** Presses a button that copies, and gives what it copied. */
  async copied(name: string): Promise<string> {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.click(name);
    // Firefox may refuse a read while the page writes, and only `toPass` tries again after that.
    await expect(async () => expect(await read()).not.toBe("")).toPass({ timeout: 120_000 });
    return read();
  }
}

export function deployment(name: string, replicas: number): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template: {metadata: {labels: {app: ${name}}}}
`;
}

export const BUDGET = `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 80%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: web}}
`;
