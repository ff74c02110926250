import { addNew, thinOut } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { sizeNames } from "../../input/description.ts";
import { drawer, DrawError } from "../../input/draw.ts";
import { printInput } from "../../input/print.ts";
import { styleOfCase } from "../../input/style.ts";
import type { Problem } from "../../problem/problem.ts";
import { fixedBatches, type InputSource } from "../../search/input-source.ts";
import type { Outcome } from "../../search/lanes/lane.ts";
import type { Tester } from "../../search/tester.ts";

/** Inputs with what the oracle prints for them, worked out once for all mutants. */
export interface Round {
  readonly texts: readonly string[];
  readonly answers: readonly Outcome[];
}

const EXTREMES = 9;
const INPUTS_A_LARGE_SIZE = 12;
const MOST_ANSWERS = 16;
const SMALL_CHARACTERS = 100;

/** The largest, smallest and thinnest inputs, and each shape at full size. */
export function extremesOf({ input }: Problem, seed: number): string[] {
  if (!input) return [];
  const draw = drawer(input);
  return Array.from({ length: EXTREMES }, (_, index) => new Random(seed, -1 - index)).flatMap(
    (random, index) => {
      try {
        return [printInput(draw(styleOfCase(index, sizeNames(input).length, random), random))];
      } catch (error) {
        if (error instanceof DrawError) return [];
        throw error;
      }
    },
  );
}

/** A fixed number of inputs, and not a time, so that two audits agree. Throws if the oracle fails on a valid one. */
export async function drawPool(tester: Tester, source: InputSource, seed: number): Promise<Round[]> {
  const { services } = tester;
  const { problem, answers } = tester.setUp;
  const batches: (readonly string[])[] = [];
  for (const { index, isLarge } of fixedBatches(problem)) {
    const { texts } = await source.batch(
      index,
      tester.cost === "process" ? "process" : "call",
      services.signal,
    );
    batches.push(isLarge ? thinOut(texts.toReversed(), INPUTS_A_LARGE_SIZE).toReversed() : texts);
  }
  const seen = new Set<string>();
  const rounds: Round[] = [];
  for (const batch of [...batches, extremesOf(problem, seed)]) {
    const round = { texts: [] as string[], answers: [] as Outcome[] };
    for (let rest = batch.filter((text) => addNew(seen, text)); rest.length > 0;) {
      const outcomes = await answers.run(rest, services.signal);
      for (const [at, expected] of outcomes.entries()) {
        if (expected.kind !== "output") await tester.confirm({ text: rest[at], expected });
        if (expected.kind === "crash" || expected.kind === "hang") continue;
        round.texts.push(rest[at]);
        round.answers.push(expected);
      }
      rest = rest.slice(outcomes.length);
    }
    rounds.push(round);
  }
  return rounds.toSorted((a, b) => (a.texts.at(-1)?.length ?? 0) - (b.texts.at(-1)?.length ?? 0));
}

/** The smallest input for each of several answers. One that is small for its answer takes an unusual way there. */
export function smallestByAnswer(pool: readonly Round[]): string[] {
  const trials = pool.flatMap(({ texts, answers }) =>
    texts.map((text, at) => [answers[at].output, text] as const),
  );
  const small = trials
    .filter(([, text]) => text.length < SMALL_CHARACTERS)
    .toSorted((a, b) => b[1].length - a[1].length);
  return thinOut([...new Map(small).values()], MOST_ANSWERS);
}
