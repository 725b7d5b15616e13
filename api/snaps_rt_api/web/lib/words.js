/** Values as they are put to a reader. */

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en-GB", { maximumFractionDigits: 1 });

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;

/**
 * Rounded down, so that 100% is never a guess.
 * @param {number} share
 */
export const percent = (share) => `${Math.floor(share * 100 + 1e-9)}%`;

/** @param {number} probability */
export const likelihood = (probability) =>
  probability > 0.99 ? "over 99%" : probability < 0.01 ? "under 1%" : percent(probability);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The service's messages are written to follow a colon.
 * @param {string} text
 */
export function sentence(text) {
  const opensWithAWord = /^[a-z]+ /.test(text); // and not with a file's name or a field
  const begun = opensWithAWord ? capitalised(text) : text;
  return begun
    .replace(/(?:give|see) --([a-z-]+)/, (words, flag) => IN_PLACE_OF_FLAGS[flag] ?? words)
    .replace(/`([^`]*)`/g, "“$1”")
    .replace(/[^.?!]$/, "$&.");
}

/** @type {Record<string, string>} */
const IN_PLACE_OF_FLAGS = {
  mapping: "choose its layout",
  encoding: "give its encoding",
  "date-order": "choose day first or month first",
};

/** @param {string} name a field or a role, such as `groom_father` */
export const plain = (name) =>
  name.replace(/^(groom|bride|parents)_/, (_, whose) => POSSESSIVES[whose]).replaceAll("_", " ");

/** @type {Record<string, string>} */
const POSSESSIVES = { groom: "groom’s ", bride: "bride’s ", parents: "parents’ " };

/** @param {string} separator @param {unknown[]} parts those that are blank are left out */
export const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

/** @param {Api.Summary} person */
export function nameOf({ forename, surname, married_surnames }) {
  const married = married_surnames.join(" or ");
  return joined(" ", forename, married, married && surname && "née", surname) || "Unnamed";
}

/** @param {Api.Party} party */
export function writtenName({ forename, surname, maiden_surname }) {
  return joined(" ", forename, surname, maiden_surname && `née ${maiden_surname}`) || "Unnamed";
}

/** @param {Api.Summary} person */
export function yearsOf({ birth, death }) {
  const [born, died] = [birth?.year, death?.year];
  return born && died ? `${born}–${died}` : joined("", born && `b. ${born}`, died && `d. ${died}`);
}

/** @param {{date?: unknown, place?: unknown}} event */
export const whenAndWhere = ({ date, place }) => joined(", ", date, place) || "No date or place";
