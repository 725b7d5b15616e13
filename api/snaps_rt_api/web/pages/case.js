import { go, refresh, to } from "../lib/addresses.js";
import { ask, Problem, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalised, counted, joined, nameOf, plain } from "../lib/words.js";
import { CaseEditor } from "../parts/case-editor.js";
import { openEntry } from "../parts/case-entry.js";
import { openDialog } from "../parts/dialog.js";
import { openExport, openReport } from "../parts/exporting.js";
import { familyView, loadFamily, reachForm } from "../parts/family.js";
import { attempts, button, form, input, row, select, submit } from "../parts/forms.js";
import { heading, panel, table, warnings } from "../parts/layout.js";

/** @type {import("../routes.js").Page} */
export async function casePage({ id, signal }) {
  const path = { id };
  /** @type {import("../parts/family.js").Source} */
  const source = (format) =>
    send("GET /v1/cases/{id}/pedigree", { path, query: { format }, signal });
  const detail = await ask("GET /v1/cases/{id}", { path, signal });
  const deletion = button("Delete", () => confirmDeletion(id));
  try {
    const [[pedigree, drawing], changes] = await Promise.all([
      loadFamily(source),
      ask("GET /v1/cases/{id}/changes", { path, signal }),
    ]);
    const editor = await CaseEditor.open(detail, pedigree);
    const outcome = h("div");
    const attempt = attempts(outcome);
    return [
      heading(
        `Case ${id}`,
        `The family of ${nameOf(pedigree.people[0])} · ${counted(pedigree.people.length - 1, "relative")}`,
        deletion,
        button("Export", () => openExport(source)),
        button("Report", () => attempt(() => report(id)), { id: "report" }),
        button("Add a relative", () => openEntry(editor, editor.nextId), {
          id: "add",
          class: "primary",
        }),
      ),
      outcome,
      warnings(detail.warnings.map((warning) => editor.inWords(warning))),
      editor.withdrawn.length > 0 &&
        h(
          "div",
          { class: "actions" },
          button("Remove those withdrawn", () => attempt(() => editor.remove(editor.withdrawn))),
          "This deletes their entries, and the ties to them.",
        ),
      reachForm(pedigree.scope, detail.case.condition, (reach) => editor.setReach(reach)),
      familyView(pedigree, drawing, {
        verb: "Edit",
        hint: "Click someone to add a diagnosis or a correction.",
        choose: (person) => openEntry(editor, person),
      }),
      h("div", { class: "columns" }, entries(editor), sinceReport(changes)),
    ];
  } catch (error) {
    if (!(error instanceof Problem && error.status === 410)) throw error;
    // With its proband withdrawn, a case has no family.
    const editor = await CaseEditor.open(detail, { person: detail.case.proband, people: [] });
    return [
      heading(`Case ${id}`, null, deletion),
      warnings(detail.warnings.map((warning) => editor.inWords(warning))),
      panel("Choose another proband", probandForm(editor)),
    ];
  }
}

/** @param {CaseEditor} editor */
function probandForm(editor) {
  const people = [...new Set([...editor.everyone, ...editor.others.keys()])]
    .filter((person) => editor.today(person) === person && !editor.withdrawn.includes(person))
    .map((person) => /** @type {[number, string]} */ ([person, editor.describe(person)]));
  return form(
    ({ listed, other }) => editor.save({ proband: Number(other || listed) }),
    h("p", { class: "quiet" }, "The rest of the case is kept."),
    row(
      people.length > 0 && select("Someone in the case", "listed", people),
      input("Anyone else, by the person number on their page", "other", {
        type: "number",
        min: 1,
        required: !people.length,
      }),
    ),
    h("div", { class: "actions" }, submit("Make them the proband")),
  );
}

/** @param {string} id */
async function report(id) {
  const dialog = await openReport(await send("POST /v1/cases/{id}/reports", { path: { id } }));
  dialog.addEventListener("close", refresh);
}

/** @param {CaseEditor} editor */
function entries(editor) {
  const rows = editor.entries.map(({ person }) => [
    editor.nameOf(person),
    person < 0 ? "Added" : "Amended",
    button("Edit", () => openEntry(editor, person), {
      class: "small",
      "aria-label": `Edit the entry for ${editor.nameOf(person)}`,
    }),
  ]);
  const none = h(
    "p",
    { class: "quiet" },
    "Nothing yet. Add the patient, or edit a relative to give a diagnosis.",
  );
  return panel(
    "What this case adds",
    rows.length ? table("Entries", ["Person", "Entry", ""], rows) : none,
  );
}

/** @param {Api.Routes["GET /v1/cases/{id}/changes"]} changes */
function sinceReport(changes) {
  const title = "Since the last report";
  if (!changes.since)
    return panel(title, h("p", { class: "quiet" }, "There has been no report yet."));
  const rows = /** @type {const} */ (["added", "removed", "altered"]).flatMap((action) =>
    changes[action].map(({ name, relation, fields }) => [
      name ?? "No longer in the store",
      capitalised(relation),
      joined(": ", capitalised(action), fields.map(plain).join(", ")),
    ]),
  );
  const none = h("p", { class: "quiet" }, `Nothing has changed since ${changes.since}.`);
  return panel(title, rows.length ? table(title, ["Person", "Relation", "Change"], rows) : none);
}

/** @param {string} id */
function confirmDeletion(id) {
  async function remove() {
    await ask("DELETE /v1/cases/{id}", { path: { id } });
    go(to.cases());
  }
  const consequence = h(
    "p",
    {},
    "Its relatives, diagnoses and reports are deleted. This cannot be undone.",
  );
  openDialog(
    `Delete case ${id}?`,
    form(remove, consequence, submit("Delete for good", { class: "danger" })),
  );
}
