/** Labelled controls, and forms that show why they were refused. */

import { fill, h } from "../lib/dom.js";
import { failure } from "./layout.js";

/** @typedef {import("../lib/dom.js").Content} Content */
/** @typedef {import("../lib/dom.js").Attributes} Attributes */
/** @typedef {Record<string, string>} Values */

/** @param {string} label @param {string} name @param {Attributes} [attributes] */
export function input(label, name, attributes = {}) {
  const control = h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string | number, string][]} choices each a value and its words
 * @param {string | number | null} [chosen]
 * @param {Attributes} [attributes]
 */
export function select(label, name, choices, chosen, attributes = {}) {
  const options = choices.map(([value, words]) =>
    h("option", { value, selected: `${value}` === `${chosen}` }, words),
  );
  const control = h("select", { name, "aria-label": label, ...attributes }, options);
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {string} label @param {string} name @param {boolean} [checked] */
export function checkbox(label, name, checked = false) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);
}

/** @param {Content[]} fields */
export const row = (...fields) => h("div", { class: "row" }, ...fields);

/** @param {string} label @param {Attributes} [attributes] */
export const submit = (label, attributes) =>
  h("button", { class: "primary", ...attributes }, label);

/** @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {(values: Values) => unknown} onSubmit @param {Content[]} content */
export function form(onSubmit, ...content) {
  const outcome = h("div");
  const attempt = attempts(outcome);
  const element = h("form", {}, ...content, outcome);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => onSubmit(valuesOf(element)));
  });
  return element;
}

/** @param {HTMLFormElement | HTMLFieldSetElement} group @returns {Values} */
export function valuesOf(group) {
  const controls = /** @type {HTMLInputElement[]} */ ([...group.elements]);
  const given = controls.filter(
    ({ name, type, checked }) => name && (type !== "checkbox" || checked),
  );
  return Object.fromEntries(given.map(({ name, value }) => [name, value.trim()]));
}

/**
 * Runs one action at a time, so that a double click does it once, and shows any failure.
 * @param {HTMLElement} outcome
 */
export function attempts(outcome) {
  /** @param {() => unknown} action */
  return async (action) => {
    if (outcome.hasAttribute("aria-busy")) return;
    outcome.setAttribute("aria-busy", "true");
    fill(outcome);
    try {
      await action();
    } catch (error) {
      fill(outcome, failure(error));
      outcome.scrollIntoView({ block: "nearest" });
    } finally {
      outcome.removeAttribute("aria-busy");
    }
  };
}
