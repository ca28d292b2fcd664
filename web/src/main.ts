// Puts the page together.

import { setUpGenerating } from "./dialogs/generate";
import { setUpIntake } from "./dialogs/intake";
import { setUpReplay } from "./dialogs/replay";
import { setUpSaving } from "./dialogs/save";
import { element, show } from "./dom";
import { Explore } from "./explore/explore";
import { setUpHome } from "./home";
import { restore } from "./keeping";
import { Game } from "./model/game";
import { Play } from "./play/play";
import { latestPuzzle } from "./play/progress";
import { type Screen, Site } from "./site";

const SCREENS: Screen[] = ["home", "play", "explore"];

const [[store, link], game] = [restore(), new Game()];
const site = new Site(store, game, display);
const explore = new Explore(store, (puzzle) => site.openPuzzle(puzzle));
const play = new Play(game, (puzzle, isDraft) => site.openPuzzle(puzzle, isDraft));

function display(shown: Screen): void {
  const isChanged = document.body.dataset.screen !== shown;
  Object.assign(document.body.dataset, { screen: shown, busy: "false" });
  if (shown === "home") document.title = "mazewalk";
  for (const screen of SCREENS) {
    show(screen, screen === shown);
    element(`to-${screen}`, HTMLElement).ariaCurrent = screen === shown ? "page" : null;
  }
  if (isChanged) scrollTo(0, 0);
  explore.setShown(shown === "explore");
  play.setShown(shown === "play");
  if (shown !== "play" || game.hasPuzzle) return;
  const latest = latestPuzzle();
  if (latest) site.openPuzzle(latest.puzzle, latest.isDraft);
  else play.chooser.make();
}

for (const screen of SCREENS) {
  element(`to-${screen}`, HTMLElement).addEventListener("click", (event) => {
    // With a key held down, the link is for another tab.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    site.go(screen);
  });
}
setUpHome(site, play.chooser);
setUpIntake(site);
setUpGenerating(store, site);
setUpSaving(site, store, game, explore.answers);
setUpReplay(store);
site.follow(link);
