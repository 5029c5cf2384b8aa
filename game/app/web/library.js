// The replay library. `src/window/library/browser.rs` has the other side.

import { checkReplay } from "./antics.js";
import { deleteReplay, markKept, readEntries, readPieces, writePieces } from "./database.js";

/** @typedef {import("./database.js").Entry} Entry */
/** @typedef {{entry: Entry, pieces: Uint8Array<ArrayBuffer>[], stored: number, hasFailed: boolean}} Held */

/** One byte more than the game takes, so that it refuses a larger file as such. */
const MAX_READ_BYTES = 64 * 1024 * 1024 + 1;
/** So many of the oldest may go for one write. If that is no help, the room has been taken by something else. */
const MOST_DROPPED = 5;

/**
 * By name: the match in progress, and whatever could not be stored, which lasts until the page closes.
 * @type {Map<string, Held>}
 */
const held = new Map();
/** @type {Map<string, Uint8Array | undefined>} */
const reads = new Map();
/** @type {Entry[] | undefined} */
let changedEntries;
/** @type {{Ok: string} | {Err: string} | undefined} */
let news;
let isListed = false;
let queue = Promise.resolve();

/**
 * One thing at a time, in the order in which they were asked for.
 * @param {() => Promise<unknown>} work
 */
function inTurn(work) {
  queue = queue.then(work).then(
    () => undefined,
    (error) => void (news = { Err: explain(error) }),
  );
}

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/** @param {unknown} error */
function explain(error) {
  return isFull(error) ? "This browser's storage is full" : `This browser does not let the game store replays (${error})`;
}

/** @returns {Promise<Entry[]>} newest first */
async function list() {
  const stored = await readEntries().catch(() => []);
  const unstored = [...held.values()].filter((replay) => replay.stored === 0).map((replay) => replay.entry);
  return [...stored, ...unstored].sort((one, other) => other.dateMs - one.dateMs);
}

async function refresh() {
  changedEntries = await list();
}

/** @param {string} name */
async function contents(name) {
  return new Blob(held.get(name)?.pieces ?? (await readPieces(name).catch(() => [])));
}

/**
 * Writes the pieces that are not stored yet. To make room, the oldest replays that are not kept go.
 * @param {Held} replay
 */
async function store(replay) {
  for (let dropped = 0; replay.stored < replay.pieces.length && held.get(replay.entry.name) === replay; dropped++) {
    const pieces = replay.pieces.slice(replay.stored);
    try {
      await writePieces(replay.entry, replay.stored, pieces);
      replay.stored += pieces.length;
      replay.hasFailed = false;
      if (dropped > 0) {
        news = { Err: `This browser's storage is full, so old replays that were not kept have been deleted: ${dropped}` };
      }
      return;
    } catch (error) {
      const mayDrop = isFull(error) && dropped < MOST_DROPPED && !replay.hasFailed;
      const spare = mayDrop ? (await list()).filter((entry) => !entry.isKept && !held.has(entry.name)).pop() : undefined;
      if (!spare) {
        const deleted = dropped > 0 ? `, even after deleting old replays that were not kept (${dropped})` : "";
        news = replay.hasFailed ? news : { Err: `${explain(error)}${deleted}. Export the new replay before this page closes` };
        replay.hasFailed = true;
        return;
      }
      await deleteReplay(spare.name, false);
    }
  }
}

/**
 * @param {Entry} entry
 * @returns {Held}
 */
function hold(entry) {
  const replay = { entry, pieces: [], stored: 0, hasFailed: false };
  held.set(entry.name, replay);
  return replay;
}

/** @param {Held} replay */
function releaseIfStored(replay) {
  if (replay.stored === replay.pieces.length) {
    held.delete(replay.entry.name);
  }
}

/** @type {Held | undefined} */
let recording;

/**
 * Of a name that begins as `2026-12-25T051520`, as those of the game's own recordings do.
 * @param {string} name
 */
