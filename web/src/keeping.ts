// Keeps across a reload what the address does not hold: Explore's history, and what was typed.

import { EXAMPLES } from "./model/examples";
import { fromLink, toLink } from "./model/link";
import { type Step, Store } from "./model/store";

const KEY = `mazewalk ${location.pathname}`;

/** The characters of history kept in each direction. Browsers store a few million for a tab. */
const HISTORY_ROOM = 700_000;

interface Session {
  /** The address when the page was left, and what it was about to become. */
  address: string;
  latest: string;
  task: string;
  past: KeptStep[];
  future: KeptStep[];
  fields: Record<string, string>;
}

type KeptStep = [link: string, hasQuestion: boolean];

function keptFields(): (HTMLInputElement | HTMLTextAreaElement)[] {
  return [...document.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("[data-keep]")];
}

export function keep(store: Store, latest: string): void {
  const newest = (steps: Step[]) => {
    const kept: KeptStep[] = [];
    let room = HISTORY_ROOM;
    for (const step of steps.toReversed()) {
      const link = toLink({ ...store.state, ...step });
      room -= link.length;
      if (room < 0) break;
      kept.unshift([link, step.question !== undefined]);
    }
    return kept;
  };
  const session: Session = {
    address: location.hash,
    latest,
    task: toLink(store.state),
    past: [],
    future: [],
    fields: {},
  };
  const fields = Object.fromEntries(keptFields().map((field) => [field.id, field.value]));
  try {
    // The task goes first and alone, in case the rest is too much.
    sessionStorage.setItem(KEY, JSON.stringify(session));
    sessionStorage.setItem(
      KEY,
      JSON.stringify({ ...session, past: newest(store.past), future: newest(store.future), fields }),
    );
  } catch {
    // Storage is full or forbidden. The address still holds the task.
  }
}

/** The store as the tab last had it, or else on the first example; and the link to follow. */
export function restore(): [Store, string] {
  const link = location.hash.slice(1);
  try {
    const session: Session = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    const steps = (kept: KeptStep[]) =>
      kept.map(([link, hasQuestion]) => (hasQuestion ? fromLink(link) : { maze: fromLink(link).maze }));
    for (const field of keptFields()) field.value = session.fields[field.id] ?? field.value;
    const store = new Store(fromLink(session.task), steps(session.past), steps(session.future));
    return [store, session.address === location.hash ? (session.latest ?? session.task) : link];
  } catch {
    return [new Store(fromLink(EXAMPLES[0].link)), link];
  }
}
