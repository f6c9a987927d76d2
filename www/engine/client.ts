// Sends one figure's requests to the engine, and accumulates the results.

import {
  type CoreError,
  type Model,
  type ModelData,
  type Scene,
  type Summary,
  unpackModelData,
  WasmEngine,
} from "../../build/wasm.js";
import { type Client, callEngine, postToEngine, registerClient, unregisterClient } from "./connection.js";
import { assembleModel } from "./model.js";
import type { ComputeRequest, EngineCalls, EngineError, EngineUpdate, PackedPoints, ViewRequest } from "./protocol.js";
import type { EngineResults, Views } from "./results.js";

const SYNCHRONOUS_TIMEOUT_MS = 4000;
const MAX_ATTEMPTS = 3;

/** One scene in the forms that a request needs. */
export interface RequestedScene {
  readonly explicit: Scene;
  readonly full: Scene;
  readonly settings: Scene;
  readonly packedPoints: PackedPoints;
}

export class EngineClient implements Client, EngineResults {
  model?: Model;
  summary?: Summary;
  plotted: EngineResults["plotted"] = {};
  image?: ImageData;
  views: Views = {};
  failures: Partial<Record<string, CoreError>> = {};
  error?: EngineError;
  progress?: EngineUpdate["progress"];
  busySince = 0;
  isPending = false;
  lastCompletedScene?: Scene;

  readonly #onUpdate: () => void;
  #figureId?: number;
  #request?: ComputeRequest;
  #scene: RequestedScene = { explicit: {}, full: {}, settings: {}, packedPoints: {} };
  /** The points that the engine already has. */
  #postedPoints?: PackedPoints;
  /** The points of the engine's last model. It sends them only when they change. */
  #modelData: ModelData = { points: [], labels: [] };
  #requestId = 0;
  #restartCount = 0;
  #deferredUpdates: EngineUpdate[] = [];
  #hasUnpaintedImage = false;

  constructor(onUpdate: () => void) {
    this.#onUpdate = onUpdate;
  }

  connect(): void {
    this.#figureId ??= registerClient(this);
  }

  disconnect(): void {
    this.#applyDeferredUpdates();
    if (this.#figureId) unregisterClient(this.#figureId);
    this.#figureId = this.#request = this.#postedPoints = this.progress = undefined;
    this.isPending = false;
  }

  /** Requests `views` of `scene`, unless the last request was the same. */
  submitRequest(scene: RequestedScene, views: ViewRequest[], isGesture: boolean): void {
    if (scene === this.#scene && JSON.stringify(views) === JSON.stringify(this.#request?.views)) return;
    this.#request = {
      requestId: ++this.#requestId,
      settings: scene.settings,
      views,
      isDrag: isGesture || this.isPending,
    };
    this.#scene = scene;
    this.#restartCount = 0;
    this.#postRequest();
  }

  /** Finishes the last request on this thread, because printing does not wait for a worker. */
  finishSynchronously(): void {
    this.#applyDeferredUpdates();
    if (!this.#request || !this.isPending) return;
    const { requestId, views } = this.#request;
    const requestedViews = views.map(({ name }) => name);
    const deadline = performance.now() + SYNCHRONOUS_TIMEOUT_MS;
    const workerModelData = this.#modelData;
    const engine = new WasmEngine();
    engine.setPoints(this.#scene.packedPoints);
    engine.submitRequest(this.#scene.settings, views);
    while (this.isPending && performance.now() < deadline) {
      this.#applyUpdate({ ...engine.runTimeSlice(deadline - performance.now()), requestId, requestedViews });
    }
    engine.free();
    this.#modelData = workerModelData;
  }

  cancel(error: EngineError): void {
    if (this.#figureId) postToEngine({ type: "cancel", figureId: this.#figureId });
    // Updates still in flight now have an outdated requestId.
    this.#requestId++;
    this.isPending = false;
    this.progress = undefined;
    this.error = error;
    this.#onUpdate();
  }

  getPlaceholderText(name: keyof Views, pendingText = ""): string {
    return this.failures[name]?.message ?? (this.error ? "Nothing to show for this scene." : pendingText);
  }

  callEngine<Name extends keyof EngineCalls>(
    name: Name,
    ...args: Parameters<EngineCalls[Name]>
  ): Promise<ReturnType<EngineCalls[Name]>> {
    return callEngine(this.#figureId ?? 0, name, args) as Promise<ReturnType<EngineCalls[Name]>>;
  }

  /** Two images can arrive in one frame and none in the next. Deferring the second keeps a drag's frame rate even. */
  receiveUpdate(update: EngineUpdate): void {
    if (update.pixels) this.#applyDeferredUpdates();
    const isDeferred = this.#deferredUpdates.length > 0 || (update.pixels && this.#hasUnpaintedImage);
    if (isDeferred) this.#deferredUpdates.push(update);
    else this.#applyUpdate(update);
  }

  markPainted(): void {
    this.#hasUnpaintedImage = false;
    this.#applyDeferredUpdates();
  }

  resubmitRequest(): void {
    this.#postedPoints = undefined;
    if (!this.#request) return;
    if (!this.isPending || ++this.#restartCount < MAX_ATTEMPTS) this.#postRequest();
    else this.cancel({ key: "scene", message: `The engine failed ${MAX_ATTEMPTS} times on this scene.` });
  }

  #applyDeferredUpdates(): void {
    for (const update of this.#deferredUpdates.splice(0)) this.#applyUpdate(update);
  }

  #applyUpdate(update: EngineUpdate): void {
    if (update.modelData) this.#modelData = unpackModelData(update.modelData);
    if (update.model) this.plotted = { model: assembleModel(update.model, this.#modelData), summary: update.summary };
    if (update.model && !update.untrained) Object.assign(this, this.plotted);
    this.#applyViews(update);

    const isCurrent = update.requestId === this.#requestId;
    if (isCurrent || this.isPending) {
      if (!this.progress) this.busySince = performance.now();
      this.progress = update.progress;
      this.error = update.error;
    }
    if (isCurrent && !update.progress) {
      this.isPending = false;
      if (!update.error && this.model) {
        // Keys that do not affect training may have changed since the model was fitted.
        this.model.scene = this.#scene.full;
        this.lastCompletedScene = this.#scene.explicit;
      }
    }
    this.#onUpdate();
  }

  #applyViews({ views, failures, pixels, requestedViews }: EngineUpdate): void {
    const selectRequested = <T extends object>(byView: T): T =>
      Object.fromEntries(Object.entries(byView).filter(([name]) => requestedViews.includes(name))) as T;
    this.views = selectRequested(this.views);
    this.failures = selectRequested(this.failures);
    for (const { name, view } of views) {
      Object.assign(this.views, { [name]: view });
      delete this.failures[name];
    }
    if (pixels && this.views.boundary) {
      const figureId = this.#figureId;
      if (this.image && figureId) postToEngine({ type: "recycle", figureId, pixels: this.image.data });
      this.#hasUnpaintedImage = true;
      this.image = new ImageData(pixels, this.views.boundary.size[0]);
    }
    for (const [name, error] of failures) {
      delete this.views[name as keyof Views];
      this.failures[name] = error;
    }
  }

  #postRequest(): void {
    if (!this.#figureId || !this.#request) return;
    this.#request.requestId = this.#requestId;
    this.isPending = true;
    const packedPoints = this.#scene.packedPoints === this.#postedPoints ? undefined : this.#scene.packedPoints;
    this.#postedPoints = this.#scene.packedPoints;
    postToEngine({ type: "compute", figureId: this.#figureId, request: this.#request, packedPoints });
  }
}
