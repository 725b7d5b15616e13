/** Two mentions side by side, and a reviewer's verdict on them. */

import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalised, counted, joined, nameOf } from "../lib/words.js";
import { certificateCard } from "./certificate.js";
import { input } from "./forms.js";
import { facts, personLink } from "./layout.js";

/** @typedef {{left: Api.MentionKey, right: Api.MentionKey}} Pair */
/** @typedef {{key: string, label: string, act: () => unknown, style?: string}} Command */

/** @param {Pair} pair @param {AbortSignal} signal */
export async function sideBySide({ left, right }, signal) {
  const sides = await Promise.all([left, right].map((mention) => loadSide(mention, signal)));
  const isOne = sides[0].person.person === sides[1].person.person;
  const columns = sides.map(({ card, person }) =>
    h("div", {}, card, !isOne && personFacts(person)),
  );
  return {
    isOne,
    name: nameOf(sides[0].person),
    view: h("div", { class: "columns even" }, columns),
  };
}

/**
 * Gives the judgement's id.
 * @param {Pair} pair
 * @param {"same" | "different"} verdict
 * @param {string} reason
 */
export async function judge({ left, right }, verdict, reason) {
  // Not randomUUID, which a page served without TLS lacks.
  const random = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36));
  const id = `review-${random.join("")}`;
  await ask("POST /v1/judgements", { json: { id, left, right, verdict, reason } }).catch(
    (error) => {
      throw error.status === 422 ? new Error(`not recorded: ${error.message}`) : error;
    },
  );
  return id;
}

/** @param {string} id it may have been undone elsewhere */
export const undo = (id) =>
  ask("DELETE /v1/judgements/{id}", { path: { id } }).catch((error) => {
    if (error.status !== 404) throw error;
  });

/**
 * A reason, and a button and a key for each verdict and then for each further command.
 * @param {(verdict: "same" | "different") => unknown} rule
 * @param {Command[]} further
 * @param {AbortSignal} signal the keys work until it is aborted
 */
export function verdictBar(rule, further, signal) {
  /** @type {Command[]} */
  const commands = [
    { key: "S", label: "Same person", style: "primary", act: () => rule("same") },
    { key: "D", label: "Different people", style: "danger", act: () => rule("different") },
    ...further,
  ];
  const field = input("Reason (press R to type, then Enter)", "reason", { maxlength: 4000 });
  const reason = /** @type {HTMLInputElement} */ (field.querySelector("input"));
  const buttons = commands.map(({ key, label, act, style }) =>
    h(
      "button",
      { class: style, "aria-keyshortcuts": key, onclick: act },
      label,
      " ",
      h("kbd", { "aria-hidden": "true" }, key),
    ),
  );
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (!field.isConnected) return; // the page is still loading, or failed to
    const key = event.key.toUpperCase();
    if (event.target === reason) {
      if (key === "ENTER" || key === "ESCAPE") reason.blur();
    } else if (key === "R") {
      event.preventDefault();
      reason.focus();
    } else {
      buttons[commands.findIndex((command) => command.key === key)]?.click();
    }
  }
  addEventListener("keydown", onKey, { signal });
  return {
    reason,
    buttons,
    view: h("div", { class: "verdict" }, field, h("div", { class: "actions" }, buttons)),
  };
}

/** @param {Api.MentionKey} mention @param {AbortSignal} signal */
async function loadSide({ certificate_id, role }, signal) {
  const { certificate, people } = await ask("GET /v1/certificates/{id}", {
    path: { id: certificate_id },
    signal,
  });
  if (!people[role]) throw new Error(`certificate ${certificate_id} names no ${role}`);
  const person = await ask("GET /v1/people/{id}", { path: { id: people[role] }, signal });
  return { person, card: certificateCard(certificate, people, role) };
}

/** @param {Api.PersonDetail} person */
function personFacts(person) {
  const { father, mother, spouses, partners, children, mentions } = person;
  const born = children.map(({ forename, birth }) => joined(" ", forename, birth?.year));
  return facts([
    ["Today", [personLink(person), ` on ${counted(mentions.length, "certificate")}`]],
    ["Parents", joined(" and ", father && nameOf(father), mother && nameOf(mother))],
    ["Spouses", spouses.map(nameOf).join("; ")],
    ["Partners", partners.map(nameOf).join("; ")],
    ["Children", capitalised(joined(", ", ...born))],
  ]);
}
