// The note grids: who sits where, what was dealt, and the tally of cards passed. For notes, walkthroughs and paper.

import { moveByArrows } from "./arrows.js";
import { button, el, fill, forReaders } from "./dom.js";
import { fishTag, picture } from "./fish.js";
import { GRID_MARKS, columnsMark, squareKey } from "./marks.js";
import { SIDES, upTo } from "./words.js";

/** A row for each fish and a column for each seat. `square` makes what goes in a cell. */
export function gridTable(caption, rows, players, square = () => null) {
  const seats = upTo(players);
  const head = (seat) => el("th", { scope: "col", "data-seat": seat }, forReaders("Seat "), seat);
  const row = (fish) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, fishTag(fish)),
      seats.map((seat) => el("td", {}, square(seat, fish))),
    );
  const table = el(
    "table",
    { class: "grid" },
    el("caption", {}, caption),
    el("thead", {}, el("tr", {}, el("td"), seats.map(head))),
    el("tbody", {}, rows.map(row)),
  );
  table.style.setProperty("--players", players);
  return table;
}

/** One cast for each column that could show the players. */
export const castsByPlayers = ({ casts }) =>
  casts.filter((cast, place) => place === casts.findIndex((other) => other.columns.player === cast.columns.player));

/** Puts the grids in a container, and returns what draws marks on them. Without `write` they are only to look at. */
export function noteGrids(container, puzzle, write) {
  function grid(kind, column, caption, rows) {
    const table = gridTable(caption, rows, puzzle.players, (seat, fish) => {
      const key = squareKey(kind, column, seat, fish);
      const attributes = { class: "square", "data-key": key, "data-label": `${fish}, seat ${seat}` };
      return write ? pencilled(button(attributes), kind, (mark) => write(key, mark)) : el("span", attributes);
    });
    if (write) moveByArrows(table);
    return table;
  }

  function choice(key, label, options) {
    const option = ([mark, content]) => {
      const attributes = { class: "choice", "data-choice": key, "data-mark": mark };
      if (!write) return el("span", attributes, content);
      const chosen = button(attributes, content);
      chosen.onclick = () => write(key, chosen.classList.contains("chosen") ? "" : mark);
      return chosen;
    };
    const group = el("div", { role: "group", "aria-label": label }, options.map(option));
    return el("div", { class: "choices" }, el("b", { "aria-hidden": "true" }, label), group);
  }

  const seating = castsByPlayers(puzzle).map(({ columns: { player }, players }) =>
    grid("seat", player, `If the players are ${player === 1 ? "in" : "on"} the ${SIDES[player]}`, players),
  );
  const cards = el("div", { class: "grid-pair" });
  const order = ({ columns }) => [
    columnsMark(columns),
    `players ${SIDES[columns.player]}, suits ${SIDES[columns.suit]}`,
  ];
  const answers = new Set(puzzle.casts.flatMap((cast) => cast.answers));
  fill(
    container,
    choice("columns", "Columns", puzzle.casts.map(order)),
    choice(
      "yes",
      "Yes is",
      [...answers].map((fish) => [fish, fishTag(fish)]),
    ),
    el("h3", {}, "Who sits where"),
    el("div", { class: "grid-pair" }, seating),
    el("h3", {}, "Cards"),
    cards,
  );

  let drawnCast;
  return (marks, stressed = []) => {
    const cast = puzzle.casts.find(({ columns }) => columnsMark(columns) === marks.columns) ?? puzzle.casts[0];
    if (cast !== drawnCast) {
      drawnCast = cast;
      const { suit } = cast.columns;
      const dealt = grid("dealt", suit, `Dealt, with suits from the ${SIDES[suit]}`, cast.suits);
      fill(cards, dealt, write && grid("passed", suit, "Gained and lost since", cast.suits));
    }
    showSeated(cards, cast, marks);
    showMarks(container, marks, stressed);
  };
}

function pencilled(square, kind, write) {
  const cycle = ["", ...Object.keys(GRID_MARKS[kind])];
  const move = (by) => write(cycle.at((cycle.indexOf(square.textContent) + by) % cycle.length));
  square.onclick = (event) => move(event.shiftKey ? -1 : 1);
  square.oncontextmenu = (event) => {
    event.preventDefault();
    move(-1);
  };
  square.onkeydown = ({ key }) => {
    if (key === "Delete" || key === "Backspace") write("");
  };
  return square;
}

/** Above each seat's cards, the fish that the notes put there. */
function showSeated(cards, cast, marks) {
  for (const head of cards.querySelectorAll("[data-seat]")) {
    const sits = (fish) => marks[squareKey("seat", cast.columns.player, head.dataset.seat, fish)] === "●";
    const fish = cast.players.find(sits);
    fill(head, fish && picture(fish), forReaders(fish ? `${fish} in seat ` : "Seat "), head.dataset.seat);
  }
}

function showMarks(container, marks, stressed) {
  for (const square of container.querySelectorAll(".square")) {
    const { key, label } = square.dataset;
    const words = GRID_MARKS[key.split("/")[0]][marks[key]];
    square.textContent = square.dataset.mark = words ? marks[key] : "";
    square.classList.toggle("stressed", stressed.includes(key));
    if (square.matches("button")) square.setAttribute("aria-label", `${label}: ${words ?? "blank"}`);
  }
  for (const option of container.querySelectorAll(".choice")) {
    const chosen = marks[option.dataset.choice] === option.dataset.mark;
    option.classList.toggle("chosen", chosen);
    option.classList.toggle("stressed", chosen && stressed.includes(option.dataset.choice));
    option.setAttribute(option.matches("button") ? "aria-pressed" : "aria-current", String(chosen));
  }
}
