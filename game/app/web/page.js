// What the game asks of its page. `src/browser.rs` has the other side.

import { cancelWork, isWorking, startWork, takeWork } from "./work.js";

/** Beyond this a phone draws pixels that nobody can see, slowly. */
const MAX_PIXEL_RATIO = 2;
const MAX_FILE_BYTES = 200 * 1024 * 1024;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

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

const canvas = element("antics", HTMLCanvasElement);
const dialog = element("question", HTMLDialogElement);
const input = element("answer", HTMLInputElement);
/** @type {Map<string, Uint8Array | undefined>} */
const fonts = new Map();
/** @type {{name: string, bytes: Uint8Array} | undefined} */
let picked;
let asksBeforeLeaving = false;
let wantsLock = false;
let usesTouch = false;
let question = "";

/**
 * @param {string} prompt
 * @param {string} text
 */
function ask(prompt, text) {
  question = prompt;
  element("prompt", HTMLLabelElement).textContent = prompt;
  input.value = text;
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
}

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
 * @param {string} name
 * @param {Blob | string} source
 */
function bakeAvatar(name, source) {
  startWork({ kind: "baking", name, source });
}

function lockPointer() {
  // For a second after Esc the browser refuses. The next click tries again.
  Promise.resolve(canvas.requestPointerLock?.()).catch(() => undefined);
}

const services = {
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

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  download(name, bytes) {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(new Blob([bytes.slice()]));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },

  /** @param {string} text */
  copyText(text) {
    // Plain HTTP has no clipboard API.
    const copied = navigator.clipboard?.writeText(text) ?? Promise.reject(new Error("no clipboard"));
    copied.catch(() => ask("Copy this link", text));
  },

  /**
   * @param {string} prompt
   * @param {string} text
   */
  askByTouch(prompt, text) {
    if (usesTouch) {
      ask(prompt, text);
    }
    return usesTouch;
  },

  /** @param {string} prompt */
  takeAnswer(prompt) {
    if (prompt !== question || dialog.returnValue !== "ok") {
      return undefined;
    }
    question = "";
    return input.value;
  },

  /** @param {string} extensions */
  pickFile(extensions) {
    chooseFile(extensions, async (name, file) => {
      // The game reads the head of a file that is too large, and refuses it from that.
      picked = { name, bytes: new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer()) };
    });
  },

  /** @param {string} extensions */
  pickHeightmap: (extensions) => chooseFile(extensions, (name, source) => startWork({ kind: "heightmap", name, source })),

  // iOS greys out every file if it is given an extension that it does not know.
  pickAvatar: () => chooseFile(usesTouch ? "" : ".vrm", bakeAvatar),

  /** @param {string} name */
  bakeShippedAvatar: (name) => bakeAvatar(name, `${name}.vrm`),

  /** @param {Uint8Array} bytes */
  decodeAvatar: (bytes) => startWork({ kind: "decoding", name: "", source: new Blob([bytes.slice()]) }),

  isWorking,
  takeWork,
  cancelWork,

  /** @param {boolean} asks */
  askBeforeLeaving(asks) {
    asksBeforeLeaving = asks;
  },

  pickedName: () => picked?.name,

  takePicked() {
    const bytes = picked?.bytes ?? new Uint8Array();
    picked = undefined;
    return bytes;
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

/** Browsers allow sound only after a gesture, so until then the game's audio waits. */
function startSoundOnGesture() {
  /** @type {Promise<void>} */
  const gesture = new Promise((begin) => {
    for (const kind of ["pointerup", "keydown"]) {
      addEventListener(kind, () => navigator.userActivation?.hasBeenActive !== false && begin(), true);
    }
  });
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    Object.assign(window, { anticsAudio: this });
    return gesture.then(() => resume.call(this));
  };
  const { start } = AudioBufferSourceNode.prototype;
  /** @param {Parameters<typeof start>} times */
  AudioBufferSourceNode.prototype.start = function (...times) {
    gesture.then(() => start.apply(this, times));
  };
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
  startSoundOnGesture();
  canvas.addEventListener("keydown", keepKeyFromBrowser);
  canvas.addEventListener("keyup", keepKeyFromBrowser);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    usesTouch = event.pointerType === "touch";
    if (wantsLock && !usesTouch && document.pointerLockElement !== canvas) {
      lockPointer();
    }
  });
  // A tap ends in imitated mouse events. If it has opened the dialog meanwhile, they land on that
  // and take the focus from its text box.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // Otherwise the browser would leave the game for the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) {
      bakeAvatar(file.name, file);
    }
  });
  addEventListener("beforeunload", (event) => asksBeforeLeaving && event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => fail("The browser took the graphics away. Reload to take your seat again."));
  dialog.addEventListener("close", () => canvas.focus());
  // Another invite, pasted over this one, differs only after the #.
  addEventListener("hashchange", () => location.reload());
}
