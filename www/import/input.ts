// What the reader opens, drops or pastes: files of data, or a scene.

import { LIMITS } from "../../build/catalog.js";
import type { TextFile } from "../../build/wasm.js";
import { parseLink } from "../state/scene.js";

export type ImportSource = File | readonly File[] | string;

/** Enough for the largest scene, with 26 characters for each number. */
const MAX_SCENE_BYTES = 26 * LIMITS.values;
/** A URL with a fragment, or a fragment alone, on one line. */
const LINK_PATTERN = /^(?:[a-z]+:\/\/[^\s#]*#|#?(?=[a-z\d]+=))(\S*)$/;

export async function readSource(source: ImportSource): Promise<TextFile[]> {
  if (typeof source === "string") return [{ name: "pasted cells", text: source }];
  return Promise.all([source].flat().map(readFile));
}

function readFile(file: File): Promise<TextFile> {
  const maxBytes = isSceneFileName(file.name) ? MAX_SCENE_BYTES : LIMITS.tableBytes;
  if (file.size > maxBytes) {
    throw new Error(`${file.name} has ${(file.size / 1e6).toFixed(1)} MB, but the limit is ${maxBytes / 1e6} MB.`);
  }
  return new Promise((resolve, reject) => {
    // Unlike file.text(), this honours the byte-order mark of a UTF-16 file.
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, text: reader.result as string });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read: ${reader.error?.message}`));
    reader.readAsText(file);
  });
}

function isSceneFileName(name: string): boolean {
  return /\.json$/i.test(name);
}

/** The scene in a JSON file or a link, not yet validated; undefined if `file` is neither. */
export function parseScene({ name, text }: TextFile): object | undefined {
  const fragment = LINK_PATTERN.exec(text.trim())?.[1];
  if (fragment === undefined && !/^\s*{/.test(text) && !isSceneFileName(name)) return;
  const scene = fragment === undefined ? parseJson(name, text) : parseLink(fragment);
  if (Object.keys(scene ?? {}).length === 0)
    throw new Error(`There are no scene keys in ${name}, so nothing was opened.`);
  return scene;
}

function parseJson(name: string, text: string): object {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not a scene in JSON: ${(error as Error).message}`);
  }
}
