/** The queue of doubtful links and near misses, one at a time. */

import { to } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { confidence, evidenceChart } from "../parts/evidence.js";
import { attempts } from "../parts/forms.js";
import { judge, sideBySide, undo, verdictBar } from "../parts/judging.js";
import { empty, heading, panel, tabs } from "../parts/layout.js";

const KINDS = { "": "All", link: "Doubtful links", "near-miss": "Near misses" };
const GLANCE_MILLISECONDS = 500; // a verdict any sooner after the last is a double press

/** @type {import("../routes.js").Page} */
export async function reviewPage({ query: { kind = "" }, signal }) {
  const sitting = new Sitting(kind, signal);
  await sitting.show(await sitting.next());
  const choices = Object.entries(KINDS).map(
    ([value, name]) =>
      /** @type {[string, string, boolean]} */ ([name, to.review({ kind: value }), value === kind]),
  );
  return [
    heading(
      "Review",
      "The linker’s closest calls. Your verdict overrules it, and can be undone.",
      tabs("Queue", choices),
      h("a", { class: "button", href: to.judgements() }, "Past judgements"),
    ),
    sitting.stage,
    h("div", { class: "docked" }, sitting.outcome, sitting.status, sitting.bar.view),
  ];
}

class Sitting {
  stage = h("div");
  outcome = h("div");
  status = h("p", { class: "quiet", role: "status" });
  /** @type {Api.Doubt | undefined} */
  doubt;
  /** @type {{id: string, doubt: Api.Doubt, reason: string}[]} */
  judged = [];
  /** @type {Set<string>} */
  skipped = new Set();
  judgedAt = -Infinity;

  /** @param {string} kind @param {AbortSignal} signal */
  constructor(kind, signal) {
    this.kind = kind;
    this.signal = signal;
    const attempt = attempts(this.outcome);
    this.bar = verdictBar(
      (verdict) => attempt(() => this.rule(verdict)),
      [
        { key: "N", label: "Skip", act: () => attempt(() => this.skip()) },
        { key: "U", label: "Undo", act: () => attempt(() => this.takeBack()) },
      ],
      signal,
    );
    this.undoing = this.bar.buttons[3];
    this.undoing.disabled = true;
  }

  /** The queue is read afresh each time, since one verdict may settle several doubts. */
  async next() {
    /** @type {string | null} */
    let after = null;
    do {
      /** @type {Api.Doubts} */
      const page = await ask("GET /v1/review", {
        query: { kind: this.kind, after },
        signal: this.signal,
      });
      const doubt = page.doubts.find((each) => !this.skipped.has(keyOf(each)));
      if (doubt) return doubt;
      after = page.next;
    } while (after);
  }

  /** @param {Api.Doubt | undefined} doubt */
  async show(doubt, reason = "") {
    const content = doubt ? await question(doubt, this.signal) : this.nothingLeft();
    fill(this.stage, content);
    this.doubt = doubt;
    this.bar.reason.value = reason;
    const [same, different, skip] = this.bar.buttons;
    same.disabled = different.disabled = skip.disabled = !doubt;
    scrollTo(0, 0);
  }

  /** @param {"same" | "different"} verdict */
  async rule(verdict) {
    const [doubt, reason] = [this.doubt, this.bar.reason.value];
    if (performance.now() < this.judgedAt + GLANCE_MILLISECONDS) return;
    if (doubt) {
      this.judged.push({ id: await judge(doubt, verdict, reason), doubt, reason });
      this.judgedAt = performance.now();
      this.doubt = undefined; // if the next one fails to load, a key only tries that again
      this.say(`Recorded as ${verdict === "same" ? "the same person" : "different people"}.`);
    }
    await this.show(await this.next());
  }

  async skip() {
    if (this.doubt) this.skipped.add(keyOf(this.doubt));
    this.say("Skipped.");
    await this.show(await this.next());
  }

  async takeBack() {
    const { id, doubt, reason } = this.judged[this.judged.length - 1];
    await undo(id);
    this.judged.pop();
    this.say("Undone.");
    await this.show(doubt, reason);
  }

  /** @param {string} news */
  say(news) {
    fill(this.status, `${news} ${counted(this.judged.length, "judgement")} so far.`);
    this.undoing.disabled = !this.judged.length;
  }

  nothingLeft() {
    const skipped = `Reload the page to see the ${this.skipped.size} that you skipped.`;
    return empty(
      "Nothing to review",
      this.skipped.size ? skipped : "Doubts come here as certificates are linked.",
    );
  }
}

/** @param {Api.Doubt} doubt @param {AbortSignal} signal */
async function question(doubt, signal) {
  const { name, view } = await sideBySide(doubt, signal);
  const standing = h(
    "span",
    { class: "chip" },
    doubt.kind === "link" ? "Now linked" : "Now kept apart",
  );
  return [
    h(
      "h2",
      { class: "question" },
      `Is ${name} one person on both?`,
      " ",
      confidence(doubt.probability),
      " ",
      standing,
    ),
    h("div", { class: "weighed" }, view, panel("The linker’s evidence", evidenceChart(doubt))),
  ];
}

/** @param {Api.Doubt} doubt */
const keyOf = ({ left, right }) => JSON.stringify([left, right]);
