import { sum } from "../core/collections.ts";

export interface GrowthPoint {
  readonly size: number;
  readonly cpuMs: number;
}

export interface GrowthFit {
  /** The e of time = c × size^e. */
  readonly exponent: number;
  /** Where the line meets the time limit; null if it is too flat to. */
  readonly sizeAtLimit: number | null;
}

/** Work below this drowns in the noise of a process's start. */
const LEAST_WORK_MS = 6;
/** Lower-order terms and warming up weigh least at the largest sizes. */
const POINTS_FITTED = 4;
const FLAT = 0.2;

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** A least-squares line through log size and log work. It is undefined when too little was slow enough to measure. */
export function fitGrowth(
  points: readonly GrowthPoint[],
  startUpMs: number,
  limitMs: number,
): GrowthFit | undefined {
  const lastInNoise = points.findLastIndex(
    ({ cpuMs }) => cpuMs - startUpMs < Math.max(LEAST_WORK_MS, startUpMs / 5),
  );
  const fitted = points.slice(lastInNoise + 1).slice(-POINTS_FITTED);
  if (fitted.length < 2) return undefined;
  const xs = fitted.map(({ size }) => Math.log(size));
  const ys = fitted.map(({ cpuMs }) => Math.log(cpuMs - startUpMs));
  const [x, y] = [mean(xs), mean(ys)];
  const exponent =
    mean(xs.map((each, at) => (each - x) * (ys[at] - y))) / mean(xs.map((each) => (each - x) ** 2));
  const reach = Math.exp(x + (Math.log(limitMs - startUpMs) - y) / exponent);
  return { exponent, sizeAtLimit: exponent < FLAT || !(reach < 1e18) ? null : Number(reach.toPrecision(2)) };
}
