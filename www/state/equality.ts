/** Structural equality of arrays, plain objects and primitives. */
export function isDeepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isDeepEqual(item, b[index]));
  }
  return a?.constructor === Object && b?.constructor === Object && isDeepEqual(Object.entries(a), Object.entries(b));
}
