// Downloads the game with a progress bar and starts it, or says why it cannot.

import init, { play, pump, releaseSeats, WebSyncTest } from "./antics.js";
import { element } from "./dom.js";
import { fail, preparePage, say } from "./page.js";

/** Twice a tick. */
const PUMP_EVERY_MS = 8;

/** @returns {Promise<Response>} the game's code, which moves the progress bar as it is read */
async function download() {
  const response = await fetch(new URL("antics_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  // The headers give the compressed length, but the stream counts unpacked bytes.
  const total = Number(document.body.dataset.bytes);
  let received = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const meter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      element("progress", HTMLProgressElement).value = received / total;
      say(received < total ? `Downloading: ${Math.floor((100 * received) / total)}%` : "Starting…");
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(meter), { headers: { "content-type": "application/wasm" } });
}

/** A hidden tab draws no frames and its timers slow to one a minute, but a worker's do not. */
function keepPumping() {
  const source = `onmessage = () => setTimeout(() => postMessage(0), ${PUMP_EVERY_MS})`;
  const timer = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  timer.onmessage = () => {
    pump();
    timer.postMessage(0);
  };
  timer.postMessage(0);
  document.addEventListener("visibilitychange", () => pump());
}

/**
 * `?synctest=TICKS`, with `players`, `seed` and `map` as on the command line.
 * @param {URLSearchParams} query
 */
async function runSyncTest(query) {
  const ticks = Number(query.get("synctest")) || 6000;
  const seed = query.get("seed");
  const players = Number(query.get("players")) || undefined;
  const [map, mode] = [query.get("map"), query.get("mode")];
  const test = new WebSyncTest(players, seed ? BigInt(seed) : undefined, undefined, map, undefined, mode);
  let checksum = "";
  for (let tick = 1; tick <= ticks; tick++) {
    checksum = test.step();
    if (tick % 200 === 0) {
      element("progress", HTMLProgressElement).value = tick / ticks;
      say(`Sync test: tick ${tick} of ${ticks}`);
      await new Promise((resume) => setTimeout(resume));
    }
  }
  say(`ok ticks=${ticks} checksum=${checksum}`);
}

async function main() {
  const query = new URLSearchParams(location.search);
  const graphics = query.has("synctest") ? null : document.createElement("canvas").getContext("webgl2");
  if (!graphics && !query.has("synctest")) {
    fail("Antics needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.");
    return;
  }
  try {
    await init({ module_or_path: await WebAssembly.compileStreaming(download()) });
  } catch (error) {
    fail(`The game could not be loaded (${error}). Check that the host's game is still running, then try again.`);
    return;
  }
  if (!graphics) {
    await runSyncTest(query);
    return;
  }
  preparePage(Number(graphics.getParameter(graphics.MAX_TEXTURE_SIZE)));
  keepPumping();
  addEventListener("pagehide", () => releaseSeats());
  play();
  element("cover", HTMLDivElement).hidden = true;
  element("antics", HTMLCanvasElement).focus();
}

main().catch((error) => fail(String(error)));
