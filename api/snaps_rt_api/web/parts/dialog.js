import { h } from "../lib/dom.js";
import { button } from "./forms.js";

/** @param {string} title @param {import("../lib/dom.js").Content[]} content */
export function openDialog(title, ...content) {
  const close = button("Close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "title" }, h("h2", {}, title), close),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector("input, select, .primary"))?.focus();
  return dialog;
}
