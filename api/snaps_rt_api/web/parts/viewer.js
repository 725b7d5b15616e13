/** A drawn pedigree that can be panned and zoomed, by pointer, touch or keyboard. */

import { h } from "../lib/dom.js";
import { button } from "./forms.js";

/** @typedef {{x: number, y: number}} Point */

const LEGIBLE = 0.9;
const LARGEST = 3;
const ZOOM_STEP = 1.3;
const KEY_STEP = 60; // pixels
const DRAG = 4; // pixels; less is a click

const markup = /** @type {any} */ (window).trustedTypes?.createPolicy("drawing", {
  createHTML: (/** @type {string} */ text) => text,
});

/**
 * @param {string} text SVG from the service, which has escaped all that was transcribed
 * @param {number} proband
 * @param {(person: number) => void} onChoose
 * @param {string} hint what choosing a person does
 */
export function viewer(text, proband, onChoose, hint) {
  const parsed = new DOMParser().parseFromString(markup?.createHTML(text) ?? text, "image/svg+xml");
  const drawing = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
  const label = "Pedigree. Arrow keys pan, plus and minus zoom, and 0 fits it to the frame.";
  const frame = h(
    "div",
    { class: "frame", tabindex: 0, role: "application", "aria-label": label },
    drawing,
  );
  const camera = new Camera(frame, drawing);
  const observer = new ResizeObserver(() => {
    observer.disconnect();
    camera.open(drawing.querySelector(`[data-person="${proband}"]`));
  });
  observer.observe(frame);
  followPointers(frame, camera, onChoose);
  followKeys(frame, camera);
  const zoom = h(
    "div",
    { class: "zoom" },
    button("+", () => camera.zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
    button("−", () => camera.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    button("Fit", () => camera.fit()),
  );
  return h(
    "figure",
    { class: "viewer" },
    frame,
    zoom,
    h("figcaption", {}, `Drag to pan, scroll to zoom. ${hint}`),
  );
}

/** Which point of the drawing is in the middle of the frame, and how large it is shown. */
class Camera {
  x = 0;
  y = 0;
  scale = 1;

  /** @param {HTMLElement} frame @param {SVGSVGElement} drawing */
  constructor(frame, drawing) {
    this.frame = frame;
    this.drawing = drawing;
    this.width = drawing.viewBox.baseVal.width;
    this.height = drawing.viewBox.baseVal.height;
  }

  get fitting() {
    return Math.min(
      this.frame.clientWidth / this.width,
      this.frame.clientHeight / this.height,
      1.25,
    );
  }

  /**
   * All of it if that can be read, and otherwise the part about the proband.
   * @param {SVGGElement | null} proband
   */
  open(proband) {
    const place = proband?.transform.baseVal[0].matrix;
    if (!place || this.fitting >= LEGIBLE) return this.fit();
    [this.x, this.y, this.scale] = [place.e, place.f, LEGIBLE];
    this.show();
  }

  fit() {
    this.scale = this.fitting;
    this.show();
  }

  /** @param {number} right @param {number} down in pixels */
  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.show();
  }

  /** @param {number} factor @param {Point} [about] a point of the window that stays still */
  zoom(factor, about) {
    const scale = clamp(this.scale * factor, this.fitting, LARGEST);
    if (about) {
      const { x, y, width, height } = this.frame.getBoundingClientRect();
      this.x += (about.x - x - width / 2) * (1 / this.scale - 1 / scale);
      this.y += (about.y - y - height / 2) * (1 / this.scale - 1 / scale);
    }
    this.scale = scale;
    this.show();
  }

  show() {
    this.x = within(this.x, this.width, this.frame.clientWidth / this.scale);
    this.y = within(this.y, this.height, this.frame.clientHeight / this.scale);
    this.drawing.style.transform = `scale(${this.scale}) translate(${-this.x}px, ${-this.y}px)`;
  }
}

/** @param {HTMLElement} frame @param {Camera} camera @param {(person: number) => void} onChoose */
function followPointers(frame, camera, onChoose) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0;
  frame.onpointerdown = ({ pointerId, x, y, button }) => {
    if (!pointers.size) travelled = 0;
    if (button === 0) pointers.set(pointerId, { x, y });
  };
  frame.onpointermove = ({ pointerId, x, y, buttons }) => {
    if (!buttons) pointers.delete(pointerId); // it was let go outside the frame
    const last = pointers.get(pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((point) => point !== last);
    if (other) camera.zoom(distance({ x, y }, other) / distance(last, other) || 1, other);
    else camera.pan(x - last.x, y - last.y);
    pointers.set(pointerId, { x, y });
    travelled += distance({ x, y }, last);
    if (travelled > DRAG) frame.setPointerCapture(pointerId);
  };
  frame.onpointerup = frame.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  frame.onclick = ({ target }) => {
    const symbol = target instanceof Element && target.closest("[data-person]");
    if (symbol && travelled <= DRAG) onChoose(Number(symbol.getAttribute("data-person")));
  };
  frame.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(ZOOM_STEP ** (-event.deltaY / 120), event);
    if (event.deltaX) camera.pan(-event.deltaX, 0);
  };
}

/** @param {HTMLElement} frame @param {Camera} camera */
function followKeys(frame, camera) {
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => camera.pan(KEY_STEP, 0),
    ArrowRight: () => camera.pan(-KEY_STEP, 0),
    ArrowUp: () => camera.pan(0, KEY_STEP),
    ArrowDown: () => camera.pan(0, -KEY_STEP),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    0: () => camera.fit(),
  };
  frame.onkeydown = (event) => {
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}

/**
 * The nearest middle that keeps the view on the drawing.
 * @param {number} middle
 * @param {number} whole
 * @param {number} seen
 */
const within = (middle, whole, seen) =>
  seen >= whole ? whole / 2 : clamp(middle, seen / 2, whole - seen / 2);

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
