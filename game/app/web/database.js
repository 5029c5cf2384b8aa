// Replays in IndexedDB. Each is an entry and numbered pieces, so that a match in progress only ever appends.

/** @typedef {{name: string, dateMs: number, isKept: boolean}} Entry */

/** A change to the stores or their records needs the next number, and a step in `onupgradeneeded`. */
const VERSION = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
function open() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("antics-replays", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("entries", { keyPath: "name" });
      request.result.createObjectStore("pieces");
    };
    request.onsuccess = () => {
      // The site's data has been cleared, or a newer game is waiting to upgrade it.
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        opened = undefined;
      };
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
  return opened;
}

/**
 * All of `work` is stored, or none of it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, pieces: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const transaction = (await open()).transaction(["entries", "pieces"], mode);
  const request = work(transaction.objectStore("entries"), transaction.objectStore("pieces"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} name */
const piecesOf = (name) => IDBKeyRange.bound([name, 0], [name, Infinity]);

/** @returns {Promise<Entry[]>} */
export const readEntries = () => transact("readonly", (entries) => entries.getAll());

/**
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>[]>}
 */
export const readPieces = (name) => transact("readonly", (_, pieces) => pieces.getAll(piecesOf(name)));

/**
 * The entry is added with the first piece. Later pieces of one that another tab has deleted are let go.
 * @param {Entry} entry
 * @param {number} first the number of the first of these pieces
 * @param {Uint8Array[]} bytes
 */
export function writePieces(entry, first, bytes) {
  return transact("readwrite", (entries, pieces) => {
    if (first === 0) {
      entries.put(entry);
    }
    const found = entries.count(entry.name);
    found.onsuccess = () => found.result > 0 && bytes.forEach((piece, index) => pieces.put(piece, [entry.name, first + index]));
    return found;
  });
}

/**
 * @param {string} name
 * @param {boolean} isKept
 */
export function markKept(name, isKept) {
  return transact("readwrite", (entries) => {
    const found = entries.get(name);
    found.onsuccess = () => found.result && entries.put({ ...found.result, isKept });
    return found;
  });
}

/**
 * @param {string} name
 * @param {boolean} evenIfKept It is looked up here, since another tab may have kept it a moment ago.
 */
export function deleteReplay(name, evenIfKept) {
  return transact("readwrite", (entries, pieces) => {
    const found = entries.get(name);
    found.onsuccess = () => {
      if (evenIfKept || !found.result?.isKept) {
        entries.delete(name);
        pieces.delete(piecesOf(name));
      }
    };
    return found;
  });
}
