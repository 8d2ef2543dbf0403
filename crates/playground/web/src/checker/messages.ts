// What the page and its worker send each other. The checker's own types are generated from Rust.

import type { PageReport, Pane, ShareReply } from "../../generated/checker.js";

/** The contents of the page's three fields. */
export type Draft = Record<Pane, string>;

export type Task =
  { task: "check" | "share"; draft: Draft } | { task: "decode"; bytes: Uint8Array };

/** What each task gives. Bytes that are not text give `undefined`. */
export interface Results {
  check: PageReport;
  share: ShareReply;
  decode: string | undefined;
}

/** The worker replies to each task in turn. After a failure it cannot be trusted again. */
export type Reply = { result: Results[keyof Results] } | { failure: string };
