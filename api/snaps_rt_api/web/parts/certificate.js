/** A certificate as it was written. */

import { to } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { capitalised, joined, plain, whenAndWhere, writtenName } from "../lib/words.js";
import { certificateLink, facts } from "./layout.js";

const IN_THE_HEAD = ["id", "kind", "event", "date", "place", "people", "others", "extra"];
const SELF_EVIDENT = ["occupation", "address", "marital_status", "relation", "relationship"];
const IN_THE_NAME = ["forename", "surname", "maiden_surname", "role"];

/**
 * @param {Api.Certificate} certificate
 * @param {Record<string, number>} [holders] today's person in each role, if it is stored
 * @param {string} [marked] the role to pick out
 */
export function certificateCard(certificate, holders, marked = "") {
  const { id, kind, event, people, others, extra } = certificate;
  const parties = Object.entries(people || {}).map(
    ([role, party]) => party && partyRow(plain(role), party, holders?.[role], role === marked),
  );
  const bystanders = (others || []).map((other) =>
    partyRow(`${other.role || "also named"}`, other),
  );
  return h(
    "article",
    { class: `certificate ${kind}` },
    h(
      "header",
      {},
      h("h3", {}, capitalised(event || kind || "retraction")),
      h("span", {}, whenAndWhere(certificate)),
      holders ? certificateLink(`${id}`) : h("span", { class: "reference" }, id),
    ),
    h("ul", { class: "parties" }, parties, bystanders),
    facts([...particulars(certificate, IN_THE_HEAD), ...particulars(extra || {}, [])]),
  );
}

/** @param {string} role @param {Api.Party} party @param {number} [holder] */
function partyRow(role, party, holder, isMarked = false) {
  const name = writtenName(party);
  const details = Object.entries(party)
    .filter(([field, value]) => !IN_THE_NAME.includes(field) && asText(value))
    .map(([field, value]) => detail(field, value));
  return h(
    "li",
    { "aria-current": isMarked && "true" },
    h("span", { class: "role" }, capitalised(role)),
    h(
      "div",
      {},
      holder ? h("a", { href: to.person(holder) }, name) : name,
      h("div", { class: "quiet" }, details.join(" · ")),
    ),
  );
}

/** @param {string} field @param {unknown} value */
function detail(field, value) {
  if (value === true) return plain(field);
  return SELF_EVIDENT.includes(field) ? asText(value) : `${plain(field)} ${asText(value)}`;
}

/**
 * @param {object} record
 * @param {string[]} shownElsewhere
 * @returns {[string, import("../lib/dom.js").Content][]}
 */
function particulars(record, shownElsewhere) {
  return Object.entries(record)
    .filter(([field]) => !shownElsewhere.includes(field))
    .map(([field, value]) =>
      field === "source_url"
        ? ["Image", imageLink(asText(value))]
        : [capitalised(plain(field)), asText(value)],
    );
}

/**
 * Any other scheme could run a script or open a program.
 * @param {string} address
 */
function imageLink(address) {
  if (!/^https?:\/\/[^\s/]/i.test(address)) return address;
  return h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, address);
}

/** @param {unknown} value @returns {string} */
function asText(value) {
  if (value === null || value === false) return "";
  return typeof value === "object"
    ? joined(", ", ...Object.values(value).map(asText))
    : `${value}`.trim();
}
