// The keys for Undo and Redo, which work the same wherever the focus is.

export type Direction = "undo" | "redo";

/** What a key asks for, unless it is pressed in an editor's search box or in a dialog. */
export function directionOf(event: KeyboardEvent): Direction | null {
  const isNative = event.target instanceof Element && event.target.closest(".cm-panel, dialog");
  if (isNative || event.altKey || !(event.ctrlKey || event.metaKey)) return null;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : null;
}
