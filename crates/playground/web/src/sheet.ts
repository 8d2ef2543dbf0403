// What the page holds at one time: the three fields, and where they came from.

import type { Draft, Pane } from "./checker/types.ts";
import type { Choice, Step } from "./examples.ts";

export interface Sheet {
  draft: Draft;
  /** The fields that came with an example or a link, and that the user has not touched. */
  borrowed: Pane[];
  /** The address that gives it. The user's own work has none. */
  fragment?: string;
  example?: { choice: Choice; steps: Step[] };
  /** Why the address gave nothing. */
  notice?: string;
}

export const EMPTY: Sheet = { draft: { input: "", settings: "", now: "" }, borrowed: [] };

/** The user's own work, after a change to one field. */
export function touched({ draft, borrowed }: Sheet, pane: Pane, text: string): Sheet {
  return { draft: { ...draft, [pane]: text }, borrowed: borrowed.filter((it) => it !== pane) };
}

/** The same with new input, to which borrowed settings and a borrowed time must not apply. */
export function withNewInput(sheet: Sheet, input: string): Sheet {
  const emptied = sheet.borrowed.reduce((it, pane) => touched(it, pane, ""), sheet);
  return touched(emptied, "input", input);
}

/** Whether a paste stands on its own, and is not a value or a few indented lines. */
export function isDocument(pasted: string): boolean {
  return pasted.includes("apiVersion") || /^\s*[[{]\s*["{]|^[\w#-].*\n./.test(pasted);
}
