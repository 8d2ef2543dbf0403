// The field for the time of the check, which undoes and redoes as the editors do.

import type { Direction } from "../undo.ts";
import type { Edit } from "./editor.ts";

export class TimeField {
  readonly #element: HTMLInputElement;
  readonly #onEdit: (edit: Edit) => void;
  /** The text as it was loaded, and as it was last typed. */
  #texts: Record<Direction, string> = { undo: "", redo: "" };

  constructor(element: HTMLInputElement, onEdit: (edit: Edit) => void) {
    this.#element = element;
    this.#onEdit = onEdit;
    element.addEventListener("input", () => {
      this.#texts.redo = this.text;
      this.#report();
    });
  }

  get text(): string {
    return this.#element.value;
  }

  get hasFocus(): boolean {
    return document.activeElement === this.#element;
  }

  load(text: string): void {
    this.#element.value = text;
    this.#texts = { undo: text, redo: text };
  }

  /** Undoes or redoes all typing since the load, and tells whether there was any. */
  revert(direction: Direction): boolean {
    if (this.text === this.#texts[direction]) return false;
    this.#element.value = this.#texts[direction];
    this.#report();
    return true;
  }

  showInvalid(isInvalid: boolean): void {
    this.#element.ariaInvalid = String(isInvalid);
  }

  #report(): void {
    this.#onEdit({ text: this.text, isWhole: false, pasted: "" });
  }
}
