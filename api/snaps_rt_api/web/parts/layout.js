/** The pieces that every page is set out with. */

import { to } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { nameOf, sentence, yearsOf } from "../lib/words.js";

/** @typedef {import("../lib/dom.js").Content} Content */

/** @param {string} title @param {Content} [subtitle] @param {Content[]} actions */
export function heading(title, subtitle, ...actions) {
  return h(
    "div",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), subtitle && h("p", { class: "quiet" }, subtitle)),
    h("div", { class: "actions" }, ...actions),
  );
}

/** @param {string} title @param {Content[]} content */
export function panel(title, ...content) {
  return h("section", { class: "panel" }, h("h2", {}, title), ...content);
}

/** @param {string} title @param {Content[]} advice */
export function empty(title, ...advice) {
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, ...advice));
}

/** @param {"good" | "warning" | "bad"} tone @param {Content[]} content */
export function notice(tone, ...content) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, ...content);
}

/** @param {unknown} error */
export function failure(error) {
  return notice("bad", sentence(error instanceof Error ? error.message : `${error}`));
}

/**
 * Nothing, if there are none.
 * @param {string[]} messages
 */
export function warnings(messages) {
  const items = messages.map((message) => h("li", {}, sentence(message)));
  return messages.length > 0 && notice("warning", h("ul", {}, items));
}

/**
 * Those with no value are left out.
 * @param {[string, Content][]} pairs
 */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  const rows = given.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)));
  return h("dl", { class: "facts" }, rows);
}

/** @param {string} label @param {string[]} columns @param {Content[][]} rows */
export function table(label, columns, rows) {
  const head = columns.map((column) => (column ? h("th", { scope: "col" }, column) : h("td")));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h(
    "div",
    { class: "scrolls", role: "region", "aria-label": label, tabindex: 0 },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

/** @param {Api.Summary} person */
export function personLink(person) {
  const link = h("a", { href: to.person(person.person) }, nameOf(person));
  return h("span", {}, link, " ", h("span", { class: "years" }, yearsOf(person)));
}

/** @param {string} id */
export function certificateLink(id) {
  return h("a", { class: "reference", href: to.certificate(id) }, id);
}

/**
 * Links that choose a view.
 * @param {string} label
 * @param {[string, string, boolean][]} choices
 */
export function tabs(label, choices) {
  const links = choices.map(([name, href, isCurrent]) =>
    h(
      "a",
      { href, id: `tab ${name}`.replaceAll(" ", "-"), "aria-current": isCurrent && "true" },
      name,
    ),
  );
  return h("nav", { class: "tabs", "aria-label": label }, links);
}

/** @param {[string, string][]} figures each with its label */
export function tiles(figures) {
  const items = figures.map(([value, label]) => h("li", {}, h("strong", {}, value), ` ${label}`));
  return h("ul", { class: "tiles" }, items);
}
