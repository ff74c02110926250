import { addNew } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { sizeNames } from "../../input/description.ts";
import { drawer, DrawError } from "../../input/draw.ts";
import { printInput } from "../../input/print.ts";
import { styleOfCase } from "../../input/style.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Duel } from "../../search/duel.ts";
import { fixedBatches, type InputSource } from "../../search/input-source.ts";

/** Inputs with what the oracle prints for them, worked out once for all mutants. */
export interface Round {
  readonly texts: readonly string[];
  readonly answers: readonly string[];
}

const EXTREMES = 9;
const INPUTS_A_RUNG = 12;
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
export async function drawPool(duel: Duel, source: InputSource, seed: number): Promise<Round[]> {
  const { problem, services, contestants } = duel;
  const batches: (readonly string[])[] = [];
  for (const { index, isRung } of fixedBatches(problem)) {
    const { texts } = await source.batch(index, duel.inLane, services.signal);
    batches.push(
      isRung
        ? texts.filter((_, at) => (texts.length - 1 - at) % Math.ceil(texts.length / INPUTS_A_RUNG) === 0)
        : texts,
    );
  }
  const seen = new Set<string>();
  const rounds: Round[] = [];
  for (const batch of [...batches, extremesOf(problem, seed)]) {
    const round = { texts: [] as string[], answers: [] as string[] };
    for (let rest = batch.filter((text) => addNew(seen, text)); rest.length > 0;) {
      const outputs = problem.interactor
        ? rest.map(() => "")
        : await contestants.answers.run(rest, services.signal);
      for (const [at, output] of outputs.entries()) {
        if (output === null) await duel.confirm({ text: rest[at], expected: output });
        else {
          round.texts.push(rest[at]);
          round.answers.push(output);
        }
      }
      rest = rest.slice(outputs.length);
    }
    rounds.push(round);
  }
  return rounds.toSorted((a, b) => (a.texts.at(-1)?.length ?? 0) - (b.texts.at(-1)?.length ?? 0));
}

/** The smallest input for each of several answers. One that is small for its answer takes an unusual way there. */
export function smallestByAnswer(pool: readonly Round[]): string[] {
  const trials = pool.flatMap(({ texts, answers }) => texts.map((text, at) => [answers[at], text] as const));
  const small = trials
    .filter(([, text]) => text.length < SMALL_CHARACTERS)
    .toSorted((a, b) => b[1].length - a[1].length);
  const texts = [...new Map(small).values()];
  return texts.filter((_, at) => at % Math.ceil(texts.length / MOST_ANSWERS) === 0);
}
