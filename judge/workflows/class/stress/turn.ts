// One program's turn: the others' failing inputs, then new ones, and then shrinking.
import type { Content } from "../../../core/content.ts";
import { KIB } from "../../../core/units.ts";
import { hasFailed } from "../../../core/verdict.ts";
import { grade } from "../../../grade/grade.ts";
import { Budget, type Allowance } from "../../../search/budget.ts";
import { Counts } from "../../../search/counts.ts";
import { hunt } from "../../../search/hunt.ts";
import type { Counterexample, Tester } from "../../../search/tester.ts";
import { answerOrBlame, OracleFailure } from "../../../suite/reference.ts";
import { budgetToShrink, shrunkAlike } from "../../stress/shrinking.ts";
import { keepCase, readCase } from "../shown-case.ts";
import { isClearFailure, type CommonHunt } from "./common.ts";
import { withOwnInputs } from "./inputs.ts";
import { bySize, SHORT_BYTES, type Pool, type Witness } from "./pool.ts";
import type { Failure, HuntedProgram } from "./programs.ts";
import { keepsTraceOf } from "./secrets.ts";

export interface Turn {
  readonly common: CommonHunt;
  readonly pool: Pool;
  readonly program: HuntedProgram;
  readonly tester: Tester;
  readonly allowance: Allowance;
  /** No later turn brings new inputs. */
  readonly isLast: boolean;
  /** It has no use under a count of inputs. */
  readonly shrinkMs: number;
  /** It ends the search at once, even in the middle of a run. */
  readonly cut: AbortSignal;
  /** It ends the shrinking. */
  readonly stop: AbortSignal;
}

export const MOST_REPORTED_BYTES = 64 * KIB;
/** The others' inputs lead out of a local least too, so few new ones are drawn for that. */
const IDLE_BATCHES = 12;
/** So many turns may go on shrinking one failure. Each step towards a TLE is a long wait. */
const SHRINKS = { usual: 6, slow: 2 };
/** A program that is only slow takes about its time limit on each trial, which notional work does not count. */
const SLOW_TRIALS = 16;

/** Gives the others' inputs that it has yet to get, and that would be better than what it has. */
export function unmet({ shared }: Pool, { met, failure }: HuntedProgram): Witness[] {
  return [...shared].filter((each) => !met.has(each) && (!failure || bySize(each, failure.witness) < 0));
}

/** A search does not run a TLE again as marking does. Where the machine may have had a part in it, this does. */
export async function stands(
  { services, setUp }: Tester,
  { testCase, graded }: Counterexample,
): Promise<boolean> {
  if (graded.verdict !== "TLE" || (graded.run.killedFor === "cpu" && testCase.input.size <= SHORT_BYTES))
    return true;
  const again = await grade(services, setUp.subject.program, testCase);
  return hasFailed(again) && again.verdict !== "JE" && isClearFailure(again);
}

/** There is none if it does not stand, or if the reference cannot answer an input that was shrunk without it. */
async function failureOf(turn: Turn, found: Counterexample, isShrunk: boolean): Promise<Failure | undefined> {
  const { common, pool, program, tester } = turn;
  const { services, setUp } = tester;
  const { graded, text } = found;
  let testCase = { ...found.testCase, rules: common.rules };
  try {
    if (common.oracle && !testCase.answer)
      ({ testCase } = await answerOrBlame(services, setUp.problem, common.oracle, testCase, "bypass"));
  } catch (error) {
    if (!(error instanceof OracleFailure)) throw error;
    if (setUp.oracle) return undefined;
  }
  if (!(await stands(tester, found))) return undefined;
  const witness = pool.witnessOf(text);
  program.met.add(witness);
  program.fails.add(witness);
  return {
    witness,
    verdict: graded.verdict,
    message: program.built.tidy(graded.message),
    expected: testCase.answer ? services.store.text(testCase.answer, MOST_REPORTED_BYTES) : "",
    actual: services.store.text(graded.output ?? graded.run.stdout, MOST_REPORTED_BYTES),
    shown: readCase(services, await keepCase(services, program.built, testCase, graded)),
    isShrunk,
  };
}

async function meetOthers(
  { pool, program, tester, cut }: Turn,
  budget: Budget,
): Promise<Counterexample | undefined> {
  const others = unmet(pool, program).toSorted(bySize);
  const texts = others.map(({ input }) => tester.services.store.text(input));
  let isWhole = true;
  const [, found] =
    (await tester.until(cut).firstFailure(texts, undefined, {
      goesOn: () => (isWhole = budget.msLeft > 0),
      onTried: (at) => program.met.add(others[at]),
      onInvalid: () => {},
    })) ?? [];
  if (!found && isWhole) for (const each of others) program.met.add(each);
  return found;
}

