/** One row of a search's results. */

import { to } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { capitalised, joined, nameOf, plain, whenAndWhere, yearsOf } from "../lib/words.js";
import { facts } from "./layout.js";

/** A sign and a word for each, so that colour is not needed to tell them apart. */
const MATCHES = {
  exact: { sign: "=", word: "exact", tone: "good" },
  near: { sign: "≈", word: "near", tone: "warning" },
  unknown: { sign: "?", word: "not known", tone: "" },
  different: { sign: "≠", word: "differs", tone: "bad" },
};

/** @param {Api.Hit} hit */
export function hitRow(hit) {
  const { birth, death, matched } = hit;
  const isShown = [birth, death].some((event) => event?.certificate_id === matched.certificate_id);
  const isWedding = ["bride", "groom"].includes(matched.role);
  const marks = Object.entries(hit.matches).map(([field, match]) => {
    const { sign, word, tone } = MATCHES[match];
    return h("li", { class: `chip ${tone}` }, `${sign} ${capitalised(plain(field))} ${word}`);
  });
  return h(
    "li",
    { class: "hit" },
    h("div", { class: "score" }, h("strong", {}, `${Math.floor(hit.score)}%`), "match"),
    h(
      "div",
      {},
      h(
        "h3",
        {},
        h("a", { href: to.person(hit.person) }, nameOf(hit)),
        " ",
        h("span", { class: "years" }, yearsOf(hit)),
      ),
      facts([
        ["Born", birth && whenAndWhere(birth)],
        ["Married", isWedding && whenAndWhere(matched)],
        ["Died", death && joined("; ", whenAndWhere(death), death.cause_of_death)],
        [
          "Named",
          !isShown &&
            !isWedding &&
            `as ${plain(matched.role)} at a ${matched.kind}, ${whenAndWhere(matched)}`,
        ],
        ["Parents", joined(" and ", hit.father_name, hit.mother_name)],
        ["Spouse", hit.spouse_name],
        ["Partner", hit.partner_name],
      ]),
      h("ul", { class: "chips", "aria-label": "How it matches" }, marks),
    ),
    h("a", { class: "button", href: to.pedigree(hit.person) }, "Pedigree"),
  );
}
