// Runs the rules away from the page's thread, so that a large input never blocks typing.

import init, { check, decode, share } from "../../generated/checker.js";
import { messageOf } from "../errors.ts";
import type { Reply, Results, Task } from "./messages.ts";

const loaded = init({ module_or_path: new URL("checker.wasm", import.meta.url) });
// A failure is reported with the first reply.
loaded.catch(() => {});

function run(task: Task): Results[keyof Results] {
  if (task.task === "decode") return decode(task.bytes);
  const { input, settings, now } = task.draft;
  if (task.task === "share") return JSON.parse(share(input, settings));
  return JSON.parse(check(input, settings, now, Math.floor(Date.now() / 1000)));
}

addEventListener("message", async (event: MessageEvent<Task>) => {
  try {
    await loaded;
    postMessage({ result: run(event.data) } satisfies Reply);
  } catch (error) {
    postMessage({ failure: messageOf(error) } satisfies Reply);
  }
});
