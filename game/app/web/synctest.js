// Runs the site's module under Node for `cargo synctest --wasm`, and prints each tick's checksum.
// Arguments: FOLDER TICKS PLAYERS SEED CHECK_DISTANCE MAP MODE SKEW. An empty one takes its default.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const [folder = "", ticks, players, seed, distance, map, mode, skew] = process.argv.slice(2);

// As a data URL, because Node takes a .js file outside a package for CommonJS.
const source = readFileSync(join(folder, "antics.js")).toString("base64");
/** @type {typeof import("./antics.js")} */
const antics = await import(`data:text/javascript;base64,${source}`);
antics.initSync({ module: readFileSync(join(folder, "antics_bg.wasm")) });

/** @param {string | undefined} text */
const number = (text) => (text ? Number(text) : undefined);
const test = new antics.WebSyncTest(number(players), seed ? BigInt(seed) : undefined, number(distance), map || undefined, number(skew), mode || undefined);
for (let tick = 0; tick < Number(ticks); tick++) {
  console.log(test.step());
}
