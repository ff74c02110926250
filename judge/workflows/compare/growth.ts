import { UsageError } from "../../core/errors.ts";
import { Random } from "../../core/random.ts";
import { hasFailed, type Verdict } from "../../core/verdict.ts";
import { gradeAsOracle } from "../../grade/grade.ts";
import { inOrder } from "../../grade/in-order.ts";
import { countSteps, type Services } from "../../grade/services.ts";
import { newCase, type TestCase } from "../../grade/test-case.ts";
import { largestSize } from "../../input/bounds.ts";
import { ShapedChooser } from "../../input/choose/shaped.ts";
import { drawer } from "../../input/draw.ts";
import { DrawError } from "../../input/model/dead-ends.ts";
import { printInput } from "../../input/model/print.ts";
import { SHAPES } from "../../input/model/shapes.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Program } from "../../program/program.ts";
import { fitGrowth, type GrowthPoint } from "../../stats/growth.ts";
import { firstRejection } from "../../suite/validate.ts";

export interface Growth {
  readonly points: readonly GrowthPoint[];
  /** It is null when the work was too little to measure. Both figures are estimates. */
  readonly exponent: number | null;
  readonly sizeAtLimit: number | null;
  /** Even the longest run was short. A runtime that is still warming up makes growth look flatter than it is. */
  readonly rough: boolean;
  /** The size at which a run first broke a limit or crashed. */
  readonly stoppedAt: { readonly size: number; readonly verdict: Verdict } | null;
}

const STEP = 1.7;
const MOST_SIZES = 18;
const TRIES_A_SIZE = 10;
const REPEATS = 3;
/** A run this long is steady enough to be taken once. */
const LONG_MS = 400;

/** A valid random input in which every size is as near to this one as its bounds allow, if one can be found. */
async function inputOfSize(
  services: Services,
  problem: Problem,
  draw: ReturnType<typeof drawer>,
  size: number,
): Promise<TestCase | undefined> {
  const style = { sizes: ["most"], shape: SHAPES[0], sizeCap: size, marksInCorners: true } as const;
  const random = new Random(size);
  try {
    for (let tries = 0; tries < TRIES_A_SIZE; tries++) {
      const input = services.store.putText(printInput(draw(new ShapedChooser(style, random))));
      const testCase = newCase(problem, `size ${size}`, input);
      if ((await firstRejection(services, testCase)) === undefined) return testCase;
    }
  } catch (error) {
    if (!(error instanceof DrawError)) throw error;
  }
  return undefined;
}

export async function risingInputs(
  services: Services,
  problem: Problem,
): Promise<[size: number, TestCase][]> {
  const { input, file } = problem;
  const largest = input ? largestSize(input) : 0;
  if (!input || largest < 2) {
    throw new UsageError(
      `--growth draws inputs of rising size, so it needs an input: that has a size.\nDescribe the input here${input ? "." : `, or have that done with: judge infer ${problem.id}`}`,
      { file },
    );
  }
  const draw = drawer(input);
  const sizes = new Set([
    1,
    ...Array.from({ length: MOST_SIZES }, (_, step) => Math.ceil(largest / STEP ** step)).toReversed(),
  ]);
  const cases = await inOrder(services, [...sizes], (size, inner) => inputOfSize(inner, problem, draw, size));
  const found = [...sizes].flatMap((size, at): [number, TestCase][] =>
    cases[at] ? [[size, cases[at]]] : [],
  );
  if (found.length > 0) return found;
  throw new UsageError("--growth could draw no valid input.\nNarrow input to what the validator allows.", {
    file,
  });
}

export async function growthOf(
  services: Services,
  problem: Problem,
  program: Program,
  inputs: readonly [number, TestCase][],
): Promise<Growth> {
  const step = countSteps(services, `Growth of ${program.name}`, inputs.length);
  const points: GrowthPoint[] = [];
  let stoppedAt: Growth["stoppedAt"] = null;
  for (const [size, testCase] of inputs) {
    // Noise only ever adds time, so the least of a few runs is the best guess.
    let cpuMs = Infinity;
    for (let run = 0; run < REPEATS && !stoppedAt && (run === 0 || cpuMs < LONG_MS); run++) {
      const { graded } = await gradeAsOracle(services, program, testCase, { cache: "bypass" });
      if (hasFailed(graded)) stoppedAt = { size, verdict: graded.verdict };
      cpuMs = Math.min(cpuMs, graded.run.cpuMs);
    }
    // A run that was stopped for time needs at least that long, which says more than leaving it out.
    if (!stoppedAt || stoppedAt.verdict === "TLE") points.push({ size, cpuMs });
    if (stoppedAt) break;
    step();
  }
  const lastSize = stoppedAt?.verdict === "TLE" ? stoppedAt.size : Infinity;
  const fit = fitGrowth(points, Math.min(...points.map(({ cpuMs }) => cpuMs)), problem.limits.timeMs);
  return {
    points,
    rough: points.every(({ cpuMs }) => cpuMs < LONG_MS),
    exponent: fit?.exponent ?? null,
    sizeAtLimit: fit?.sizeAtLimit ? Math.min(fit.sizeAtLimit, lastSize) : null,
    stoppedAt,
  };
}
