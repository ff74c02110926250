import { abortAfter } from "../../core/deadline.ts";
import { hasFailed } from "../../core/verdict.ts";
import { grade } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Mutant } from "../../mutation/mutants.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Program } from "../../program/program.ts";
import { Duel, type Counterexample } from "../../search/duel.ts";
import type { InputSource } from "../../search/input-source.ts";
import { minimise } from "../../search/minimise.ts";
import { Trials } from "../../search/trials.ts";
import { contentText } from "../../store/content.ts";
import type { Oracle } from "../../suite/reference.ts";
import type { Round } from "./pool.ts";

export interface Auditing {
  readonly problem: Problem;
  readonly oracle: Oracle;
  readonly answers: Trials;
  readonly source: InputSource;
  readonly seed: number;
  /** Smallest first, each with the CPU time of the solution that is mutated. */
  readonly cases: readonly (TestCase & { readonly cpuMs: number })[];
  /** The inputs that witnesses are sought among, smallest first. */
  readonly pool: () => Promise<readonly Round[]>;
  /** Why the solution that is mutated cannot run in the fast lane. */
  readonly slowBecause: string | undefined;
  /** Also look for a larger witness. */
  readonly generous: boolean;
}

export type Fate =
  | { readonly killed: true }
  | { readonly killed: false; readonly witness?: Counterexample; readonly larger?: Counterexample };

export type PlacedMutant = Mutant & { readonly path: string };

/** A mutant that passed every case. With a witness, it proves a hole in them. */
export type Surviving = [PlacedMutant, Fate & { killed: false }];

/** A mutant this many times slower than its original is taken for caught, without waiting for the limit. */
const SLOWDOWN = 10;
const CASES_A_ROUND = 16;
const LARGE_CASE_BYTES = 1 << 24;
const SHRINK_MS = 3000;
const LARGER_CHARACTERS = 150;
const MOST_LARGER_CHARACTERS = 5000;

async function isCaught(duel: Duel, { problem, cases }: Auditing): Promise<boolean> {
  const { subject } = duel.contestants;
  const failsForReal = async (testCase: Auditing["cases"][number]): Promise<boolean> => {
    const limits = {
      ...problem.limits,
      timeMs: Math.min(problem.limits.timeMs, Math.max(400, SLOWDOWN * testCase.cpuMs)),
    };
    return hasFailed(
      await grade(duel.services, problem, subject.program, testCase, { limits, cache: "bypass" }),
    );
  };
  for (let next = 0; next < cases.length;) {
    const round = cases
      .slice(next, next + CASES_A_ROUND)
      .filter(({ input }) => input.size < LARGE_CASE_BYTES);
    const known = round.map(({ answer }) => (answer ? contentText(answer) : ""));
    const sightings = await duel.sightings(
      round.map(({ input }) => contentText(input)),
      known,
    );
    for (const sighting of round.length > 0 ? sightings : [{ text: "" }]) {
      const testCase = cases[next++];
      if ((await duel.looksWrong(sighting)) && (await failsForReal(testCase))) return true;
    }
  }
  return false;
}

async function firstWitness(duel: Duel, rounds: readonly Round[]): Promise<Counterexample | undefined> {
  for (const { texts, answers } of rounds) {
    const found = await duel.firstFailure(texts, answers);
    if (found) return found[1];
  }
  return undefined;
}

/** Runs the cases on a mutant, and if it survives them, looks for an input on which it is wrong. */
export async function fateOf(services: Services, auditing: Auditing, program: Program): Promise<Fate> {
  const { problem, oracle, answers, source, seed } = auditing;
  const subject = new Trials(services, problem, { program, limits: problem.limits }, { hasDeepStack: true });
  subject.slowBecause = auditing.slowBecause;
  const duel = new Duel(services, problem, { oracle, answers, subject });
  try {
    if (await isCaught(duel, auditing)) return { killed: true };
    const pool = await auditing.pool();
    const first = await firstWitness(duel, pool);
    if (!first) return { killed: false };
    // One that shows only in bulk or by the clock would take long to shrink, and is the stronger case as it is.
    const isSmallAndQuick =
      first.text.length < MOST_LARGER_CHARACTERS && ["WA", "RE"].includes(first.graded.verdict);
    if (!isSmallAndQuick) return { killed: false, witness: first };
    const witness = await minimise(duel, source, first, {
      enough: abortAfter(SHRINK_MS, services.signal),
      idleBatches: 0,
      seed,
    });
    const middling = pool.filter(
      ({ texts }) =>
        texts[0]?.length < MOST_LARGER_CHARACTERS && (texts.at(-1)?.length ?? 0) > LARGER_CHARACTERS,
    );
    const largestFirst = middling.map(({ texts, answers: known }) => ({
      texts: texts.toReversed(),
      answers: known.toReversed(),
    }));
    return {
      killed: false,
      witness,
      larger: auditing.generous ? await firstWitness(duel, largestFirst) : undefined,
    };
  } finally {
    await subject.close();
  }
}
