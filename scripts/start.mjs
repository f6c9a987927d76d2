// `npm start`: builds, then serves dist/ to this machine alone.

import { join } from "node:path";
import { root } from "./setup.mjs";

await import("./build.mjs");
const server = await (await import("esbuild")).context({});
// Without PORT, this takes the first free port from 8000.
const port = process.env.PORT ? { port: Number(process.env.PORT) } : {};
const address = await server.serve({ servedir: join(root, "dist"), host: "127.0.0.1", ...port });
console.log(`\nOpen http://127.0.0.1:${address.port}/`);
