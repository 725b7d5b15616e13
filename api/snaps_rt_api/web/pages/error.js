import { refresh, to } from "../lib/addresses.js";
import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "../parts/forms.js";
import { failure } from "../parts/layout.js";

/** @type {Record<number, string>} */
const TITLES = {
  0: "No connection",
  400: "That cannot be shown",
  403: "Not for this role",
  404: "Not found",
  410: "Withdrawn",
  503: "The service is busy",
};

/** @param {unknown} error */
export function errorPage(error) {
  const title = error instanceof Problem && TITLES[error.status];
  return h(
    "div",
    { class: "panel narrow" },
    h("h1", {}, title || "Something went wrong"),
    failure(error),
    h(
      "div",
      { class: "actions" },
      button("Try again", refresh, { class: "primary" }),
      button("Go back", () => history.back()),
      h("a", { class: "button", href: to.search() }, "First page"),
    ),
  );
}
