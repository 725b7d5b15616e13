import { to } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capitalised, counted, figure, percent } from "../lib/words.js";
import { barChart, timeChart } from "../parts/charts.js";
import { button } from "../parts/forms.js";
import { failure, heading, panel, personLink, tabs, tiles } from "../parts/layout.js";

const REFRESH_MILLISECONDS = 2000;
const FEWEST = 20; // mentions; a rate of fewer is noise, such as a mistyped decade
const SPANS = { 5: "5 minutes", 60: "Hour", 1440: "Day" };

/** @type {import("../routes.js").Page} */
export async function dashboardPage({ query: { minutes = "5" }, may, signal }) {
  const [board, outcome] = [h("div", { class: "board" }), h("div")];
  const rates = h("div", { class: "cells" });
  let isPaused = false;

  async function draw() {
    const [totals, activity, recent] = await Promise.all([
      ask("GET /v1/stats", { signal }),
      ask("GET /v1/activity", { query: { minutes }, signal }),
      may("read") && ask("GET /v1/merges", { signal }),
    ]);
    fill(outcome);
    fill(
      board,
      headline(totals),
      h("div", { class: "grid" }, overTime(activity), rejects(activity.rejects)),
      h("div", { class: "grid" }, rates, recent && merges(recent.merges)),
    );
    // The first answer needs a survey of the store, which the rest does not wait for.
    ask("GET /v1/link-rates", { signal }).then(
      (found) => fill(rates, linkRates(found)),
      (error) => fill(outcome, failure(error)),
    );
  }

  async function keepUp() {
    // Redrawing would take a link from under the user's pointer or focus.
    const isHeld =
      isPaused || document.hidden || board.querySelector("a:hover, a:focus, svg:hover");
    if (!isHeld) await draw().catch((error) => fill(outcome, failure(error)));
    if (!signal.aborted) setTimeout(keepUp, REFRESH_MILLISECONDS);
  }

  await draw();
  setTimeout(keepUp, REFRESH_MILLISECONDS);
  const pause = button("Pause", () => {
    isPaused = !isPaused;
    pause.textContent = isPaused ? "Resume" : "Pause";
  });
  const spans = Object.entries(SPANS).map(
    ([span, name]) =>
      /** @type {[string, string, boolean]} */ ([
        name,
        to.dashboard({ minutes: span }),
        span === minutes,
      ]),
  );
  return [
    heading(
      "Dashboard",
      "Live figures. The charts go back to when the service was started.",
      tabs("Span", spans),
      pause,
    ),
    outcome,
    board,
  ];
}

/** @param {Api.Totals} totals */
function headline(totals) {
  const names = /** @type {const} */ ([
    "certificates",
    "mentions",
    "people",
    "merges",
    "splits",
    "judgements",
  ]);
  return tiles(names.map((name) => [figure(totals[name]), name]));
}

/** @param {Api.Activity} activity */
function overTime({ points: all, step_seconds }) {
  const points = all.slice(0, -1); // the last step is still under way
  const times = points.map(({ time }) => time);
  /** @param {"certificates" | "rejected" | "merges" | "splits"} name */
  const rate = (name) => ({ name, values: points.map((point) => point[name] / step_seconds) });
  /** @param {"query_ms" | "commit_ms"} measure */
  const latency = (measure) => [
    { name: "median", values: points.map((point) => point[measure]?.median ?? null) },
    { name: "99th percentile", values: points.map((point) => point[measure]?.p99 ?? null) },
  ];
  return [
    timeChart("Certificates", "a second", times, [rate("certificates"), rate("rejected")]),
    timeChart("Merges and splits", "a second", times, [rate("merges"), rate("splits")]),
    timeChart("Lag", "certificates", times, [
      { name: "waiting", values: points.map(({ lag }) => lag) },
    ]),
    timeChart("Query latency", "ms", times, latency("query_ms")),
    timeChart("Commit latency", "ms", times, latency("commit_ms")),
  ];
}

/** @param {Api.RejectCount[]} reasons */
function rejects(reasons) {
  const bars = reasons.map(({ reason, count }) => ({
    label: capitalised(reason),
    share: count / reasons[0].count,
    reading: figure(count),
  }));
  return panel(
    "Refused, by reason",
    bars.length ? barChart(bars) : quiet("Nothing has been refused."),
  );
}

/** @param {Api.LinkRates} rates */
function linkRates({ sampled, mentions, by_role_pair, by_decade, by_place }) {
  const basis = sampled < mentions ? ` From a sample of ${counted(sampled, "mention")}.` : "";
  /** @param {string} title @param {string} meaning @param {Api.Rate[]} rates */
  function chart(title, meaning, rates) {
    const bars = rates
      .filter(({ of }) => of >= FEWEST)
      .map(({ label, linked, of }) => ({
        label,
        share: linked / of,
        reading: percent(linked / of),
        detail: `${figure(linked)} of ${figure(of)}`,
      }));
    return panel(
      title,
      bars.length
        ? [quiet(meaning + basis), barChart(bars)]
        : quiet("There are too few certificates yet."),
    );
  }
  return [
    chart(
      "Link rate by role pair",
      "The share of the first that has found the second.",
      by_role_pair,
    ),
    chart("Link rate by decade", "Mentions linked to another certificate.", by_decade),
    chart("Link rate by place", "Mentions linked to another certificate.", by_place),
  ];
}

/** @param {Api.Merge[]} recent */
function merges(recent) {
  const rows = recent.map(({ person, mentions }) =>
    h(
      "li",
      {},
      personLink(person),
      h("span", { class: "years" }, counted(mentions, "certificate")),
    ),
  );
  return panel(
    "Recent merges",
    rows.length ? h("ol", { class: "merges" }, rows) : quiet("Nobody has been merged yet."),
  );
}

/** @param {string} text */
const quiet = (text) => h("p", { class: "quiet" }, text);
