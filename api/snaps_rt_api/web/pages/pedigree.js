import { go, to } from "../lib/addresses.js";
import { ask, Problem, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, joined, nameOf, yearsOf } from "../lib/words.js";
import { openDialog } from "../parts/dialog.js";
import { openExport, openReport } from "../parts/exporting.js";
import { familyView, loadFamily, reachForm } from "../parts/family.js";
import { attempts, button, form, input, submit } from "../parts/forms.js";
import { heading } from "../parts/layout.js";

const USUAL_SCOPE = { degree: 2 };

/** @type {import("../routes.js").Page} */
export async function pedigreePage({ id, query, may, signal }) {
  const reach = { ...(!query.generations && USUAL_SCOPE), ...query };
  /** @type {import("../parts/family.js").Source} */
  const source = (format) =>
    send("GET /v1/people/{id}/pedigree", { path: { id }, query: { ...reach, format }, signal });
  const [pedigree, drawing] = await loadFamily(source);
  const [proband] = pedigree.people;
  const outcome = h("div");
  const attempt = attempts(outcome);
  return [
    heading(
      `The family of ${nameOf(proband)}`,
      joined(" · ", yearsOf(proband), counted(pedigree.people.length - 1, "relative")),
      h("a", { class: "button", href: to.person(proband.person) }, "Life"),
      button("Print", () => attempt(async () => openReport(await source("report")))),
      button("Export", () => openExport(source)),
      may("cases") && button("Open a case", () => openCase(proband, query), { class: "primary" }),
    ),
    outcome,
    reachForm(pedigree.scope, query.condition, (chosen) => go(to.pedigree(proband.person, chosen))),
    familyView(pedigree, drawing, {
      verb: "Centre",
      hint: "Click someone to centre the pedigree on them.",
      choose: (person) => go(to.pedigree(person, query)),
    }),
  ];
}

/** @param {Api.Summary} proband @param {Record<string, string>} query */
function openCase(proband, { degree, generations, condition }) {
  /** @param {import("../parts/forms.js").Values} values */
  async function create({ id }) {
    const scope = { degree: Number(degree) || null, generations: Number(generations) || null };
    const json = { proband: proband.person, ...scope, condition };
    await ask("PUT /v1/cases/{id}", { path: { id }, query: { replaces: 0 }, json }).catch(
      (error) => {
        throw error instanceof Problem && error.status === 409
          ? new Error(`there is a case ${id} already`)
          : error;
      },
    );
    go(to.case(id));
  }
  const advice =
    "A case adds living relatives and diagnoses to this family. It changes nothing for other users. Name it by the clinic’s reference, not by the patient.";
  openDialog(
    "Open a case",
    h("p", { class: "quiet" }, advice),
    form(
      create,
      input("Reference", "id", { required: true, placeholder: "F-1042" }),
      submit("Open the case"),
    ),
  );
}
