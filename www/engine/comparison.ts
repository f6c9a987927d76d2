// Computes the plots of `compare`. They take turns on one engine, so nine need no more memory than one.

import type { ChartData } from "../charts/chart.js";
import { type ComparedScene, listComparedScenes, shareAxes } from "../charts/comparison.js";
import type { ResolvedScene } from "../state/resolved-scene.js";
import type { FullScene } from "../state/scene.js";
import { EngineClient } from "./client.js";
import type { EngineError, ViewRequest } from "./protocol.js";

export interface ComparedPlot extends Omit<ChartData, "palette"> {
  title: string;
  error?: EngineError;
}

export interface ComparedViews {
  /** Differs whenever `getViews` would give other requests for the same scene. */
  viewsKey: string;
  getViews(scene: FullScene): ViewRequest[];
}

interface ComparisonRequest extends ComparedViews {
  base: ResolvedScene;
  scenes: ComparedScene[];
}

interface Round {
  request: ComparisonRequest;
  scenes: ComparedScene[];
  plots: ComparedPlot[];
  hasSharedAxes: boolean;
  startTime: number;
}

/** A round younger than this finishes before the next starts, so that a drag keeps producing complete sets of plots. */
const MAX_UNINTERRUPTED_MS = 250;

export class ComparisonClient {
  /** The last complete round. Plots of two different scenes are never shown together. */
  plots: readonly ComparedPlot[] = [];

  readonly #client = new EngineClient(() => this.#handleUpdate());
  readonly #onUpdate: () => void;
  #request?: ComparisonRequest;
  #round?: Round;

  constructor(onUpdate: () => void) {
    this.#onUpdate = onUpdate;
  }

  get isPending(): boolean {
    return this.#round !== undefined;
  }

  /** The fraction of the plots that are done, once a round has proved slow. */
  get progress(): number | undefined {
    const round = this.#round;
    return round && isSlow(round) ? round.plots.length / round.scenes.length : undefined;
  }

  submitRequest(base: ResolvedScene, views: ComparedViews): void {
    if (base === this.#request?.base && views.viewsKey === this.#request.viewsKey) return;
    this.#request = { ...views, base, scenes: listComparedScenes(base) };
    if (!this.#round || isSlow(this.#round)) this.#startRound(this.#request);
  }

  disconnect(): void {
    this.#request = this.#round = undefined;
    this.plots = [];
    this.#client.disconnect();
  }

  /** Finishes on this thread, because printing does not wait for a worker. Gives up at the first timeout. */
  finishSynchronously(): void {
    for (let previous: unknown; this.#round && this.#round.scenes[this.#round.plots.length] !== previous; ) {
      previous = this.#round.scenes[this.#round.plots.length];
      this.#client.finishSynchronously();
    }
  }

  #startRound(request: ComparisonRequest, zoomedScenes?: ComparedScene[]): void {
    const scenes = zoomedScenes ?? request.scenes;
    this.#round = { request, scenes, plots: [], hasSharedAxes: Boolean(zoomedScenes), startTime: performance.now() };
    this.#client.connect();
    this.#submitNextScene(this.#round);
  }

  #submitNextScene({ request, scenes, plots }: Round): void {
    const scene = scenes[plots.length];
    this.#client.submitRequest(scene, request.getViews(scene.full), false);
  }

  #handleUpdate(): void {
    const [client, round] = [this.#client, this.#round];
    client.markPainted();
    if (!round) return;
    if (!client.isPending) {
      round.plots.push(this.#copyResults(round.scenes[round.plots.length]));
      if (round.plots.length < round.scenes.length) this.#submitNextScene(round);
      else this.#finishRound(round);
    }
    if (isSlow(round)) this.#onUpdate();
  }

  /** The client reuses its objects, and the image's buffer, for the next scene. */
  #copyResults({ title, full: scene }: ComparedScene): ComparedPlot {
    const { error = this.#client.failures.boundary, model, summary, views, image } = this.#client;
    if (error) return { title, scene, views: {}, error };
    const imageCopy = image && new ImageData(image.data.slice(), image.width);
    return { title, scene, views: { ...views }, model: model && { ...model }, summary, image: imageCopy };
  }

  #finishRound(round: Round): void {
    const zoomedScenes = round.hasSharedAxes ? undefined : shareAxes(round.scenes, round.plots);
    this.#round = undefined;
    if (zoomedScenes) {
      this.#startRound(round.request, zoomedScenes);
      return;
    }
    this.plots = round.plots;
    if (this.#request && this.#request !== round.request) this.#startRound(this.#request);
    this.#onUpdate();
  }
}

function isSlow({ startTime }: Round): boolean {
  return performance.now() - startTime > MAX_UNINTERRUPTED_MS;
}
