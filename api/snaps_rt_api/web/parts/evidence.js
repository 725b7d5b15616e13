/** The weights for and against two mentions being one person. */

import { h } from "../lib/dom.js";
import { capitalised, likelihood } from "../lib/words.js";

/** @typedef {Pick<Api.LinkCase, "basis" | "score" | "probability" | "evidence">} Weighing */

export const DOUBTFUL_BELOW = 0.9;
const SHORTEST_SCALE = 6; // nats, so that slight evidence does not fill the bar

/** @type {Record<string, string>} */
const BASES = {
  couple: "Compared as one of a couple whose names both match.",
  partner: "Compared as partners of the same person.",
  sibling: "Compared as children of the same parent.",
  parent: "Compared as parents of the same person.",
  namesake: "Compared as namesakes, with no relative in common.",
  judgement: "Joined by a reviewer’s judgement.",
};
/** @type {Record<string, string>} */
const FIELDS = {
  prior: "Starting odds",
  rivals: "Rival candidates",
  ceiling: "Reused names",
};

/** @param {number} probability */
export function confidence(probability) {
  const tone = probability < DOUBTFUL_BELOW ? "warning" : "good";
  return h("span", { class: `chip ${tone}` }, `${capitalised(likelihood(probability))} likely`);
}

/** @param {Weighing} weighing */
export function evidenceChart({ basis, score, evidence }) {
  const weights = Object.entries(evidence).sort(([, one], [, other]) => other - one);
  const scale = Math.max(SHORTEST_SCALE, ...[score, ...Object.values(evidence)].map(Math.abs));
  const columns = ["Evidence", "Against", "For", "Weight"];
  const rows = weights.map(([field, weight]) =>
    line(FIELDS[field] ?? capitalised(field), weight, scale),
  );
  return [
    h("p", { class: "quiet" }, BASES[basis]),
    basis !== "judgement" &&
      h(
        "table",
        { class: "evidence" },
        h("thead", {}, h("tr", {}, ...columns.map((name) => h("th", { scope: "col" }, name)))),
        h("tbody", {}, rows),
        h("tfoot", {}, line("Total log-odds", score, scale)),
      ),
  ];
}

/** @param {string} label @param {number} weight @param {number} scale */
function line(label, weight, scale) {
  const bar = h("span", { class: "bar" });
  bar.style.width = `${(100 * Math.abs(weight)) / scale}%`;
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, label),
    h("td", { class: "against" }, weight < 0 && bar),
    h("td", { class: "for" }, weight > 0 && bar),
    h("td", {}, `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(1)}`),
  );
}
