// What the page holds at one time: the three fields, and where they came from.

import type { Pane } from "../generated/checker.js";
import type { Draft } from "./checker/messages.ts";
import type { Choice, ExampleStep } from "./examples.ts";

export interface Sheet {
  draft: Draft;
  /** The fields as they came with an example or a link. */
  lent: Partial<Draft>;
  /** The address that gives it. The user's own work has none. */
  fragment?: string;
  example?: { choice: Choice; steps: ExampleStep[] };
  /** Why the address gave nothing. */
  notice?: string;
}

export const EMPTY: Sheet = { draft: { input: "", settings: "", now: "" }, lent: {} };

const PANES: Pane[] = ["input", "settings", "now"];

export function isEmpty({ draft }: Sheet): boolean {
  return PANES.every((pane) => !draft[pane]);
}

/** The fields that are as an example or a link gave them. */
export function borrowed({ draft, lent }: Sheet): Pane[] {
  return PANES.filter((pane) => draft[pane] === lent[pane]);
}

/** The user's own work, after a change to one field. */
export function touched({ draft, lent }: Sheet, pane: Pane, text: string): Sheet {
  return { draft: { ...draft, [pane]: text }, lent };
}

/** The same with new input, to which borrowed settings and a borrowed time must not apply. */
export function withNewInput(sheet: Sheet, input: string): Sheet {
  const { draft } = borrowed(sheet).reduce((owned, pane) => touched(owned, pane, ""), sheet);
  return { draft: { ...draft, input }, lent: {} };
}

/** Whether a paste stands on its own, and is not a value or a few indented lines. */
export function isDocument(pasted: string): boolean {
  const json = /^\s*[[{]\s*["{]/;
  const unindentedLines = /^[\w#-].*\n./;
  const object = /^[\s{-]*(apiVersion|kind):.*\bmetadata:/s;
  return [json, unindentedLines, object].some((form) => form.test(pasted));
}