async function huntOn(
  { common, program, tester, cut }: Turn,
  budget: Budget,
): Promise<Counterexample | undefined> {
  const source = withOwnInputs(await common.inputs(), common.scope, program.built.program, common.seed);
  // One for the whole hunt would remember every input, for each student.
  const counts = new Counts(common.exercise.problem.input);
  const { fallbackReason } = program.lane;
  const { batches } = program;
  counts.batches = batches;
  const found = await hunt(tester.until(cut), source, counts, budget, {
    onBatch: () => {},
    graceMs: Infinity,
  });
  if (program.lane.fallbackReason !== fallbackReason) program.tried = program.largestSize = 0;
  // A batch that was cut may hold the input that it hangs on.
  program.batches = cut.aborted
    ? Math.max(batches, counts.batches - tester.services.runner.jobs)
    : counts.batches;
  program.tried += counts.tried;
  program.largestSize = Math.max(program.largestSize, counts.sizes.at(-1)?.upTo ?? 0);
  return found;
}

async function shrink(
  turn: Turn,
  first: Counterexample,
  idleBatches = IDLE_BATCHES,
): Promise<Failure | undefined> {
  const { common, tester, allowance, shrinkMs, stop } = turn;
  const isSlow = first.graded.verdict === "TLE" && first.testCase.input.size > SHORT_BYTES;
  const counted = isSlow ? new Budget({ inputs: SLOW_TRIALS }) : budgetToShrink(new Budget({}));
  const budget = allowance.timeMs === undefined ? counted : new Budget({ timeMs: shrinkMs });
  const options = { seed: common.seed, stop };
  const smallest = await shrunkAlike(tester, await common.inputs(), first, budget, options, idleBatches);
  return failureOf(turn, smallest, !budget.isSpent && !stop.aborted);
}

function keep({ pool, program }: Turn, failure: Failure | undefined): void {
  if (!failure) return;
  program.failure = failure;
  if (failure.isShrunk) program.shrinksLeft = 0;
  if (program.shrinksLeft === 0 || failure.witness.input.size <= SHORT_BYTES) pool.share(failure.witness);
}

/** What the hunt does not come upon, a case that the program failed may lead to. */
async function shrinkFailedCase(turn: Turn, input: Content): Promise<void> {
  const { common, program, tester, cut } = turn;
  const text = tester.services.store.text(input);
  const first = await tester
    .until(cut)
    .confirm({ text })
    .finally(() => (program.failedCase = cut.aborted ? program.failedCase : undefined));
  const failure = first && (await shrink(turn, first));
  if (!failure) return;
  const small = tester.services.store.text(failure.witness.input);
  const tells = !failure.isShrunk || common.secrets.has(small) || keepsTraceOf(small, text);
  if (common.secrets.holds(input) && tells) program.secretFailure = failure;
  else keep(turn, failure);
}

export async function takeTurn(turn: Turn): Promise<void> {
  const { common, pool, program, tester, allowance, isLast, cut } = turn;
  const { store } = tester.services;
  const budget = new Budget(allowance);
  const known = await meetOthers(turn, budget);
  const mayHunt = !known && !program.failure && !budget.isSpent;
  if (mayHunt) program.inputsSpent += allowance.inputs ?? 0;
  let found = known ?? (mayHunt ? await huntOn(turn, budget) : undefined);
  const isSlow = found?.graded.verdict === "TLE";
  if (found) {
    const failure = await failureOf(turn, found, false);
    if (!failure) return;
    program.failure = failure;
    program.shrinksLeft = isSlow ? SHRINKS.slow : SHRINKS.usual;
    // Before it is shrunk, an input tends to catch more mistakes at once, and so makes for fewer new cases.
    if (isSlow || (program.hasFullMarks && failure.witness.input.size <= SHORT_BYTES))
      pool.share(failure.witness);
  }
  const { failure, failedCase } = program;
  if (failure && program.shrinksLeft > 0 && !cut.aborted) {
    program.shrinksLeft--;
    found ??= await tester.until(cut).confirm({ text: store.text(failure.witness.input) });
    keep(turn, found && (await shrink(turn, found, known && common.scope.input ? 0 : IDLE_BATCHES)));
    if (allowance.timeMs === undefined || !found) program.shrinksLeft = 0;
  } else if (!failure && failedCase && (isLast || program.turns > 0))
    await shrinkFailedCase(turn, failedCase.input);
}
