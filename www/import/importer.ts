// The state of a figure's imports: the files, and the reader's choices in them.

import type { DataFiles, ImportChoices, ImportReport, Scene, TablePreview, TextFile } from "../../build/wasm.js";
import type { Figure } from "../state/figure.js";
import type { FigureError, SceneChanges } from "../state/scene.js";
import { type ImportSource, parseScene, readSource } from "./input.js";
import { splitSource } from "./source.js";

const MAX_RETAINED_IMPORTS = 10;

export interface TableImport {
  training: DataFiles;
  holdout?: DataFiles;
  preview: TablePreview;
  choices: ImportChoices;
  /** Undefined until the choices have given a table. */
  report?: ImportReport;
  /** Identifies the data that was on screen with these choices. */
  dataKey?: string;
  /** The same, without the held-out file. */
  trainingKey?: string;
}

function getDataKey({ source, classes, axes, preset }: Scene): string {
  return JSON.stringify([source, classes, axes, preset]);
}

export function formatFileNames({ table, labels }: DataFiles): string {
  return labels ? `${table.name} and ${labels.name}` : table.name;
}

/** Thrown into an operation that a newer one has replaced. */
class Superseded extends Error {}

export class TableImporter {
  isBusy = false;
  /** Increases whenever an operation ends, even if it changed nothing. */
  revision = 0;
  /** Newest first, so that the choices follow undo and redo. */
  private imports: TableImport[] = [];
  private unresolved?: TableImport;
  private operationId = 0;

  constructor(
    private readonly figure: Figure,
    private readonly showPanel: () => void,
  ) {}

  /** The import whose data is on screen. */
  get loadedImport(): TableImport | undefined {
    const scene = this.figure.explicitScene;
    const dataKey = getDataKey(scene);
    const exact = this.imports.find((candidate) => candidate.dataKey === dataKey);
    if (exact) return exact;
    // The held-out file may have been removed from the scene since.
    const base = this.imports.find((candidate) => candidate.trainingKey === dataKey);
    if (!base?.report) return undefined;
    return this.retainImport({ ...base, holdout: undefined, report: { ...base.report, holdout: undefined }, dataKey });
  }

  /** A table whose columns could not be inferred, for as long as the data on screen stays the same. */
  get unresolvedImport(): TableImport | undefined {
    return this.unresolved?.dataKey === getDataKey(this.figure.explicitScene) ? this.unresolved : undefined;
  }

  /** Opens a scene, a link, or a table with its optional label and test files. */
  openSource(source: ImportSource): Promise<void> {
    return this.runOperation(async (wait) => {
      const files = await wait(readSource(source));
      const scene = files.length === 1 ? parseScene(files[0]) : undefined;
      if (scene) return void this.figure.replaceScene(scene);
      const [training, holdout] = await wait(this.groupFiles(files));
      const preview = await wait(this.figure.results.callEngine("previewTable", training));
      const hasNumbers = preview.columns.length > 1 && preview.rows.flat().some((cell) => /\d/.test(cell));
      if (hasNumbers) this.showPanel();
      await this.loadImport({ training, holdout, preview, choices: {} }, wait, hasNumbers);
    });
  }

  /** Holds out the rows of `source`, in place of any earlier held-out file. */
  openHoldout(base: TableImport, source: ImportSource): Promise<void> {
    return this.runOperation(async (wait) => {
      const [holdout, surplus] = await wait(readSource(source).then((files) => this.groupFiles(files)));
      if (surplus) throw new Error("Choose one held-out table, or its X and y files.");
      await this.loadImport({ ...base, holdout }, wait);
    });
  }

  changeChoices(base: TableImport, changes: ImportChoices): Promise<void> {
    const choices = { ...base.choices, ...changes };
    return this.runOperation((wait) => this.loadImport({ ...base, choices }, wait, !base.report));
  }

  private async groupFiles(files: TextFile[]): Promise<DataFiles[]> {
    if (files.length === 1) return [{ table: files[0] }];
    const groups = await this.figure.results.callEngine("groupFiles", files);
    return groups.map(([table, labels]) => ({ table: files[table], labels: files[labels ?? -1] }));
  }

  /** If `isResumable`, a failure keeps the choices so far, for the reader to complete. */
  private async loadImport(request: TableImport, wait: Wait, isResumable = false): Promise<void> {
    const { figure } = this;
    const reading = figure.results.callEngine("importTable", request.training, request.holdout, request.choices);
    const { changes, ...report } = await wait(reading).catch((error) => {
      if (isResumable && !(error instanceof Superseded)) {
        this.unresolved = { ...request, dataKey: getDataKey(figure.explicitScene) };
      }
      throw error;
    });
    const overrides: SceneChanges = {};
    for (const key of ["standardize", "shuffle"] as const) {
      const isOverridden = request.report?.preprocessing[key] === !figure.scene[key];
      if (isOverridden) Object.assign(overrides, { [key]: figure.explicitScene[key] });
    }
    if (figure.scene.lesson) {
      figure.leaveLesson();
      this.showPanel();
    }
    if (!figure.change({ ...changes, ...overrides })) return;
    const scene = figure.explicitScene;
    const trainingKey = getDataKey({ ...scene, source: splitSource(scene).training });
    this.retainImport({ ...request, choices: report.choices, report, dataKey: getDataKey(scene), trainingKey });
    this.unresolved = undefined;
  }

  private retainImport(tableImport: TableImport): TableImport {
    this.imports = [tableImport, ...this.imports].slice(0, MAX_RETAINED_IMPORTS);
    return tableImport;
  }

  /** Reports a failure as the figure's error. `wait` throws once a newer operation has started. */
  private async runOperation(operation: (wait: Wait) => Promise<void>): Promise<void> {
    const id = ++this.operationId;
    const wait: Wait = (promise) =>
      promise.finally(() => {
        if (id !== this.operationId) throw new Superseded();
      });
    this.isBusy = true;
    this.figure.requestUpdate();
    try {
      await operation(wait);
    } catch (error) {
      if (error instanceof Superseded) return;
      const { key = "text", message } = error as FigureError;
      this.figure.reportError({ key, message });
    }
    this.isBusy = false;
    this.revision++;
    this.figure.requestUpdate();
  }
}

type Wait = <T>(promise: Promise<T>) => Promise<T>;
