// What wasm-bindgen generates from `src/browser.rs`, as far as the page uses it.

export default function init(options: { module_or_path: Promise<Response> }): Promise<unknown>;
export function initSync(options: { module: Uint8Array }): unknown;
export function play(): void;
export function pump(): void;

export class WebSyncTest {
  constructor(players?: number, seed?: bigint, checkDistance?: number, map?: string | null, skew?: number);
  step(): string;
}
