// What wasm-bindgen generates from `src/browser.rs`, as far as the page uses it.

export default function init(options?: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: Uint8Array }): unknown;
export function play(): void;
export function pump(): void;
export function releaseSeats(): void;
export function importMap(name: string, heightmap: Uint8Array, mapFile?: Uint8Array, encoding?: string): Uint8Array;
export function heightmapNamedIn(name: string, mapFile: Uint8Array): string;
export function checkReplay(file: Uint8Array): void;
export function bakeAvatar(name: string, bytes: Uint8Array): { baked: Uint8Array; plain: Uint8Array };
export function decodeAvatar(bytes: Uint8Array): Uint8Array;

export class WebSyncTest {
  constructor(players?: number, seed?: bigint, checkDistance?: number, map?: string | null, skew?: number, mode?: string | null);
  step(): string;
}
