// The project's cases, as pack/ wrote them beside the page.

import type { Draft } from "./checker/messages.ts";

export interface Entry {
  id: string;
  title: string;
  /** Its policy, or another heading. */
  group: string;
  origin: boolean;
}

export interface ExampleStep extends Draft {
  summary: string;
}

/** A case, and one of its steps, counted from 1. */
export interface Choice {
  id: string;
  step: number;
}

async function load<T>(name: string): Promise<T> {
  const path = `examples/${name}.json`;
  const response = await fetch(new URL(path, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(`Cannot load ${path}.`);
  return response.json();
}

export const loadIndex = (): Promise<Entry[]> => load("index");
export const loadSteps = (entry: Entry): Promise<ExampleStep[]> => load(entry.id);

export function fragmentOf({ id, step }: Choice): string {
  return `#example=${id}${step > 1 ? `&step=${step}` : ""}`;
}

export function choiceIn(fragment: string): Choice | null {
  const fields = new URLSearchParams(fragment.slice(1));
  const id = fields.get("example");
  return id === null ? null : { id, step: Number(fields.get("step") ?? 1) };
}
