import { h } from "./dom.js";

const SECONDS_TO_SAVE = 60;

/**
 * Have the browser save a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SECONDS_TO_SAVE * 1000);
}

/**
 * An export, with what its format dropped or had to invent.
 * @param {Response} response
 */
export async function fileOf(response) {
  const { headers } = response;
  return {
    content: await response.blob(),
    name: headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1] ?? "pedigree",
    /** @type {string[]} */
    notes: JSON.parse(headers.get("Snaps-Notes") ?? "[]"),
  };
}
