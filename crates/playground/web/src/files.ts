// Takes files that are dropped on the page or picked in a dialog.

import { decode } from "./checker/client.ts";
import { byId } from "./dom.ts";

export const MAX_INPUT_BYTES = 32 << 20;

/** The files as one YAML stream. */
export async function readFiles(files: File[]): Promise<string> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_INPUT_BYTES) {
    throw new Error(`That is more than ${MAX_INPUT_BYTES >> 20} MiB. Use fleetwarden check.`);
  }
  const texts = await Promise.all(files.map(decode));
  return texts.map((text) => (text.endsWith("\n") ? text : `${text}\n`)).join("---\n");
}

/** Files go to the settings if they are dropped on them, and otherwise to the input. */
export function onFiles(take: (files: File[], pane: "input" | "settings") => void): void {
  const picker = byId("files", HTMLInputElement);
  byId("open", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.length) take([...picker.files], "input");
    picker.value = "";
  });

  const settings = byId("settings-pane", HTMLElement);
  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Or the editor would insert the file at the pointer.
    event.preventDefault();
    event.stopPropagation();
    const pane = event.composedPath().includes(settings) ? "settings" : "input";
    document.body.dataset.drop = event.type === "dragover" ? pane : "";
    if (event.type === "drop") take([...event.dataTransfer.files], pane);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    addEventListener(type, drag, { capture: true });
}
