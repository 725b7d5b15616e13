import { to } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { empty, heading, table } from "../parts/layout.js";

/** @type {import("../routes.js").Page} */
export async function casesPage({ signal }) {
  const { cases } = await ask("GET /v1/cases", { signal });
  const rows = cases.map(({ id, revision, last_report }) => [
    h("a", { href: to.case(id) }, id),
    revision,
    last_report ?? "None yet",
  ]);
  return h(
    "div",
    { class: "reading" },
    heading(
      "Cases",
      "A patient’s family, with the living relatives and diagnoses that no certificate shows.",
    ),
    cases.length
      ? table("Cases", ["Reference", "Revision", "Last report"], rows)
      : empty(
          "No cases yet",
          h("a", { href: to.search() }, "Find a relative"),
          " of the patient, go to their pedigree, and choose “Open a case”.",
        ),
  );
}
