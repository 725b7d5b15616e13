import { refresh, to } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalised, counted, joined, plain, sentence } from "../lib/words.js";
import { attempts, button } from "../parts/forms.js";
import { undo } from "../parts/judging.js";
import { certificateLink, empty, heading, table } from "../parts/layout.js";

const PAGE = 100;

/** @type {import("../routes.js").Page} */
export async function judgementsPage({ query, signal }) {
  const { judgements } = await ask("GET /v1/judgements", { signal });
  const skip = Number(query.skip) || 0;
  const outcome = h("div");
  const attempt = attempts(outcome);
  /** @param {Api.MentionKey} mention */
  const named = ({ certificate_id, role }) =>
    h("div", {}, `${capitalised(plain(role))} on `, certificateLink(certificate_id));
  const rows = judgements
    .reverse()
    .slice(skip, skip + PAGE)
    .map(({ judgement: { id, left, right, verdict, reason, author }, suspended }) => [
      [
        h("strong", {}, verdict === "same" ? "The same person" : "Different people"),
        suspended && h("div", { class: "chip warning" }, `Suspended. ${sentence(suspended)}`),
        named(left),
        named(right),
        h("div", { class: "quiet" }, joined(" · ", reason, author)),
      ],
      button("Undo", () => attempt(() => undo(id).then(refresh)), { class: "small" }),
    ]);
  return h(
    "div",
    { class: "reading" },
    heading(
      "Judgements",
      `${counted(judgements.length, "judgement")}, newest first.`,
      h("a", { class: "button", href: to.review() }, "Back to the queue"),
    ),
    outcome,
    rows.length
      ? table("Judgements", ["Judgement", ""], rows)
      : empty("No judgements yet", "Verdicts from the review queue are listed here."),
    judgements.length > skip + PAGE &&
      h("a", { class: "button", href: to.judgements({ skip: skip + PAGE }) }, "Older"),
  );
}
