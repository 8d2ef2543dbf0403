// What the page holds at one time: the three fields, and where they came from.

import type { Pane } from "../generated/checker.js";
import type { Draft } from "./checker/messages.ts";
import type { Example } from "./examples.ts";

export interface Sheet {
  draft: Draft;
  /** The example or the link that the draft started as. The user's own work has none. */
  source?: Source;
}

export interface Source {
  /** The address that gives it. */
  fragment: string;
  /** The fields as they came. */
  draft: Draft;
  example?: Example;
  /** Why the address gave nothing. */
  notice?: string;
}

export const EMPTY: Sheet = { draft: { input: "", settings: "", now: "" } };

const PANES: Pane[] = ["input", "settings", "now"];

export function fromSource(source: Source): Sheet {
  return { draft: source.draft, source };
}

export function isEmpty(draft: Draft): boolean {
  return PANES.every((pane) => !draft[pane]);
}

/** Whether a field is as an example gave it. */
export function isExamples({ draft, source }: Sheet, pane: Pane): boolean {
  return source?.example !== undefined && draft[pane] === source.draft[pane];
}

export function isUntouchedExample(sheet: Sheet): boolean {
  return PANES.every((pane) => isExamples(sheet, pane));
}

/** The sheet after a change to one field. */
export function touched({ draft, source }: Sheet, pane: Pane, text: string): Sheet {
  return { draft: { ...draft, [pane]: text }, source: source?.notice ? undefined : source };
}

/** The user's own work, with this input. An example's settings and time go, and a link's stay. */
export function withNewInput(sheet: Sheet, input: string): Sheet {
  const kept = (pane: Pane) => (isExamples(sheet, pane) ? "" : sheet.draft[pane]);
  return { draft: { input, settings: kept("settings"), now: kept("now") } };
}

/** Whether a paste stands on its own, and is not a value or a few indented lines. */
export function isDocument(pasted: string): boolean {
  const content = pasted.replace(/^\uFEFF/, "").replace(/^[ \t]*(#.*)?(\n|$)/gm, "");
  const json = /^\s*[[{]\s*["{]/;
  const unindentedLines = /^[\w"'%-].*\n./;
  const hasKey = (key: string) => content.includes(`${key}:`);
  return json.test(content) || unindentedLines.test(content) || ["kind", "metadata"].every(hasKey);
}
