// Choosing among the packs of an offline page.

import { moveByArrows } from "./arrows.js";
import { button, byId, el, fill } from "./dom.js";
import { progressOf } from "./storage.js";

/** A pack has a `name` and `places`, each with the `key` of its puzzle and its `number` in the pack. */
export function openPicker(packs, current, choose) {
  function showPack(pack) {
    for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(packs[index] === pack));
    const states = pack.places.map(({ key }) => stateOf(progressOf(key)));
    const tiles = pack.places.map((place, index) => {
      const label = `Puzzle ${place.number}, ${states[index]}`;
      const tile = button({ "data-state": states[index], "aria-label": label }, place.number);
      if (place === current) tile.setAttribute("aria-current", "true");
      tile.onclick = () => {
        byId("picker").close();
        choose(place);
      };
      return tile;
    });
    const solved = states.filter((state) => state === "solved").length;
    byId("pack-progress").textContent = `${solved} of ${states.length} solved`;
    moveByArrows(fill(byId("pack-puzzles"), tiles), tiles[Math.max(pack.places.indexOf(current), 0)]);
  }

  const tabs = packs.map((pack) => button({ onclick: () => showPack(pack) }, pack.name));
  fill(
    byId("pack-choice"),
    packs.length > 1 && el("div", { class: "toolbar", role: "group", "aria-label": "Packs" }, tabs),
  );
  showPack(current.pack);
  byId("picker").showModal();
  byId("pack-puzzles").querySelector("[aria-current]").focus();
}

function stateOf({ solved, turn, hints, notes }) {
  if (solved) return "solved";
  return turn || hints || Object.keys(notes).length ? "begun" : "new";
}
