// Decides what the editors hold: an example, a share link, files, or the user's own typing.

import { withoutSecrets } from "./checker/client.ts";
import type { Draft } from "./checker/types.ts";
import { byId } from "./dom.ts";
import { messageOf } from "./errors.ts";
import { type Choice, choiceIn, fragmentOf, loadIndex, loadSteps, type Step } from "./examples.ts";
import { onFiles, readFiles } from "./files.ts";
import { fromFragment, SHARE_PREFIX, toFragment } from "./share.ts";
import { copy, toast } from "./views/feedback.ts";
import { Picker } from "./views/picker.ts";
import { Workbench } from "./workbench.ts";

interface Contents {
  draft: Partial<Draft>;
  fragment?: string;
  choice?: Choice;
  steps?: Step[];
}

/** Counts edits and loads, so that a slow load never overwrites what came after it. */
let turn = 0;

const picker = new Picker((choice) => open(() => example(choice)));
const workbench = new Workbench(() => {
  turn += 1;
  label({ draft: {} });
});
const index = loadIndex().then(
  (entries) => {
    picker.offer(entries);
    return entries;
  },
  (error) => {
    toast(messageOf(error));
    return [];
  },
);

/** Makes the picker and the address say what the editors hold. */
function label({ fragment = "", choice, steps }: Contents): void {
  picker.select(choice ?? null, steps);
  if (location.hash !== fragment)
    history.replaceState(null, "", location.pathname + location.search + fragment);
}

async function open(load: () => Promise<Contents>): Promise<void> {
  const own = ++turn;
  workbench.suspend();
  const contents = await load().catch((error): Contents => {
    toast(messageOf(error));
    return { draft: {} };
  });
  if (own !== turn) return;
  label(contents);
  workbench.load(contents.draft);
}

async function example(choice: Choice): Promise<Contents> {
  const entry = (await index).find(({ id }) => id === choice.id);
  const steps = entry ? await loadSteps(entry) : [];
  const draft = steps[choice.step - 1];
  if (!draft) throw new Error("There is no such example.");
  return { draft, fragment: fragmentOf(choice), choice, steps };
}

async function addressed(): Promise<Contents> {
  const fragment = location.hash;
  if (fragment.startsWith(SHARE_PREFIX)) return { draft: await fromFragment(fragment), fragment };
  const choice = choiceIn(fragment);
  if (choice) return example(choice);
  const [first] = await index;
  return first ? { ...(await example({ id: first.id, step: 1 })), fragment: "" } : { draft: {} };
}

async function share(): Promise<void> {
  const { draft } = workbench;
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
  open(async () => ({ draft: { input: "", settings: "", now: "" } }));
  workbench.focus();
});
onFiles((files, pane) => open(async () => ({ draft: { [pane]: await readFiles(files) } })));
addEventListener("hashchange", () => open(addressed));
open(addressed);
