/** The form for what a case says of one person, whether they are added or from certificates. */

import { h } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { openDialog } from "./dialog.js";
import { attempts, button, checkbox, form, input, row, select, submit, valuesOf } from "./forms.js";

/** @typedef {import("./case-editor.js").CaseEditor} CaseEditor */
/** @typedef {import("./forms.js").Values} Values */

const DISOWNED = "none";

/** @param {CaseEditor} editor @param {number} person */
export function openEntry(editor, person) {
  const stored = editor.entryOf(person);
  const entry = stored ?? { person };
  const isAdded = person < 0;
  const diagnoses = h("div", {}, entry.diagnoses?.map(diagnosisFields));
  const outcome = h("div");
  /**
   * @param {string} label
   * @param {keyof Api.CasePerson} name
   * @param {import("../lib/dom.js").Attributes} [more]
   */
  const field = (label, name, more) =>
    input(label, name, { value: `${entry[name] ?? ""}`, ...more });
  /** @param {Values} values */
  function save(values) {
    const listed = [...diagnoses.querySelectorAll("fieldset")]
      .map(valuesOf)
      .filter(({ site }) => site);
    const changed = { ...amended(editor, entry, values), diagnoses: listed.map(diagnosisFrom) };
    return editor.put(changed, "proband" in values);
  }
  function addDiagnosis() {
    diagnoses.appendChild(diagnosisFields()).querySelector("input")?.focus();
  }
  const removal = button(isAdded ? "Remove from the case" : "Delete this entry", () =>
    attempts(outcome)(() => editor.remove([entry.person])),
  );
  const unsaid = isAdded ? "Not known" : "As certified";
  openDialog(
    isAdded && !stored ? "Add a relative" : editor.nameOf(person),
    form(
      save,
      isAdded
        ? row(field("Forename", "forename"), field("Surname", "surname"))
        : h(
            "p",
            { class: "quiet" },
            "What you enter overrules their certificates, in this case only.",
          ),
      row(
        field("Date of birth", "birth_date", { placeholder: "Such as abt 1962" }),
        select(
          "Sex",
          "sex",
          [
            ["", unsaid],
            ["F", "Female"],
            ["M", "Male"],
          ],
          entry.sex,
        ),
      ),
      row(parentField(editor, entry, "father"), parentField(editor, entry, "mother")),
      row(
        select(
          "Spouse",
          "spouse",
          [["", unsaid], ...choices(editor, person, entry.spouses?.[0])],
          entry.spouses?.[0],
        ),
        field("Last known alive", "alive_at", { type: "date" }),
      ),
      row(field("Date of death", "death_date"), field("Cause of death", "cause_of_death")),
      row(
        select(
          "Has died",
          "deceased",
          [
            ["", unsaid],
            ["true", "Yes"],
            ["false", "No"],
          ],
          `${entry.deceased}`,
        ),
      ),
      diagnoses,
      h("div", { class: "actions" }, button("Add a diagnosis", addDiagnosis)),
      editor.today(person) !== editor.proband &&
        checkbox("This is the patient: make them the proband", "proband"),
      h("div", { class: "actions" }, submit("Save"), stored && removal),
    ),
    outcome,
  );
}

/**
 * @param {CaseEditor} editor
 * @param {Api.CasePerson} entry
 * @param {Values} values
 * @returns {Api.CasePerson}
 */
function amended(editor, entry, values) {
  const texts = [
    "forename",
    "surname",
    "sex",
    "birth_date",
    "death_date",
    "cause_of_death",
    "alive_at",
  ];
  /** @param {"father" | "mother"} parent */
  const parentage = (parent) =>
    values[parent] !== `${entry[parent]}` && {
      [parent]: Number(values[parent]) || null,
      [`not_${parent}`]: values[parent] === DISOWNED ? linkedParent(editor, entry, parent) : null,
    };
  return {
    ...entry,
    ...Object.fromEntries(texts.map((name) => [name, values[name] || null])),
    ...parentage("father"),
    ...parentage("mother"),
    deceased: values.deceased ? values.deceased === "true" : null,
    spouses: [Number(values.spouse), ...(entry.spouses?.slice(1) ?? [])].filter(Boolean),
  };
}

/** @param {CaseEditor} editor @param {Api.CasePerson} entry @param {"father" | "mother"} parent */
function linkedParent(editor, entry, parent) {
  if (entry.person < 0 || entry[parent]) return entry[`not_${parent}`];
  return entry[`not_${parent}`] ?? editor.relatives.get(editor.today(entry.person))?.[parent];
}

/** @param {CaseEditor} editor @param {Api.CasePerson} entry @param {"father" | "mother"} parent */
function parentField(editor, entry, parent) {
  const otherSex = parent === "father" ? "F" : "M";
  const people = choices(editor, entry.person, entry[parent]).filter(
    ([id]) => id === entry[parent] || editor.sexOf(id) !== otherSex,
  );
  /** @type {[string, string][]} */
  const defaults = [["", entry.person < 0 ? "Not known" : "As certified"]];
  if (linkedParent(editor, entry, parent)) defaults.push([DISOWNED, `Not the certified ${parent}`]);
  const chosen = entry[parent] ?? (entry[`not_${parent}`] && DISOWNED);
  return select(capitalised(parent), parent, [...defaults, ...people], chosen);
}

/**
 * @param {CaseEditor} editor
 * @param {number} person
 * @param {number | null | undefined} chosen kept, though they be outside the pedigree
 * @returns {[number, string][]}
 */
function choices(editor, person, chosen) {
  const ids = new Set(
    editor.everyone.map((id) => (chosen && id === editor.today(chosen) ? chosen : id)),
  );
  ids.delete(editor.today(person));
  if (chosen) ids.add(chosen);
  return [...ids].map((id) => [id, editor.describe(id)]);
}

/** @param {Api.CaseDiagnosis} diagnosis */
function diagnosisFields({ site, age, status } = { site: "" }) {
  /** @type {HTMLFieldSetElement} */
  const fields = h(
    "fieldset",
    { class: "row diagnosis", "aria-label": "Diagnosis" },
    input("Cancer site or condition", "site", { value: site, required: true }),
    input("At age", "age", { value: age, type: "number", min: 0, max: 120 }),
    select(
      "Status",
      "status",
      [
        ["reported", "Reported"],
        ["confirmed", "Confirmed"],
      ],
      status,
    ),
    button("Remove", () => fields.remove()),
  );
  return fields;
}

/** @param {Values} values @returns {Api.CaseDiagnosis} */
function diagnosisFrom({ site, age, status }) {
  return {
    site,
    age: age ? Number(age) : null,
    status: status === "confirmed" ? status : "reported",
  };
}
