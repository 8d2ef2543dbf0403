// Ties the sheet to the browser's history. The bare address stands for the user's own work.

import { messageOf } from "./errors.ts";
import { choiceIn, firstExample, loadExample } from "./examples.ts";
import { earlierDraft, lastEdited, ownWork } from "./saved.ts";
import { fromFragment, SHARE_PREFIX } from "./share.ts";
import {
  EMPTY,
  fromSource,
  isEmpty,
  isUntouchedExample,
  type Sheet,
  type Source,
} from "./sheet.ts";

/** What a history entry adds to its address. */
type EntryState = "edited" | "cleared" | null;

/** The user's own work, if there is any. */
export function ownSheet(): Sheet | undefined {
  const draft = ownWork.value;
  return draft && !isEmpty(draft) ? { draft } : undefined;
}

/** Gives `next` its address. An example can be had again, so it gives up its entry. */
export function enter(present: Sheet, next: Sheet): void {
  const [state, fragment] = [stateOf(next), next.source?.fragment ?? ""];
  if (state === history.state && fragment === location.hash) return;
  const isOwn = !present.source && !next.source;
  const how = isOwn || isUntouchedExample(present) ? "replaceState" : "pushState";
  history[how](state, "", location.pathname + location.search + fragment);
}

function stateOf({ draft, source }: Sheet): EntryState {
  if (source) return draft === source.draft ? null : "edited";
  return isEmpty(draft) ? "cleared" : null;
}

/** What the history's present entry stands for. */
export async function addressed(): Promise<Sheet> {
  const [state, fragment] = [history.state, location.hash];
  if (state === "cleared") return EMPTY;
  const earlier = earlierDraft(state);
  if (earlier) return { draft: earlier };
  try {
    const source = await sourceOf(fragment);
    if (!source) return ownSheet() ?? fromSource(await firstExample());
    const edited = state === "edited" ? lastEdited.value : undefined;
    return edited?.fragment === fragment ? { draft: edited.draft, source } : fromSource(source);
  } catch (error) {
    return fromSource({ fragment, draft: EMPTY.draft, notice: messageOf(error) });
  }
}

async function sourceOf(fragment: string): Promise<Source | null> {
  if (fragment.startsWith(SHARE_PREFIX)) return { fragment, draft: await fromFragment(fragment) };
  const choice = choiceIn(fragment);
  return choice && loadExample(choice);
}
