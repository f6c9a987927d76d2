// The classic script: the same, as the global `KernelTrick`.

import { load } from "./index.js";

Object.assign(globalThis, { KernelTrick: { load } });
