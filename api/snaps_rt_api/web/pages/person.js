import { to } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, joined, nameOf, yearsOf } from "../lib/words.js";
import { facts, heading, panel, personLink } from "../parts/layout.js";
import { linkList, nearMissList } from "../parts/links.js";
import { timeline } from "../parts/timeline.js";

const SEXES = { F: "Female", M: "Male" };

/** @type {import("../routes.js").Page} */
export async function personPage({ id, may, signal }) {
  const [person, why] = await Promise.all([
    ask("GET /v1/people/{id}", { path: { id }, signal }),
    ask("GET /v1/people/{id}/why", { path: { id }, signal }),
  ]);
  const summary = joined(
    " · ",
    yearsOf(person),
    person.sex && SEXES[person.sex],
    `named on ${counted(person.mentions.length, "certificate")}`,
    `person ${person.person}`,
  );
  return [
    heading(
      nameOf(person),
      summary,
      h("a", { class: "button primary", href: to.pedigree(person.person) }, "Pedigree"),
    ),
    h(
      "div",
      { class: "columns" },
      h("div", {}, panel("Life", timeline(person))),
      h(
        "div",
        {},
        panel("Family", family(person)),
        panel("Why these are one person", linkList(why.links, person.mentions, may("judge"))),
        panel("Near misses", nearMissList(why.near_misses, may("judge"))),
      ),
    ),
  ];
}

/** @param {Api.PersonDetail} person */
function family({ father, mother, siblings, spouses, partners, children, names }) {
  /** @param {Api.Summary[]} people */
  const listed = (people) =>
    people.length > 0 && people.map((each) => h("div", {}, personLink(each)));
  return facts([
    ["Father", father ? personLink(father) : "Not known"],
    ["Mother", mother ? personLink(mother) : "Not known"],
    ["Siblings", listed(siblings)],
    [spouses.length > 1 ? "Spouses" : "Spouse", listed(spouses)],
    [partners.length > 1 ? "Partners" : "Partner", listed(partners)],
    ["Children", listed(children)],
    ["Written as", names.length > 1 && names.join("; ")],
  ]);
}
