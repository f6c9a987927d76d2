/** The direction of each arrow key, in pixels' axes: x to the right and y down. */
export const ARROW_DIRECTIONS: Readonly<Record<string, [number, number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
