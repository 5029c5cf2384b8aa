// Does one piece of work that would silence the room on the page's own thread, or stop the game if it panicked.

import init, { bakeAvatar, decodeAvatar, heightmapNamedIn, importMap } from "./antics_worker.js";

/** @typedef {import("./work.js").Task} Task */
/** @typedef {import("./work.js").Finished} Finished */

/** One byte more than the game takes of an avatar, so that it refuses a larger one as such. */
const MAX_AVATAR_BYTES = 200 * 1024 * 1024 + 1;
const MAX_HEIGHTMAP_MIB = 520;
const MAX_MAP_FILE_MIB = 1;

/**
 * @param {string} name
 * @param {Blob | string} source
 * @returns {Promise<Uint8Array>}
 */
async function read(name, source) {
  if (typeof source !== "string") {
    const bytes = await source.arrayBuffer().catch(() => {
      throw `${name} could not be read. If it is a folder, choose the file inside it`;
    });
    return new Uint8Array(bytes);
  }
  const response = await fetch(new URL(source, import.meta.url)).catch(() => undefined);
  if (!response?.ok) {
    throw "It could not be downloaded. Check the connection and try again";
  }
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {File} file
 * @param {number} limitMib
 */
function readWithin(file, limitMib) {
  if (file.size > limitMib * 1024 * 1024) {
    throw `${file.name}: larger than the limit of ${limitMib} MiB`;
  }
  return read(file.name, file);
}

/**
 * Its text, and the heightmap that it names if that is among the files.
 * @param {File} mapFile
 * @param {File[]} files
 */
async function follow(mapFile, files) {
  const text = await readWithin(mapFile, MAX_MAP_FILE_MIB);
  // A page is given no folders, so the name alone must do.
  const wanted = heightmapNamedIn(mapFile.name, text).split("/").pop() ?? "";
  const plain = (/** @type {string} */ name) => name.normalize().toLowerCase();
  return { text, wanted, heightmap: files.find((file) => plain(file.name) === plain(wanted)) };
}

/**
 * The first file is what the player wants. A map file from earlier counts only if it names that one.
 * @param {import("./work.js").MapTask} task
 * @returns {Promise<Uint8Array>}
 */
async function readMap({ files, encoding }) {
  const [first, mapFile] = [files[0], files.find((file) => /\.toml$/i.test(file.name))];
  let [heightmap, text] = [first, /** @type {Uint8Array | undefined} */ (undefined)];
  if (mapFile && mapFile === first) {
    const named = await follow(mapFile, files);
    if (!named.heightmap) {
      throw `${mapFile.name} names the heightmap ${named.wanted}. Drop or choose that file too`;
    }
    ({ heightmap, text } = named);
  } else if (mapFile) {
    const named = await follow(mapFile, files).catch(() => undefined);
    text = named?.heightmap === first ? named?.text : undefined;
  }
  if (!heightmap) {
    throw "No file was chosen";
  }
  return importMap(heightmap.name, await readWithin(heightmap, MAX_HEIGHTMAP_MIB), text, encoding);
}

/**
 * @param {Task} task
 * @returns {Promise<Finished>}
 */
async function perform(task) {
  if (task.kind === "heightmap") {
    return { result: await readMap(task), message: "" };
  }
  const bytes = await read(task.name, typeof task.source === "string" ? task.source : task.source.slice(0, MAX_AVATAR_BYTES));
  switch (task.kind) {
    case "baking": {
      const { baked, plain } = bakeAvatar(task.name, bytes);
      return { result: plain, baked, message: "" };
    }
    case "decoding":
      return { result: decodeAvatar(bytes), message: "" };
  }
}

/**
 * Answers with nothing if its module could not be downloaded.
 * @param {MessageEvent<Task>} event
 */
onmessage = async ({ data: task }) => {
  try {
    const isLoaded = await init().then(Boolean, () => false);
    postMessage(isLoaded ? await perform(task) : undefined);
  } catch (error) {
    postMessage({ message: String(error) });
  }
};
