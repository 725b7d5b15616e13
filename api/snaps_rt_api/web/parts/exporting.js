/** Getting a family out of the browser: as a file, or on paper. */

import { fill, h } from "../lib/dom.js";
import { fileOf, save } from "../lib/saving.js";
import { openDialog } from "./dialog.js";
import { button, form, select, submit } from "./forms.js";
import { notice, warnings } from "./layout.js";

/** @type {[string, string][]} */
const FORMATS = [
  ["gedcom", "GEDCOM 5.5.1, for most genealogy programs"],
  ["gedcom7", "GEDCOM 7"],
  ["canrisk", "CanRisk 4, for cancer risk"],
  ["ped", "PED, for PLINK"],
  ["csv", "CSV, a row for each relative"],
  ["svg", "SVG, the drawing"],
  ["text", "Plain text"],
  ["json", "JSON"],
];

/** @param {import("./family.js").Source} source */
export function openExport(source) {
  const remarks = h("div", { role: "status" });
  /** @param {import("./forms.js").Values} values */
  async function download({ format }) {
    fill(remarks);
    const { content, name, notes } = await fileOf(await source(format));
    save(content, name);
    fill(remarks, notice("good", `Saved as ${name}.`), warnings(notes));
  }
  openDialog(
    "Export",
    form(download, select("Format", "format", FORMATS), submit("Download")),
    remarks,
  );
}

/** @param {Response} response a printable report */
export async function openReport(response) {
  const { content, name, notes } = await fileOf(response);
  const frame = h("iframe", { title: "Report", src: URL.createObjectURL(content) });
  const actions = h(
    "div",
    { class: "actions" },
    button("Print", () => frame.contentWindow?.print(), { class: "primary" }),
    button("Download", () => save(content, name)),
  );
  const dialog = openDialog("Report", actions, warnings(notes), frame);
  dialog.classList.add("report");
  dialog.addEventListener("close", () => URL.revokeObjectURL(frame.src));
  return dialog;
}
