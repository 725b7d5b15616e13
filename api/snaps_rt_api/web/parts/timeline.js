/** A life in the order of its certificates, each of which opens as it was written. */

import { ask } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capitalised, joined, plain, whenAndWhere, writtenName } from "../lib/words.js";
import { certificateCard } from "./certificate.js";
import { failure } from "./layout.js";

/** @type {Record<string, string>} */
const OWN_EVENTS = { child: "Birth", groom: "Marriage", bride: "Marriage", deceased: "Death" };
const OPEN_AT_FIRST = 6;

/** @param {Api.PersonDetail} person */
export function timeline({ mentions, children }) {
  const own = mentions.filter(({ role }) => role in OWN_EVENTS).slice(0, OPEN_AT_FIRST);
  const entries = mentions.map((mention) =>
    h(
      "li",
      { class: mention.role in OWN_EVENTS && "own" },
      h("span", { class: "year" }, mention.date?.match(/\d{4}/)?.[0]),
      entry(mention, titleOf(mention, children), own.includes(mention)),
    ),
  );
  return h("ol", { class: "timeline" }, entries);
}

/** @param {Api.Appearance} mention @param {string} title @param {boolean} open */
function entry(mention, title, open) {
  const paper = h("div", {}, h("p", { class: "quiet" }, "Loading…"));
  /** @param {{target: HTMLDetailsElement}} event */
  async function load({ target }) {
    if (!target.open) return;
    const card = await ask("GET /v1/certificates/{id}", { path: { id: mention.certificate_id } })
      .then(({ certificate, people }) => certificateCard(certificate, people, mention.role))
      .catch(failure);
    fill(paper, card);
  }
  const about = `${whenAndWhere(mention)} · as ${writtenName(mention.as_written)}`;
  const summary = h("summary", {}, h("strong", {}, title), h("div", { class: "quiet" }, about));
  return h("details", { open, ontoggle: load }, summary, paper);
}

/** @param {Api.Appearance} mention @param {Api.Summary[]} children */
function titleOf({ role, kind, certificate_id }, children) {
  if (role in OWN_EVENTS) return OWN_EVENTS[role];
  if (!["father", "mother"].includes(role))
    return `Named as ${plain(role.replace(/_\d$/, ""))} at a ${kind}`;
  const child = children.find(({ birth, death }) =>
    [birth?.certificate_id, death?.certificate_id].includes(certificate_id),
  );
  const relation = child?.sex === "F" ? "daughter" : child?.sex === "M" ? "son" : "child";
  return joined(", ", `${capitalised(kind)} of a ${relation}`, child?.forename);
}
