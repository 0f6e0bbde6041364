// One puzzle on the page: the module, the turns, the notes and the help.

import { byId, fill, tell } from "./dom.js";
import { showHints } from "./hints.js";
import { showModule } from "./module.js";
import { showNotes } from "./notes.js";
import { progressOf, saveProgress } from "./storage.js";
import { markTurns, turnTable } from "./turns.js";
import { showWalkthrough } from "./walkthrough.js";
import { capitalised, counted } from "./words.js";

export const puzzleFacts = ({ grade, players, turns }) =>
  [capitalised(grade), counted(players, "player"), counted(turns.length, "turn")].join(" · ");

/** `onward`, if there is one, brings the next puzzle. */
export function play(puzzle, title, onward) {
  const progress = progressOf(puzzle.key);
  let saved = JSON.stringify(progress);
  const cite = (turns) => markTurns(byId("turns"), "cited", turns);

  function changed() {
    markTurns(byId("turns"), "current", [progress.turn]);
    if (saved !== JSON.stringify(progress)) saveProgress(puzzle.key, progress); // a mere look leaves no trace
    saved = JSON.stringify(progress);
  }

  document.title = `${title} · Quantum Go Fish`;
  byId("title").textContent = title;
  byId("facts").textContent = puzzleFacts(puzzle);
  tell("caveats", puzzle.caveats.join(" "));
  fill(byId("turns"), turnTable(puzzle));
  showModule(puzzle, progress, { changed, onward });
  showHints(puzzle, progress, { changed, cite, drawNotes: showNotes(puzzle, progress, changed) });
  showWalkthrough(puzzle, cite);
  byId("player").hidden = false;
}
