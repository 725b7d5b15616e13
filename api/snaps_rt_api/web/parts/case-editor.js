/** Changes to a case. Each saves it whole, unless someone else has saved it meanwhile. */

import { refresh } from "../lib/addresses.js";
import { ask, Problem } from "../lib/api.js";
import { joined, nameOf, plain, yearsOf } from "../lib/words.js";

/** @typedef {Pick<Api.Pedigree, "person" | "people">} Family */

const TIES = /** @type {const} */ (["father", "mother", "not_father", "not_mother"]);

export class CaseEditor {
  /** @type {Map<number, Api.Summary>} by the case's ids, those that the pedigree does not show */
  others = new Map();
  /** @type {number[]} */
  withdrawn = [];

  /** @param {Api.CaseDetail} detail @param {Family} pedigree */
  constructor(detail, pedigree) {
    this.detail = detail;
    this.entries = detail.case.people ?? [];
    this.proband = pedigree.person;
    this.relatives = new Map(pedigree.people.map((relative) => [relative.person, relative]));
  }

  /** @param {Api.CaseDetail} detail @param {Family} pedigree */
  static async open(detail, pedigree) {
    const editor = new CaseEditor(detail, pedigree);
    const named = editor.entries.flatMap((entry) =>
      [entry.person, TIES.map((tie) => entry[tie]), entry.spouses, entry.adoptive_parents].flat(),
    );
    for (const id of new Set(named)) {
      if (!id || id < 0 || editor.relatives.has(id)) continue;
      try {
        editor.others.set(id, await ask("GET /v1/people/{id}", { path: { id } }));
      } catch (error) {
        if (!(error instanceof Problem && error.status === 410)) throw error;
        editor.withdrawn.push(id);
      }
    }
    return editor;
  }

  /**
   * The pedigree's id for one of the case's. The case keeps its own, as a merge may be undone.
   * @param {number} id
   */
  today(id) {
    return this.others.get(id)?.person ?? id;
  }

  get nextId() {
    return Math.min(0, ...this.entries.map(({ person }) => person)) - 1;
  }

  /** Everyone who can be chosen as a relative. */
  get everyone() {
    const entered = this.entries.map(({ person }) => this.today(person));
    return [...new Set([...this.relatives.keys(), ...entered])];
  }

  /** @param {number} id */
  entryOf(id) {
    return (
      this.entries.find(({ person }) => person === id) ??
      this.entries.find(({ person }) => this.today(person) === id)
    );
  }

  /** @param {number} id */
  sexOf(id) {
    return this.relatives.get(this.today(id))?.sex ?? this.entryOf(id)?.sex;
  }

  /** @param {number} id */
  nameOf(id) {
    const [relative, entry] = [this.relatives.get(id) ?? this.others.get(id), this.entryOf(id)];
    return relative
      ? nameOf(relative)
      : joined(" ", entry?.forename, entry?.surname) || `Person ${id}`;
  }

  /**
   * Enough to tell namesakes apart.
   * @param {number} id
   */
  describe(id) {
    const relative = this.relatives.get(this.today(id));
    const relation = this.today(id) === this.proband ? "proband" : relative?.relation;
    return joined(", ", this.nameOf(id), relative && yearsOf(relative), relation);
  }

  /**
   * The service speaks of ids and fields that the user has never seen.
   * @param {string} message
   * @param {number} [edited] whose form it is shown in
   */
  inWords(message, edited) {
    return message
      .replace(/(?:person |(?<=(?:ther|parent) of ))(-?\d+)/g, (words, id) =>
        +id === edited ? "this person" : this.nameOf(+id).replace(/^Person .*/, words),
      )
      .replace(/`(\w+_\w+)`/g, (_, field) => plain(field));
  }

  /** @param {import("./family.js").Reach} reach */
  setReach({ degree, generations, condition }) {
    return this.save({ degree, generations, condition });
  }

  /** @param {Api.CasePerson} entry @param {boolean} isProband */
  put(entry, isProband) {
    const people = this.entryOf(entry.person)
      ? this.entries.map((each) => (each.person === entry.person ? entry : each))
      : [...this.entries, entry];
    return this.save({ people, ...(isProband && { proband: entry.person }) }, entry.person);
  }

  /** @param {number[]} ids whose entries go, and the ties to any of them who then is nobody */
  remove(ids) {
    const gone = ids.filter((id) => id < 0 || this.withdrawn.includes(id));
    if (gone.includes(this.proband)) throw new Error("make someone else the proband first");
    /** @param {number | null | undefined} other */
    const kept = (other) => other && !gone.includes(other);
    const people = this.entries
      .filter(({ person }) => !ids.includes(person))
      .map((entry) => ({
        ...entry,
        ...Object.fromEntries(TIES.map((tie) => [tie, kept(entry[tie]) ? entry[tie] : null])),
        spouses: entry.spouses?.filter(kept),
        adoptive_parents: entry.adoptive_parents?.filter(kept),
      }));
    return this.save({ people });
  }

  /** @param {Partial<Api.CaseDetail["case"]>} changes @param {number} [edited] */
  async save(changes, edited) {
    const { id, revision } = this.detail;
    const json = { ...this.detail.case, ...changes };
    await ask("PUT /v1/cases/{id}", { path: { id }, query: { replaces: revision }, json }).catch(
      (error) => {
        const advice = error.status === 409 ? ". Reload the page to see it as it is now" : "";
        throw new Error(this.inWords(error.message, edited) + advice);
      },
    );
    refresh();
  }
}
