// Keeps the user's work for the tab, so that Back and a reload find it again. Each entry of the
// browser's history has an address that gives its sheet, or else the key of one that is kept here.

import type { Sheet } from "./sheet.ts";
import { toast } from "./views/feedback.ts";

const PREFIX = "fleetwarden-draft-";
const LATEST = "fleetwarden-latest";

/** How long typing must pause before it is stored. */
const PAUSE_MS = 400;

export class Journal {
  /** Storage is small and may be shut, so this has them all for as long as the page lives. */
  readonly #sheets = new Map<string, Sheet>();
  #latest = read(LATEST);
  #isStored = true;
  #hasWarned = false;
  #timer: number | undefined;

  constructor() {
    addEventListener("beforeunload", (event) => this.#store() || event.preventDefault());
    // A phone ends a tab without that event.
    addEventListener("visibilitychange", () => this.#store());
  }

  /** The work of the history's present entry. */
  get present(): Sheet | undefined {
    return this.#find(history.state);
  }

  /** The work that was last changed, in any entry. */
  get latest(): Sheet | undefined {
    return this.#find(this.#latest);
  }

  /** Gives a sheet a new entry, or the present one in place of what that had. */
  enter(sheet: Sheet, how: "pushState" | "replaceState"): void {
    const key = sheet.fragment === undefined ? `${PREFIX}${Date.now()}-${Math.random()}` : null;
    history[how](key, "", location.pathname + location.search + (sheet.fragment ?? ""));
    if (key) this.revise(sheet);
  }

  /** Records a change to the work of the present entry. */
  revise(sheet: Sheet): void {
    if (this.#latest !== history.state) this.#store();
    this.#latest = history.state;
    this.#sheets.set(history.state, sheet);
    this.#isStored = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#store(), PAUSE_MS);
  }

  #find(key: unknown): Sheet | undefined {
    if (typeof key !== "string") return undefined;
    return this.#sheets.get(key) ?? JSON.parse(read(key) ?? "null") ?? undefined;
  }

  /** Tells whether the latest work would outlive a reload. */
  #store(): boolean {
    const key = this.#latest;
    if (this.#isStored || key === null) return true;
    const json = JSON.stringify(this.#sheets.get(key));
    this.#isStored = write(key, json) || (this.#makeRoom() && write(key, json));
    if (!this.#isStored && !this.#hasWarned) {
      this.#hasWarned = true;
      toast("The browser cannot store this draft, so a reload would lose it.");
    }
    return this.#isStored;
  }

  #makeRoom(): boolean {
    return attempt(() => {
      for (const key of Object.keys(sessionStorage).filter((it) => it.startsWith(PREFIX))) {
        const sheet = this.#find(key);
        if (sheet) this.#sheets.set(key, sheet);
        sessionStorage.removeItem(key);
      }
    });
  }
}

function read(key: string): string | null {
  let value: string | null = null;
  attempt(() => {
    value = sessionStorage.getItem(key);
  });
  return value;
}

function write(key: string, json: string): boolean {
  return attempt(() => {
    sessionStorage.setItem(key, json);
    sessionStorage.setItem(LATEST, key);
  });
}

/** Storage throws when it is full, and when the user has shut it. */
function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
