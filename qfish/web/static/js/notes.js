// The player's own notes, with undo.

import { byId, onPress, setUsable } from "./dom.js";
import { noteGrids } from "./grids.js";

/** Returns what draws them again, with some marks stressed. */
export function showNotes(puzzle, progress, changed) {
  const earlier = [];
  const drawMarks = noteGrids(byId("note-grids"), puzzle, (key, mark) => {
    const { [key]: old = "", ...others } = progress.notes;
    if (mark !== old) rewrite(mark ? { ...others, [key]: mark } : others);
  });

  function draw(stressed) {
    drawMarks(progress.notes, stressed);
    setUsable(byId("undo"), earlier.length > 0);
    setUsable(byId("clear-notes"), Object.keys(progress.notes).length > 0);
  }

  function show(notes) {
    progress.notes = notes;
    draw();
    changed();
  }

  function rewrite(notes) {
    earlier.push(progress.notes);
    show(notes);
  }

  onPress("undo", () => show(earlier.pop()));
  onPress("clear-notes", () => rewrite({}));
  byId("player").onkeydown = (event) => {
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !byId("notes").hidden) byId("undo").click();
  };
  draw();
  return draw;
}
