// Which part of the page is shown, with the address kept in step, so that Back, Forward and a reload all work.

import { keep } from "./keeping";
import type { Game } from "./model/game";
import { fromLink, toLink } from "./model/link";
import { faultOf, fromPuzzleLink, isPuzzleLink, type Puzzle, toPuzzleLink } from "./model/puzzle";
import type { Task } from "./model/question";
import type { Store } from "./model/store";
import { notify, tieNotices } from "./notice";
import { resume } from "./play/progress";
import { messageOf, sentence } from "./words";

export type Screen = "home" | "play" | "explore";

/** Safari allows the address 100 changes in 30 seconds. */
const ADDRESS_PAUSE_MS = 350;

/** Firefox takes no longer address. */
export const LONGEST_LINK = 1_000_000;

export class Site {
  screen: Screen = "home";
  #pause = 0;
  /** What the address stands for. */
  #written?: Task | Puzzle;
  #isFresh = true;
  readonly #tendNotice: () => void;

  constructor(
    private readonly store: Store,
    private readonly game: Game,
    private readonly onShow: (screen: Screen) => void,
  ) {
    this.#tendNotice = tieNotices(() => ({ home: undefined, play: game.puzzle, explore: store.maze })[this.screen]);
    for (const history of [store, game]) history.subscribe(() => history.isDrawing || this.#tend());
    addEventListener("hashchange", () => this.follow(location.hash.slice(1)));
    addEventListener("pagehide", () => keep(store, this.#address));
  }

  /** What follows `#` in the link to what is shown. */
  get link(): string {
    const { game, store, screen } = this;
    if (screen === "play") return game.hasPuzzle ? toPuzzleLink(game.puzzle, game.state.isDraft) : screen;
    return screen === "explore" ? toLink(store.state) : "";
  }

  get #address(): string {
    const { link } = this;
    return link.length > LONGEST_LINK ? this.screen : link;
  }

  get #current(): Task | Puzzle | undefined {
    return { home: undefined, play: this.game.puzzle, explore: this.store.state }[this.screen];
  }

  /** Back then leads to what was shown before. */
  go(screen: Screen): void {
    if (screen !== this.screen) this.#leave(() => this.#show(screen));
  }

  openTask(task: Task): void {
    const open = () => {
      this.store.open(task);
      this.#show("explore");
    };
    if (this.screen === "explore") open();
    else this.#leave(open);
  }

  /** One whose clues are at fault opens as a draft, to be mended. */
  openPuzzle(puzzle: Puzzle, isDraft = false): void {
    const open = () => {
      resume(this.game, puzzle, isDraft || faultOf(puzzle) !== undefined);
      this.#show("play");
    };
    if (this.screen === "play" && !this.game.hasPuzzle) open();
    else this.#leave(open);
  }

  /** For a link that was pasted. It throws if that cannot be opened. */
  openLink(link: string): void {
    if (!isPuzzleLink(link)) this.openTask(fromLink(link));
    else {
      const { puzzle, isDraft } = fromPuzzleLink(link);
      this.openPuzzle(puzzle, isDraft);
    }
  }

  /** For the address. What is open already is left as it is, with its history and all that is known of it. */
  follow(link: string): void {
    const { store, game } = this;
    const isUntouched = this.#isFresh && store.past.length + store.future.length === 0;
    this.#isFresh = false;
    try {
      if (link === "" || link === "play" || link === "explore") {
        this.#show(link || "home");
      } else if (isPuzzleLink(link)) {
        const { puzzle, isDraft } = fromPuzzleLink(link);
        if (!game.hasPuzzle || link !== toPuzzleLink(game.puzzle, game.state.isDraft)) resume(game, puzzle, isDraft);
        this.#show("play");
      } else {
        if (link !== toLink(store.state)) store.open(fromLink(link));
        if (isUntouched) store.forget();
        this.#show("explore");
      }
    } catch (error) {
      this.#show(this.screen);
      notify(sentence(`this link cannot be opened: ${messageOf(error)}`), "error");
    }
  }

  #leave(change: () => void): void {
    this.#write();
    history.pushState(null, "");
    change();
  }

  #show(screen: Screen): void {
    this.screen = screen;
    this.#write();
    this.#tendNotice();
    this.onShow(screen);
  }

  #tend(): void {
    this.#tendNotice();
    if (this.#pause || this.#written === this.#current) return;
    this.#write();
    this.#pause = window.setTimeout(() => {
      this.#pause = 0;
      if (!this.store.isDrawing && !this.game.isDrawing) this.#tend();
    }, ADDRESS_PAUSE_MS);
  }

  #write(): void {
    const address = this.#address;
    this.#written = this.#current;
    if (address !== location.hash.slice(1))
      history.replaceState(null, "", address ? `#${address}` : location.pathname + location.search);
  }
}
