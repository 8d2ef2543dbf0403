// Decides what the editors hold: an example, a share link, files, or the user's own typing.

import { addressed, enter, ownSheet } from "./address.ts";
import { withoutSecrets } from "./checker/client.ts";
import { byId } from "./dom.ts";
import { messageOf } from "./errors.ts";
import { loadExample, loadMenu } from "./examples.ts";
import { onFiles, readFiles } from "./files.ts";
import { lastEdited, ownWork } from "./saved.ts";
import { toFragment } from "./share.ts";
import {
  EMPTY,
  fromSource,
  isDocument,
  isEmpty,
  isExamples,
  isUntouchedExample,
  type Sheet,
  touched,
  withNewInput,
} from "./sheet.ts";
import { type Direction, directionOf } from "./undo.ts";
import { copy, showNotice, toast } from "./views/feedback.ts";
import { Picker } from "./views/picker.ts";
import { type FieldEdit, Workbench } from "./workbench.ts";

let sheet = EMPTY;

/** The one sheet that Undo or Redo brings back, once the fields have no typing left for it. */
let wayBack: Partial<Record<Direction, Sheet>> = {};

/** Counts edits and loads, so that a slow load never overwrites what came after it. */
let turn = 0;

const workbench = new Workbench(edited);
const picker = new Picker({
  choose: (choice) =>
    open(
      async () => (choice ? fromSource(await loadExample(choice)) : (ownSheet() ?? EMPTY)),
      replace,
    ),
  repair: (edits) => workbench.repair(edits),
});

function label(): void {
  picker.select(sheet, ownSheet() !== undefined);
  showNotice(sheet.source?.notice);
}

function show(next: Sheet): void {
  workbench.leave(sheet.draft);
  sheet = next;
  label();
  workbench.load(next.draft);
}

/** Stores what the user has typed. Returns their earlier work, if `next` takes its place. */
function save({ draft, source }: Sheet): Sheet | undefined {
  if (source) {
    if (draft !== source.draft) lastEdited.value = { fragment: source.fragment, draft };
    return undefined;
  }
  const own = ownSheet();
  const isShown = own?.draft === sheet.draft;
  // An empty page replaces no work, unless the user has typed that work away.
  if (draft === EMPTY.draft || (isEmpty(draft) && !isShown)) return undefined;
  ownWork.value = draft;
  return isShown || own?.draft === draft ? undefined : own;
}

/** Makes the present sheet the way back, unless it is only one of several examples in a row. */
function leaveFor(next: Sheet): void {
  const isPassing = isUntouchedExample(sheet) && next.source && wayBack.undo;
  wayBack = { undo: isPassing || isEmpty(sheet.draft) ? wayBack.undo : sheet };
}

/** Shows another sheet. Returns whether it takes the place of work that was out of sight. */
function replace(next: Sheet): boolean {
  leaveFor(next);
  const displaced = save(next);
  if (displaced) wayBack = { undo: displaced };
  enter(sheet, next);
  show(next);
  return displaced !== undefined;
}

/** As `replace`, with a word on what goes with the old input. */
function replaceInput(next: Sheet, remark = ""): void {
  const { settings, now } = sheet.draft;
  const isReset = next.draft.settings !== settings || next.draft.now !== now;
  const remarks = [
    remark,
    isReset && "The example's settings and time went with its input.",
    replace(next) && "This is now your own input, and Ctrl+Z brings your earlier input back.",
  ].filter(Boolean);
  if (remarks.length) toast(remarks.join(" "));
}

async function open(load: () => Promise<Sheet>, use: (next: Sheet) => unknown): Promise<void> {
  const own = ++turn;
  workbench.suspend();
  const next = await load().catch((error) => toast(messageOf(error)));
  if (own !== turn) return;
  if (next) {
    use(next);
  } else {
    label();
    workbench.check();
  }
}

function edited({ pane, text, isWhole, pasted }: FieldEdit): void {
  turn += 1;
  const isIntoExample = isExamples(sheet, "input") && isDocument(pasted);
  if (pane === "input" && sheet.source && (isWhole || isIntoExample)) {
    const remark = isWhole ? "" : "The paste took the example's place.";
    replaceInput(withNewInput(sheet, isWhole ? text : pasted), remark);
    workbench.focus();
    return;
  }
  const next = touched(sheet, pane, text);
  wayBack = { undo: save(next) ?? wayBack.undo };
  enter(sheet, next);
  sheet = next;
  label();
}

function arrive(): void {
  open(addressed, (next) => {
    leaveFor(next);
    show(next);
  });
}

function undoOrRedo(event: KeyboardEvent): void {
  const direction = directionOf(event);
  if (!direction) return;
  event.preventDefault();
  event.stopPropagation();
  if (workbench.revert(direction)) return;
  const next = wayBack[direction];
  if (next) {
    turn += 1;
    const left = sheet;
    replace(next);
    wayBack = direction === "undo" ? { redo: left } : { undo: left };
  } else {
    toast(`There is nothing to ${direction}.`);
  }
}

async function share(): Promise<void> {
  const { draft } = sheet;
  const { input, settings, leftOut } = await withoutSecrets(draft);
  // The link goes to the clipboard alone: an address would also go into the browser's history.
  const link = new URL(await toFragment({ input, settings, now: draft.now }), location.href);
  const caveat = `Anyone who has the link can read the ${leftOut.length ? "rest" : "input"}.`;
  await copy(link.href, "Link copied.", [...leftOut, caveat].join(" "));
}

byId("share", HTMLElement).addEventListener("click", () =>
  share().catch((error) => toast(messageOf(error))),
);
byId("clear", HTMLElement).addEventListener("click", () => {
  if (!isEmpty(sheet.draft)) {
    turn += 1;
    replace(EMPTY);
  }
  workbench.focus();
});
onFiles((files, pane) =>
  open(
    async () => {
      const text = await readFiles(files);
      return pane === "input" ? withNewInput(sheet, text) : touched(sheet, pane, text);
    },
    pane === "input" ? replaceInput : replace,
  ),
);
addEventListener("keydown", undoOrRedo, { capture: true });
addEventListener("popstate", arrive);

loadMenu().then(
  (entries) => {
    picker.offer(entries);
    label();
  },
  (error) => toast(messageOf(error)),
);
arrive();
