// Runs the rules away from the page's thread, so that a large input never blocks typing.

import init, { check, share } from "../../generated/checker.js";
import { messageOf } from "../errors.ts";
import type { Reply, ShareReply, Task } from "./types.ts";

const loaded = init({ module_or_path: new URL("checker.wasm", import.meta.url) });
// A failure is reported with the first answer.
loaded.catch(() => {});

async function answer({ task, draft }: Task): Promise<Reply | ShareReply> {
  const { input, settings, now } = draft;
  try {
    await loaded;
    if (task === "share") return JSON.parse(share(input, settings));
    return { outcome: JSON.parse(check(input, settings, now, Math.floor(Date.now() / 1000))) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

addEventListener("message", async (event: MessageEvent<Task>) => {
  postMessage(await answer(event.data));
});
