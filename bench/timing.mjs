// Timing and tables for the benchmarks.

/**
 * The shortest time of each task, in milliseconds, with its result. The tasks take turns, so that a busy moment
 * on the machine slows them alike. They run `minRoundCount` times, and then again until `budgetMs` milliseconds are spent.
 * @template {unknown[]} Results
 * @param {{ [K in keyof Results]: () => Results[K] }} tasks
 * @returns {{ [K in keyof Results]: { ms: number, result: Results[K] } }}
 */
export function measureInterleaved(tasks, { minRoundCount = 3, budgetMs = 500 } = {}) {
  const best = tasks.map(() => ({ ms: Infinity, result: /** @type {unknown} */ (undefined) }));
  const end = performance.now() + budgetMs;
  for (let round = 0; round < minRoundCount || performance.now() < end; round++) {
    tasks.forEach((task, k) => {
      // A quick task runs several times in a row, because its first run finds the caches cold.
      const turnEnd = performance.now() + budgetMs / 25;
      do {
        const start = performance.now();
        const result = task();
        best[k] = { ms: Math.min(best[k].ms, performance.now() - start), result };
      } while (performance.now() < turnEnd);
    });
  }
  return /** @type {never} */ (best);
}

/**
 * Two or three significant digits.
 * @param {number} value
 */
export const formatNumber = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 10 ? 2 : 3 });

/**
 * Prints a Markdown table under a heading, each row as soon as it is ready.
 * @param {string} heading
 * @param {string[]} columns
 * @param {Iterable<(string | number)[]>} rows
 */
export function printTable(heading, columns, rows) {
  const formatRow = (/** @type {(string | number)[]} */ cells) => `| ${cells.join(" | ")} |`;
  console.log(`\n### ${heading}\n\n${formatRow(columns)}\n${formatRow(columns.map(() => "---"))}`);
  for (const row of rows) console.log(formatRow(row));
}

/** @typedef {{ work: string, target: number, referenceMs: number, coreMs: number }} Comparison */

/**
 * Prints the core's speed as a multiple of a reference's.
 * @param {string} heading
 * @param {Comparison[]} comparisons
 */
export function printComparisons(heading, comparisons) {
  const rows = comparisons.map(({ work, target, referenceMs, coreMs }) => {
    const ratio = referenceMs / coreMs;
    return [work, ...[referenceMs, coreMs, ratio].map(formatNumber), ratio < target ? `${target}: missed` : target];
  });
  printTable(heading, ["Work", "Reference, ms", "Core, ms", "Times faster", "Target"], rows);
}
