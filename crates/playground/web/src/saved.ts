// Keeps the user's typing in the tab's session storage, so that a reload finds it again.

import type { Draft } from "./checker/messages.ts";
import { toast } from "./views/feedback.ts";

/** How long typing must pause before it is stored. */
const PAUSE_MS = 400;

/** One stored value. Storage is small and may be shut, so the value is also kept in memory. */
class Slot<T> {
  readonly #key: string;
  #value: T | undefined;
  #isStored = true;
  #hasWarned = false;
  #timer: number | undefined;

  constructor(key: string, fallback?: T) {
    this.#key = key;
    this.#value = read<T>(key) ?? fallback;
    addEventListener("beforeunload", (event) => {
      // The browser then asks whether to leave.
      if (!this.#store()) event.preventDefault();
    });
    // A phone ends a tab without that event.
    addEventListener("visibilitychange", () => this.#store());
  }

  get value(): T | undefined {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    this.#isStored = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#store(), PAUSE_MS);
  }

  /** Tells whether the value would outlive a reload. */
  #store(): boolean {
    const write = () => sessionStorage.setItem(this.#key, JSON.stringify(this.#value));
    this.#isStored ||= attempt(write) !== null;
    if (!this.#isStored && !this.#hasWarned)
      toast("The browser cannot store this draft, so a reload would lose it.");
    this.#hasWarned = !this.#isStored;
    return this.#isStored;
  }
}

/** The one draft of the user's own work. */
export const ownWork = new Slot<Draft>(
  "fleetwarden-own",
  earlierDraft(attempt(() => sessionStorage.getItem("fleetwarden-latest"))),
);

/** The example or the link that was edited last. It never takes the place of one's own work. */
export const lastEdited = new Slot<{ fragment: string; draft: Draft }>("fleetwarden-edited");

/** A draft that an earlier release stored, under the key that its history entry has as state. */
export function earlierDraft(key: unknown): Draft | undefined {
  return typeof key === "string" ? read<{ draft: Draft }>(key)?.draft : undefined;
}

function read<T>(key: string): T | null {
  return attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
}

/** Storage throws when it is full, and when the user has shut it. */
function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}
