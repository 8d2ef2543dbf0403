// What goes to the checker and what comes back. The Rust side is in crates/playground/src.

/** The contents of the page's three fields. */
export interface Draft {
  input: string;
  settings: string;
  now: string;
}

export type Pane = keyof Draft;
export type Level = "deny" | "warn";

/** Both count from 1. The column counts code points. */
export interface Place {
  line: number;
  column: number;
}

export interface Finding {
  policy: string;
  rule: string;
  level: Level;
  object: string;
  cause: string;
  fix: string;
  snippet: string | null;
  why: string | null;
  place: Place | null;
}

export interface Problem {
  pane: Pane;
  cause: string;
  place: Place | null;
}

export interface Size {
  pods: number;
  evictable: number;
}

export interface Budget {
  object: string;
  limit: Record<string, string | number>;
  sizes: Size[];
  actual: Size | null;
}

export interface Deletion {
  object: string;
  rule: string;
  states: [name: string, test: string][];
  moves: [from: number, to: number][];
  from: number | null;
  to: number | null;
  level: Level | null;
}

export interface Pictures<T> {
  drawn: T[];
  total: number;
}

export interface Outcome {
  checked: number;
  judgedAny: boolean;
  findings: Finding[];
  problems: Problem[];
  notes: string[];
  budgets: Pictures<Budget>;
  deletions: Pictures<Deletion>;
  chartValues: string | null;
}

export type Reply = { outcome: Outcome } | { failure: string };

/** The two editors' texts without any Secret. */
export interface Shareable {
  input: string;
  settings: string;
  leftOut: boolean;
}

export type ShareReply = Shareable | { failure: string };

export type DecodeReply = { texts: string[] } | { failure: string };

export type Task = { task: "check" | "share"; draft: Draft } | { task: "decode"; files: File[] };
