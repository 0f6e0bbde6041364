// The Solve page. The text box is the puzzle: clicked fish and repairs are written into it.

import { request } from "./api.js";
import { moveByArrows } from "./arrows.js";
import { button, byId, el, fill, forReaders, onPress, setUsable, tell } from "./dom.js";
import { findings, verdictOf } from "./findings.js";
import { MODULE_FISH, fishTag, picture } from "./fish.js";
import { recall, remember } from "./storage.js";
import { markTurns, turnTable } from "./turns.js";

const TYPING_PAUSE = 250; // milliseconds
const box = byId("text");
const earlier = []; // the text and the clicked fish before each change
let clicked = [];
let typing = false; // a spell of typing is one change
let report = null; // on the text as it is now
let asking = new AbortController();

function change(text, fish = []) {
  earlier.push({ text: box.value, fish: clicked });
  restore({ text, fish });
}

function restore({ text, fish }) {
  clicked = fish;
  typing = false;
  if (text !== box.value) {
    box.value = text;
    box.scrollTop = box.scrollHeight;
    textChanged();
  }
  drawControls();
}

function click(fish) {
  const turn = [...clicked, fish];
  if (turn.length < 3) return change(box.value, turn);
  const before = (report?.text ?? box.value).trimEnd(); // a log or an ID has to become typed turns first
  change(`${before}${before && "\n"}${turn.join(", ")}\n`);
}

function drawControls() {
  const slot = (fish) => el("span", { class: "slot" }, fish && [picture(fish), forReaders(`${fish} `)]);
  fill(byId("pending"), [0, 1, 2].map((place) => slot(clicked[place])));
  setUsable(byId("undo"), earlier.length > 0);
  setUsable(byId("clear"), Boolean(box.value) || clicked.length > 0);
}

function textChanged(pause = 0) {
  byId("number").value = 1;
  solveSoon(pause);
}

/** Each request replaces the one before, whose work the server then stops. */
async function solveSoon(pause = 0) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const players = Number(byId("players").value);
  report = null;
  remember("solve", { text: box.value, players });
  if (!box.value.trim()) return drawEmpty();
  byId("result").ariaBusy = "true";
  await new Promise((resolve) => setTimeout(resolve, pause));
  try {
    const reply = await request(`solve?players=${players}&puzzle=${byId("number").value || 1}`, box.value, signal);
    if (!signal.aborted) drawReport((report = reply));
  } catch (error) {
    if (!signal.aborted) drawProblem(error);
  }
}

function drawResult(headline, tone, content, puzzles = 1) {
  byId("result").ariaBusy = "false";
  byId("verdict").textContent = headline;
  byId("verdict").dataset.tone = tone;
  fill(byId("findings"), content);
  tell("problem");
  byId("as-read").hidden = !report;
  byId("which-puzzle").hidden = puzzles === 1;
  byId("number").max = puzzles;
}

function drawEmpty() {
  const text = "What is certain shows up here turn by turn. If a turn was copied wrongly, you get the likely repairs.";
  drawResult("Waiting for the first turn", "none", el("div", { class: "empty" }, picture(""), el("p", {}, text)));
}

function drawProblem({ message, status, reply }) {
  const puzzles = reply?.puzzles ?? (byId("number").value === "1" ? 1 : Number(byId("number").max));
  drawResult(status === 400 ? "This cannot be read" : "No verdict", "bad", [], puzzles);
  tell("problem", message);
}

function drawReport() {
  const several = `The text has ${report.puzzles} puzzles. This is number ${byId("number").value || 1}.`;
  const content = [report.puzzles > 1 && el("p", { class: "notice" }, several), findings(report, applyRepair)];
  drawResult(...verdictOf(report), content, report.puzzles);
  fill(byId("turns"), turnTable(report));
  markTurns(byId("turns"), "cited", report.repairs.slice(0, 1).map(({ turn }) => turn));
  byId("play-it").hidden = !report.id || !report.answer_count;
  byId("play-it").href = `/play/${report.id}`;
}

function applyRepair({ text }) {
  if (!report) return; // the text has changed since this repair was found
  change(text);
  byId("verdict").tabIndex = -1;
  byId("verdict").focus(); // the button is about to go
}

async function tryExample() {
  try {
    const { turns } = await request("puzzle", { players: Number(byId("players").value) });
    change(turns.map((turn) => `${turn.join(", ")}\n`).join(""));
  } catch (error) {
    drawProblem(error);
  }
}

fill(byId("palette"), MODULE_FISH.map((fish) => button({ onclick: () => click(fish) }, fishTag(fish))));
moveByArrows(byId("palette"));
onPress("undo", () => restore(earlier.pop()));
onPress("clear", () => change(""));
onPress("example", tryExample);
box.onbeforeinput = () => {
  if (!typing) earlier.push({ text: box.value, fish: clicked });
  typing = true;
};
box.oninput = () => {
  textChanged(TYPING_PAUSE);
  drawControls();
};
byId("players").onchange = byId("number").oninput = () => solveSoon();

const stored = recall("solve", { text: "", players: Number(byId("players").value) });
box.value = stored.text;
byId("players").value = stored.players;
textChanged();
drawControls();
