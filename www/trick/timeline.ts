// The steps of "Watch the trick", and the state of its picture at each moment.

export interface Step {
  name: string;
  startSeconds: number;
  /** The moment that stands for the whole step when motion is reduced. */
  stillSeconds: number;
}

export const STEPS: readonly Step[] = [
  { name: "A line fails", startSeconds: 0, stillSeconds: 4.4 },
  { name: "Lift", startSeconds: 5, stillSeconds: 9.5 },
  { name: "Cut", startSeconds: 10, stillSeconds: 13.5 },
  { name: "Drop back", startSeconds: 14.5, stillSeconds: 18.5 },
  { name: "The trick", startSeconds: 19, stillSeconds: 21 },
];
export const DURATION_SECONDS = 21;

/** Every field runs from 0 to 1. */
export interface Pose {
  /** The progress through the lines that are tried. */
  lineProgress: number;
  lineOpacity: number;
  /** 0 looks down on the plane, and 1 looks from the side. */
  tilt: number;
  rotation: number;
  morph: number;
  gridOpacity: number;
  /** 0 is below the points, and 1 is at the cut. */
  planeProgress: number;
  planeOpacity: number;
  cutOpacity: number;
}

export function getStepIndex(seconds: number): number {
  return STEPS.filter(({ startSeconds }) => startSeconds <= seconds).length - 1;
}

export function getPose(seconds: number): Pose {
  /** An eased ramp from 0 at `start` to 1 at `end`. */
  const ramp = (start: number, end: number) => {
    const fraction = Math.min(Math.max((seconds - start) / (end - start), 0), 1);
    return fraction * fraction * (3 - 2 * fraction);
  };
  return {
    lineProgress: ramp(0.2, 4),
    lineOpacity: 1 - ramp(4.6, 5.1),
    tilt: ramp(5, 7.4) - ramp(16.2, 18.4),
    rotation: ramp(5, 14) - ramp(15, 18.4),
    morph: ramp(6.3, 9.3) - ramp(14.6, 17.2),
    gridOpacity: ramp(5, 6) - ramp(17.6, 18.5),
    planeProgress: ramp(10.2, 12.4),
    planeOpacity: ramp(10, 10.6) - ramp(14.4, 15.2),
    cutOpacity: ramp(12.2, 13),
  };
}
