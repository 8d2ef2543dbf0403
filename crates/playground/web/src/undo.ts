// Undoes what replaced all three fields at once. Each editor undoes its own typing.

import type { Sheet } from "./sheet.ts";

export type Direction = "undo" | "redo";

/** How many sheets are remembered. One may hold megabytes. */
const DEPTH = 20;

export class Undo {
  readonly #stacks: Record<Direction, Sheet[]> = { undo: [], redo: [] };

  /** Remembers a sheet that is about to be replaced. Of several examples in a row, the last. */
  record(sheet: Sheet): void {
    const { undo } = this.#stacks;
    if (sheet.example && undo.at(-1)?.example) undo.pop();
    this.#stacks.undo = [...undo, sheet].slice(-DEPTH);
    this.dropRedo();
  }

  dropRedo(): void {
    this.#stacks.redo = [];
  }

  /** The sheet that takes the place of `present`, if there is one. */
  step(direction: Direction, present: Sheet): Sheet | undefined {
    const next = this.#stacks[direction].pop();
    if (next) this.#stacks[direction === "undo" ? "redo" : "undo"].push(present);
    return next;
  }
}

/** What a key asks for, unless it is pressed in a field that has an undo of its own. */
export function directionOf(event: KeyboardEvent): Direction | null {
  const isNative =
    event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (isNative || event.altKey || !(event.ctrlKey || event.metaKey)) return null;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : null;
}
