// `npm run build`: writes dist/. With `-- --development`, it skips the steps that only reduce the size.

import { installTools } from "./setup.mjs";

installTools();
const options = { isDevelopment: process.argv.includes("--development") };
// Imported only now, because they need the packages that were just installed.
await (await import("./wasm.mjs")).buildWasm(options);
await (await import("./bundle.mjs")).bundleAll(options);
