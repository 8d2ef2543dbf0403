// Keeps the user's work for the tab, so that Back and a reload find it again. Each entry of the
// browser's history has an address that gives its sheet, or else the key of one that is kept here.

import { isEmpty, type Sheet } from "./sheet.ts";
import { toast } from "./views/feedback.ts";

const PREFIX = "fleetwarden-draft-";
const LATEST = "fleetwarden-latest";

/** How long typing must pause before it is stored. */
const PAUSE_MS = 400;

export class Journal {
  /** Storage is small and may be shut, so this has them all for as long as the page lives. */
  readonly #sheets = new Map<string, Sheet>();
  #latest = read(LATEST);
  /** The key of a change that is not stored yet. */
  #pending: string | undefined;
  #hasWarned = false;
  #timer: number | undefined;

  constructor() {
    addEventListener("beforeunload", (event) => {
      // The browser then asks whether to leave.
      if (!this.#store()) event.preventDefault();
    });
    // A phone ends a tab without that event.
    addEventListener("visibilitychange", () => this.#store());
  }

  /** The work of the history's present entry. */
  get present(): Sheet | undefined {
    return this.#find(history.state);
  }

  /** Whether the present entry had work, for which storage had no room. */
  get isLost(): boolean {
    return typeof history.state === "string" && !this.present;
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
    const key: string = history.state;
    if (this.#pending !== key) this.#store();
    if (!isEmpty(sheet)) this.#latest = key;
    this.#sheets.set(key, sheet);
    this.#pending = key;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#store(), PAUSE_MS);
  }

  /** Reads a sheet from storage once, and has it from then on. */
  #find(key: unknown): Sheet | undefined {
    if (typeof key !== "string") return undefined;
    const json = !this.#sheets.has(key) && read(key);
    if (json) this.#sheets.set(key, JSON.parse(json));
    return this.#sheets.get(key);
  }

  /** Tells whether the last change would outlive a reload. */
  #store(): boolean {
    const key = this.#pending;
    if (key === undefined) return true;
    const json = JSON.stringify(this.#sheets.get(key));
    const save = () => write(key, json) && write(LATEST, this.#latest ?? key);
    const isStored = save() || this.#makeRoom(save);
    if (isStored) this.#pending = undefined;
    else if (!this.#hasWarned) {
      this.#hasWarned = true;
      toast("The browser cannot store this draft, so a reload would lose it.");
    }
    return isStored;
  }

  /** Gives up stored drafts until `save` succeeds, or none. The largest, likely files, go first. */
  #makeRoom(save: () => boolean): boolean {
    const drafts = storedDrafts().sort(([, a], [, b]) => b.length - a.length);
    for (const [key] of drafts) {
      this.#find(key);
      sessionStorage.removeItem(key);
      if (save()) return true;
    }
    for (const [key, json] of drafts) write(key, json);
    return false;
  }
}

function storedDrafts(): [key: string, json: string][] {
  const all = attempt(() => Object.entries<string>(sessionStorage)) ?? [];
  return all.filter(([key]) => key.startsWith(PREFIX));
}

function read(key: string): string | null {
  return attempt(() => sessionStorage.getItem(key));
}

function write(key: string, value: string): boolean {
  return attempt(() => sessionStorage.setItem(key, value)) !== null;
}

/** Storage throws when it is full, and when the user has shut it. */
function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}
