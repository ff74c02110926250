import { expect, test } from "vitest";
import { Random } from "../core/random.ts";
import { fitGrowth } from "./growth.ts";
import { centreOf } from "./interval.ts";
import { findingOf, isTight, ratioOf } from "./ratio.ts";

/** Measures as `compare` does, for up to 50 rounds, on a machine with 10% noise, outliers and drift. */
function simulate(trueRatio, seed) {
  const random = new Random(seed);
  const noise = () => (1 + 0.2 * random.fraction()) * (random.chance(0.1) ? 2 : 1);
  const [times, baseline] = [[], []];
  do {
    const drift = 1 + times.length / 20;
    times.push(trueRatio * drift * noise());
    baseline.push(drift * noise());
  } while (times.length < 50 && !isTight(ratioOf(times, baseline), times.length));
  const ratio = ratioOf(times, baseline);
  return {
    covers: ratio.low <= trueRatio && trueRatio <= ratio.high,
    finding: findingOf(ratio, times.length),
  };
}

const share = (trueRatio, holds) =>
  Array.from({ length: 200 }, (_, seed) => simulate(trueRatio, seed)).filter(holds).length / 200;

test("the interval leaves out as many pairwise means as the signed-rank tables say", () => {
  // Powers of two make every pairwise mean different. The two-sided 5% values for 6, 10 and 20 are 0, 8 and 52.
  for (const [count, critical] of [
    [6, 0],
    [10, 8],
    [20, 52],
  ]) {
    const values = Array.from({ length: count }, (_, index) => 2 ** index);
    const means = values.flatMap((a, index) => values.slice(index).map((b) => (a + b) / 2));
    expect(means.filter((mean) => mean < centreOf(values).low)).toHaveLength(critical);
  }
});

test("the interval holds the true ratio about 95 times in 100", () => {
  expect(share(1.2, ({ covers }) => covers)).toBeGreaterThanOrEqual(0.92);
});

test("equals are indistinguishable, and 30% is found, in either direction", () => {
  expect(share(1, ({ finding }) => finding === "indistinguishable")).toBeGreaterThanOrEqual(0.99);
  expect(share(1.3, ({ finding }) => finding === "slower")).toBeGreaterThanOrEqual(0.95);
  expect(share(1 / 1.3, ({ finding }) => finding === "faster")).toBeGreaterThanOrEqual(0.95);
});

test("a difference that is sure but tiny is not called one, and nor is one from too few rounds", () => {
  expect(findingOf({ estimate: 1.02, low: 1.019, high: 1.021 }, 50)).toBe("indistinguishable");
  expect(findingOf({ estimate: 2, low: 2, high: 2 }, 5)).toBe("indistinguishable");
});

test.for([1, 2, 3])("growth with exponent %i is found under a start-up cost", (exponent) => {
  const points = [10, 100, 200, 400, 800].map((size) => ({
    size,
    cpuMs: 40 + 490 * (size / 800) ** exponent,
  }));
  const fit = fitGrowth(points, 40, 2000);
  expect(fit.exponent).toBeCloseTo(exponent);
  expect(fit.sizeAtLimit / (800 * 4 ** (1 / exponent))).toBeCloseTo(1, 1);
});

test("growth that is lost in the noise is not guessed at", () => {
  expect(
    fitGrowth(
      [
        { size: 10, cpuMs: 41 },
        { size: 100, cpuMs: 44 },
      ],
      40,
      2000,
    ),
  ).toBeUndefined();
});
