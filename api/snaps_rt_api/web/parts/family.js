/** A family as a person's page and a case both show it: the drawing, with the relatives beside it. */

import { to } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { capitalised, counted, joined, likelihood, nameOf, yearsOf } from "../lib/words.js";
import { DOUBTFUL_BELOW } from "./evidence.js";
import { form, input, select, submit } from "./forms.js";
import { notice, table } from "./layout.js";
import { viewer } from "./viewer.js";

/**
 * @typedef {{degree?: number, generations?: number, condition?: string}} Reach
 * @typedef {(format: string) => Promise<Response>} Source gives the family in any format
 * @typedef {{verb: string, hint: string, choose: (person: number) => void}} Choosing
 */

const SIDES = {
  maternal: "maternal",
  paternal: "paternal",
  both: "both sides",
  none: "descendants",
};
const FARTHEST = 12;
const DEGREES = ["parents, children, siblings", "grandparents, aunts, uncles", "first cousins"];

/** @param {Source} source @returns {Promise<[Api.Pedigree, string]>} */
export function loadFamily(source) {
  return Promise.all([
    source("json").then((response) => response.json()),
    source("svg").then((response) => response.text()),
  ]);
}

/** @param {Api.Pedigree} pedigree @param {string} drawing @param {Choosing} choosing */
export function familyView(pedigree, drawing, choosing) {
  const drawn = viewer(drawing, pedigree.person, choosing.choose, choosing.hint);
  const rows = pedigree.people.map((relative) => {
    const symbol = drawn.querySelector(`[data-person="${relative.person}"]`);
    return relativeRow(relative, symbol?.getAttribute("data-number"), choosing);
  });
  return [
    pedigree.truncated &&
      notice(
        "warning",
        "This family is too large to show whole, so its farthest relatives are left out.",
      ),
    h(
      "div",
      { class: "family" },
      drawn,
      h(
        "div",
        { class: "relatives" },
        affected(pedigree),
        table("Relatives", ["No.", "Relative", ""], rows),
      ),
    ),
  ];
}

/**
 * @param {Api.Scope} scope
 * @param {string | null | undefined} condition
 * @param {(reach: Reach) => unknown} onChange
 */
export function reachForm({ degree, generations }, condition, onChange) {
  const steps = Array.from({ length: FARTHEST }, (_, index) => index + 1);
  /** @type {[string, string][]} */
  const scopes = [
    ...steps.map((step) =>
      pair(`degree ${step}`, joined(": ", `Degree ${step}`, DEGREES[step - 1])),
    ),
    ...steps.map((step) => pair(`generations ${step}`, `${counted(step, "generation")} each way`)),
  ];
  const chosen = degree ? `degree ${degree}` : `generations ${generations}`;
  const element = form(
    (values) => {
      const [measure, steps] = values.scope.split(" ");
      return onChange({ [measure]: Number(steps), condition: values.condition || undefined });
    },
    select("Scope", "scope", scopes, chosen, {
      id: "scope",
      onchange: () => element.requestSubmit(),
    }),
    input("Mark a condition", "condition", {
      id: "condition",
      value: condition,
      placeholder: "breast, ovary",
    }),
    submit("Mark", { id: "mark", class: null }),
  );
  element.className = "toolbar";
  return element;
}

/** @param {string} value @param {string} words @returns {[string, string]} */
const pair = (value, words) => [value, words];

/** @param {Api.Pedigree} pedigree */
function affected({ condition, affected }) {
  if (!condition) return null;
  const rows = affected.map((count) => [
    `Degree ${count.degree}, ${SIDES[count.side]}`,
    h(count.affected ? "strong" : "span", {}, `${count.affected} of ${count.relatives}`),
    count.unknown,
  ]);
  const title = `Blood relatives with ${condition}`;
  return h(
    "section",
    { class: "affected" },
    h("h2", {}, title),
    table(title, ["Relatives", "Affected", "Not known"], rows),
  );
}

/**
 * @param {Api.Relative} relative
 * @param {string | null | undefined} number
 * @param {Choosing} choosing
 */
function relativeRow(relative, number, { verb, choose }) {
  const name = nameOf(relative);
  const relation = relative.degree === 0 ? "Proband" : capitalised(relative.relation);
  const diagnoses = relative.diagnoses
    .filter(({ status }) => status !== "death-certificate")
    .map(({ site, age, status }) => joined(" ", site, age !== null && `at ${age}`, `(${status})`));
  const choice = {
    class: "small",
    "aria-label": `${verb} ${name}`,
    onclick: () => choose(relative.person),
  };
  return [
    h("span", { class: "years" }, number),
    [
      relative.added_by_hand ? name : h("a", { href: to.person(relative.person) }, name),
      h("div", { class: "quiet" }, joined(" · ", relation, yearsOf(relative))),
      h("div", {}, joined("; ", relative.death?.cause_of_death, ...diagnoses)),
      relative.affected && h("span", { class: "chip strong" }, "● Affected"),
      relative.impossible &&
        h("span", { class: "chip warning" }, `Impossible: ${relative.impossible}`),
      doubt("Doubtful link", relative.weakest_link),
      doubt("Doubtful death", relative.death_link),
    ],
    h("button", choice, verb),
  ];
}

/** @param {string} label @param {Api.WeakLink | null} link */
function doubt(label, link) {
  if (!link || link.probability >= DOUBTFUL_BELOW) return null;
  return h(
    "a",
    { class: "chip warning", href: to.person(link.person) },
    `${label}, ${likelihood(link.probability)}`,
  );
}
