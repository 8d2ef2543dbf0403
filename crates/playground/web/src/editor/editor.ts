// A YAML editor that marks findings on their lines.

import { defaultKeymap, history, isolateHistory, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { EditorPosition, PageReplacement } from "../../generated/checker.js";
import type { Draft } from "../checker/messages.ts";
import { html, withCode } from "../dom.ts";
import type { Replacement } from "../examples.ts";
import type { Direction } from "../undo.ts";
import { theme } from "./theme.ts";

export interface Mark {
  place: EditorPosition;
  severity: Diagnostic["severity"];
  message: string;
}

/** How many characters a mark covers at most. Minified JSON is one line. */
const MARK_LENGTH = 120;

/** A change that the user made. */
export interface Edit {
  /** All of the text after it. */
  text: string;
  /** Whether nothing is left of the text before it. */
  isWhole: boolean;
  /** What came from the clipboard or was dropped, if anything did. */
  pasted: string;
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #left = new WeakMap<Draft, EditorState>();

  /** Tab is left to the browser, so that it always leads out of the editor. */
  constructor(parent: HTMLElement, label: string, hint: string, onEdit: (edit: Edit) => void) {
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      highlightSpecialChars(),
      history(),
      search({ top: true }),
      keymap.of([...defaultKeymap, ...searchKeymap, { key: "F8", run: nextDiagnostic }]),
      placeholder(hint),
      yaml(),
      theme,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(editOf(update))),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Keeps what can be undone in a draft, in case that comes back. */
  leave(draft: Draft): void {
    this.#left.set(draft, this.#view.state);
  }

  /** Shows a draft's text as it was left, or else with nothing to undo. */
  load(draft: Draft, doc: string): void {
    const left = this.#left.get(draft);
    const fresh = () => EditorState.create({ doc, extensions: this.#extensions });
    this.#view.setState(left?.doc.toString() === doc ? left : fresh());
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  /** Undoes or redoes one edit, and tells whether there was one. */
  revert(direction: Direction): boolean {
    return (direction === "undo" ? undo : redo)(this.#view);
  }

  /** Puts a suggested value in place of the one that is written. */
  apply({ place, old, text }: PageReplacement): void {
    const { from } = this.#range(place);
    this.#change([{ from, to: from + old.length, insert: text }]);
  }

  /** Adds a YAML document at the end. */
  append(document: string): void {
    const insert = `${this.text.endsWith("\n") ? "" : "\n"}---\n${document}`;
    this.#change([{ from: this.#view.state.doc.length, insert }]);
  }

  /** Replaces texts that each occur once. */
  replace(edits: Replacement[]): void {
    const changes = edits.map((edit) => {
      const from = this.text.indexOf(edit.old);
      return { from, to: from + edit.old.length, insert: edit.new };
    });
    this.#change(changes);
  }

  /** Makes one edit that can be undone, and puts the cursor at its end. */
  #change(spec: { from: number; to?: number; insert: string }[]): void {
    const changes = this.#view.state.changes(spec);
    const anchor = changes.mapPos(Math.max(...spec.map(({ from, to }) => to ?? from)), 1);
    this.#view.dispatch({
      changes,
      selection: { anchor },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  mark(marks: Mark[]): void {
    const diagnostics = marks.map(({ place, ...rest }) => ({
      ...this.#range(place),
      ...rest,
      renderMessage: () => html("span", {}, ...withCode(rest.message)),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Scrolls the editor, and not the page, if the place is out of sight. */
  reveal(place: EditorPosition): void {
    const { top, bottom } = this.#view.lineBlockAt(this.#range(place).from);
    const scroller = this.#view.scrollDOM;
    if (bottom > scroller.scrollTop + scroller.clientHeight * 0.9) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }

  goTo(place: EditorPosition): void {
    const anchor = this.#range(place).from;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.focus();
  }

  goToEnd(): void {
    this.#view.dispatch({ selection: { anchor: this.#view.state.doc.length } });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }

  #range({ line, column }: EditorPosition): { from: number; to: number } {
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

function editOf({ changes, startState, state, transactions }: ViewUpdate): Edit {
  let [removed, inserted] = [0, ""];
  changes.iterChanges((from, to, _from, _to, text) => {
    removed += to - from;
    inserted += text.toString();
  });
  const isPaste = transactions.some(
    (change) => change.isUserEvent("input.paste") || change.isUserEvent("input.drop"),
  );
  return {
    text: state.doc.toString(),
    isWhole: removed === startState.doc.length,
    pasted: isPaste ? inserted : "",
  };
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
