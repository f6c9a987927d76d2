// The main plot: the model's function over the input space, and the data.

import type { ViewRequest } from "../../engine/protocol.js";
import { packColor } from "../../marks/palette.js";
import type { Chart, ChartText } from "../chart.js";
import { type BoundaryData, resolveBoundaryData } from "./data.js";
import { type BoundaryLayers, buildBoundaryLayers } from "./layers.js";
import { getLegend } from "./legend.js";
import { getCaption, getStatus, getTitle } from "./text.js";

export const boundaryChart: Chart<BoundaryLayers> = {
  getRequests(scene, palette, { width, height }) {
    const requests: ViewRequest[] = [{ name: "projection" }];
    if (width > 1 && height > 1)
      requests.unshift({ name: "boundary", width, height, colors: palette.classColors.map(packColor) });
    if (scene.kernel !== "linear" && !scene.hide?.includes("status")) requests.push({ name: "baseline" });
    if (scene.guess) requests.push({ name: "guess" });
    return requests;
  },
  getText: (data) => getBoundaryText(resolveBoundaryData(data)),
  buildLayers: (data, size) => buildBoundaryLayers(resolveBoundaryData(data), size),
};

export function getBoundaryText(data?: BoundaryData): ChartText {
  if (!data) return { title: "The decision boundary", caption: "" };
  return { title: getTitle(data), status: getStatus(data), caption: getCaption(data), legend: getLegend(data) };
}
