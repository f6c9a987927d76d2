// The `kernel-trick` command: `kernel-trick render SCENE` writes a panel as SVG.

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type RenderOptions, renderSvg } from "kernel-trick/render";

const USAGE = `Usage: kernel-trick render SCENE [--panel NAME] [--width PIXELS] [--height PIXELS] [--output FILE]

Draws one panel of a scene as SVG.

  SCENE         keys in link syntax, such as 'preset=xor&kernel=polynomial'; a whole link; or a scene's JSON file
  --panel       the panel to draw (default: boundary)
  --width       the picture's width (default: 480, or wider for a comparison)
  --height      the picture's height (default: what makes the plot square)
  -o, --output  the SVG file to write (default: standard output)`;

/** An error in the arguments, after which the usage is printed. */
class UsageError extends Error {}

function parseArguments() {
  const text = { type: "string" } as const;
  const options = { panel: text, width: text, height: text, output: { ...text, short: "o" } };
  try {
    return parseArgs({ allowPositionals: true, options: { ...options, help: { type: "boolean", short: "h" } } });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

/** An argument is link syntax if it sets a key and is not named like a JSON file. Otherwise it is a path. */
function readScene(argument: string): string | object {
  if (argument === "" || (argument.includes("=") && !argument.endsWith(".json"))) return argument;
  let scene: unknown;
  try {
    scene = JSON.parse(new TextDecoder().decode(readFileSync(argument)));
  } catch (error) {
    throw new Error(`Cannot read the scene file “${argument}”: ${(error as Error).message}`);
  }
  if (scene?.constructor !== Object) throw new Error(`The scene file “${argument}” must hold a JSON object.`);
  return scene as object;
}

function parseLength(name: string, text?: string): number | undefined {
  if (text !== undefined && !/^\d+$/.test(text))
    throw new UsageError(`--${name} is “${text}”, but must be an integer.`);
  return text === undefined ? undefined : Number(text);
}

async function runCommand(): Promise<void> {
  const { values, positionals } = parseArguments();
  if (values.help) return console.log(USAGE);
  const [command, ...scenes] = positionals;
  if (command !== "render") throw new UsageError(command ? `Unknown command “${command}”.` : "A command is missing.");
  if (scenes.length !== 1) throw new UsageError(`render takes one SCENE, but got ${scenes.length}.`);
  if (/\.(png|pdf|jpe?g|eps)$/i.test(values.output ?? "")) {
    throw new UsageError(`--output is “${values.output}”, but the only format is SVG. rsvg-convert can convert it.`);
  }
  const svg = await renderSvg(readScene(scenes[0]), {
    panel: values.panel as RenderOptions["panel"],
    width: parseLength("width", values.width),
    height: parseLength("height", values.height),
  });
  if (values.output) writeFileSync(values.output, `${svg}\n`);
  else process.stdout.write(`${svg}\n`);
}

try {
  await runCommand();
} catch (error) {
  const isUsageError = error instanceof UsageError;
  console.error(`kernel-trick: ${(error as Error).message}${isUsageError ? `\n\n${USAGE}` : ""}`);
  process.exitCode = isUsageError ? 2 : 1;
}
