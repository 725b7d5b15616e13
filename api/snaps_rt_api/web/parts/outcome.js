/** What became of an upload, or what would. */

import { h } from "../lib/dom.js";
import { save } from "../lib/saving.js";
import { capitalised, counted, figure, joined, percent, plain, sentence } from "../lib/words.js";
import { certificateCard } from "./certificate.js";
import { button } from "./forms.js";
import { notice, table, tiles, warnings } from "./layout.js";

const LISTED = 20;

/** @param {Api.Outcome} outcome @param {boolean} isPreview */
export function outcomeView(outcome, isPreview) {
  /** @param {Api.Receipt["status"][]} statuses */
  const count = (...statuses) =>
    figure(outcome.results.filter(({ status }) => statuses.includes(status)).length);
  const downloads = outcome.refused?.map(({ name, text }) =>
    button(`Download ${name}`, () => save(new Blob([text]), name)),
  );
  return [
    tiles([
      [count("accepted"), isPreview ? "to load" : "loaded"],
      [count("unchanged", "stale"), "stored already"],
      [count("rejected", "conflict"), "refused"],
    ]),
    outcome.findings && findings(outcome.findings),
    alterations(outcome, isPreview),
    warnings(outcome.not_retracted ?? []),
    remarks("Refused", outcome, ({ errors }) => errors),
    downloads &&
      h(
        "div",
        { class: "actions" },
        downloads,
        h("span", { class: "quiet" }, "Mend it, and upload it in turn."),
      ),
    remarks("Warnings", outcome, ({ warnings }) => warnings),
  ];
}

/** @param {Api.Certificate[]} certificates */
export function previewView(certificates) {
  const cards = certificates.map((certificate) => certificateCard(certificate));
  return (
    cards.length > 0 &&
    h(
      "section",
      {},
      h("h2", {}, "The first rows, as they were read"),
      h("div", { class: "columns even" }, cards),
    )
  );
}

/** @param {Api.Findings} found */
function findings({ notes, skipped, dates, dates_read, ages, ages_read }) {
  const read = joined(
    " and ",
    dates && `${percent(dates_read / dates)} of ${counted(dates, "date")}`,
    ages && `${percent(ages_read / ages)} of ${counted(ages, "age")}`,
  );
  const summary = joined(
    " ",
    read && `Could read ${read}.`,
    skipped && `Skipped ${counted(skipped, "row")} with nothing but a number.`,
  );
  return h("div", {}, summary && h("p", { class: "quiet" }, summary), warnings(notes));
}

/** @param {Api.Outcome} outcome @param {boolean} isPreview */
function alterations({ alterations = [], partial }, isPreview) {
  // Retractions come first, as they are what a wrong file would cause.
  const rows = ["retracted", "changed"]
    .flatMap((wanted) => alterations.filter(({ action }) => action === wanted))
    .map(({ id, action, fields = {} }) => [
      id,
      capitalised(action),
      Object.entries(fields).map(([field, [was, is]]) =>
        h("div", {}, `${plain(field)}: ${was || "blank"} → ${is || "blank"}`),
      ),
    ]);
  const retracted = alterations.filter(({ action }) => action === "retracted").length;
  return h(
    "div",
    {},
    partial &&
      notice("warning", "This does not seem to be the whole source, so nothing is retracted."),
    retracted > 0 &&
      notice(
        "warning",
        `${isPreview ? "To be retracted" : "Retracted"}, as missing from this file: ${counted(retracted, "certificate")}.`,
      ),
    listing("Corrections", ["Certificate", "Action", "Fields"], rows),
  );
}

/**
 * @param {string} title
 * @param {Api.Outcome} outcome
 * @param {(receipt: Api.Receipt) => string[]} messagesOf
 */
function remarks(title, { results, lines }, messagesOf) {
  const rows = results.flatMap((receipt, index) =>
    messagesOf(receipt).map((message) => [
      lines?.[index] ?? index + 1,
      receipt.id,
      sentence(message.replace(/^line \d+: /, "")),
    ]),
  );
  return listing(title, [lines ? "Line" : "No.", "Certificate", "Why"], rows);
}

/**
 * @param {string} title
 * @param {string[]} columns
 * @param {import("../lib/dom.js").Content[][]} rows
 */
function listing(title, columns, rows) {
  const caption =
    rows.length > LISTED ? `${title}: the first ${LISTED} of ${figure(rows.length)}` : title;
  return (
    rows.length > 0 &&
    h("section", {}, h("h3", {}, caption), table(title, columns, rows.slice(0, LISTED)))
  );
}
