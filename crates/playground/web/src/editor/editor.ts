// A YAML editor that marks findings on their lines.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Place } from "../checker/types.ts";
import { theme } from "./theme.ts";

export interface Mark {
  place: Place;
  severity: Diagnostic["severity"];
  message: string;
}

/** How many characters a mark covers at most. Minified JSON is one line. */
const MARK_LENGTH = 120;

const byThePage = Annotation.define<true>();

export class Editor {
  readonly #view: EditorView;

  /** Tab is left to the browser, so that it always leads out of the editor. */
  constructor(parent: HTMLElement, label: string, hint: string, onEdit: () => void) {
    this.#view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightSpecialChars(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic }]),
        placeholder(hint),
        yaml(),
        theme,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => {
          if (update.transactions.some((it) => it.docChanged && !it.annotation(byThePage)))
            onEdit();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Can be undone, so that a click on an example loses nothing. */
  set text(insert: string) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      selection: { anchor: 0 },
      annotations: byThePage.of(true),
    });
    this.mark([]);
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Adds a YAML document at the end, as an edit. */
  append(document: string): void {
    const from = this.#view.state.doc.length;
    const insert = `${this.text.endsWith("\n") ? "" : "\n"}---\n${document}`;
    this.#view.dispatch({
      changes: { from, insert },
      selection: { anchor: from + insert.length },
      scrollIntoView: true,
    });
    this.focus();
  }

  mark(marks: Mark[]): void {
    const diagnostics = marks.map(({ place, ...rest }) => ({ ...this.#range(place), ...rest }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Scrolls the editor, and not the page, if the place is out of sight. */
  reveal(place: Place): void {
    const { top, bottom } = this.#view.lineBlockAt(this.#range(place).from);
    const scroller = this.#view.scrollDOM;
    if (bottom > scroller.scrollTop + scroller.clientHeight * 0.9) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }

  goTo(place: Place): void {
    const anchor = this.#range(place).from;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }

  #range({ line, column }: Place): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from: start, to: end, text } = doc.line(Math.min(line, doc.lines));
    const from = start + offsetOf(text, column);
    // An error at the end of a line has nothing to underline but the line.
    return {
      from: from < end ? from : Math.max(start, end - MARK_LENGTH),
      to: Math.min(end, from + MARK_LENGTH),
    };
  }
}

/** The UTF-16 offset of a column. */
function offsetOf(text: string, column: number): number {
  let offset = Math.min(column - 1, text.length);
  for (const pair of text.matchAll(/[\u{10000}-\u{10FFFF}]/gu)) {
    if (pair.index >= offset) break;
    offset += 1;
  }
  return offset;
}
