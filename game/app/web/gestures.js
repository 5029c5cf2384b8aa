// What a browser allows only in answer to a click or a tap. On iOS that means inside its very event.

import { canvas } from "./dom.js";
import { useFiles } from "./files.js";
import { ask } from "./text.js";

/** A finger that has gone farther is scrolling. */
const TAP_REACH_PX = 10;

/**
 * @typedef {{kind: "ask", question: string, text: string, verb: string}
 *   | {kind: "copy", text: string}
 *   | {kind: "pickHeightmap", extensions: string[]}
 *   | {kind: "pickReplay" | "pickAvatar" | "toggleFullscreen"}} Gesture
 */

/** As the game last gave them. */
let hotSpots = "[]";

/**
 * @param {import("./files.js").Purpose} purpose
 * @param {string} extensions
 */
function chooseFiles(purpose, extensions) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: extensions, multiple: purpose !== "avatar" });
  chooser.onchange = () => useFiles(purpose, [...(chooser.files ?? [])]);
  chooser.click();
}

/**
 * @param {Gesture} gesture
 * @param {boolean} isByTouch
 */
function perform(gesture, isByTouch) {
  // iOS greys out every file if it is given an extension that it does not know.
  const only = (/** @type {string} */ extensions) => (isByTouch ? "" : extensions);
  switch (gesture.kind) {
    case "ask":
      return ask(gesture.question, gesture.text, gesture.verb);
    case "copy": {
      // Plain HTTP has no clipboard API.
      const offer = () => ask("Copy this link", gesture.text, "OK");
      return navigator.clipboard ? navigator.clipboard.writeText(gesture.text).catch(offer) : offer();
    }
    case "pickReplay":
      return chooseFiles("replay", only(".replay"));
    case "pickHeightmap":
      return chooseFiles("map", only(gesture.extensions.map((extension) => `.${extension}`).join()));
    case "pickAvatar":
      return chooseFiles("avatar", only(".vrm"));
    case "toggleFullscreen":
      // Of the whole page, so that its text boxes still show. A refusal leaves things as they are.
      return (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
        () => undefined,
      );
  }
}

export const gestureServices = {
  /** @param {string} json */
  perform: (json) => void perform(JSON.parse(json), false),

  /** @param {string} json */
  setHotSpots(json) {
    hotSpots = json;
  },

  hasFullscreen: () => Boolean(document.fullscreenEnabled && document.documentElement.requestFullscreen),
  isFullscreen: () => Boolean(document.fullscreenElement),
};

/** @param {Touch} touch */
function gestureUnder({ clientX: x, clientY: y }) {
  /** @type {{area: [number, number, number, number], gesture: Gesture}[]} */
  const spots = JSON.parse(hotSpots);
  return spots.find(({ area: [left, top, right, bottom] }) => left <= x && x <= right && top <= y && y <= bottom)?.gesture;
}

export function prepareGestures() {
  /** @type {Map<number, {start: Touch, gesture: Gesture | undefined}>} */
  const fingers = new Map();
  // Left to the browser, a long press brings the loupe, and a tap ends in imitated mouse events that take the
  // focus from a text box.
  canvas.addEventListener("touchstart", (event) => {
    if (event.cancelable) {
      event.preventDefault();
    }
    for (const start of event.changedTouches) {
      fingers.set(start.identifier, { start, gesture: gestureUnder(start) });
    }
  }, { passive: false });
  canvas.addEventListener("touchend", (event) => {
    for (const end of event.changedTouches) {
      const { start, gesture } = fingers.get(end.identifier) ?? {};
      fingers.delete(end.identifier);
      if (start && gesture && Math.hypot(end.clientX - start.clientX, end.clientY - start.clientY) < TAP_REACH_PX) {
        perform(gesture, true);
      }
    }
  });
}
