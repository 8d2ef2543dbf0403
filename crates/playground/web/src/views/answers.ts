// The answer of a command, as a card.

import type { DrainCause, DrainRow, DrainTable, PageAnswer } from "../../generated/checker.js";
import { html, withCode } from "../dom.ts";

export function answerCard({ title, command, body }: PageAnswer): HTMLElement {
  return html(
    "figure",
    { class: "card answer" },
    html("figcaption", {}, html("h3", {}, title), html("p", { class: "object" }, command)),
    ...("text" in body ? [printed(body.text)] : drains(body.drains)),
  );
}

function printed(text: string): HTMLElement {
  return html("pre", { tabindex: 0 }, ...text.split(/^/m).map(wrappingLine));
}

/** A line of a tree or a table, which wraps within its last column. */
function wrappingLine(line: string): HTMLElement {
  const element = html("span", {}, line);
  element.style.setProperty("--hang", `${line.match(/^.* {2}/)?.[0].length ?? 0}ch`);
  return element;
}

function drains({ rows, causes, remarks }: DrainTable): HTMLElement[] {
  const titles = ["Node", "Outcome", "Details"].map((title) => html("th", { scope: "col" }, title));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...titles)),
    html("tbody", {}, ...rows.map(drainRow)),
  );
  return [
    ...(rows.length ? [table] : []),
    ...causes.map(drainCause),
    ...remarks.map((remark) => html("p", { class: "remark" }, ...withCode(remark))),
  ];
}

function drainRow({ node, outcome, effects }: DrainRow): HTMLElement {
  const tone = outcome === "drains" ? (effects.length ? "warn" : "pass") : "deny";
  return html(
    "tr",
    { class: tone },
    html("th", { scope: "row" }, node),
    html("td", {}, html("span", { class: "badge" }, outcome)),
    html("td", {}, ...effects.map((effect) => html("p", {}, ...withCode(effect)))),
  );
}

function drainCause({ cause, pods, fix }: DrainCause): HTMLElement {
  return html(
    "section",
    {},
    html("p", {}, ...withCode(cause)),
    html("p", { class: "object" }, pods),
    html("p", { class: "fix" }, html("strong", {}, "Fix"), html("span", {}, ...withCode(fix))),
  );
}
