// What the page and its worker send each other. The checker's own types are generated from Rust.

import type { PageReport, Pane } from "../../generated/checker.js";

/** The contents of the page's three fields. */
export type Draft = Record<Pane, string>;

export type Task = { task: "check" | "share"; draft: Draft } | { task: "decode"; files: File[] };

export type Reply = { outcome: PageReport } | { failure: string };

export type DecodeReply = { texts: string[] } | { failure: string };
