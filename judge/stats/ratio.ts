import { centreOf, FEWEST_SAMPLES, type Interval } from "./interval.ts";

export type SpeedFinding = "faster" | "slower" | "indistinguishable";

/** A difference smaller than this is not called one, however sure it is. */
export const LEAST_DIFFERENCE = 0.03;

/** Measuring may stop once the interval's ends are this close. */
const TIGHT = 1.05;
const FEWEST_TO_STOP = 10;

/** Times from the same round are compared with each other, so a machine that drifts affects both alike. */
export function ratioOf(times: readonly number[], baseline: readonly number[]): Interval {
  const { estimate, low, high } = centreOf(times.map((time, round) => Math.log(time / baseline[round])));
  return { estimate: Math.exp(estimate), low: Math.exp(low), high: Math.exp(high) };
}

/** It says faster or slower only when the whole interval lies beyond the least difference. */
export function findingOf({ low, high }: Interval, rounds: number): SpeedFinding {
  if (rounds < FEWEST_SAMPLES) return "indistinguishable";
  if (low > 1 + LEAST_DIFFERENCE) return "slower";
  return high < 1 / (1 + LEAST_DIFFERENCE) ? "faster" : "indistinguishable";
}

/** Goes by the interval's width, never by the finding: stopping as soon as there is one would invent findings. */
export function isTight({ estimate, low, high }: Interval, rounds: number): boolean {
  // A solution that takes twice as long need not be measured as finely as one that nearly ties.
  return (
    rounds >= FEWEST_TO_STOP && high / low <= TIGHT + Math.max(0, Math.abs(Math.log(estimate)) - 0.3) / 4
  );
}
