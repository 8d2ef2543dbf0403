// Decides what the editors hold: an example, a share link, files, or the user's own typing.

import { withoutSecrets } from "./checker/client.ts";
import { byId } from "./dom.ts";
import { messageOf } from "./errors.ts";
import { type Choice, choiceIn, fragmentOf, loadIndex, loadSteps } from "./examples.ts";
import { onFiles, readFiles } from "./files.ts";
import { Journal } from "./journal.ts";
import { fromFragment, SHARE_PREFIX, toFragment } from "./share.ts";
import {
  borrowed,
  EMPTY,
  isDocument,
  isEmpty,
  type Sheet,
  touched,
  withNewInput,
} from "./sheet.ts";
import { directionOf, Undo } from "./undo.ts";
import { copy, showNotice, toast } from "./views/feedback.ts";
import { Picker } from "./views/picker.ts";
import { type FieldEdit, Workbench } from "./workbench.ts";

let sheet = EMPTY;

/** Counts edits and loads, so that a slow load never overwrites what came after it. */
let turn = 0;

const journal = new Journal();
const undo = new Undo();
const workbench = new Workbench(edited);
const picker = new Picker((choice) =>
  open(async () => (choice ? example(choice) : (journal.latest ?? EMPTY)), replace),
);
const index = loadIndex().then(
  (entries) => {
    picker.offer(entries);
    label();
    return entries;
  },
  (error) => {
    toast(messageOf(error));
    return [];
  },
);

function label(): void {
  picker.select(sheet.example, journal.latest !== undefined);
  showNotice(sheet.notice);
}

function show(next: Sheet): void {
  workbench.leave(sheet.draft);
  sheet = next;
  label();
  workbench.load(next.draft);
}

/** An example can be had again, so it gives up its entry in the history, as a bare page does. */
function enter(next: Sheet): void {
  const isBare = isEmpty(sheet) && !sheet.notice && !journal.present;
  journal.enter(next, sheet.example || isBare ? "replaceState" : "pushState");
}

/** Both Back and Undo bring back what was there. */
function replace(next: Sheet): void {
  undo.record(sheet);
  enter(next);
  show(next);
}

/** As `replace`, with a word on any settings or time that go with the old input. */
function replaceInput(next: Sheet): void {
  if (next.draft.settings !== sheet.draft.settings || next.draft.now !== sheet.draft.now)
    toast(
      "The settings and time of the example or link went with its input. Undo brings them back.",
    );
  replace(next);
}

async function open(load: () => Promise<Sheet>, use: (next: Sheet) => void): Promise<void> {
  const own = ++turn;
  workbench.suspend();
  const next = await load().catch((error) => toast(messageOf(error)));
  if (own !== turn) return;
  if (next) return use(next);
  label();
  workbench.check();
}

function edited({ pane, text, isWhole, pasted }: FieldEdit): void {
  turn += 1;
  const untouched = borrowed(sheet);
  const isIntoExample = untouched.includes("input") && isDocument(pasted);
  if (pane === "input" && untouched.length && (isWhole || isIntoExample)) {
    replaceInput(withNewInput(sheet, isWhole ? text : pasted));
    workbench.focus();
    if (!isWhole) toast("The paste took the example's place. Undo brings that back.");
    return;
  }
  undo.dropRedo();
  const next = touched(sheet, pane, text);
  if (journal.present) journal.revise(next);
  else enter(next);
  sheet = next;
  label();
}

async function example(choice: Choice): Promise<Sheet> {
  const entry = (await index).find(({ id }) => id === choice.id);
  const steps = entry ? await loadSteps(entry) : [];
  const step = steps[choice.step - 1];
  if (!step) throw new Error("There is no such example.");
  const draft = { input: step.input, settings: step.settings, now: step.now };
  return { draft, lent: draft, fragment: fragmentOf(choice), example: { choice, steps } };
}

async function addressed(fragment: string): Promise<Sheet> {
  if (journal.isLost) throw new Error("The browser could not keep the draft that was here.");
  if (fragment.startsWith(SHARE_PREFIX)) {
    const draft = await fromFragment(fragment);
    return { draft, lent: { settings: draft.settings, now: draft.now }, fragment };
  }
  const choice = choiceIn(fragment);
  if (choice) return example(choice);
  const [first] = await index;
  return first ? { ...(await example({ id: first.id, step: 1 })), fragment } : EMPTY;
}

/** Shows what the history's present entry stands for. */
function arrive(): void {
  const fragment = location.hash;
  const failed = (error: unknown): Sheet => {
    toast(messageOf(error));
    return { ...EMPTY, fragment, notice: messageOf(error) };
  };
  const load = async () => journal.present ?? addressed(fragment).catch(failed);
  open(load, (next) => {
    if (!isEmpty(sheet)) undo.record(sheet);
    show(next);
  });
}

function undoOrRedo(event: KeyboardEvent): void {
  const direction = directionOf(event);
  const next = direction && !workbench.has(direction) && undo.step(direction, sheet);
  if (!next) return;
  event.preventDefault();
  event.stopPropagation();
  turn += 1;
  enter(next);
  show(next);
}

async function share(): Promise<void> {
  const { draft } = sheet;
  const { input, settings, leftOut } = await withoutSecrets(draft);
  // The link goes to the clipboard alone: an address would also go into the browser's history.
  const link = new URL(await toFragment({ input, settings, now: draft.now }), location.href);
  const caveat = leftOut
    ? "Secrets were left out, and anyone who has the link can read the rest."
    : "Anyone who has the link can read the input.";
  await copy(link.href, "Link copied.", caveat);
}

byId("share", HTMLElement).addEventListener("click", () =>
  share().catch((error) => toast(messageOf(error))),
);
byId("clear", HTMLElement).addEventListener("click", () => {
  if (!isEmpty(sheet)) {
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

// The bare address, typed again in the same tab, leads back to the tab's work.
const resumed = !location.hash && !journal.present && !journal.isLost && journal.latest;
if (resumed) journal.enter(resumed, "replaceState");
arrive();
