// What a browser allows only in answer to a click or a tap. On iOS that means inside its very event.

import { canvas } from "./dom.js";
import { ask } from "./text.js";
import { startWork } from "./work.js";

const MAX_FILE_BYTES = 200 * 1024 * 1024;
/** A finger that has gone farther is scrolling. */
const TAP_REACH_PX = 10;

/**
 * @typedef {{kind: "ask", question: string, text: string, verb: string}
 *   | {kind: "copy", text: string}
 *   | {kind: "pickReplay" | "pickHeightmap" | "pickAvatar" | "toggleFullscreen"}} Gesture
 */

/** As the game last gave them. */
let hotSpots = "[]";
/** @type {{name: string, bytes: Uint8Array} | undefined} */
let picked;

/**
 * @param {string} extensions
 * @param {(name: string, file: Blob) => void} use
 */
function chooseFile(extensions, use) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: extensions });
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) {
      use(file.name, file);
    }
  };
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
      return chooseFile(only(".replay"), async (name, file) => {
        // The game reads the head of a file that is too large, and refuses it from that.
        picked = { name, bytes: new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer()) };
      });
    case "pickHeightmap":
      return chooseFile(only(".png,.jpg,.jpeg,.r16,.raw"), (name, source) => startWork({ kind: "heightmap", name, source }));
    case "pickAvatar":
      return chooseFile(only(".vrm"), (name, source) => startWork({ kind: "baking", name, source }));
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
  pickedName: () => picked?.name,

  takePicked() {
    const bytes = picked?.bytes ?? new Uint8Array();
    picked = undefined;
    return bytes;
  },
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
