// Keeps the task in the address, and across a reload also its history and what was typed.

import { EXAMPLES } from "./model/examples";
import { fromLink, toLink } from "./model/link";
import { type Step, Store } from "./model/store";
import { notify } from "./panels/notice";
import { messageOf, sentence } from "./words";

const KEY = `mazewalk ${location.pathname}`;

/** Safari allows the address 100 changes in 30 seconds. */
const ADDRESS_PAUSE_MS = 350;

/** The characters of history kept in each direction. Browsers store a few million for a tab. */
const HISTORY_ROOM = 700_000;

interface Session {
  /** The address when the page was left, which may lag behind the task. */
  address: string;
  task: string;
  past: KeptStep[];
  future: KeptStep[];
  fields: Record<string, string>;
}

type KeptStep = [link: string, hasQuestion: boolean];

/** The store as the tab last had it, or else as the address gives it, or else on the first example. */
export function keptStore(): Store {
  const [store, isCurrent] = restored() ?? [new Store(fromLink(EXAMPLES[0].link)), false];
  if (!isCurrent) {
    const hadHistory = store.past.length > 0;
    followAddress(store);
    if (!hadHistory) store.past.length = 0;
  }

  let pause = 0;
  // The first example leaves the address plain.
  let written = isCurrent ? undefined : store.task;
  const writeAddress = () => {
    if (pause || store.isDrawing || written === store.task) return;
    written = store.task;
    history.replaceState(null, "", `#${toLink(written)}`);
    pause = window.setTimeout(() => {
      pause = 0;
      writeAddress();
    }, ADDRESS_PAUSE_MS);
  };
  if (location.hash) writeAddress();
  store.subscribe(writeAddress);
  addEventListener("hashchange", () => followAddress(store));
  addEventListener("pagehide", () => keep(store));
  return store;
}

function followAddress(store: Store): void {
  if (location.hash.length <= 1) return;
  try {
    store.open(fromLink(location.hash.slice(1)));
  } catch (error) {
    notify(sentence(`this link cannot be opened: ${messageOf(error)}`), "error");
    history.replaceState(null, "", `#${toLink(store.task)}`);
  }
}

function keptFields(): (HTMLInputElement | HTMLTextAreaElement)[] {
  return [...document.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("[data-keep]")];
}

function keep(store: Store): void {
  const latest = (steps: Step[]) => {
    const kept: KeptStep[] = [];
    let room = HISTORY_ROOM;
    for (const step of steps.toReversed()) {
      const link = toLink({ ...store.task, ...step });
      room -= link.length;
      if (room < 0) break;
      kept.unshift([link, step.question !== undefined]);
    }
    return kept;
  };
  const session: Session = { address: location.hash, task: toLink(store.task), past: [], future: [], fields: {} };
  const fields = Object.fromEntries(keptFields().map((field) => [field.id, field.value]));
  try {
    // The task goes first and alone, in case the rest is too much.
    sessionStorage.setItem(KEY, JSON.stringify(session));
    sessionStorage.setItem(
      KEY,
      JSON.stringify({ ...session, past: latest(store.past), future: latest(store.future), fields }),
    );
  } catch {
    // Storage is full or forbidden. The address still holds the task.
  }
}

/** The store of the tab's last visit, and whether the address is still the one that it had. */
function restored(): [Store, boolean] | undefined {
  try {
    const session: Session | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    if (!session) return undefined;
    const steps = (kept: KeptStep[]) =>
      kept.map(([link, hasQuestion]) => (hasQuestion ? fromLink(link) : { maze: fromLink(link).maze }));
    for (const field of keptFields()) field.value = session.fields[field.id] ?? field.value;
    const store = new Store(fromLink(session.task), steps(session.past), steps(session.future));
    return [store, session.address === location.hash];
  } catch {
    return undefined;
  }
}
