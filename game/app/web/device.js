// Keeps the sound going and the screen on, and says what kind of device this is.

import { element } from "./dom.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let isToStayAwake = false;

/** Only a secure page has the lock, and it lapses whenever the page is hidden. */
function renewWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = isToStayAwake && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

export const deviceServices = {
  isTouchFirst: () => matchMedia("(pointer: coarse)").matches,

  safeInsets() {
    const style = getComputedStyle(element("insets", HTMLDivElement));
    return Float32Array.from([style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft], parseFloat);
  },

  /** @param {boolean} isWanted */
  keepAwake(isWanted) {
    if (isWanted !== isToStayAwake) {
      isToStayAwake = isWanted;
      renewWakeLock();
    }
  },
};

/** Browsers allow sound only after a gesture, and iOS stops it again for a call or another app. */
function keepSoundGoing() {
  const { resume } = AudioContext.prototype;
  /** @type {Set<AudioContext>} */
  const contexts = new Set();
  const resumeAll = () => contexts.forEach((context) => context.state !== "running" && resume.call(context).catch(() => undefined));
  /** @type {Promise<void>} */
  const gesture = new Promise((begin) => {
    for (const kind of ["pointerup", "touchend", "keydown", "gamepadconnected", "visibilitychange"]) {
      addEventListener(kind, () => {
        if (navigator.userActivation?.hasBeenActive !== false) {
          begin();
          resumeAll();
        }
      }, true);
    }
  });
  AudioContext.prototype.resume = function () {
    contexts.add(this);
    Object.assign(window, { anticsAudio: this });
    return gesture.then(() => resume.call(this));
  };
  const { start } = AudioBufferSourceNode.prototype;
  /** @param {Parameters<typeof start>} times */
  AudioBufferSourceNode.prototype.start = function (...times) {
    gesture.then(() => start.apply(this, times));
  };
}

export function prepareDevice() {
  keepSoundGoing();
  document.addEventListener("visibilitychange", renewWakeLock);
}
