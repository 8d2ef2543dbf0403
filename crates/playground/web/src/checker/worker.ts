// Runs the rules away from the page's thread, so that a large input never blocks typing.

import type { ShareReply } from "../../generated/checker.js";
import init, { check, decode, share } from "../../generated/checker.js";
import { messageOf } from "../errors.ts";
import type { DecodeReply, Reply, Task } from "./messages.ts";

const loaded = init({ module_or_path: new URL("checker.wasm", import.meta.url) });
// A failure is reported with the first answer.
loaded.catch(() => {});

async function textOf(file: File): Promise<string> {
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined) throw new Error(`${file.name} is not a text file.`);
  return text;
}

async function answer(task: Task): Promise<Reply | ShareReply | DecodeReply> {
  try {
    await loaded;
    if (task.task === "decode") return { texts: await Promise.all(task.files.map(textOf)) };
    const { input, settings, now } = task.draft;
    if (task.task === "share") return JSON.parse(share(input, settings));
    return { outcome: JSON.parse(check(input, settings, now, Math.floor(Date.now() / 1000))) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

addEventListener("message", async (event: MessageEvent<Task>) => {
  postMessage(await answer(event.data));
});
