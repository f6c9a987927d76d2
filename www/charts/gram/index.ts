// The Gram panel's chart: the eigenvalues, or the matrix itself.

import type { Size } from "../../marks/types.js";
import type { Chart, ChartData } from "../chart.js";
import { buildEigenvalueLayers, type EigenvalueLayers, type LogRange } from "./bars.js";
import { buildHeatMap } from "./heat-map.js";
import { getEigenvaluesText, getMatrixText } from "./text.js";

export const gramChart = {
  getRequests: (scene: ChartData["scene"]) => [{ name: scene.gram === "matrix" ? "matrix" : "eigenvalues" } as const],

  getText(data: ChartData) {
    const { matrix, eigenvalues } = data.views;
    if (data.scene.gram === "matrix") return matrix ? getMatrixText(data, matrix) : { title: "The Gram matrix" };
    return eigenvalues ? getEigenvaluesText(data, eigenvalues) : { title: "Gram eigenvalues" };
  },

  /** `heldRange` is the eigenvalue axis to keep during a drag. */
  buildLayers(data: ChartData, size: Size, heldRange?: LogRange): EigenvalueLayers {
    const { matrix, eigenvalues } = data.views;
    if (data.scene.gram === "matrix") return { marks: matrix ? buildHeatMap(data, matrix, size) : [], columns: [] };
    return eigenvalues ? buildEigenvalueLayers(data, eigenvalues, size, heldRange) : { marks: [], columns: [] };
  },
} satisfies Chart<EigenvalueLayers>;
