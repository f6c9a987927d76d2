// Runs the engine to completion on the calling thread, for a picture that is drawn without a page.

import { type Band, type CoreError, type ModelData, unpackModelData, WasmEngine } from "../../build/wasm.js";
import type { Chart, ChartData } from "../charts/chart.js";
import { assembleModel } from "../engine/model.js";
import type { Palette } from "../marks/palette.js";
import type { Size } from "../marks/types.js";
import type { ResolvedScene } from "../state/resolved-scene.js";
import { toPublicError } from "../state/scene.js";

const TIME_SLICE_MS = 1000;
/** Fields are sampled more finely than the picture's pixels, so that they stay sharp in print. */
const PIXEL_DENSITY = 2;
const MAX_FIELD_SIDE = 2048;

export type ChartInput = Pick<ResolvedScene, "full" | "settings" | "packedPoints">;

export interface ComputedChart extends ChartData {
  /** The main plot's shading as polygons. */
  bands?: Band[];
}

/** The engine keeps its model between calls, and sends only what changed, so the results accumulate here. */
export class ChartComputer {
  readonly #engine = new WasmEngine();
  #results: Omit<ChartData, "scene" | "palette"> = { views: {} };
  #modelData?: ModelData;
  #failures = new Map<string, CoreError>();

  constructor(
    private readonly chart: Chart,
    private readonly palette: Palette,
  ) {}

  /** Throws the core's error if the model or the chart's first view cannot be computed. */
  compute({ full, settings, packedPoints }: ChartInput, { width, height }: Size): ComputedChart {
    const density = Math.min(PIXEL_DENSITY, MAX_FIELD_SIDE / Math.max(width, height));
    const pixelSize = { width: Math.round(width * density), height: Math.round(height * density) };
    const requests = this.chart.getRequests(full, this.palette, pixelSize);
    this.#engine.setPoints(packedPoints);
    this.#engine.submitRequest(settings, requests);
    while (this.#runTimeSlice());
    const failure = this.#failures.get(requests[0]?.name);
    if (failure) throw toPublicError(failure);
    const { model, views } = this.#results;
    const bands = views.boundary && this.#engine.traceBands(width, height);
    return { ...this.#results, bands, model: model && { ...model, scene: full }, scene: full, palette: this.palette };
  }

  free(): void {
    this.#engine.free();
  }

  /** Returns whether work remains. */
  #runTimeSlice(): boolean {
    const update = this.#engine.runTimeSlice(TIME_SLICE_MS);
    if (update.error) throw toPublicError(update.error);
    const results = { ...this.#results, views: { ...this.#results.views } };
    if (update.modelData) this.#modelData = unpackModelData(update.modelData);
    if (update.model && this.#modelData) {
      Object.assign(results, { model: assembleModel(update.model, this.#modelData), summary: update.summary });
    }
    for (const { name, view } of update.views) {
      Object.assign(results.views, { [name]: view });
      this.#failures.delete(name);
    }
    for (const [name, error] of update.failures) {
      Reflect.deleteProperty(results.views, name);
      this.#failures.set(name, error);
    }
    const [width, height] = results.views.boundary?.size ?? [0, 0];
    if (update.pixels) results.image = { data: update.pixels, width, height };
    this.#results = results;
    return Boolean(update.progress);
  }
}
