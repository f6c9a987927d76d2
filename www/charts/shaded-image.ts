// A small grid of signed shades from the engine, as an image in the classes' colours.

import type { ShadeGrid } from "../../build/wasm.js";
import { type Palette, parseColor } from "../marks/palette.js";
import type { RasterImage } from "../marks/types.js";

const MAX_SHADE = 127;

const imageCache = new WeakMap<ShadeGrid, { key: string; image: RasterImage }>();

/** The opacity runs from `minOpacity` to `maxOpacity`. A shade of 0 is transparent. */
export function getShadedImage(grid: ShadeGrid, palette: Palette, minOpacity: number, maxOpacity: number): RasterImage {
  const key = [palette.negative, palette.positive, minOpacity, maxOpacity].join();
  const cached = imageCache.get(grid);
  if (cached?.key === key) return cached.image;

  const [negative, positive] = [palette.negative, palette.positive].map(parseColor);
  const data = new Uint8ClampedArray(4 * grid.shades.length);
  grid.shades.forEach((shade, index) => {
    if (shade === 0) return;
    data.set(shade < 0 ? negative : positive, 4 * index);
    data[4 * index + 3] = 255 * (minOpacity + ((maxOpacity - minOpacity) * Math.abs(shade)) / MAX_SHADE);
  });
  const image = { width: grid.side, height: grid.side, data };
  imageCache.set(grid, { key, image });
  return image;
}
