// Decompresses and compiles the Rust core, once for the whole page.

import { initSync } from "../../build/wasm.js";
import { decodeNextSlice } from "./core-bytes.js";

let loading: Promise<void> | undefined;
let compiledModule: WebAssembly.Module | undefined;

/** Resolves once the functions of build/wasm.js can be called on this thread. */
export function loadCore(): Promise<void> {
  loading ??= compileCore();
  return loading;
}

/** Blocks the thread until the core has loaded, for a synchronous call that cannot wait for `loadCore`. */
export function loadCoreSync(): void {
  while (!compiledModule) {
    const bytes = decodeNextSlice();
    if (bytes) instantiateCore(new WebAssembly.Module(bytes));
  }
}

/** Undefined until the core has loaded. */
export function getCompiledModule(): WebAssembly.Module | undefined {
  return compiledModule;
}

async function compileCore(): Promise<void> {
  while (!compiledModule) {
    const bytes = decodeNextSlice();
    if (bytes) instantiateCore(await WebAssembly.compile(bytes));
    else await yieldToHost();
  }
}

/** A message, because a hidden tab delays each timer by a second. */
function yieldToHost(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

function instantiateCore(module: WebAssembly.Module): void {
  // Does nothing if the core is already instantiated.
  initSync({ module });
  compiledModule ??= module;
}
