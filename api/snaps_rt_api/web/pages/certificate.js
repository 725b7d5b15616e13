import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { certificateCard } from "../parts/certificate.js";
import { heading } from "../parts/layout.js";

/** @type {import("../routes.js").Page} */
export async function certificatePage({ id, signal }) {
  const found = await ask("GET /v1/certificates/{id}", { path: { id }, signal });
  const earlier = found.earlier_revisions
    .reverse()
    .map(({ revision, certificate }) => [
      h("h2", {}, `As it was at revision ${revision}`),
      certificateCard(certificate),
    ]);
  return h(
    "div",
    { class: "reading" },
    heading(`Certificate ${found.id}`, `As transcribed, at revision ${found.revision}.`),
    certificateCard(found.certificate, found.people),
    earlier,
  );
}
