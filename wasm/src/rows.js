// Bulk conversion of rows of numbers. Reading them from Rust would take one call into JavaScript for each value.

/** The numbers of an array, or `undefined` if it holds anything else. */
export function packNumbers(list) {
  const values = new Float64Array(list.length);
  for (let index = 0; index < list.length; index++) {
    if (typeof list[index] !== "number") return undefined;
    values[index] = list[index];
  }
  return values;
}

/** The values row by row, or `undefined` unless each row is a list of `columnCount` numbers. */
export function packRows(rows, columnCount) {
  const values = new Float64Array(rows.length * columnCount);
  let offset = 0;
  for (const row of rows) {
    if (row?.length !== columnCount) return undefined;
    for (let column = 0; column < columnCount; column++) {
      if (typeof row[column] !== "number") return undefined;
      values[offset++] = row[column];
    }
  }
  return values;
}

export function unpackNumbers(values, start, end) {
  const list = [];
  for (let index = start; index < end; index++) list.push(values[index]);
  return list;
}

export function unpackRows(values, columnCount) {
  const rows = [];
  for (let start = 0; start < values.length; start += columnCount) {
    rows.push(unpackNumbers(values, start, start + columnCount));
  }
  return rows;
}