function dateIn(name) {
  const [, hour, minute, second] = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)/.exec(name) ?? [];
  return Date.parse(`${hour}:${minute}:${second}Z`) || undefined;
}

/**
 * Adds it, unless it is here already, and keeps it.
 * @param {File} file
 */
async function importReplay(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());
  checkReplay(bytes);
  const [stem, taken] = [file.name.replace(/\.[^.]*$/, ""), new Set((await list()).map((entry) => entry.name))];
  let name = stem;
  for (let number = 2; taken.has(name); number++) {
    const there = new Uint8Array(await (await contents(name)).arrayBuffer());
    if (there.length === bytes.length && there.every((byte, index) => byte === bytes[index])) {
      return setKept(name, true);
    }
    name = `${stem}-${number}`;
  }
  const replay = hold({ name, dateMs: dateIn(name) ?? file.lastModified, isKept: true });
  replay.pieces.push(bytes);
  await store(replay);
  releaseIfStored(replay);
}

/**
 * One that is refused does not hold up the others.
 * @param {File[]} files
 */
export function importReplays(files) {
  inTurn(async () => {
    /** @type {string[]} */
    const refusals = [];
    news = undefined;
    for (const file of files) {
      await importReplay(file).catch((error) => refusals.push(`${file.name}: ${error}`));
    }
    const count = files.length - refusals.length;
    const some = count > 0 ? `Imported ${count} of ${files.length}. ` : "";
    news ??= refusals.length > 0 ? { Err: some + refusals[0] } : { Ok: `Imported and kept: ${count}` };
    await refresh();
  });
}

/**
 * @param {string} name
 * @param {boolean} isKept
 */
async function setKept(name, isKept) {
  const replay = held.get(name);
  if (replay) {
    replay.entry.isKept = isKept;
  }
  if (replay?.stored !== 0) {
    await markKept(name, isKept);
  }
}

const library = {
  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  append(name, bytes) {
    if (recording?.entry.name !== name) {
      const last = recording;
      inTurn(async () => last && releaseIfStored(last));
      recording = hold({ name, dateMs: Date.now(), isKept: false });
    }
    const replay = recording;
    if (bytes.length > 0) {
      replay.pieces.push(bytes.slice());
      inTurn(() => store(replay));
    }
  },

  refresh() {
    isListed = true;
    reads.clear();
    inTurn(refresh);
  },

  takeEntries() {
    const json = changedEntries && JSON.stringify(changedEntries);
    changedEntries = undefined;
    return json;
  },

  takeNews() {
    const json = news && JSON.stringify(news);
    news = undefined;
    return json;
  },

  /** @param {string} name */
  read(name) {
    const file = reads.get(name);
    if (file) {
      reads.delete(name);
    } else if (!reads.has(name)) {
      reads.set(name, undefined);
      inTurn(async () => {
        const stored = await contents(name);
        reads.set(name, new Uint8Array(await stored.arrayBuffer()));
        return stored.size > 0 || refresh();
      });
    }
    return file;
  },

  /**
   * @param {string} name
   * @param {boolean} isKept
   */
  setKept(name, isKept) {
    // Otherwise a browser that is short of room may clear the whole site.
    navigator.storage?.persist?.().catch(() => undefined);
    inTurn(() => setKept(name, isKept));
    inTurn(refresh);
  },

  /** @param {string} name */
  remove(name) {
    inTurn(async () => {
      const isOnlyHeld = held.get(name)?.stored === 0;
      held.delete(name);
      return isOnlyHeld || deleteReplay(name, true);
    });
  },

  /** @param {string} name */
  download(name) {
    inTurn(async () => {
      const link = document.createElement("a");
      link.download = `${name}.replay`;
      link.href = URL.createObjectURL(await contents(name));
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    });
  },
};

// Another tab may have changed it meanwhile.
addEventListener("focus", () => isListed && inTurn(refresh));

export const libraryServices = { library };
