// One finding, or one thing that could not be read, as a card.

import type { Finding, Pane, Place, Problem } from "../checker/types.ts";
import { button, html } from "../dom.ts";
import { copy } from "./feedback.ts";

/** What a card can do to the editors. */
export interface Actions {
  goTo(pane: Pane, place: Place): void;
  append(document: string): void;
}

const PANE_NAMES: Record<Pane, string> = { input: "Input", settings: "Settings", now: "Judge at" };

export function findingCard(finding: Finding, actions: Actions): HTMLElement {
  const { level, rule, policy, object, cause, fix, snippet, why, place } = finding;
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
    html("p", { class: "cause" }, cause),
    html("p", { class: "fix" }, html("strong", {}, "Fix"), html("span", {}, fix)),
    snippet !== null && snippetBox(snippet, actions),
    why !== null &&
      html("details", {}, html("summary", {}, "Why this rule"), html("p", {}, ...withCode(why))),
  );
}

export function problemCard({ pane, cause, place }: Problem, actions: Actions): HTMLElement {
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
    html("p", { class: "cause" }, cause),
  );
}

function jump(pane: Pane, place: Place | null, actions: Actions): HTMLElement | null {
  return place && button(() => actions.goTo(pane, place), { class: "jump" }, `line ${place.line}`);
}

function snippetBox(snippet: string, actions: Actions): HTMLElement {
  const isObject = snippet.startsWith("apiVersion:");
  const tools = html(
    "div",
    {},
    isObject && button(() => actions.append(snippet), {}, "Add to input"),
    button(() => copy(snippet, "Copied."), {}, "Copy"),
  );
  return html("div", { class: "snippet" }, tools, html("pre", {}, snippet));
}

/** The manual sets code between backticks. */
function withCode(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}
