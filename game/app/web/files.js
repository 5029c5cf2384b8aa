// Files that the player chooses or drops, on their way to whatever reads them.

import { importReplays } from "./library.js";
import { startWork } from "./work.js";

/** @typedef {"avatar" | "map" | "replay"} Purpose */

/** What GIS tools put beside a heightmap. */
const SIDECARS = /\.(prj|tfw|pgw|wld|xml|ovr|hdr)$/i;

/** @type {File[]} */
let dropped = [];
/** @type {File[]} */
let lastMap = [];

/** @param {File} file */
const isMapFile = (file) => /\.toml$/i.test(file.name);

/**
 * A map file and its heightmap may come one after the other, in either order. So the last of the other kind goes along.
 * @param {File[]} files
 */
function readMap(files) {
  const rank = (/** @type {File} */ file) => (isMapFile(file) ? 0 : SIDECARS.test(file.name) ? 2 : 1);
  const earlier = lastMap.filter((old) => !files.some((file) => isMapFile(file) === isMapFile(old)));
  lastMap = [...[...files].sort((one, other) => rank(one) - rank(other)), ...earlier];
  startWork({ kind: "heightmap", files: lastMap });
}

/**
 * @param {Purpose} purpose
 * @param {File[]} files
 */
export function useFiles(purpose, files) {
  const [first] = files;
  if (!first) {
    return;
  }
  switch (purpose) {
    case "avatar":
      return startWork({ kind: "baking", name: first.name, source: first });
    case "map":
      return readMap(files);
    case "replay":
      return importReplays(files);
  }
}

export const fileServices = {
  droppedNames: () => dropped.map((file) => file.name),

  /** @param {Purpose} purpose */
  useDropped: (purpose) => useFiles(purpose, dropped.splice(0)),

  /** @param {string} encoding */
  readMapAgain: (encoding) => startWork({ kind: "heightmap", files: lastMap, encoding }),
};

export function prepareFiles() {
  // Otherwise the browser would leave the game for the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    dropped = [...(event.dataTransfer?.files ?? [])];
  });
}
