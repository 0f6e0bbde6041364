// A report from the solver, as the Solve page shows it.

import { button, el } from "./dom.js";
import { fishTag, handList, readingFacts } from "./fish.js";
import { counted, sentence } from "./words.js";

const REPAIRS_IN_VIEW = 3;

/** A headline, and whether the news is good, open or bad. */
export function verdictOf({ status, open_readings: open, answer_count: answers }) {
  if (status === "impossible") return ["These turns cannot all be right", "bad"];
  if (status === "undetermined") return ["No answer yet", "open"];
  if (status === "ambiguous") return [`Ambiguous: ${counted(answers, "answer")}`, "open"];
  return open ? ["One answer so far, but it may change", "open"] : ["Solved: there is one answer", "good"];
}

export function findings(report, applyRepair) {
  return [
    report.notes.map((note) => el("p", { class: "notice" }, `Note: ${note}.`)),
    report.remarks.map((remark) => el("p", {}, remark)),
    answers(report),
    report.plan && presses(report.plan, report.answers),
    report.certain && certainties(report.certain),
    report.repairs.length > 0 && repairs(report, applyRepair),
  ];
}

const folded = (summary, ...content) => el("details", {}, el("summary", {}, summary), content);

function answers({ answers: readings, answer_count: count, one_reading_each: oneReadingEach }) {
  const shown = readings.map((reading, index) => [
    el("h3", {}, count > 1 ? `Answer ${index + 1}` : "Final hands", oneReadingEach && ", in seat order"),
    handList(reading.hands),
    oneReadingEach && readingFacts(reading),
  ]);
  const rest = `${counted(shown.length - 2, "more answer")}${count > shown.length ? `, of ${count} in all` : ""}`;
  return [shown.slice(0, 2), shown.length > 2 && folded(rest, shown.slice(2))];
}

function presses(plan, readings) {
  const players = readings.length === 1 ? readings[0].hands.map(([player]) => player) : [];
  const risk = `The module takes just one of the answers. This order risks ${counted(plan.most_strikes, "strike")}.`;
  return [el("h3", {}, "Press, in this order"), plan.most_strikes > 0 && el("p", {}, risk), pressList(plan, players)];
}

function pressList(plan, players = []) {
  const risky = plan.after_strike.map(({ press }) => press);
  const kind = (fish, index) => (risky.includes(index + 1) ? "risky" : players.includes(fish) && "starts-hand");
  const item = (fish, index) => el("li", { class: kind(fish, index) }, fishTag(fish));
  const detour = (rest) =>
    folded(`If press ${rest.press}, ${plan.presses[rest.press - 1]}, strikes, go on with these`, pressList(rest));
  return [el("ol", { class: "presses" }, plan.presses.map(item)), plan.after_strike.map(detour)];
}

function certainties(certain) {
  const seat = (fish, index) => el("li", {}, el("b", {}, `Seat ${index + 1} `), fish ? fishTag(fish) : "open");
  const parts = [
    (certain.yes || Object.keys(certain.columns).length > 0) && readingFacts(certain),
    certain.seats.some(Boolean) && el("ol", { class: "seats" }, certain.seats.map(seat)),
    certain.hands.length > 0 && [el("h3", {}, "Held for sure"), handList(certain.hands, "holds at least")],
  ].filter(Boolean);
  return [el("h3", {}, "Certain so far"), parts.length ? parts : el("p", { class: "aside" }, "Nothing yet.")];
}

function repairs({ repairs: found, repair_count: count }, applyRepair) {
  const item = (repair) =>
    el(
      "li",
      {},
      el("p", {}, sentence(repair.advice)),
      button({ "aria-label": `Apply: ${repair.advice}`, onclick: () => applyRepair(repair) }, "Apply"),
      folded(
        `The answer after this repair${repair.open_readings ? ", with other readings still open" : ""}`,
        handList(repair.hands),
      ),
    );
  const list = (some) => el("ul", { class: "repairs" }, some.map(item));
  const others = found.slice(REPAIRS_IN_VIEW);
  const summary = `${counted(others.length, "less likely slip")}${count > found.length ? `, of ${count} in all` : ""}`;
  return [
    el("h3", {}, "One slip would explain it"),
    el("p", { class: "aside" }, "The likeliest come first. Check against the module before you apply one."),
    list(found.slice(0, REPAIRS_IN_VIEW)),
    others.length > 0 && folded(summary, list(others)),
  ];
}
