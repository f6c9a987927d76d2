// The lift's chart. For each scene the engine fills either `lift` or `space`, and leaves the other empty.

import type { Chart } from "../chart.js";
import { buildFeaturesLayers, getFeaturesText } from "./features.js";
import type { LiftLayers } from "./layers.js";
import { buildScatterLayers } from "./scatter.js";
import { buildSpaceLayers } from "./space.js";
import { getSpaceText } from "./space-text.js";

export const liftChart: Chart<LiftLayers> = {
  getRequests: () => [{ name: "space" }, { name: "lift" }, { name: "shading" }],

  getText(data) {
    const { lift, space } = data.views;
    if (space) return getSpaceText(data, space);
    return lift ? getFeaturesText(data, lift) : { title: "The lift" };
  },

  buildLayers(data, size) {
    const { lift, space } = data.views;
    if (space) return (space.axisCount === 3 ? buildSpaceLayers : buildScatterLayers)(data, space, size);
    return lift ? buildFeaturesLayers(data, lift, size) : { marks: [], positions: [] };
  },
};
