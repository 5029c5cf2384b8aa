// What the game asks of its page. `src/page.rs` has the other side.

import { deviceServices, prepareDevice } from "./device.js";
import { canvas, element } from "./dom.js";
import { fileServices, prepareFiles } from "./files.js";
import { gestureServices, prepareGestures } from "./gestures.js";
import { libraryServices } from "./library.js";
import { prepareText, textServices } from "./text.js";
import { cancelWork, isWorking, startWork, takeWork } from "./work.js";

/** Beyond this a phone draws pixels that nobody can see, slowly. */
const MAX_PIXEL_RATIO = 2;
/** Numbers, while no frame takes them. */
const MAX_WAITING_MOTIONS = 4000;

/** @param {string} text */
export function say(text) {
  element("status", HTMLParagraphElement).textContent = text;
}

/** @param {string} message */
export function fail(message) {
  say(message);
  element("progress", HTMLProgressElement).hidden = true;
  element("retry", HTMLButtonElement).hidden = false;
  element("cover", HTMLDivElement).hidden = false;
  asksBeforeLeaving = false;
  document.exitPointerLock?.();
}

/** @type {Map<string, Uint8Array | undefined>} */
const fonts = new Map();
/** @type {number[]} */
const mouseMotions = [];
let asksBeforeLeaving = false;
let wantsLock = false;
let hasLostGraphics = false;

function lockPointer() {
  // For a second after Esc the browser refuses. The next click tries again.
  Promise.resolve(canvas.requestPointerLock?.()).catch(() => undefined);
}

const services = {
  ...deviceServices,
  ...fileServices,
  ...gestureServices,
  ...libraryServices,
  ...textServices,
  fail,

  /** @param {boolean} isWanted */
  wantPointerLock(isWanted) {
    const isLocked = document.pointerLockElement === canvas;
    if (isLocked && !isWanted) {
      document.exitPointerLock();
    } else if (isWanted && !wantsLock && navigator.userActivation?.isActive) {
      lockPointer();
    }
    wantsLock = isWanted;
    return isLocked && isWanted;
  },

  takeMouseMotions: () => Float32Array.from(mouseMotions.splice(0)),
  hasLostGraphics: () => hasLostGraphics,

  /** @param {string} name */
  bakeShippedAvatar: (name) => startWork({ kind: "baking", name, source: `${name}.vrm` }),

  /** @param {Uint8Array} bytes */
  decodeAvatar: (bytes) => startWork({ kind: "decoding", name: "", source: new Blob([bytes.slice()]) }),

  isWorking,
  takeWork,
  cancelWork,

  /** @param {boolean} asks */
  askBeforeLeaving(asks) {
    asksBeforeLeaving = asks;
  },

  /** @param {string} file */
  fetchFont(file) {
    if (!fonts.has(file)) {
      fonts.set(file, undefined);
      fetch(new URL(file, import.meta.url))
        .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(new Error(file))))
        .then((bytes) => fonts.set(file, new Uint8Array(bytes)))
        .catch(() => setTimeout(() => fonts.delete(file), 10_000));
    }
    return fonts.get(file);
  },

  /**
   * @param {string} code
   * @param {string | undefined} server given only if it is not the page's own
   */
  showRoom(code, server) {
    const address = new URL(location.href);
    address.hash = code;
    if (server) {
      address.searchParams.set("server", server);
    }
    history.replaceState(null, "", address);
  },

  /** @param {boolean} isOpen */
  showLab(isOpen) {
    const address = new URL(location.href);
    const others = address.search.slice(1).split("&").filter((part) => part && part.split("=")[0] !== "lab");
    address.search = [...others, ...(isOpen ? ["lab"] : [])].join("&");
    history.replaceState(null, "", address);
  },

  /** @param {string} json */
  publishProbe(json) {
    Object.assign(window, { anticsProbe: json });
  },
};

/**
 * Keeps the canvas's pixels within what WebGL can hold. winit sizes it by the device's own pixels
 * where the browser reports them, so that report is hidden and the pixel ratio capped.
 * @param {number} maxTextureSize
 */
function limitPixels(maxTextureSize) {
  const ownRatio = Object.getOwnPropertyDescriptor(window, "devicePixelRatio")?.get?.bind(window);
  if (ownRatio) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
    const fitting = () => Math.floor((16 * maxTextureSize) / Math.max(innerWidth, innerHeight, 1)) / 16;
    Object.defineProperty(window, "devicePixelRatio", {
      get: () => Math.min(Number(ownRatio()), MAX_PIXEL_RATIO, fitting()),
    });
  }
}

/** @param {KeyboardEvent} event */
function keepKeyFromBrowser(event) {
  // Alt+Left would go back and Space would scroll. Shortcuts, reload, fullscreen and the tools stay.
  const isBrowsers = event.ctrlKey || event.metaKey || ["F5", "F11", "F12"].includes(event.code);
  if (!isBrowsers) {
    event.preventDefault();
  }
}

/** @param {number} maxTextureSize */
export function preparePage(maxTextureSize) {
  Object.assign(window, { anticsPage: services });
  limitPixels(maxTextureSize);
  prepareDevice();
  prepareFiles();
  prepareGestures();
  prepareText();
  canvas.addEventListener("keydown", keepKeyFromBrowser);
  canvas.addEventListener("keyup", keepKeyFromBrowser);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    if (wantsLock && event.pointerType !== "touch" && document.pointerLockElement !== canvas) {
      lockPointer();
    }
  });
  addEventListener("mousemove", (event) => mouseMotions.length < MAX_WAITING_MOTIONS && mouseMotions.push(event.movementX, event.movementY));
  // A browser refuses to ask on a page that has had no click or key.
  const mayAsk = () => navigator.userActivation?.hasBeenActive ?? true;
  addEventListener("beforeunload", (event) => asksBeforeLeaving && mayAsk() && event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => (hasLostGraphics = true));
  // Another invite, pasted over this one, differs only after the #.
  addEventListener("hashchange", () => location.reload());
}
