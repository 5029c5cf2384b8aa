// What wasm-bindgen generates from `game/worker`.

export default function init(): Promise<unknown>;
export function importMap(name: string, heightmap: Uint8Array, mapFile?: Uint8Array, encoding?: string): Uint8Array;
export function heightmapNamedIn(name: string, mapFile: Uint8Array): string;
export function bakeAvatar(name: string, bytes: Uint8Array): { baked: Uint8Array; plain: Uint8Array };
export function decodeAvatar(bytes: Uint8Array): Uint8Array;
