// Hands files to workers, and keeps what comes back until the game takes it. There is one task of each kind at a time.

/** @typedef {"heightmap" | "baking" | "decoding"} Kind */
/** @typedef {{kind: "baking" | "decoding", name: string, source: Blob | string}} AvatarTask A string names a file of the site. */
/** @typedef {{kind: "heightmap", files: File[], encoding?: string}} MapTask A heightmap, or a map file and what came with it. */
/** @typedef {AvatarTask | MapTask} Task */
/** @typedef {{result?: Uint8Array, baked?: Uint8Array, message: string}} Finished */

const RETRY_MS = 5000;

/** @type {Map<Kind, Worker>} */
const workers = new Map();
/** @type {Map<Kind, Finished>} */
const finished = new Map();

/** @param {Kind} kind */
export function cancelWork(kind) {
  workers.get(kind)?.terminate();
  workers.delete(kind);
  finished.delete(kind);
}

/** @param {Task} task */
export function startWork(task) {
  const { kind } = task;
  /** @param {Finished} outcome */
  const finish = (outcome) => {
    cancelWork(kind);
    finished.set(kind, outcome);
  };
  cancelWork(kind);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  workers.set(kind, worker);
  const failToLoad = () => {
    if (kind === "decoding") {
      // The player did not ask for this one, and so could not ask again.
      setTimeout(() => workers.get(kind) === worker && startWork(task), RETRY_MS);
    } else {
      finish({ message: "The file reader could not be loaded. Check the connection and try again" });
    }
  };
  worker.onmessage = (event) => (event.data ? finish(event.data) : failToLoad());
  worker.onerror = failToLoad;
  worker.postMessage(task);
}

/** @param {Kind} kind */
export function isWorking(kind) {
  return workers.has(kind) || finished.has(kind);
}

/** @param {Kind} kind */
export function takeWork(kind) {
  const outcome = finished.get(kind);
  finished.delete(kind);
  return outcome;
}
