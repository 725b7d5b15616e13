/** Shows the page that the address names, whenever the address changes. */

import { ask, Problem } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { errorPage } from "./pages/error.js";
import { signInPage } from "./pages/sign-in.js";
import { masthead } from "./parts/masthead.js";
import { ROUTES, SECTIONS } from "./routes.js";

const header = h("header", { class: "masthead" });
const main = h("main", { tabindex: -1 });
let leaving = new AbortController();
let shownPath = "";

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [path, ...query] = location.hash.slice(1).split("?");
  main.setAttribute("aria-busy", "true");
  const content = await pageAt(path, query.join("?"), signal).catch(errorPage);
  if (signal.aborted) return;
  const focused = document.activeElement?.id;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  fill(main, content);
  main.removeAttribute("aria-busy");
  document.title = `${main.querySelector("h1")?.textContent} · snaps-rt`;
  if (path !== shownPath) scrollTo(0, 0);
  placeFocus(path === shownPath ? focused : undefined);
  shownPath = path;
}

/** @param {string} path @param {string} query @param {AbortSignal} signal */
async function pageAt(path, query, signal) {
  const session = await ask("GET /v1/session", { signal });
  /** @param {import("./routes.js").Right} right */
  const may = (right) => session.user?.rights.includes(right) ?? false;
  const sections = SECTIONS.filter(({ right }) => may(right));
  const route = ROUTES.find(({ pattern }) => pattern.test(path));
  fill(header, masthead(session, sections, route?.section));
  if (!session.user) return signInPage();
  if (!route) throw new Problem(404, "there is no page at this address");
  if (!may(route.section.right)) {
    if (route === ROUTES[0]) location.replace(sections[0].address);
    throw new Problem(403, `a ${session.user.role}’s token does not open this page`);
  }
  const id = decodeURIComponent(route.pattern.exec(path)?.[1] ?? "");
  const fields = Object.fromEntries(new URLSearchParams(query));
  return route.page({ id, query: fields, session, may, signal });
}

/** @param {string | undefined} previous the id of the control that redrew this same page */
function placeFocus(previous) {
  const wanted = main.querySelector("[data-focus]") ?? document.getElementById(previous ?? "");
  const target = wanted instanceof HTMLElement ? wanted : main;
  target.focus({ preventScroll: true });
  if (target.getBoundingClientRect().top > innerHeight * 0.6) target.scrollIntoView();
}

const skip = h("button", { class: "skip", onclick: () => main.focus() }, "Skip to the content");
fill(document.body, skip, header, main);
addEventListener("hashchange", show);
show();
