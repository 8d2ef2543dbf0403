// A budget's picture: a column for each replica count, split into the pods that may go and must stay.

import type { BudgetPicture, Evictions } from "../../generated/checker.js";
import { count, html } from "../dom.ts";

/** Up to this height, a column shows each pod. */
const MAX_PODS_DRAWN = 16;

export function budgetPicture(budget: BudgetPicture): HTMLElement {
  const { object, limit, sizes, actual } = budget;
  const tallest = Math.max(...sizes.map((size) => size.pods));
  const columns = sizes.map((size) => column(size, tallest, size.pods === actual?.pods));
  return html(
    "figure",
    { class: "card budget" },
    html(
      "figcaption",
      {},
      html("h3", {}, "How many pods may go at once"),
      html("p", { class: "object" }, `${object} · ${limit}`),
    ),
    html("ol", { style: `--tallest: ${tallest}` }, ...columns),
    html(
      "p",
      { class: "legend" },
      html("span", { class: "go" }, "may go"),
      html("span", { class: "stay" }, "must stay"),
      html("span", {}, "by replica count, with every pod healthy"),
    ),
    html("p", { class: "reading" }, reading(budget)),
  );
}

function reading(budget: BudgetPicture): string {
  const { actual, autoscaled, obstacle, isBlockedNow, rulesOff } = budget;
  const selected = actual && count(actual.pods, "pod") + (autoscaled ? ` at ${autoscaled}` : "");
  const evictable =
    isBlockedNow && actual?.evictable
      ? `none may go now. At best, ${actual.evictable} may`
      : `${actual?.evictable || "none"} may go`;
  const sentences = actual
    ? [`It selects ${selected}, and ${evictable}.`]
    : ["The input does not say how many pods it has.", isBlockedNow && "None may go now."];
  const off = rulesOff.map((rule) => `The settings turn the rule ${rule} off.`);
  return [...sentences, obstacle, ...off].filter(Boolean).join(" ");
}

function column({ pods, evictable }: Evictions, tallest: number, isActual: boolean): HTMLElement {
  const part = (kind: string, number: number): HTMLElement[] => {
    const [blocks, each] = tallest <= MAX_PODS_DRAWN ? [number, 1] : [Math.min(number, 1), number];
    return Array.from({ length: blocks }, () =>
      html("i", { class: kind, style: `--pods: ${each}` }),
    );
  };
  const label = `${count(pods, "replica")}: ${evictable} may go`;
  return html(
    "li",
    { "aria-label": label, title: label, "aria-current": String(isActual) },
    html("b", { class: evictable ? "" : "blocked" }, String(evictable)),
    ...part("go", evictable),
    ...part("stay", pods - evictable),
    html("span", {}, String(pods)),
  );
}
