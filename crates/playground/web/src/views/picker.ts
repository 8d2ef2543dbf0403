// The controls that choose an example, and the story of the one that is chosen.

import { button, byId, html, withCode } from "../dom.ts";
import type { Choice, MenuEntry, Replacement } from "../examples.ts";
import { isEmpty, isExamples, type Sheet } from "../sheet.ts";

interface Actions {
  /** Gets `null` for the user's own work. */
  choose(choice: Choice | null): void;
  repair(edits: Replacement[]): void;
}

export class Picker {
  readonly #menu = byId("example", HTMLSelectElement);
  readonly #steps = byId("step", HTMLSelectElement);
  readonly #repair = byId("repair", HTMLButtonElement);
  /** Names what the page holds, when that is nothing that the menu offers. */
  readonly #other = html("option", { value: "other", disabled: "" });
  readonly #own = html("option", { value: "" }, "Your own input");
  readonly #cards = new Map<string, HTMLElement>();
  readonly #actions: Actions;

  constructor(actions: Actions) {
    this.#actions = actions;
    this.#menu.append(this.#own);
    this.#menu.addEventListener("change", () =>
      actions.choose(this.#own.selected ? null : { id: this.#menu.value, step: 1 }),
    );
  }

  offer(entries: MenuEntry[]): void {
    for (const { id, title, topic, card } of entries) {
      this.#menu.append(html("option", { value: id }, `${topic}: ${title}`));
      const choose = () => this.#actions.choose({ id, step: 1 });
      const label = [html("code", {}, topic), html("span", {}, title)];
      if (card) this.#cards.set(id, button(choose, { title }, ...label));
    }
    byId("origins", HTMLElement).replaceChildren(...this.#cards.values());
  }

  /** Shows where the sheet came from. */
  select(sheet: Sheet, hasOwnWork: boolean): void {
    const { example } = sheet.source ?? {};
    this.#own.disabled = !hasOwnWork;
    const other = unlistedName(sheet);
    this.#other.textContent = other;
    if (other) this.#menu.prepend(this.#other);
    else this.#other.remove();
    this.#menu.value = other ? this.#other.value : (example?.id ?? "");
    for (const [id, card] of this.#cards) card.ariaPressed = String(id === example?.id);

    const { id = "", step = 0, steps = [], story } = example ?? {};
    const option = (summary: string, index: number) =>
      html("option", {}, `${index + 1} of ${steps.length}: ${summary}`);
    this.#steps.replaceChildren(...steps.map(option));
    this.#steps.selectedIndex = step - 1;
    this.#steps.onchange = () => this.#actions.choose({ id, step: this.#steps.selectedIndex + 1 });
    byId("step-label", HTMLElement).hidden = steps.length < 2;

    byId("story", HTMLElement).hidden = !story;
    if (!story) return;
    byId("incident", HTMLElement).textContent = story.incident;
    byId("advice", HTMLElement).replaceChildren(...withCode(story.repair.advice));
    this.#repair.disabled = !isExamples(sheet, "input");
    this.#repair.onclick = () => this.#actions.repair(story.repair.edits);
  }
}

function unlistedName({ draft, source }: Sheet): string | null {
  if (source?.example) return source.example.story ? null : source.example.title;
  if (isEmpty(draft)) return "Choose an example";
  return source ? "A shared link" : null;
}
