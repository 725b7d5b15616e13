/** Changes to a case. Each saves it whole, unless someone else has saved it meanwhile. */

import { refresh } from "../lib/addresses.js";
import { ask, Problem } from "../lib/api.js";
import { joined, nameOf, yearsOf } from "../lib/words.js";

export class CaseEditor {
  /** @param {Api.CaseDetail} detail @param {Api.Pedigree} pedigree */
  constructor(detail, pedigree) {
    this.detail = detail;
    this.entries = detail.case.people ?? [];
    this.proband = pedigree.person;
    this.relatives = new Map(pedigree.people.map((relative) => [relative.person, relative]));
  }

  /**
   * An entry keeps the id that its person had before a merge, and the pedigree shows today's.
   * @param {Api.CaseDetail} detail
   * @param {Api.Pedigree} pedigree
   */
  static async open(detail, pedigree) {
    const editor = new CaseEditor(detail, pedigree);
    for (const entry of editor.entries) {
      if (entry.person < 0 || editor.relatives.has(entry.person)) continue;
      const today = await ask("GET /v1/people/{id}", { path: { id: entry.person } }).catch(
        () => entry,
      );
      if (!editor.entryOf(today.person)) entry.person = today.person;
    }
    return editor;
  }

  get nextId() {
    return Math.min(0, ...this.entries.map(({ person }) => person)) - 1;
  }

  /** Everyone who can be chosen as a relative. */
  get everyone() {
    return [...new Set([...this.relatives.keys(), ...this.entries.map(({ person }) => person)])];
  }

  /** @param {number} id */
  entryOf(id) {
    return this.entries.find(({ person }) => person === id);
  }

  /** @param {number} id */
  sexOf(id) {
    return this.relatives.get(id)?.sex ?? this.entryOf(id)?.sex;
  }

  /** @param {number} id */
  nameOf(id) {
    const [relative, entry] = [this.relatives.get(id), this.entryOf(id)];
    return relative
      ? nameOf(relative)
      : joined(" ", entry?.forename, entry?.surname) || `Person ${id}`;
  }

  /**
   * Enough to tell namesakes apart.
   * @param {number} id
   */
  describe(id) {
    const relative = this.relatives.get(id);
    const relation = id === this.proband ? "proband" : relative?.relation;
    return joined(", ", this.nameOf(id), relative && yearsOf(relative), relation);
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
    return this.save({ people, proband: isProband ? entry.person : this.proband });
  }

  /** @param {number} id */
  remove(id) {
    if (id < 0 && id === this.proband) throw new Error("make someone else the proband first");
    /** @param {number | null | undefined} other */
    const kept = (other) => id > 0 || other !== id;
    const people = this.entries
      .filter(({ person }) => person !== id)
      .map((entry) => ({
        ...entry,
        father: kept(entry.father) ? entry.father : null,
        mother: kept(entry.mother) ? entry.mother : null,
        spouses: entry.spouses?.filter(kept),
        adoptive_parents: entry.adoptive_parents?.filter(kept),
      }));
    return this.save({ people });
  }

  /** @param {Partial<Api.CaseDetail["case"]>} changes */
  async save(changes) {
    const { id, revision } = this.detail;
    const json = { ...this.detail.case, ...changes };
    await ask("PUT /v1/cases/{id}", { path: { id }, query: { replaces: revision }, json }).catch(
      (error) => {
        const isOvertaken = error instanceof Problem && error.status === 409;
        throw isOvertaken
          ? new Error(`${error.message}. Reload the page to see it as it is now`)
          : error;
      },
    );
    refresh();
  }
}
