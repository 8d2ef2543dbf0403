// A draft as a URL fragment, which browsers do not send to the server.

import type { Draft } from "./checker/messages.ts";
import { MAX_INPUT_BYTES } from "./files.ts";

export const SHARE_PREFIX = "#share=";

/** Chromium opens no longer URL. */
const MAX_LINK_LENGTH = 2_000_000;

export async function toFragment(draft: Draft): Promise<string> {
  const packed = new Blob([JSON.stringify(draft)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MAX_LINK_LENGTH) throw new Error("The input is too large for a link.");
  return SHARE_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Draft> {
  try {
    const base64 = fragment.slice(SHARE_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { input, settings, now } = JSON.parse(await limitedText(json));
    if ([input, settings, now].every((text) => typeof text === "string"))
      return { input, settings, now };
    throw new TypeError("not a draft");
  } catch (cause) {
    throw new Error("This share link is cut short, damaged or too large to open.", { cause });
  }
}

/** A short link can unpack to a thousand times its size. */
async function limitedText(bytes: ReadableStream<BufferSource>): Promise<string> {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += chunk.value;
    if (text.length > MAX_INPUT_BYTES) throw new RangeError("too large");
  }
  return text;
}
