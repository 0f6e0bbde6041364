// Hints: first where to look, then what is there. And a check of the notes against the stored readings.

import { byId, el, fill, onPress } from "./dom.js";
import { covers, marksAgainst } from "./marks.js";
import { stepText, stepsOf } from "./steps.js";
import { counted } from "./words.js";

/** `progress.hints` counts two for each step: its pointer, and then its text. */
export function showHints(puzzle, progress, { changed, cite, drawNotes }) {
  let steps;
  let onShow = false;

  function advise(content, turns = [], stressed = []) {
    fill(byId("advice"), content);
    cite(turns);
    drawNotes(stressed);
  }

  function draw() {
    const number = Math.ceil(progress.hints / 2);
    const [step, gentle] = [steps[number - 1], progress.hints % 2 === 1];
    onShow = true;
    advise(stepText(`Hint ${number} of ${steps.length}`, step, gentle ? step.look : step.text), step.turns);
    byId("hint").textContent = gentle ? "Tell me" : number < steps.length ? "Next hint" : "Last hint";
    byId("earlier-hint").hidden = number === 1;
    changed();
  }

  async function nextHint() {
    steps ??= await stepsOf(puzzle);
    const next = onShow ? progress.hints + 1 : Math.trunc(progress.hints);
    progress.hints = Math.min(Math.max(next, 2 * stepsDone(steps, progress.notes) + 1), 2 * steps.length);
    draw();
  }

  function earlierHint() {
    progress.hints = 2 * (Math.ceil(progress.hints / 2) - 1);
    draw();
    if (byId("earlier-hint").hidden) byId("hint").focus();
  }

  function rest(message, stressed) {
    onShow = false;
    advise(message, [], stressed);
    byId("hint").textContent = "Hint";
    byId("earlier-hint").hidden = true;
  }

  function checkNotes() {
    const [wrong] = puzzle.readings
      .map((reading) => marksAgainst(progress.notes, reading))
      .sort((some, others) => some.length - others.length);
    rest(el("p", {}, notesVerdict(progress.notes, wrong)), wrong);
  }

  onPress("hint", nextHint);
  onPress("earlier-hint", earlierHint);
  onPress("check-notes", checkNotes);
  rest(el("p", { class: "aside" }, "A hint first says where to look, and only then what is there."));
}

/** How many steps the notes have left behind. A step that seats a fish needs no crosses around it. */
function stepsDone(steps, notes) {
  let done = 0;
  for (const [place, { depth, marks }] of steps.entries()) {
    const made = depth ? [] : Object.entries(marks);
    const needed = made.some(([, mark]) => mark === "●") ? made.filter(([, mark]) => mark === "●") : made;
    if (!needed.every(([key, mark]) => covers(notes[key], mark))) break;
    if (needed.length) done = place + 1;
  }
  return done;
}

function notesVerdict(notes, wrong) {
  if (!Object.keys(notes).length) return "You have no notes to check yet.";
  if (!wrong.length) return "So far, so good: nothing in the true columns' grids goes against the solution.";
  return `The solution goes against ${counted(wrong.length, "mark")}, ringed in your notes.`;
}
