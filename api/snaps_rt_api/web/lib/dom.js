/** Builds elements. A string is only ever added as text, so nothing transcribed can be markup. */

/** @typedef {Node | string | number | false | null | undefined} Piece */
/** @typedef {Piece | Piece[] | (Piece | Piece[])[]} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes */
/** @typedef {(event: any) => unknown} Listener */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] `onclick` and the like add listeners
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  return dress(document.createElement(tag), attributes, content);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes, ...content) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @param {Element} element @param {Content[]} content */
export function fill(element, ...content) {
  const pieces = content.flat(2).filter((piece) => piece || piece === 0);
  element.replaceChildren(...pieces.map((piece) => (piece instanceof Node ? piece : `${piece}`)));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function dress(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, `${value}`);
  }
  fill(element, ...content);
  return element;
}
