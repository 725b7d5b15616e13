/** A verdict on two mentions that the reviewer has picked out. */

import { to } from "../lib/addresses.js";
import { fill, h } from "../lib/dom.js";
import { attempts } from "../parts/forms.js";
import { judge, sideBySide, undo, verdictBar } from "../parts/judging.js";
import { heading } from "../parts/layout.js";

/** @type {import("../routes.js").Page} */
export async function comparisonPage({ query, signal }) {
  const pair = {
    left: { certificate_id: query.left, role: query.left_role },
    right: { certificate_id: query.right, role: query.right_role },
  };
  const [stage, outcome, status] = [h("div"), h("div"), h("p", { class: "quiet", role: "status" })];
  const attempt = attempts(outcome);
  let judgement = "";
  const bar = verdictBar(
    (verdict) => attempt(() => rule(verdict)),
    [{ key: "U", label: "Undo", act: () => attempt(takeBack) }],
    signal,
  );

  /** @param {"same" | "different"} verdict */
  async function rule(verdict) {
    judgement = await judge(pair, verdict, bar.reason.value);
    await show("Recorded.");
  }

  async function takeBack() {
    await undo(judgement);
    judgement = "";
    await show("Undone.");
  }

  /** @param {string} news */
  async function show(news) {
    const [same, different, takeBack] = bar.buttons;
    same.disabled = different.disabled = Boolean(judgement);
    takeBack.disabled = !judgement;
    const { isOne, view } = await sideBySide(pair, signal);
    fill(stage, view);
    fill(status, `${news} They are now ${isOne ? "linked as one person" : "kept apart"}.`);
  }

  await show("");
  return [
    heading(
      "Compare",
      "Your verdict overrules the linker, and can be undone.",
      h("a", { class: "button", href: to.judgements() }, "Past judgements"),
    ),
    stage,
    h("div", { class: "docked" }, outcome, status, bar.view),
  ];
}
