// What wasm-bindgen makes of `worker.rs`.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function answer(route: string, body: Uint8Array): void;
