// Does one piece of work that would silence the room on the page's own thread, or stop the game if it panicked.

import init, { bakeAvatar, decodeAvatar, decodeHeightmap } from "./antics.js";

/** @typedef {import("./work.js").Task} Task */
/** @typedef {import("./work.js").Finished} Finished */

/**
 * @param {Task} task
 * @returns {Promise<Uint8Array>}
 */
async function read({ name, source }) {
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
 * @param {Task} task
 * @returns {Promise<Finished>}
 */
async function perform(task) {
  const bytes = await read(task);
  switch (task.kind) {
    case "heightmap": {
      const { level, warnings } = decodeHeightmap(task.name, bytes);
      return { result: level, message: warnings };
    }
    case "baking": {
      const { baked, plain } = bakeAvatar(task.name, bytes);
      return { result: plain, baked, message: "" };
    }
    case "decoding":
      return { result: decodeAvatar(bytes), message: "" };
  }
}

/** @param {MessageEvent<{game: WebAssembly.Module, task: Task}>} event */
onmessage = async ({ data: { game, task } }) => {
  try {
    await init({ module_or_path: game });
    postMessage(await perform(task));
  } catch (error) {
    postMessage({ message: String(error) });
  }
};
