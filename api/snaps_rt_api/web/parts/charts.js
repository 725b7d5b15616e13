/** The dashboard's two kinds of chart. Their labels are HTML, so they stay legible at any width. */

import { fill, h, svg } from "../lib/dom.js";
import { figure } from "../lib/words.js";

const LONGEST_BESIDE_A_BAR = 20; // characters of a label

/** @typedef {{name: string, values: (number | null)[]}} Series null where nothing was measured */

/**
 * @param {string} title
 * @param {string} unit
 * @param {number[]} times in seconds since 1970
 * @param {Series[]} series the first is drawn solid, and the second dashed
 */
export function timeChart(title, unit, times, series) {
  const top = roundedUp(Math.max(0, ...series.flatMap(({ values }) => values.map(Number))));
  const last = Math.max(times.length - 1, 1);
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${last} ${top}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "rules", d: `M0 0H${last}M0 ${top / 2}H${last}M0 ${top}H${last}` }),
    series.map(({ values }, index) => trace(values, top, index === 0)),
  );
  const legend = h("p", { class: "legend" });
  /** @param {number} [at] the latest measured, if not given */
  function read(at) {
    const readings = series.map(({ name, values }, index) => {
      const value = at === undefined ? values.filter((each) => each !== null).pop() : values[at];
      return h(
        "span",
        { class: index ? "second" : "first" },
        h("strong", {}, typeof value === "number" ? figure(value) : "–"),
        ` ${name}`,
      );
    });
    fill(legend, readings, at !== undefined && times.length > at && `at ${clock(times[at])}`);
  }
  plot.onpointermove = ({ x }) => {
    const { left, width } = plot.getBoundingClientRect();
    read(Math.round(((x - left) / width) * last));
  };
  plot.onpointerleave = () => read();
  read();
  const ends = times.length ? [times[0], times[times.length - 1]] : [];
  return h(
    "section",
    { class: "panel chart" },
    h("h2", {}, title, " ", h("span", { class: "years" }, unit)),
    legend,
    h(
      "div",
      { class: "plot" },
      h(
        "div",
        { class: "scale" },
        ...[top, top / 2, 0].map((value) => h("span", {}, figure(value))),
      ),
      plot,
      h("div", { class: "times" }, ...ends.map((time) => h("span", {}, clock(time)))),
    ),
  );
}

/** @param {{label: string, share: number, reading: string, detail?: string}[]} bars */
export function barChart(bars) {
  const rows = bars.map(({ label, share, reading, detail }) => {
    const bar = h("span", { class: "bar" });
    bar.style.width = `${100 * share}%`;
    return h(
      "li",
      { title: detail },
      h("span", {}, label),
      h("span", { class: "track" }, bar),
      h("strong", {}, reading),
    );
  });
  const isWordy = bars.some(({ label }) => label.length > LONGEST_BESIDE_A_BAR);
  return h("ul", { class: isWordy ? "bars wordy" : "bars" }, rows);
}

/** @param {(number | null)[]} values @param {number} top @param {boolean} isFirst */
function trace(values, top, isFirst) {
  const points = values.flatMap((value, x) => (value === null ? [] : [[x, top - value]]));
  if (!points.length) return null;
  const line = `M${points[0]}L${points.join("L")}`;
  return [
    isFirst && svg("path", { class: "area", d: `${line}V${top}H${points[0][0]}z` }),
    svg("path", { class: isFirst ? "first" : "second", d: line }),
  ];
}

/**
 * To a number whose half is round too.
 * @param {number} value
 */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * ([1, 2, 3, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** @param {number} seconds */
const clock = (seconds) => new Date(1000 * seconds).toLocaleTimeString("en-GB");
