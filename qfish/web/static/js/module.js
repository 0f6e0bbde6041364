// The module: its screen, Reel, Keep and Throw, and the fish buttons.

import { button, byId, el, fill, onPress, setUsable } from "./dom.js";
import { fishTag, handList, picture } from "./fish.js";
import { isSolved, keypadFor, pressed, shownState } from "./keypad.js";
import { counted } from "./words.js";

/** `progress.turn` is 0 before Reel, then a turn's number, and one more than the last for the buttons. */
export function showModule(puzzle, progress, { changed, onward }) {
  const atButtons = puzzle.turns.length + 1;
  let keypad = progress.presses.reduce((before, fish) => pressed(before, fish) ?? before, keypadFor(puzzle.answers));

  function goTo(turn) {
    progress.turn = Math.min(Math.max(Math.trunc(turn), 0), atButtons);
    draw();
  }

  function press(fish) {
    if (isSolved(keypad)) return;
    const after = pressed(keypad, fish);
    if (after) {
      keypad = after;
      progress.presses.push(fish);
      progress.solved ||= isSolved(keypad);
    } else {
      progress.strikes += 1;
    }
    draw(after ? null : fish);
    if (isSolved(keypad)) byId("reel").focus({ preventScroll: true }); // the button that had the focus is gone
  }

  function startOver() {
    keypad = keypadFor(puzzle.answers);
    Object.assign(progress, { presses: [], strikes: 0 });
    goTo(atButtons);
    byId("reel").focus();
  }

  function draw(struck = null) {
    const { turn, strikes } = progress;
    const [entering, solved] = [turn === atButtons, isSolved(keypad)];
    const { finished } = shownState(keypad);
    byId("module").dataset.state = struck ? "struck" : solved ? "solved" : "armed";
    byId("module-place").textContent = place(finished.length);
    byId("strikes").textContent = strikes ? counted(strikes, "strike") : "No strikes";
    byId("strikes").classList.toggle("some", strikes > 0);
    fill(byId("screen"), entering ? display(struck) : turn ? swimmers(puzzle.turns[turn - 1]) : welcome());
    fill(byId("finished-hands"), entering && finished.length > 0 && handList(finished));
    byId("buttons").hidden = !entering || solved;
    byId("skip").hidden = entering;
    byId("start-over").hidden = !entering || !solved;
    byId("onward").hidden = !entering || !solved || !onward;
    setUsable(byId("throw"), turn > 1 && !entering);
    setUsable(byId("keep"), turn > 0 && !entering);
    changed();
  }

  function place(handsDone) {
    if (progress.turn === 0) return "Ready";
    if (progress.turn < atButtons) return `Turn ${progress.turn} of ${puzzle.turns.length}`;
    return isSolved(keypad) ? "Solved" : `Hand ${handsDone + 1} of ${puzzle.players}`;
  }

  function display(struck) {
    if (isSolved(keypad)) {
      const cost = progress.strikes ? `With ${counted(progress.strikes, "strike")}` : "Without a strike";
      const players = shownState(keypad).finished.map(([player]) => player);
      return banner(players, "Solved!", `${cost}.`);
    }
    const { entered } = shownState(keypad);
    const next = entered.length ? "" : "Press a player and each of its cards, in any order.";
    return el(
      "div",
      { class: "display" },
      el("div", { class: "entered" }, entered.map(fishTag), el("span", { class: "cursor" })),
      struck ? el("p", { class: "strike" }, "Strike! ", el("bdi", {}, struck), " does not fit.") : el("p", {}, next),
    );
  }

  const fishButton = (fish) => button({ onclick: () => press(fish) }, fishTag(fish));
  fill(byId("buttons"), puzzle.buttons.map(fishButton));
  byId("buttons").dataset.count = puzzle.buttons.length;
  onPress("reel", () => goTo(1));
  onPress("keep", () => goTo(progress.turn + 1));
  onPress("throw", () => goTo(progress.turn - 1));
  onPress("start-over", startOver);
  onPress("onward", () => {
    byId("reel").focus();
    onward();
  });
  onPress("skip", () => {
    goTo(atButtons);
    byId("keep").focus({ preventScroll: true }); // the last stop before the fish
  });
  goTo(progress.turn);
}

function banner(fish, headline, text) {
  const school = el("div", { class: "school" }, fish.map(picture));
  return el("div", { class: "banner" }, school, el("strong", {}, headline), " ", el("p", {}, text));
}

const welcome = () => banner(["?", "?", "?"], "Who holds what?", "Press Reel to watch the game, one turn at a time.");

const swimmers = (turn) => el("div", { class: "swimmers" }, turn.map(fishTag));
