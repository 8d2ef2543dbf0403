// The three fields and the results, kept in step: an edit leads to a check, and a check to marks.

import type { PageReport, Pane } from "../generated/checker.js";
import { Checker } from "./checker/client.ts";
import type { Draft } from "./checker/messages.ts";
import { byId } from "./dom.ts";
import { type Edit, Editor, type Mark } from "./editor/editor.ts";
import { TimeField } from "./editor/time.ts";
import type { Replacement } from "./examples.ts";
import type { Direction } from "./undo.ts";
import { copy } from "./views/feedback.ts";
import { focusVerdict, scrollResultsToTop, showBusy, showResults } from "./views/results.ts";

/** How long typing must pause before a check. */
const PAUSE_MS = 120;

const INPUT_HINT = "Kubernetes objects as YAML or JSON, or an AdmissionReview";
const SETTINGS_HINT =
  "# The presets apply. To change them:\npolicies:\n  ha-pdb: {levels: {missing-budget: warn}}";

export interface FieldEdit extends Edit {
  pane: Pane;
}

export class Workbench {
  readonly #checker = new Checker((outcome) => this.#show(outcome));
  readonly #editors: Record<"input" | "settings", Editor>;
  readonly #now: TimeField;
  readonly #values = byId("values", HTMLButtonElement);
  #timer: number | undefined;
  /** The fields, with the one that was edited last in front. */
  #recent: Pane[] = ["input", "settings", "now"];
  /** Whether nothing has been typed since a load, so that the editor may scroll. */
  #isFresh = false;
  /** Whether the next results are the first for this input. */
  #isNew = false;

  constructor(onEdit: (edit: FieldEdit) => void) {
    const edited = (pane: Pane) => (edit: Edit) => {
      this.suspend();
      this.#isFresh = false;
      this.#recent = [pane, ...this.#recent.filter((other) => other !== pane)];
      this.#isNew ||= pane === "input" && edit.isWhole;
      this.#timer = setTimeout(() => this.check(), PAUSE_MS);
      onEdit({ pane, ...edit });
    };
    this.#editors = {
      input: new Editor(byId("input", HTMLElement), "Input", INPUT_HINT, edited("input")),
      settings: new Editor(
        byId("settings", HTMLElement),
        "Settings",
        SETTINGS_HINT,
        edited("settings"),
      ),
    };
    this.#now = new TimeField(byId("now", HTMLInputElement), edited("now"));
  }

  /** Notes which draft the editors hold, before another is loaded. */
  leave(draft: Draft): void {
    for (const editor of Object.values(this.#editors)) editor.leave(draft);
  }

  /** Replaces the fields, and checks at once. */
  load(draft: Draft): void {
    const { input, settings, now } = draft;
    this.#editors.input.load(draft, input);
    this.#editors.settings.load(draft, settings);
    this.#now.load(now);
    this.#isFresh = true;
    this.#isNew = true;
    this.check();
  }

  check(): void {
    this.suspend();
    const { input, settings } = this.#editors;
    this.#checker.check({ input: input.text, settings: settings.text, now: this.#now.text });
  }

  /** Marks the results as out of date until the next check. */
  suspend(): void {
    clearTimeout(this.#timer);
    this.#checker.forget();
    this.#values.disabled = true;
    showBusy(true);
  }

  /** Undoes or redoes an edit in any field, first in the focused one. Tells whether there was one. */
  revert(direction: Direction): boolean {
    const fields = this.#recent.map((pane) => (pane === "now" ? this.#now : this.#editors[pane]));
    const focused = fields.filter((field) => field.hasFocus);
    return [...focused, ...fields].some((field) => field.revert(direction));
  }

  /** Makes an example's repair. */
  repair(edits: Replacement[]): void {
    focusVerdict();
    this.#editors.input.replace(edits);
  }

  /** Puts the cursor at the end of the input. */
  focus(): void {
    this.#editors.input.goToEnd();
  }

  #show(outcome: PageReport): void {
    const { input, settings } = this.#editors;
    const inputMarks = marks(outcome, "input");
    input.mark(inputMarks);
    settings.mark(marks(outcome, "settings"));
    if (this.#isFresh && inputMarks[0]) input.reveal(inputMarks[0].place);
    this.#now.showInvalid(outcome.problems.some((problem) => problem.pane === "now"));

    const { chartValues } = outcome;
    this.#values.disabled = chartValues === null;
    this.#values.onclick = () =>
      chartValues && copy(chartValues, "Copied. Save it for helm's --values.");
    showResults(outcome, {
      goTo: (pane, place) => (pane === "settings" ? settings : input).goTo(place),
      append: (document) => {
        focusVerdict();
        input.append(document);
      },
      apply: (edit) => {
        focusVerdict();
        input.apply(edit);
      },
    });
    if (this.#isNew) scrollResultsToTop();
    this.#isNew = false;
  }
}

function marks({ problems, findings }: PageReport, pane: Pane): Mark[] {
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
