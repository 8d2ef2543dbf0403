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

/** A suggested value, and the text at `place` that it replaces. */
export interface Replacement {
  place: Place;
  old: string;
  text: string;
}

export interface Finding {
  policy: string;
  rule: string;
  level: Level;
  object: string;
  cause: string;
  fix: string;
  snippet: string | null;
  isAppendable: boolean;
  replacement: Replacement | null;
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
  limit: string;
  sizes: Size[];
  actual: Size | null;
  obstacle: string | null;
  isBlockedNow: boolean;
}

export interface Deletion {
  object: string;
  rule: string;
  states: [name: string, test: string][];
  moves: [from: number, to: number][];
  from: number | null;
  to: number | null;
  verdict: Level | "off" | "pass";
}

/** What a command prints for the input. */
export interface Answer {
  title: string;
  command: string;
  text: string;
  needsAttention: boolean;
}

export interface Pictures<T> {
  drawn: T[];
  total: number;
}

export interface Outcome {
  checked: number;
  judgedAny: boolean;
  unjudged: number;
  hasSettings: boolean;
  judgedAt: string | null;
  answers: Answer[];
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
