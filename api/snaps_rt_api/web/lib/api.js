/** Calls the service's public API. `Api` has the types of its routes, taken from the server's. */

import { queryText } from "./addresses.js";
import { storedToken } from "./token.js";

/**
 * @typedef {object} Options
 * @property {Record<string, string | number>} [path] a value for each `{name}` in the route
 * @property {import("./addresses.js").Query} [query]
 * @property {unknown} [json]
 * @property {Blob} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

export class Problem extends Error {
  /** @param {number} status 0 if there was no answer @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * @template {keyof Api.Routes} Route
 * @param {Route} route
 * @param {Options} [options]
 * @returns {Promise<Api.Routes[Route]>}
 */
export async function ask(route, options) {
  return (await send(route, options)).json();
}

/** @param {keyof Api.Routes} route @param {Options} options */
export async function send(route, { path = {}, query = {}, json, body, headers, signal } = {}) {
  const [method, pattern] = route.split(" /");
  const address = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name]));
  const token = storedToken();
  const response = await fetch(address + queryText(query), {
    method,
    signal,
    body: json ? new Blob([JSON.stringify(json)], { type: "application/json" }) : body,
    headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
  }).catch((error) => {
    throw signal?.aborted ? error : new Problem(0, "the service did not answer");
  });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `the service answered ${response.status}`);
}

/**
 * Each value of an answer in JSON Lines, as it comes. A broken connection just ends them.
 * @param {Response} response
 */
export async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  while (reader) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const [first, ...others] = value.split("\n");
    const lines = [begun + first, ...others];
    begun = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
