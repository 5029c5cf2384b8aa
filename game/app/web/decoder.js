// A worker that turns a heightmap into a level. On the page's own thread, a large one would silence the room.

import init, { decodeHeightmap } from "./antics.js";

/** @param {MessageEvent<{name: string, file: Blob}>} event */
onmessage = async ({ data: { name, file } }) => {
  try {
    await init();
    const { level, warnings } = decodeHeightmap(name, new Uint8Array(await file.arrayBuffer()));
    postMessage({ level, message: warnings });
  } catch (error) {
    postMessage({ message: String(error) });
  }
};
