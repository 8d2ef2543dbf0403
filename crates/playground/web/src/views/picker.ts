// The controls that choose an example: the founding failures as cards, and every case in a menu.

import { button, byId, html } from "../dom.ts";
import type { Choice, Entry, Step } from "../examples.ts";

export class Picker {
  readonly #cases = byId("example", HTMLSelectElement);
  readonly #steps = byId("step", HTMLSelectElement);
  readonly #cards = new Map<string, HTMLElement>();
  readonly #choose: (choice: Choice) => void;

  constructor(choose: (choice: Choice) => void) {
    this.#choose = choose;
    this.#cases.append(html("option", { value: "", disabled: "" }, "Your own input"));
    this.#cases.addEventListener("change", () => choose({ id: this.#cases.value, step: 1 }));
    this.#steps.addEventListener("change", () =>
      choose({ id: this.#cases.value, step: this.#steps.selectedIndex + 1 }),
    );
  }

  offer(entries: Entry[]): void {
    const groups = new Map<string, HTMLElement>();
    for (const { id, title, policy, origin } of entries) {
      const label = origin ? "Failures that happened" : policy;
      const group = groups.get(label) ?? html("optgroup", { label });
      groups.set(label, group);
      group.append(html("option", { value: id }, title));
      if (origin) {
        const choose = () => this.#choose({ id, step: 1 });
        this.#cards.set(
          id,
          button(choose, { title }, html("code", {}, policy), html("span", {}, title)),
        );
      }
    }
    this.#cases.append(...groups.values());
    byId("origins", HTMLElement).replaceChildren(...this.#cards.values());
    this.select(null);
  }

  /** Shows which example the editors hold; `null` once they hold something else. */
  select(choice: Choice | null, steps: Step[] = []): void {
    this.#cases.value = choice?.id ?? "";
    for (const [id, card] of this.#cards)
      card.setAttribute("aria-pressed", String(id === choice?.id));
    const option = (step: Step, index: number) =>
      html("option", {}, `${index + 1} of ${steps.length}: ${step.summary}`);
    this.#steps.replaceChildren(...steps.map(option));
    this.#steps.selectedIndex = (choice?.step ?? 0) - 1;
    byId("step-label", HTMLElement).hidden = steps.length < 2;
  }
}
