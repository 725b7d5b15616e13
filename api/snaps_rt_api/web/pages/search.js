import { go, to } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, figure, joined } from "../lib/words.js";
import { form, input, row, select, submit } from "../parts/forms.js";
import { hitRow } from "../parts/hit.js";
import { empty, failure, heading, notice, tiles } from "../parts/layout.js";

/** @typedef {Record<string, string>} Query */

const USUAL_LIMIT = 10;
const MAX_LIMIT = 100;
const RELATIVES = { father: "Father’s", mother: "Mother’s", spouse: "Spouse’s" };

/** @type {import("../routes.js").Page} */
export async function searchPage({ query, signal }) {
  const isAsked = Object.keys(query).length > 0;
  const answer = isAsked ? await results(query, signal).catch(failure) : await welcome(signal);
  // On a narrow screen the answer is below the form, so the focus brings it into view.
  const region = { "aria-label": "Results", tabindex: -1, "data-focus": isAsked };
  return [
    heading(
      "Find a person",
      "Spell names as you know them. Variants and slips of the pen are found too.",
    ),
    h(
      "div",
      { class: "with-side" },
      h("div", { class: "panel" }, searchForm(query)),
      h("section", region, answer),
    ),
  ];
}

/** @param {Query} query */
function searchForm(query) {
  /**
   * @param {string} label
   * @param {string} name
   * @param {import("../lib/dom.js").Attributes} [more]
   */
  const field = (label, name, more) => input(label, name, { value: query[name], ...more });
  const year = { type: "number", min: 1, max: 9999 };
  const relatives = Object.entries(RELATIVES).map(([relative, whose]) =>
    row(
      field(`${whose} forename`, `${relative}_forename`),
      field(`${whose} surname`, `${relative}_surname`),
    ),
  );
  const namesARelative = Object.keys(query).some((name) => name.split("_")[0] in RELATIVES);
  return form(
    (values) => go(to.search(values)),
    row(
      field("Forename", "forename"),
      field("Surname", "surname", { placeholder: "e.g. Ross or Gunn" }),
    ),
    row(
      select(
        "Certificate",
        "kind",
        [
          ["", "Any"],
          ["birth", "Birth"],
          ["marriage", "Marriage"],
          ["death", "Death"],
        ],
        query.kind,
      ),
      select(
        "Sex",
        "sex",
        [
          ["", "Either"],
          ["F", "Female"],
          ["M", "Male"],
        ],
        query.sex,
      ),
    ),
    row(field("From year", "year_from", year), field("To year", "year_to", year)),
    row(
      field("Place", "place"),
      field("Within km", "radius", { type: "number", min: 0, step: "any" }),
    ),
    h("details", { open: namesARelative }, h("summary", {}, "Relatives’ names"), relatives),
    h(
      "div",
      { class: "actions" },
      submit("Search"),
      h("a", { class: "button", href: to.search() }, "Clear"),
    ),
  );
}

/** @param {Query} query @param {AbortSignal} signal */
async function results(query, signal) {
  const { results, incomplete } = await ask("GET /v1/search", { query, signal });
  if (!results.length) {
    return empty(
      "Nobody found",
      "Try another surname, such as a married one, or any kind of certificate.",
    );
  }
  const limit = Number(query.limit ?? USUAL_LIMIT);
  const more = to.search({ ...query, limit: Math.min(3 * limit, MAX_LIMIT) });
  return [
    h("h2", {}, `${counted(results.length, "person", "people")}, best match first`),
    incomplete &&
      notice(
        "warning",
        "These names are so common that a better match may have been missed. Add a place or a relative.",
      ),
    h("ol", { class: "hits" }, results.map(hitRow)),
    results.length === limit &&
      limit < MAX_LIMIT &&
      h("a", { class: "button", href: more }, "Show more"),
  ];
}

/** @param {AbortSignal} signal */
async function welcome(signal) {
  const [totals, { example }] = await Promise.all([
    ask("GET /v1/stats", { signal }),
    ask("GET /v1/example", { signal }),
  ]);
  if (!totals.certificates)
    return empty(
      "There are no certificates yet",
      "Once a register is uploaded, its people can be found here.",
    );
  return h(
    "div",
    { class: "welcome" },
    h("h2", {}, `${counted(totals.people, "person", "people")}, linked into families`),
    h(
      "p",
      {},
      "Choose someone to see their life, the certificates behind it, and their family tree.",
    ),
    tiles([
      [figure(totals.births), "births"],
      [figure(totals.marriages), "marriages"],
      [figure(totals.deaths), "deaths"],
    ]),
    example &&
      h(
        "p",
        { class: "example" },
        "Try ",
        h(
          "a",
          { href: to.search(example.query) },
          joined(" ", example.query.forename, example.query.surname),
        ),
        `, a misspelt search that finds a family of ${figure(example.relatives)}.`,
      ),
  );
}
