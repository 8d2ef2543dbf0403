// The examples, as pack/ wrote them beside the page: those on the menu, and the project's cases,
// which only a link opens.

import type { Draft } from "./checker/messages.ts";
import type { Source } from "./sheet.ts";

export interface MenuEntry extends Draft {
  id: string;
  /** The policy or the command that it shows. */
  topic: string;
  card: boolean;
  title: string;
  incident: string;
  repair: { advice: string; edits: Replacement[] };
}

export interface Replacement {
  old: string;
  new: string;
}

interface Linked {
  title: string;
  steps: (Draft & { summary: string })[];
}

/** An example, and one of its steps, counted from 1. */
export interface Choice {
  id: string;
  step: number;
}

export interface Example extends Choice {
  title: string;
  /** A summary of each step of a case. */
  steps: string[];
  /** The incident and its repair, for an example on the menu. */
  story?: Pick<MenuEntry, "incident" | "repair">;
}

const NO_SUCH_EXAMPLE = "There is no such example.";

async function load<T>(name: string): Promise<T> {
  const path = `examples/${name}.json`;
  const response = await fetch(new URL(path, import.meta.url)).catch(() => null);
  if (response?.status === 404) throw new Error(NO_SUCH_EXAMPLE);
  if (!response?.ok) throw new Error(`Cannot load ${path}.`);
  return response.json();
}

let menu: Promise<MenuEntry[]> | undefined;

export function loadMenu(): Promise<MenuEntry[]> {
  menu ??= load("menu");
  return menu;
}

export async function firstExample(): Promise<Source> {
  const [first] = await loadMenu();
  return loadExample({ id: first?.id ?? "", step: 1 });
}

export async function loadExample(choice: Choice): Promise<Source> {
  const { id, step } = choice;
  if (!/^[\w-]+\/[\w.-]+$/.test(id)) throw new Error(NO_SUCH_EXAMPLE);
  const story = (await loadMenu()).find((entry) => entry.id === id);
  const { title, steps } = story
    ? { title: story.title, steps: [{ ...story, summary: story.title }] }
    : await load<Linked>(id);
  const chosen = steps[step - 1];
  if (!chosen) throw new Error(NO_SUCH_EXAMPLE);
  return {
    fragment: `#example=${id}${step > 1 ? `&step=${step}` : ""}`,
    draft: { input: chosen.input, settings: chosen.settings, now: chosen.now },
    example: { ...choice, title, steps: steps.map(({ summary }) => summary), story },
  };
}

export function choiceIn(fragment: string): Choice | null {
  const fields = new URLSearchParams(fragment.slice(1));
  const id = fields.get("example");
  return id === null ? null : { id, step: Number(fields.get("step") ?? 1) };
}
