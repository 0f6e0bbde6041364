// The offline page. Its address may end in #7, for the seventh puzzle in it.

import { byId, onPress, setUsable, wireDialogs } from "./dom.js";
import { openPicker } from "./picker.js";
import { play } from "./player.js";
import { printOnDemand } from "./print.js";
import { recall, remember } from "./storage.js";
import { capitalised } from "./words.js";

const allPacks = JSON.parse(byId("contents").textContent).map(({ name, keys }) => {
  const pack = { name: capitalised(name) };
  return Object.assign(pack, { places: keys.map((key, index) => ({ pack, key, number: index + 1 })) });
});
const allPlaces = allPacks.flatMap((pack) => pack.places);
const storedPuzzles = document.querySelectorAll("script.puzzle");
let placeOnShow;

/** A puzzle is parsed only when it is wanted. */
function titledPuzzle(place) {
  const puzzle = JSON.parse(storedPuzzles[allPlaces.indexOf(place)].textContent);
  return { puzzle, title: `${place.pack.name === "Puzzles" ? "Puzzle" : place.pack.name} ${place.number}` };
}

function showPlace(place) {
  const index = allPlaces.indexOf((placeOnShow = place));
  const { puzzle, title } = titledPuzzle(place);
  const following = allPlaces[index + 1];
  play(puzzle, title, following && (() => showPlace(following)));
  remember("page", { key: place.key });
  if (allPlaces.length > 1) location.replace(`#${index + 1}`);
  setUsable(byId("previous-puzzle"), index > 0);
  setUsable(byId("next-puzzle"), Boolean(following));
}

const placeInAddress = () => allPlaces[Number(location.hash.slice(1)) - 1];

wireDialogs();
byId("puzzle-steps").hidden = allPlaces.length === 1;
onPress("open-picker", () => openPicker(allPacks, placeOnShow, showPlace));
onPress("previous-puzzle", () => showPlace(allPlaces[allPlaces.indexOf(placeOnShow) - 1]));
onPress("next-puzzle", () => showPlace(allPlaces[allPlaces.indexOf(placeOnShow) + 1]));
onPress("print", () => {
  byId("printing").close();
  print();
});
addEventListener("hashchange", () => {
  if (placeInAddress() && placeInAddress() !== placeOnShow) showPlace(placeInAddress());
});
printOnDemand(() => {
  const places = { puzzle: [placeOnShow], pack: placeOnShow.pack.places, all: allPlaces }[byId("print-scope").value];
  return { puzzles: places.map(titledPuzzle), solutions: byId("print-solutions").checked };
});

const lastPlayed = recall("page", { key: "" }).key;
showPlace(placeInAddress() ?? allPlaces.find(({ key }) => key === lastPlayed) ?? allPlaces[0]);
