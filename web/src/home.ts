// The first screen, which invites one into either half.

import { preview } from "./board/preview";
import { button, element, make } from "./dom";
import { pictureOf } from "./explore/paint";
import { EXAMPLES } from "./model/examples";
import { fromLink } from "./model/link";
import { marksOf } from "./model/marks";
import { EAST, emptyMaze } from "./model/maze";
import { PUZZLE_KINDS, type PuzzleKind, puzzleOn } from "./model/puzzle";
import { darkScheme } from "./palette";
import type { Chooser } from "./play/chooser";
import { puzzlePicture } from "./play/paint";
import type { Site } from "./site";

/** In CSS pixels. */
const PICTURE = [400, 260] as const;

export function setUpHome(site: Site, chooser: Chooser): void {
  const choice = (text: string, action: () => void) => {
    const made = make("button", "", text);
    made.addEventListener("click", action);
    return made;
  };
  const playing = (action: () => void) => () => {
    site.go("play");
    action();
  };
  const kinds = (Object.keys(PUZZLE_KINDS) as PuzzleKind[]).filter((kind) => kind !== "numberlink");
  element("home-kinds", HTMLElement).append(
    ...kinds.map((kind) =>
      choice(
        PUZZLE_KINDS[kind].title,
        playing(() => chooser.make(kind)),
      ),
    ),
    choice(
      "Type in a puzzle",
      playing(() => chooser.typeIn()),
    ),
  );
  const invitations = EXAMPLES.filter((example) => "invites" in example);
  element("home-examples", HTMLElement).append(
    ...invitations.map(({ name, link }) => choice(name, () => site.openLink(link))),
  );
  button("home-play", () => site.go("play"));
  button("home-explore", () => site.go("explore"));
  drawPictures();
  darkScheme.addEventListener("change", drawPictures);
}

/** They are illustrations, so the first screen needs no engine. */
function drawPictures(): void {
  const grid = emptyMaze(4, 6);
  grid.cells[8] = grid.cells[16] = EAST;
  const puzzle = puzzleOn(grid, "zip", [
    [0, "1"],
    [13, "2"],
    [9, "3"],
    [16, "4"],
    [5, "5"],
  ]);
  const marks = marksOf(puzzle, [[0, 6, 12, 18, 19, 13, 7, 1, 2, 8]]);
  element("home-puzzle", HTMLElement).replaceChildren(preview(puzzlePicture({ puzzle, marks }), ...PICTURE));
  const route = {
    stops: Uint32Array.of(0, 1, 2, 10, 18, 26, 25, 33, 34, 35, 36, 28, 20, 21, 22, 23, 31, 39),
    moves: "",
    cost: 0,
    reward: 0,
  };
  element("home-maze", HTMLElement).replaceChildren(
    preview(pictureOf({ maze: fromLink(EXAMPLES[0].link).maze, route }), ...PICTURE),
  );
}
