import { refresh, to } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { forgetToken } from "../lib/token.js";

/**
 * @param {Api.Session} session
 * @param {import("../routes.js").Section[]} sections
 * @param {import("../routes.js").Section | undefined} current
 */
export function masthead({ user, needs_token }, sections, current) {
  const links = sections.map((section) =>
    h("a", { href: section.address, "aria-current": section === current && "page" }, section.name),
  );
  return [
    h(
      "a",
      { class: "brand", href: to.search() },
      h("img", { src: "web/icon.svg", alt: "", width: 32, height: 32 }),
      "snaps-rt",
      h("span", {}, "Births, marriages and deaths"),
    ),
    h("nav", { "aria-label": "Sections" }, links),
    user &&
      needs_token &&
      h(
        "div",
        { class: "user" },
        `${user.name}, ${user.role}`,
        h("button", { onclick: signOut }, "Sign out"),
      ),
  ];
}

function signOut() {
  forgetToken();
  refresh();
}
