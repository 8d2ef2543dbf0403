// Short messages, and copying with a word on whether it worked.

import { byId } from "../dom.ts";

const TOAST_MS = 6000;
let timer: number | undefined;

export function toast(message: string): void {
  const element = byId("toast", HTMLElement);
  element.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

/** A message that stays, above the results. */
export function showNotice(message = ""): void {
  const element = byId("notice", HTMLElement);
  if (element.textContent !== message) element.textContent = message;
}

export async function copy(text: string, confirmation: string, caveat = ""): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${confirmation} ${caveat}`.trim());
  } catch {
    // A page served over plain HTTP has no clipboard.
    const field = byId("copy-text", HTMLTextAreaElement);
    field.value = text;
    byId("copy-caveat", HTMLElement).textContent = caveat;
    byId("copy-dialog", HTMLDialogElement).showModal();
    field.select();
  }
}
