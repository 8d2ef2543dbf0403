// The page's end of the worker: one check at a time, and only the newest text's answer counts.

import type { PageReport, SharedTexts, ShareReply } from "../../generated/checker.js";
import type { DecodeReply, Draft, Reply, Task } from "./messages.ts";

export class Checker {
  #worker: Worker | null = this.#start();
  #running = false;
  #stale = false;
  #waiting: Draft | null = null;
  readonly #show: (outcome: PageReport) => void;

  constructor(show: (outcome: PageReport) => void) {
    this.#show = show;
  }

  /** Drops the answers still to come, because their lines no longer fit the text. */
  forget(): void {
    this.#stale = true;
    this.#waiting = null;
  }

  check(draft: Draft): void {
    this.#stale = this.#running;
    this.#waiting = this.#running ? draft : null;
    if (this.#running) return;
    this.#running = true;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ task: "check", draft } satisfies Task);
  }

  #start(): Worker {
    return startWorker<Reply>((reply) => this.#receive(reply));
  }

  #receive(reply: Reply): void {
    this.#running = false;
    if ("failure" in reply) {
      // A module that has trapped cannot be trusted again.
      this.#worker?.terminate();
      this.#worker = null;
    }
    if (this.#waiting) this.check(this.#waiting);
    else if (!this.#stale) this.#show("failure" in reply ? failed(reply.failure) : reply.outcome);
  }
}

export async function withoutSecrets(draft: Draft): Promise<SharedTexts> {
  const reply = await askOnce<ShareReply>({ task: "share", draft });
  if ("failure" in reply) throw new Error(`No link was made: ${reply.failure}`);
  return reply;
}

/** The text of each file, as the command would read it. */
export async function decode(files: File[]): Promise<string[]> {
  const reply = await askOnce<DecodeReply>({ task: "decode", files });
  if ("failure" in reply) throw new Error(reply.failure);
  return reply.texts;
}

/** Asks a worker of its own, so that it never waits for a long check. */
function askOnce<T>(task: Task): Promise<T | { failure: string }> {
  return new Promise((resolve) => {
    const worker = startWorker<T>((reply) => {
      worker.terminate();
      resolve(reply);
    });
    worker.postMessage(task);
  });
}

function startWorker<T>(receive: (reply: T | { failure: string }) => void): Worker {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event: MessageEvent<T>) => receive(event.data);
  worker.onerror = (event) => receive({ failure: event.message || "worker.js did not load" });
  return worker;
}

function failed(cause: string): PageReport {
  const none = { drawn: [], total: 0 };
  return {
    checked: 0,
    judgedAny: false,
    unjudged: 0,
    hasSettings: false,
    judgedAt: null,
    answers: [],
    findings: [],
    problems: [{ pane: "input", cause: `the checker stopped: ${cause}`, place: null }],
    notes: [],
    budgets: none,
    deletions: none,
    chartValues: null,
  };
}
