/** Every page's address. They are fragments, so the names in them stay out of a proxy's log. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * A query string without the blank values.
 * @param {Query} query
 */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const text = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return text && `?${text}`;
}

export const to = {
  /** @param {Query} [query] */
  search: (query = {}) => `#/${queryText(query)}`,
  /** @param {number} id */
  person: (id) => `#/people/${id}`,
  /** @param {number} id @param {Query} [query] */
  pedigree: (id, query = {}) => `#/people/${id}/pedigree${queryText(query)}`,
  /** @param {string} id */
  certificate: (id) => `#/certificates/${encodeURIComponent(id)}`,
  cases: () => "#/cases",
  /** @param {string} id */
  case: (id) => `#/cases/${encodeURIComponent(id)}`,
  /** @param {Query} [query] */
  review: (query = {}) => `#/review${queryText(query)}`,
  /** @param {Api.MentionKey} left @param {Api.MentionKey} right */
  comparison: (left, right) =>
    `#/compare${queryText({
      left: left.certificate_id,
      left_role: left.role,
      right: right.certificate_id,
      right_role: right.role,
    })}`,
  /** @param {Query} [query] */
  judgements: (query = {}) => `#/judgements${queryText(query)}`,
  upload: () => "#/upload",
  /** @param {Query} [query] */
  dashboard: (query = {}) => `#/dashboard${queryText(query)}`,
};

/**
 * Show a page, even if it is the one that is showing.
 * @param {string} address
 */
export function go(address) {
  if (address === location.hash) refresh();
  else location.hash = address;
}

export function refresh() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
