/** Which page an address shows, and the right that it needs. */

import { to } from "./lib/addresses.js";
import { casePage } from "./pages/case.js";
import { casesPage } from "./pages/cases.js";
import { certificatePage } from "./pages/certificate.js";
import { comparisonPage } from "./pages/comparison.js";
import { dashboardPage } from "./pages/dashboard.js";
import { judgementsPage } from "./pages/judgements.js";
import { pedigreePage } from "./pages/pedigree.js";
import { personPage } from "./pages/person.js";
import { reviewPage } from "./pages/review.js";
import { searchPage } from "./pages/search.js";
import { uploadPage } from "./pages/upload.js";

/**
 * @typedef {Api.User["rights"][number]} Right
 * @typedef {{name: string, address: string, right: Right}} Section
 * @typedef {{pattern: RegExp, page: Page, section: Section}} Route
 *
 * @typedef {object} Visit
 * @property {string} id from the path
 * @property {Record<string, string>} query
 * @property {Api.Session} session
 * @property {(right: Right) => boolean} may
 * @property {AbortSignal} signal aborted when the user leaves the page
 *
 * @typedef {(visit: Visit) => Promise<import("./lib/dom.js").Content>} Page
 */

/** @type {Section[]} */
export const SECTIONS = [
  { name: "Search", address: to.search(), right: "read" },
  { name: "Cases", address: to.cases(), right: "cases" },
  { name: "Review", address: to.review(), right: "judge" },
  { name: "Upload", address: to.upload(), right: "submit" },
  { name: "Dashboard", address: to.dashboard(), right: "figures" },
];
const [search, cases, review, upload, dashboard] = SECTIONS;

/** @type {Route[]} */
export const ROUTES = [
  { pattern: /^\/?$/, page: searchPage, section: search },
  { pattern: /^\/people\/(\d+)$/, page: personPage, section: search },
  { pattern: /^\/people\/(\d+)\/pedigree$/, page: pedigreePage, section: search },
  { pattern: /^\/certificates\/(.+)$/, page: certificatePage, section: search },
  { pattern: /^\/cases$/, page: casesPage, section: cases },
  { pattern: /^\/cases\/(.+)$/, page: casePage, section: cases },
  { pattern: /^\/review$/, page: reviewPage, section: review },
  { pattern: /^\/compare$/, page: comparisonPage, section: review },
  { pattern: /^\/judgements$/, page: judgementsPage, section: review },
  { pattern: /^\/upload$/, page: uploadPage, section: upload },
  { pattern: /^\/dashboard$/, page: dashboardPage, section: dashboard },
];
