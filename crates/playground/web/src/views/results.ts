// The results pane: the verdict, the cards and the pictures.

import type { PageReport, PageVerdict, Pictures } from "../../generated/checker.js";
import { button, byId, count, html, withCode } from "../dom.ts";
import { answerCard } from "./answers.ts";
import { budgetPicture } from "./budget.ts";
import { type Actions, findingCard, problemCard } from "./cards.ts";
import { deletionPicture } from "./deletion.ts";

/** Cards are added this many at a time, since a large paste can give thousands. */
const PAGE = 50;

const VERDICTS: Record<PageVerdict, [kind: string, words: string]> = {
  notChecked: ["deny", "Not checked"],
  notFullyChecked: ["deny", "Not fully checked"],
  denied: ["deny", "Denied"],
  needsAttention: ["warn", "Needs attention"],
  warned: ["warn", "Allowed, with warnings"],
  partlyChecked: ["warn", "Partly checked"],
  allowed: ["pass", "Allowed"],
  noRule: ["", "Nothing was checked"],
  empty: ["", "Nothing to check yet"],
};

/** Takes the focus from a button that has done its work, to where a second Enter does nothing. */
export function focusVerdict(): void {
  byId("verdict", HTMLElement).focus({ preventScroll: true });
}

export function showBusy(busy: boolean): void {
  byId("results", HTMLElement).setAttribute("aria-busy", String(busy));
}

export function scrollResultsToTop(): void {
  byId("cards", HTMLElement).scrollTo(0, 0);
}

export function showResults(outcome: PageReport, actions: Actions): void {
  const { problems, findings, notes } = outcome;
  showVerdict(outcome);
  const list = byId("findings", HTMLElement);
  list.replaceChildren();
  // A denial is never out of sight behind warnings.
  const ranked = findings.toSorted(
    (a, b) => Number(b.level === "deny") - Number(a.level === "deny"),
  );
  addCards(list, [
    ...problems.map((problem) => () => problemCard(problem, actions)),
    ...ranked.map((finding) => () => findingCard(finding, actions)),
  ]);
  byId("answers", HTMLElement).replaceChildren(...outcome.answers.map(answerCard));
  byId("pictures", HTMLElement).replaceChildren(
    ...pictures(outcome.budgets, budgetPicture, "budget"),
    ...pictures(outcome.deletions, deletionPicture, "diagram"),
  );
  const isEmpty = outcome.checked + problems.length === 0;
  const all = isEmpty
    ? ["paste manifests into the input, drop files on the page, or pick an example"]
    : notes;
  byId("notes", HTMLElement).replaceChildren(...all.map(note));
  showBusy(false);
}

function showVerdict(outcome: PageReport): void {
  const { checked, unjudged, findings, problems } = outcome;
  const denials = findings.filter((finding) => finding.level === "deny").length;
  const warnings = findings.length - denials;
  const [kind, words] = VERDICTS[outcome.verdict];
  const verdict = byId("verdict", HTMLElement);
  verdict.className = kind;
  // A screen reader announces each write.
  if (verdict.textContent !== words) verdict.textContent = words;

  const tally = Object.entries({ error: problems.length, denial: denials, warning: warnings });
  const parts = tally.filter(([, number]) => number).map(([noun, number]) => count(number, noun));
  byId("tally", HTMLElement).textContent = [
    ...parts,
    ...(unjudged ? [`${unjudged.toLocaleString("en")} not checked`] : []),
    `${checked.toLocaleString("en")} checked`,
  ].join(" · ");

  const basis = [
    outcome.hasSettings && "with settings",
    outcome.judgedAt && `at ${outcome.judgedAt}`,
  ];
  byId("basis", HTMLElement).textContent = basis.filter(Boolean).join(", ");
}

function addCards(list: HTMLElement, cards: (() => HTMLElement)[]): HTMLElement[] {
  const added = cards.slice(0, PAGE).map((card) => card());
  list.append(...added);
  const rest = cards.slice(PAGE);
  if (rest.length) {
    const showMore = () => {
      more.remove();
      addCards(list, rest)[0]?.querySelector("button")?.focus();
    };
    const more = html(
      "li",
      {},
      button(showMore, {}, `Show more (${rest.length.toLocaleString("en")} left)`),
    );
    list.append(more);
  }
  return added;
}

function pictures<T>(
  { drawn, total }: Pictures<T>,
  draw: (picture: T) => HTMLElement,
  noun: string,
): HTMLElement[] {
  const left = total - drawn.length;
  return [...drawn.map(draw), ...(left ? [note(`${count(left, noun)} not drawn`)] : [])];
}

function note(text: string): HTMLElement {
  return html("p", { class: "note" }, ...withCode(/[.?]$/.test(text) ? text : `${text}.`));
}
