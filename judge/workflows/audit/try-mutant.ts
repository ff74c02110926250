import { abortAfter } from "../../core/deadline.ts";
import { hasFailed } from "../../core/verdict.ts";
import { grade } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Mutant } from "../../mutation/mutants.ts";
import { rulesFor } from "../../problem/problem.ts";
import type { Program } from "../../program/program.ts";
import type { InputSource } from "../../search/input-source.ts";
import type { Outcome } from "../../search/lanes/lane.ts";
import { minimise } from "../../search/minimise.ts";
import { Tester, type Counterexample, type TestSetUp } from "../../search/tester.ts";
import type { Round } from "./pool.ts";

export interface AuditContext {
  /** With the solution that is mutated as its subject. */
  readonly setUp: TestSetUp;
  readonly source: InputSource;
  readonly seed: number;
  /** Smallest first, each with the CPU time of the solution that is mutated. */
  readonly cases: readonly (TestCase & { readonly cpuMs: number })[];
  /** The inputs that witnesses are sought among, smallest first. */
  readonly pool: () => Promise<readonly Round[]>;
  /** Also look for a larger witness. */
  readonly wantsLarger: boolean;
}

export type PlacedMutant = Mutant & { readonly path: string };

/** A mutant that passed every case. With a witness, it proves a hole in them. */
export interface SurvivingMutant extends PlacedMutant {
  readonly witness?: Counterexample;
  readonly larger?: Counterexample;
}

export const AUDIT_FOLDER = "audit";

/** What its witness is saved as, which settles the rules that it is sought under. */
export function witnessName({ line, kind }: Mutant): string {
  return `${AUDIT_FOLDER}/line-${line}-${kind}`;
}

/** A mutant this many times slower than its original is taken for caught, without waiting for the limit. */
const SLOWDOWN = 10;
const CASES_A_ROUND = 16;
const LARGE_CASE_BYTES = 1 << 24;
const SHRINK_MS = 3000;
const LARGER_CHARACTERS = 150;
const MOST_LARGER_CHARACTERS = 5000;

async function isCaught(tester: Tester, { cases }: AuditContext): Promise<boolean> {
  const { subject } = tester.setUp;
  const { store } = tester.services;
  const failsForReal = async (testCase: AuditContext["cases"][number]): Promise<boolean> => {
    const { limits: usual } = testCase.rules;
    const limits = { ...usual, timeMs: Math.min(usual.timeMs, Math.max(400, SLOWDOWN * testCase.cpuMs)) };
    return hasFailed(await grade(tester.services, subject.program, testCase, { limits, cache: "bypass" }));
  };
  for (let next = 0; next < cases.length;) {
    const round = cases
      .slice(next, next + CASES_A_ROUND)
      .filter(({ input }) => input.size < LARGE_CASE_BYTES);
    const texts = round.map(({ input }) => store.text(input));
    const known = round.map(({ answer }): Outcome => ({
      kind: "output",
      output: answer ? store.text(answer) : "",
    }));
    const pairs = await tester.outcomes(texts, known);
    for (const pair of round.length > 0 ? pairs : [{ text: "" }]) {
      const testCase = cases[next++];
      if ((await tester.looksWrong(pair, testCase.rules)) && (await failsForReal(testCase))) return true;
    }
  }
  return false;
}

async function firstWitness(tester: Tester, rounds: readonly Round[]): Promise<Counterexample | undefined> {
  for (const { texts, answers } of rounds) {
    const found = await tester.firstFailure(texts, answers);
    if (found) return found[1];
  }
  return undefined;
}

/** Runs the cases on a mutant, and if it survives them, looks for an input on which it is wrong. */
export async function tryMutant(
  services: Services,
  context: AuditContext,
  mutant: PlacedMutant,
  program: Program,
): Promise<SurvivingMutant | "killed"> {
  const { setUp, source, seed } = context;
  const rules = rulesFor(setUp.problem, `cases/${witnessName(mutant)}`);
  const subject = setUp.subject.forVariant(program, rules.limits);
  const tester = new Tester(services, { ...setUp, rules, subject });
  try {
    if (await isCaught(tester, context)) return "killed";
    const pool = await context.pool();
    const first = await firstWitness(tester, pool);
    if (!first) return mutant;
    // One that shows only in bulk or by the clock would take long to shrink, and is the stronger case as it is.
    const isSmallAndQuick =
      first.text.length < MOST_LARGER_CHARACTERS && ["WA", "RE"].includes(first.graded.verdict);
    if (!isSmallAndQuick) return { ...mutant, witness: first };
    const witness = await minimise(tester, source, first, {
      stop: abortAfter(SHRINK_MS, services.signal),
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
    const larger = context.wantsLarger ? await firstWitness(tester, largestFirst) : undefined;
    return { ...mutant, witness, larger };
  } finally {
    await subject.close();
  }
}
