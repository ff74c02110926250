import { abortAfter } from "../../core/deadline.ts";
import { hasFailed } from "../../core/verdict.ts";
import type { Graded } from "../../grade/check.ts";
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

/** With the CPU time of the solution that is mutated. */
export type TimedCase = TestCase & { readonly cpuMs: number };

export interface AuditContext {
  /** With the solution that is mutated as its subject. */
  readonly setUp: TestSetUp;
  readonly source: InputSource;
  readonly seed: number;
  /** Smallest first. */
  readonly cases: readonly TimedCase[];
  /** The inputs that witnesses are sought among, smallest first. */
  readonly pool: () => Promise<readonly Round[]>;
  /** Also look for a larger witness. */
  readonly wantsLarger: boolean;
}

export type PlacedMutant = Mutant & { readonly path: string };

export interface BuiltMutant extends PlacedMutant {
  readonly program: Program;
  /** How many times slower its build is than the plain one, before any mistake is put in. */
  readonly slowdown: number;
}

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
const LEAST_LIMIT_MS = 100;
const CASES_A_ROUND = 16;
const LARGE_CASE_BYTES = 1 << 24;
const SHRINK_MS = 3000;
const LARGER_CHARACTERS = 150;
const MOST_LARGER_CHARACTERS = 5000;

async function failsForReal(
  services: Services,
  { program, slowdown }: BuiltMutant,
  testCase: TimedCase,
): Promise<boolean> {
  const { limits: usual } = testCase.rules;
  const timeMs = Math.min(
    slowdown * usual.timeMs,
    Math.max(LEAST_LIMIT_MS, SLOWDOWN * slowdown * testCase.cpuMs),
  );
  const within = (limitMs: number): Promise<Graded> =>
    grade(services, program, testCase, { limits: { ...usual, timeMs: Math.ceil(limitMs) }, cache: "bypass" });
  const graded = await within(timeMs);
  // On a busy machine, so short a limit may run out by the clock alone.
  return hasFailed(
    graded.run.killedFor === "wall" && graded.run.cpuMs <= timeMs
      ? await within(slowdown * usual.timeMs)
      : graded,
  );
}

async function failsInLane(
  tester: Tester,
  mutant: BuiltMutant,
  cases: readonly TimedCase[],
): Promise<boolean> {
  const { services } = tester;
  const { store } = services;
  for (let next = 0; next < cases.length;) {
    const round = cases.slice(next, next + CASES_A_ROUND);
    const texts = round.map(({ input }) => store.text(input));
    const known = round.map(({ answer }): Outcome => ({
      kind: "output",
      output: answer ? store.text(answer) : "",
    }));
    for (const pair of await tester.outcomes(texts, known)) {
      const testCase = cases[next++];
      if ((await tester.looksWrong(pair, testCase.rules)) && (await failsForReal(services, mutant, testCase)))
        return true;
    }
  }
  return false;
}

/** A lane gives up soon on a mutant that loops, so it is for the quick cases alone. */
async function isCaught(tester: Tester, { cases }: AuditContext, mutant: BuiltMutant): Promise<boolean> {
  const isQuick = ({ cpuMs, input }: TimedCase): boolean =>
    cpuMs < LEAST_LIMIT_MS && input.size < LARGE_CASE_BYTES;
  if (await failsInLane(tester, mutant, cases.filter(isQuick))) return true;
  for (const testCase of cases)
    if (!isQuick(testCase) && (await failsForReal(tester.services, mutant, testCase))) return true;
  return false;
}

async function firstWitness(tester: Tester, rounds: readonly Round[]): Promise<Counterexample | undefined> {
  for (const { texts, answers } of rounds) {
    const found = await tester.firstFailure(texts, answers);
    if (found) return found[1];
  }
  return undefined;
}

async function withWitness(
  tester: Tester,
  context: AuditContext,
  mutant: BuiltMutant,
): Promise<SurvivingMutant> {
  const { source, seed } = context;
  const pool = await context.pool();
  const first = await firstWitness(tester, pool);
  if (!first) return mutant;
  // One that shows only in bulk or by the clock would take long to shrink, and is the stronger case as it is.
  const isSmallAndQuick =
    first.text.length < MOST_LARGER_CHARACTERS && ["WA", "RE"].includes(first.graded.verdict);
  if (!isSmallAndQuick) return { ...mutant, witness: first };
  const witness = await minimise(tester, source, first, {
    stop: abortAfter(SHRINK_MS, tester.services.signal),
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
}

/** Runs the cases on a mutant, and if it survives them, looks for an input on which it is wrong. */
export async function tryMutant(
  services: Services,
  context: AuditContext,
  mutant: BuiltMutant,
): Promise<SurvivingMutant | "killed"> {
  const { setUp } = context;
  const rules = rulesFor(setUp.problem, `cases/${witnessName(mutant)}`);
  const limits = { ...rules.limits, timeMs: Math.ceil(mutant.slowdown * rules.limits.timeMs) };
  const subject = setUp.subject.forVariant(mutant.program, limits);
  const tester = new Tester(services, { ...setUp, rules, subject });
  try {
    return (await isCaught(tester, context, mutant)) ? "killed" : await withWitness(tester, context, mutant);
  } finally {
    await subject.close();
  }
}
