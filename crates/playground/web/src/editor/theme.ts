// The editors' look. The colours are the page's variables, so they follow light and dark.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const underline = (colour: string) => ({
  background: `var(--${colour}-wash)`,
  textDecoration: `underline wavy var(--${colour}) 1px`,
  textUnderlineOffset: "4px",
});

const chrome = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "34px" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip": {
    background: "var(--surface)",
    border: "1px solid var(--line)",
    borderRadius: "6px",
    boxShadow: "var(--shadow)",
    maxWidth: "min(32rem, 90vw)",
    overflow: "hidden",
  },
  ".cm-panels": { background: "var(--sunken)", color: "var(--text)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--line)" },
  ".cm-button, .cm-textfield": {
    background: "var(--surface)",
    border: "1px solid var(--line)",
    fontSize: "12px",
  },
  ".cm-searchMatch": { background: "var(--accent-wash)", outline: "1px solid var(--accent)" },
  ".cm-searchMatch-selected": { background: "var(--warn-wash)", outlineColor: "var(--warn)" },
  ".cm-diagnostic": { padding: "8px 10px", overflowWrap: "anywhere" },
  ".cm-lintRange-error": underline("deny"),
  ".cm-lintRange-warning": underline("warn"),
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: [tags.string, tags.labelName, tags.typeName], color: "var(--string)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.punctuation, tags.meta], color: "var(--muted)" },
]);

export const theme = [chrome, syntaxHighlighting(colours)];
