// The three fields and the results, kept in step: an edit leads to a check, and a check to marks.

import { Checker } from "./checker/client.ts";
import type { Draft, Outcome, Pane } from "./checker/types.ts";
import { byId } from "./dom.ts";
import { Editor, type Mark } from "./editor/editor.ts";
import { copy } from "./views/feedback.ts";
import { showBusy, showResults } from "./views/results.ts";

/** How long typing must pause before a check. */
const PAUSE_MS = 120;

const INPUT_HINT = "Kubernetes objects as YAML or JSON, or an AdmissionReview";
const SETTINGS_HINT =
  "# The presets apply. To change them:\npolicies:\n  ha-pdb: {levels: {missing-budget: warn}}";

export class Workbench {
  readonly #checker = new Checker((outcome) => this.#show(outcome));
  readonly #editors: Record<"input" | "settings", Editor>;
  readonly #now = byId("now", HTMLInputElement);
  readonly #values = byId("values", HTMLButtonElement);
  #timer: number | undefined;
  #isFresh = false;

  constructor(onEdit: () => void) {
    const edited = () => {
      onEdit();
      this.suspend();
      this.#isFresh = false;
      this.#timer = setTimeout(() => this.#checker.check(this.draft), PAUSE_MS);
    };
    this.#editors = {
      input: new Editor(byId("input", HTMLElement), "Input", INPUT_HINT, edited),
      settings: new Editor(byId("settings", HTMLElement), "Settings", SETTINGS_HINT, edited),
    };
    this.#now.addEventListener("input", edited);
  }

  get draft(): Draft {
    const { input, settings } = this.#editors;
    return { input: input.text, settings: settings.text, now: this.#now.value };
  }

  /** Replaces the given fields, and checks at once. */
  load({ input, settings, now }: Partial<Draft>): void {
    this.suspend();
    if (input !== undefined) this.#editors.input.text = input;
    if (settings !== undefined) this.#editors.settings.text = settings;
    if (now !== undefined) this.#now.value = now;
    this.#isFresh = input !== undefined;
    this.#checker.check(this.draft);
  }

  /** Marks the results as out of date until the next check. */
  suspend(): void {
    clearTimeout(this.#timer);
    this.#checker.forget();
    this.#values.disabled = true;
    showBusy(true);
  }

  focus(): void {
    this.#editors.input.focus();
  }

  #show(outcome: Outcome): void {
    const { input, settings } = this.#editors;
    const inputMarks = marks(outcome, "input");
    input.mark(inputMarks);
    settings.mark(marks(outcome, "settings"));
    if (this.#isFresh && inputMarks[0]) input.reveal(inputMarks[0].place);
    this.#now.ariaInvalid = String(outcome.problems.some((problem) => problem.pane === "now"));

    const { chartValues } = outcome;
    this.#values.disabled = chartValues === null;
    this.#values.onclick = () =>
      chartValues && copy(chartValues, "Copied. Save it for helm's --values.");
    showResults(outcome, {
      goTo: (pane, place) => (pane === "settings" ? settings : input).goTo(place),
      append: (document) => input.append(document),
    });
  }
}

function marks({ problems, findings }: Outcome, pane: Pane): Mark[] {
  const all: Mark[] = [];
  for (const { place, cause, pane: its } of problems) {
    if (place && its === pane) all.push({ place, severity: "error", message: cause });
  }
  for (const { place, level, rule, cause, fix } of pane === "input" ? findings : []) {
    if (place)
      all.push({
        place,
        severity: level === "deny" ? "error" : "warning",
        message: `[${rule}] ${cause} ${fix}`,
      });
  }
  return all;
}
