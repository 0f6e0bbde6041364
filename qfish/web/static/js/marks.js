// Notes are a flat object of marks: "columns", "yes", and one "grid/column/seat/fish" for each square.

/** For each grid: what a square goes through when tapped, and the words for each. */
export const GRID_MARKS = {
  seat: { "✕": "crossed out", "●": "sits here" },
  dealt: Object.fromEntries(
    ["=0", "≥1", "=1", "≥2", "=2", "≥3", "=3", "=4"].map((mark) => [
      mark,
      `${mark[0] === "=" ? "exactly" : "at least"} ${mark[1]}`,
    ]),
  ),
  passed: Object.fromEntries(
    ["+1", "-1", "+2", "-2", "+3", "-3"].map((mark) => [mark, `${mark[0] === "+" ? "gained" : "lost"} ${mark[1]}`]),
  ),
};

export const squareKey = (grid, column, seat, fish) => `${grid}/${column}/${seat}/${fish}`;

export const columnsMark = ({ player, suit, answer }) => `${player}${suit}${answer}`;

/** The marks that a step of the walkthrough makes, on a sheet that already has `before`. */
export function marksOfStep({ writes }, before) {
  const marks = {};
  if (writes.columns && "player" in writes.columns) marks.columns = columnsMark(writes.columns);
  if (writes.yes) marks.yes = writes.yes;
  const [playerColumn, suitColumn] = marks.columns ?? before.columns ?? "";
  for (const { seat, fish, sits } of writes.seats ?? []) {
    marks[squareKey("seat", playerColumn, seat, fish)] = sits ? "●" : "✕";
  }
  for (const { seat, suit, count, exactly } of writes.dealt ?? []) {
    marks[squareKey("dealt", suitColumn, seat, suit)] = `${exactly || count === 4 ? "=" : "≥"}${count}`;
  }
  return marks;
}

/** Whether a note says at least as much as a mark. */
export function covers(note, mark) {
  return note === mark || (mark[0] === "≥" && Number(note?.[1]) >= Number(mark[1]));
}

/** The keys of the marks that a stored reading contradicts. Work on another order of the columns is left alone. */
export function marksAgainst(notes, reading) {
  const agrees = ([key, mark]) => {
    if (key === "columns") return mark === columnsMark(reading.columns);
    if (key === "yes") return mark === reading.yes;
    const [grid, column, seat, ...name] = key.split("/");
    const fish = name.join("/");
    if (grid === "seat" && Number(column) === reading.columns.player) {
      return (reading.hands[seat - 1]?.[0] === fish) === (mark === "●");
    }
    if (grid === "dealt" && Number(column) === reading.columns.suit) {
      return covers(`=${reading.dealt[seat - 1]?.filter((card) => card === fish).length}`, mark);
    }
    return true;
  };
  return Object.entries(notes)
    .filter((entry) => !agrees(entry))
    .map(([key]) => key);
}
