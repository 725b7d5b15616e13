/** Loading a register: it is rehearsed first, and stored only when the user has seen the preview. */

import { linesOf, send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted, figure } from "../lib/words.js";
import { attempts, button, checkbox, input, select, valuesOf } from "../parts/forms.js";
import { empty, failure, heading, notice, panel } from "../parts/layout.js";
import { outcomeView, previewView } from "../parts/outcome.js";

const PREVIEWED = 4;
const JSON_NAME = /\.(nd)?jsonl?(\.gz)?$/i;

/** @type {import("../routes.js").Page} */
export async function uploadPage({ session, signal }) {
  const [stage, outcome] = [h("div"), h("div")];
  const options = optionsForm(session.mappings);
  let rehearsal = new AbortController();
  signal.addEventListener("abort", () => rehearsal.abort());

  async function preview() {
    rehearsal.abort();
    const { signal } = (rehearsal = new AbortController());
    const file = options.querySelector("input")?.files?.[0];
    if (!file)
      return fill(
        stage,
        empty("No file chosen", "You will see how it is read before anything is stored."),
      );
    const { file: _, ...query } = valuesOf(options);
    const result = await rehearse(file, query, signal).catch(failure);
    if (!signal.aborted) fill(stage, result);
  }

  /** @param {File} chosen @param {Record<string, string>} query @param {AbortSignal} signal */
  async function rehearse(chosen, query, signal) {
    const file = await copyOf(chosen, session.max_upload_bytes);
    signal.throwIfAborted();
    if (!file.size) throw new Error(`${file.name} is empty`);
    const found = await submitFile(
      file,
      { ...query, dry_run: true, preview: PREVIEWED },
      stage,
      signal,
    );
    const changes = Math.max(
      found.results.filter(({ status }) => status === "accepted").length,
      found.alterations?.length ?? 0,
    );
    const load = button(
      query.update
        ? `Make ${counted(changes, "change")}`
        : `Load ${counted(changes, "certificate")}`,
      () => attempts(outcome)(() => store(file, query)),
      { class: "primary" },
    );
    const advice = changes ? "Nothing is stored yet." : "There is nothing new to store.";
    return [
      panel(
        `Preview of ${file.name}`,
        outcomeView(found, true),
        h("div", { class: "actions" }, changes > 0 && load, advice),
      ),
      previewView(found.preview ?? []),
    ];
  }

  /** @param {File} file @param {Record<string, string>} query */
  async function store(file, query) {
    const controls = /** @type {HTMLFieldSetElement} */ (options.firstChild);
    controls.disabled = true;
    try {
      const found = await submitFile(file, query, stage);
      fill(
        stage,
        panel(
          `Loaded ${file.name}`,
          notice("good", "What was accepted is stored and linked, and can be searched now."),
          outcomeView(found, false),
        ),
      );
    } catch (error) {
      fill(stage, button("Check the file again", preview, { class: "primary" }));
      throw error;
    } finally {
      controls.disabled = false;
    }
  }

  options.onchange = () => (fill(outcome), preview());
  options.onsubmit = (event) => event.preventDefault();
  await preview();
  return [
    heading(
      "Upload a register",
      "A spreadsheet with a row for each certificate, or certificates as JSON.",
    ),
    h(
      "div",
      { class: "with-side" },
      h("div", { class: "panel" }, options),
      h("div", { "aria-live": "polite" }, outcome, stage),
    ),
  ];
}

/** @param {string[]} mappings */
function optionsForm(mappings) {
  const layouts = mappings.map((name) => /** @type {[string, string]} */ ([name, name]));
  // Emptied first, so that choosing the same file again, once mended, counts as a change.
  const onclick = (/** @type {{target: HTMLInputElement}} */ { target }) => (target.value = "");
  return h(
    "form",
    {},
    h(
      "fieldset",
      {},
      input("File: CSV, Excel, OpenDocument or JSON", "file", { type: "file", onclick }),
      select("Layout", "mapping", [["", "From its headers"], ...layouts]),
      select("Dates such as 03/04/1861", "date_order", [
        ["", "As its other dates"],
        ["dmy", "Day first"],
        ["mdy", "Month first"],
      ]),
      input("Encoding, if letters look wrong", "encoding", { placeholder: "Such as cp1250" }),
      input("Source, to go before each id", "source", { placeholder: "Such as tain" }),
      checkbox("Update this source: correct changed rows, and retract missing ones", "update"),
    ),
  );
}

/**
 * @param {File} file
 * @param {import("../lib/addresses.js").Query} query
 * @param {HTMLElement} stage where the progress is shown
 * @param {AbortSignal} [signal]
 */
async function submitFile(file, query, stage, signal) {
  const [bar, count] = [
    h("progress", { "aria-label": "Progress" }),
    h("p", { class: "quiet", "aria-live": "off" }, "Reading the file…"),
  ];
  fill(stage, panel(`${query.dry_run ? "Checking" : "Loading"} ${file.name}`, bar, count));
  const response = await send("POST /v1/certificates", {
    query: {
      ...query,
      update: Boolean(query.update),
      name: file.name,
      refused: true,
      progress: true,
    },
    body: file,
    // The service tells one kind of sheet from another by its content.
    headers: { "Content-Type": JSON_NAME.test(file.name) ? "application/x-ndjson" : "text/csv" },
    signal,
  });
  for await (const line of linesOf(response)) {
    const { done, total, outcome, problem } = /** @type {Api.ProgressLine} */ (line);
    if (outcome) return outcome;
    if (problem) throw new Error(problem);
    Object.assign(bar, { max: total, value: done });
    fill(count, `${figure(done)} of ${counted(total, "certificate")}`);
  }
  throw new Error("the answer was cut short; loading the file again is harmless");
}

/**
 * Unzipped, and in memory, so that what is loaded is what was previewed.
 * @param {File} file
 * @param {number} limit in bytes
 */
async function copyOf(file, limit) {
  const [parts, isZipped] = [/** @type {BlobPart[]} */ ([]), /\.gz$/i.test(file.name)];
  const gzip = new /** @type {any} */ (window).DecompressionStream("gzip");
  const reader = (isZipped ? file.stream().pipeThrough(gzip) : file.stream()).getReader();
  for (let size = 0; size <= limit;) {
    const { done, value } = await reader.read().catch(() => {
      const cause = isZipped ? "is not a whole gzip file, or has changed" : "has changed or moved";
      throw new Error(`${file.name} ${cause}; choose it again`);
    });
    if (done) return new File(parts, file.name);
    parts.push(value);
    size += value.length;
  }
  const most = figure(limit / 2 ** 20);
  throw new Error(`a file may hold at most ${most} MB here; \`snaps-rt send\` takes any size`);
}
