import { hasFailed } from "../../core/verdict.ts";
import type { Graded } from "../../grade/check.ts";
import { grade } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import type { Mutant } from "../../mutation/mutants.ts";
import { rulesFor } from "../../problem/problem.ts";
import type { Program } from "../../program/program.ts";
import { Budget, type Allowance } from "../../search/budget.ts";
import type { InputSource } from "../../search/input-source.ts";
import type { Outcome } from "../../search/lanes/lane.ts";
import { minimise } from "../../search/minimise.ts";
import { Tester, type Counterexample, type TestSetUp } from "../../search/tester.ts";
import { OracleFailure } from "../../suite/reference.ts";
import type { Faults } from "./faults.ts";
import type { Round } from "./pool.ts";
import type { TimedCase } from "./timed-cases.ts";

export interface AuditContext {
  /** Its subject is the solution that is mutated. */
  readonly setUp: TestSetUp;
  readonly source: InputSource;
  readonly seed: number;
  /** The smallest comes first. */
  readonly cases: readonly TimedCase[];
  /** The inputs that witnesses are sought among, smallest first. */
  readonly pool: readonly Round[];
  readonly faults: Faults;
  /** How far each witness is shrunk. */
  readonly shrinking: Allowance;
}

export type PlacedMutant = Mutant & { readonly path: string };

export interface BuiltMutant extends PlacedMutant {
  readonly program: Program;
  /** How many times slower its build is than the plain one, before any mistake is put in. */
  readonly slowdown: number;
}

/** A mutant that passed every case. With a witness, it proves a hole in them. */
export interface SurvivingMutant extends BuiltMutant {
  readonly witness?: Counterexample;
  /** This is the witness as it was before it was shrunk. */
  readonly firstWitness?: Counterexample;
}

export const AUDIT_FOLDER = "audit";

/** What its witness is saved as, which settles the rules that it is sought under. */
export function witnessName({ line, kind }: Mutant): string {
  return `line-${line}-${kind}`;
}

/** A mutant this many times slower than its original is taken for caught, without waiting for the limit. */
const SLOWDOWN = 10;
const LEAST_LIMIT_MS = 100;
const CASES_A_ROUND = 16;
const LARGE_CASE_BYTES = 1 << 24;
const MOST_SHRUNK_CHARACTERS = 5000;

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
async function failsACase(tester: Tester, { cases }: AuditContext, mutant: BuiltMutant): Promise<boolean> {
  const isQuick = ({ cpuMs, input }: TimedCase): boolean =>
    cpuMs < LEAST_LIMIT_MS && input.size < LARGE_CASE_BYTES;
  if (await failsInLane(tester, mutant, cases.filter(isQuick))) return true;
  for (const testCase of cases)
    if (!isQuick(testCase) && (await failsForReal(tester.services, mutant, testCase))) return true;
  return false;
}

async function firstWitness(
  tester: Tester,
  { pool, faults }: AuditContext,
): Promise<Counterexample | undefined> {
  for (const { texts, answers } of pool) {
    for (let from = 0; from < texts.length;) {
      const found = await faults.noting(tester.firstFailure(texts.slice(from), answers.slice(from)));
      if (found && !(found instanceof OracleFailure)) return found[1];
      const failed = found ? texts.indexOf(tester.services.store.text(found.input), from) : -1;
      from = failed < 0 ? texts.length : failed + 1;
    }
  }
  return undefined;
}

async function withWitness(
  tester: Tester,
  context: AuditContext,
  mutant: BuiltMutant,
): Promise<SurvivingMutant> {
  const { source, seed, shrinking } = context;
  const first = await firstWitness(tester, context);
  if (!first) return mutant;
  // One that shows only in bulk or by the clock would take long to shrink, and is the stronger case as it is.
  const isSmallAndQuick =
    first.text.length < MOST_SHRUNK_CHARACTERS && ["WA", "RE"].includes(first.graded.verdict);
  if (!isSmallAndQuick) return { ...mutant, witness: first };
  const witness = await context.faults.noting(
    minimise(tester, source, first, { budget: new Budget(shrinking), idleBatches: 0, seed }),
  );
  return { ...mutant, witness: witness instanceof OracleFailure ? first : witness, firstWitness: first };
}

/** The mutant is the subject, in a lane that is closed after `use`. */
async function inLane<T>(
  services: Services,
  { setUp }: AuditContext,
  mutant: BuiltMutant,
  use: (tester: Tester) => Promise<T>,
): Promise<T> {
  const rules = rulesFor(setUp.problem, `cases/${AUDIT_FOLDER}/${witnessName(mutant)}`);
  const limits = { ...rules.limits, timeMs: Math.ceil(mutant.slowdown * rules.limits.timeMs) };
  const subject = setUp.subject.forVariant(mutant.program, limits);
  return use(new Tester(services, { ...setUp, rules, subject })).finally(() => subject.close());
}

export function isCaught(services: Services, context: AuditContext, mutant: BuiltMutant): Promise<boolean> {
  return inLane(services, context, mutant, (tester) => failsACase(tester, context, mutant));
}

/** Runs the cases on a mutant, and if it survives them, looks for an input on which it is wrong. */
export function tryMutant(
  services: Services,
  context: AuditContext,
  mutant: BuiltMutant,
): Promise<SurvivingMutant | "killed"> {
  return inLane(services, context, mutant, async (tester) =>
    (await failsACase(tester, context, mutant)) ? "killed" : withWitness(tester, context, mutant),
  );
}
