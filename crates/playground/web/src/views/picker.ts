// The controls that choose an example: the founding failures as cards, and every case in a menu.

import { button, byId, html } from "../dom.ts";
import type { Choice, Entry, ExampleStep } from "../examples.ts";
import type { Sheet } from "../sheet.ts";

export class Picker {
  readonly #cases = byId("example", HTMLSelectElement);
  readonly #steps = byId("step", HTMLSelectElement);
  readonly #own = html("option", { value: "" }, "Your own input");
  readonly #cards = new Map<string, HTMLElement>();
  readonly #choose: (choice: Choice) => void;

  /** `choose` gets `null` for the user's own work. */
  constructor(choose: (choice: Choice | null) => void) {
    this.#choose = choose;
    this.#cases.append(this.#own);
    this.#cases.addEventListener("change", () =>
      choose(this.#own.selected ? null : { id: this.#cases.value, step: 1 }),
    );
    this.#steps.addEventListener("change", () =>
      choose({ id: this.#cases.value, step: this.#steps.selectedIndex + 1 }),
    );
  }

  offer(entries: Entry[]): void {
    const groups = new Map<string, HTMLElement>();
    for (const { id, title, group: heading, origin } of entries) {
      const label = origin ? "Failures that happened" : heading;
      const group = groups.get(label) ?? html("optgroup", { label });
      groups.set(label, group);
      group.append(html("option", { value: id }, title));
      if (origin) {
        const choose = () => this.#choose({ id, step: 1 });
        this.#cards.set(
          id,
          button(choose, { title }, html("code", {}, heading), html("span", {}, title)),
        );
      }
    }
    this.#cases.append(...groups.values());
    byId("origins", HTMLElement).replaceChildren(...this.#cards.values());
  }

  /** Shows which example the editors hold, if they hold one. */
  select(example: Sheet["example"], hasOwnWork: boolean): void {
    const { choice, steps = [] } = example ?? {};
    this.#own.disabled = !hasOwnWork;
    this.#cases.value = choice?.id ?? "";
    for (const [id, card] of this.#cards)
      card.setAttribute("aria-pressed", String(id === choice?.id));
    const option = (step: ExampleStep, index: number) =>
      html("option", {}, `${index + 1} of ${steps.length}: ${step.summary}`);
    this.#steps.replaceChildren(...steps.map(option));
    this.#steps.selectedIndex = (choice?.step ?? 0) - 1;
    byId("step-label", HTMLElement).hidden = steps.length < 2;
  }
}
