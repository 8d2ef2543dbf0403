// The page's end of the worker. One worker does every task, so none needs the network again.

import type { PageReport, SharedTexts } from "../../generated/checker.js";
import { messageOf } from "../errors.ts";
import type { Draft, Reply, Results, Task } from "./messages.ts";

/** What waits for each reply, in the order of the tasks. */
const waiting: ((reply: Reply) => void)[] = [];
let worker: Worker | null = start();

function start(): Worker {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = (event: MessageEvent<Reply>) => receive(event.data);
  started.onerror = (event) => receive({ failure: event.message || "worker.js did not load" });
  return started;
}

function receive(reply: Reply): void {
  if ("failure" in reply) {
    worker?.terminate();
    worker = null;
  }
  for (const settle of waiting.splice(0, worker ? 1 : waiting.length)) settle(reply);
}

async function ask<T extends Task>(task: T): Promise<Results[T["task"]]> {
  worker ??= start();
  worker.postMessage(task);
  const reply = await new Promise<Reply>((settle) => waiting.push(settle));
  if ("failure" in reply) throw new Error(`the checker stopped: ${reply.failure}`);
  return reply.result as Results[T["task"]];
}

/** Runs one check at a time, and shows only the newest text's report. */
export class Checker {
  #isRunning = false;
  #isStale = false;
  #next: Draft | null = null;
  readonly #show: (outcome: PageReport) => void;

  constructor(show: (outcome: PageReport) => void) {
    this.#show = show;
  }

  /** Drops the reports still to come, because their lines no longer fit the text. */
  forget(): void {
    this.#isStale = true;
    this.#next = null;
  }

  async check(draft: Draft): Promise<void> {
    this.#isStale = this.#isRunning;
    this.#next = this.#isRunning ? draft : null;
    if (this.#isRunning) return;
    this.#isRunning = true;
    const outcome = await ask({ task: "check", draft }).catch(failed);
    this.#isRunning = false;
    if (this.#next) this.check(this.#next);
    else if (!this.#isStale) this.#show(outcome);
  }
}

export async function withoutSecrets(draft: Draft): Promise<SharedTexts> {
  const reply = await ask({ task: "share", draft });
  if ("failure" in reply) throw new Error(`No link was made: ${reply.failure}`);
  return reply;
}

/** The text of a file, as the command would read it. */
export async function decode(file: File): Promise<string> {
  const text = await ask({ task: "decode", bytes: new Uint8Array(await file.arrayBuffer()) });
  if (text === undefined) throw new Error(`${file.name} is not a text file.`);
  return text;
}

function failed(error: unknown): PageReport {
  const none = { drawn: [], total: 0 };
  return {
    verdict: "notChecked",
    checked: 0,
    unjudged: 0,
    hasSettings: false,
    judgedAt: null,
    answers: [],
    findings: [],
    problems: [{ pane: "input", cause: messageOf(error), place: null }],
    notes: [],
    budgets: none,
    deletions: none,
    chartValues: null,
  };
}
