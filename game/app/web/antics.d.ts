// What wasm-bindgen generates from `src/browser.rs`, as far as the page uses it.

export default function init(options?: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: Uint8Array }): unknown;
export function play(): void;
export function pump(): void;
export function releaseSeats(): void;
export function checkReplay(file: Uint8Array): void;

export class WebSyncTest {
  constructor(players?: number, seed?: bigint, checkDistance?: number, map?: string | null, skew?: number, mode?: string | null);
  step(): string;
}
