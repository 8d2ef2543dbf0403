// Runs the rules away from the page's thread, so that a large input never blocks typing.

import init, { check } from "../../generated/checker.js";
import { messageOf } from "../errors.ts";
import type { Draft, Reply } from "./types.ts";

const loaded = init({ module_or_path: new URL("checker.wasm", import.meta.url) });
// A failure is reported with the first answer.
loaded.catch(() => {});

async function judge({ input, settings, now }: Draft): Promise<Reply> {
  try {
    await loaded;
    return { outcome: JSON.parse(check(input, settings, now, Math.floor(Date.now() / 1000))) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

addEventListener("message", async (event: MessageEvent<Draft>) => {
  postMessage(await judge(event.data));
});
