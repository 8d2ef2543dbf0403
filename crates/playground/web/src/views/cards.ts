// One finding, or one thing that could not be read, as a card.

import type {
  EditorPosition,
  PageFinding,
  PageProblem,
  PageReplacement,
  Pane,
} from "../../generated/checker.js";
import { button, html, withCode } from "../dom.ts";
import { copy } from "./feedback.ts";

/** What a card can do to the editors. */
export interface Actions {
  goTo(pane: Pane, place: EditorPosition): void;
  append(document: string): void;
  apply(replacement: PageReplacement): void;
}

const PANE_NAMES: Record<Pane, string> = { input: "Input", settings: "Settings", now: "Check at" };

/** The findings whose "Why this rule" is open. Cards are made anew for each check. */
const opened = new Set<string>();

export function findingCard(finding: PageFinding, actions: Actions): HTMLElement {
  const { level, rule, policy, object, cause, fix, snippet, replacement, why, place } = finding;
  return html(
    "li",
    { class: `card finding ${level}` },
    html(
      "header",
      {},
      html("span", { class: "badge" }, level),
      html("h3", {}, rule),
      html("span", { class: "policy" }, policy),
      jump("input", place, actions),
    ),
    html("p", { class: "object" }, object),
    html("p", { class: "cause" }, ...withCode(cause)),
    html(
      "p",
      { class: "fix" },
      html("strong", {}, "Fix"),
      html("span", {}, ...withCode(fix)),
      replacement && editing("Apply", () => actions.apply(replacement)),
    ),
    snippet !== null && snippetBox(snippet, finding.isAppendable, actions),
    why !== null && reason(`${rule} ${object}`, why),
  );
}

export function problemCard({ pane, cause, place }: PageProblem, actions: Actions): HTMLElement {
  return html(
    "li",
    { class: "card problem deny" },
    html(
      "header",
      {},
      html("span", { class: "badge" }, "error"),
      html("h3", {}, PANE_NAMES[pane]),
      jump(pane, place, actions),
    ),
    html("p", { class: "cause" }, ...withCode(cause)),
  );
}

function jump(pane: Pane, place: EditorPosition | null, actions: Actions): HTMLElement | null {
  return place && button(() => actions.goTo(pane, place), { class: "jump" }, `line ${place.line}`);
}

function snippetBox(snippet: string, isAppendable: boolean, actions: Actions): HTMLElement {
  const tools = html(
    "div",
    {},
    isAppendable && editing("Add to input", () => actions.append(snippet)),
    button(() => copy(snippet, "Copied."), {}, "Copy"),
  );
  return html("div", { class: "snippet" }, tools, html("pre", {}, snippet));
}

/** A button that edits the input. Its card is out of date from the first click on. */
function editing(label: string, edit: () => void): HTMLElement {
  const once = ({ detail }: MouseEvent) => {
    if (detail <= 1 && !element.closest("[aria-busy=true]")) edit();
  };
  const element = button(once, {}, label);
  return element;
}

function reason(key: string, why: string): HTMLElement {
  const details = html(
    "details",
    {},
    html("summary", {}, "Why this rule"),
    html("p", {}, ...withCode(why)),
  );
  details.open = opened.has(key);
  details.addEventListener("toggle", () => opened[details.open ? "add" : "delete"](key));
  return details;
}
