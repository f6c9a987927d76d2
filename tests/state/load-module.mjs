// Imports the DOM-free TypeScript modules into Node, as one bundle that shares one core.

import { join } from "node:path";
import { build } from "esbuild";

const { outputFiles } = await build({
  stdin: {
    contents: [
      "engine/runtime",
      "state/controller",
      "state/navigation",
      "state/pending-input",
      "state/undo-history",
      "interactions/plot-controller",
      "marks/scale",
    ]
      .map((name) => `export * from "./${name}.js";`)
      .join("\n"),
    resolveDir: join(import.meta.dirname, "../../www"),
  },
  bundle: true,
  format: "esm",
  write: false,
});

export const modules = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
);
modules.loadCoreSync();

/** A loaded figure. `events` gets "reader" or "author" for each change of scene. */
export function createFigure(scene = {}, events = []) {
  const onSceneChange = (isByReader) => events.push(isByReader ? "reader" : "author");
  const figure = new modules.FigureController({ onUpdate() {}, onSceneChange });
  figure.updateStore((store) => store.load(scene));
  events.length = 0;
  return figure;
}
