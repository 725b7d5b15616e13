/** The links that hold a person together, and those that were nearly made. */

import { to } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { capitalised, counted, joined, likelihood, nameOf, plain } from "../lib/words.js";
import { confidence, evidenceChart } from "./evidence.js";
import { certificateLink, facts, personLink } from "./layout.js";

/** @typedef {import("../lib/dom.js").Content} Content */

const WEAKEST_SHOWN = 5;

/** @param {Api.LinkCase[]} links @param {Api.Appearance[]} mentions @param {boolean} mayJudge */
export function linkList(links, mentions, mayJudge) {
  if (!links.length)
    return h("p", { class: "quiet" }, "They are on one certificate only, so nothing was linked.");
  const byCertificate = new Map(mentions.map((mention) => [mention.certificate_id, mention]));
  /** @param {Api.MentionKey} key */
  function described({ certificate_id, role }) {
    const mention = byCertificate.get(certificate_id);
    return joined(
      " ",
      `${plain(role)} at a`,
      mention?.kind,
      mention?.date?.match(/\d{4}/)?.[0].replace(/^/, "in "),
    );
  }
  const entries = links.map((link, position) =>
    entry(
      link,
      capitalised(`${described(link.left)} = ${described(link.right)}`),
      mayJudge,
      position === 0,
      [
        "Runner-up",
        link.runner_up
          ? [personLink(link.runner_up.person), ` (${likelihood(link.runner_up.probability)})`]
          : "Nobody came close",
      ],
    ),
  );
  const stronger = entries.slice(WEAKEST_SHOWN);
  return [
    h("p", { class: "quiet" }, `${counted(links.length, "link")}, weakest first.`),
    entries.slice(0, WEAKEST_SHOWN),
    stronger.length > 0 &&
      h(
        "details",
        { class: "link" },
        h("summary", {}, counted(stronger.length, "stronger link")),
        stronger,
      ),
  ];
}

/** @param {Api.NearMiss[]} misses @param {boolean} mayJudge */
export function nearMissList(misses, mayJudge) {
  if (!misses.length)
    return h("p", { class: "quiet" }, "Nobody else came close to being this person.");
  return misses.map((miss) =>
    entry(miss, nameOf(miss.person), mayJudge, false, ["Other person", personLink(miss.person)]),
  );
}

/**
 * @param {Api.LinkCase | Api.NearMiss} link
 * @param {string} title
 * @param {boolean} mayJudge
 * @param {boolean} open
 * @param {[string, Content]} fact
 */
function entry(link, title, mayJudge, open, fact) {
  const { left, right } = link;
  return h(
    "details",
    { class: "link", open },
    h("summary", {}, title, " ", confidence(link.probability)),
    evidenceChart(link),
    facts([
      [
        "Certificates",
        [certificateLink(left.certificate_id), " and ", certificateLink(right.certificate_id)],
      ],
      fact,
    ]),
    mayJudge &&
      h("a", { class: "button small", href: to.comparison(left, right) }, "Compare and judge"),
  );
}
