// What an audit has shown, as plain data that is also its JSON.
import { showCall } from "../../core/call.ts";
import type { JudgeError } from "../../core/errors.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { namesOfThoseWith } from "../../program/language.ts";
import type { WrongBound } from "../../statement/index.ts";
import { isDueToUnread } from "../../suite/reference.ts";
import type { RightSolutionsResult } from "./disputes.ts";
import type { ReferenceFault } from "./faults.ts";
import type { UnconfirmedCase } from "./fix.ts";
import type { AuditInputs } from "./gather-inputs.ts";
import type { HuntedSolution } from "./hunt-solutions.ts";
import type { AttacksMade } from "./large/large-inputs.ts";
import { noAdvice, type LimitAdvice } from "./limit-advice.ts";
import type { BuiltMutants } from "./mutants/build-mutants.ts";
import type { PlacedMutant } from "./mutants/mutant.ts";
import type { MutantTrial } from "./mutants/trial.ts";
import { hasWrongChecker, type ProbedChecker } from "./probe-checker.ts";
import type { ProbedValidators } from "./probe-validator.ts";
import type { Schedule } from "./schedule.ts";
import { NO_INPUT_MEETS, type Scope } from "./scopes.ts";
import { canMakeInputs, type AuditSetUp } from "./set-up.ts";

export interface Survivor {
  readonly file: string;
  readonly line: number;
  readonly change: string;
  /** An input on which the mutant is wrong. Without one, it may be equivalent to the original. */
  readonly witness: string | null;
  readonly isWitnessCut?: true;
  /** In a function problem, this is the witness as a call. */
  readonly call?: string;
  readonly verdict: Verdict | null;
  readonly message: string | null;
}

export interface AuditedSubtask {
  readonly name: string;
  /** It had so many cases, and `fix` added so many. */
  readonly cases: number;
  readonly added: number;
  /** These earn its points, and are wrong within its bounds. */
  readonly holes: readonly Survivor[];
  readonly openHoles: number;
  /** Why it was not audited; null if it was. */
  readonly whyNot: string | null;
}

export interface AuditResult {
  readonly problem: string;
  readonly solution: string;
  readonly seed: number;
  readonly cases: number;
  /** So many were tried to the end. */
  readonly mutants: number;
  /** Why there are no mutants; null if there are some. */
  readonly whyNoMutants: string | null;
  /** Mutants past the limit or the budget, which were not tried. */
  readonly untried: number;
  /** Mutants in functions that no input reached, which were not tried. */
  readonly unreached: number;
  /** Mutants that could not be built. */
  readonly dropped: number;
  readonly killed: number;
  readonly survivors: readonly Survivor[];
  /** How many inputs were tried on each survivor that has no witness. */
  readonly searched: number;
  /** How many valid inputs the reference was run on. */
  readonly tried: number;
  /** They are all that there are, and `fix` keeps them all. */
  readonly isWholeDomain: boolean;
  readonly canMakeInputs: boolean;
  readonly attacks: AttacksMade;
  readonly subtasks: readonly AuditedSubtask[];
  readonly hunted: readonly HuntedSolution[];
  /** While one disagrees with the reference on a new case, nothing is added. */
  readonly rightSolutions: RightSolutionsResult;
  /** The files that `fix` added. */
  readonly added: readonly string[];
  readonly unread: readonly string[];
  /** Under `unread`, `fix` would have added these. */
  readonly unconfirmed: readonly UnconfirmedCase[];
  /** These name their cases, so `fix` made the new ones count there. */
  readonly editedSubtasks: readonly string[];
  /** So many mutants show a hole, in the whole problem or in a subtask; and so many still do after `fix`. */
  readonly holes: number;
  readonly openHoles: number;
  readonly faults: readonly ReferenceFault[];
  /** Where the reference fails on a valid input, unless that is likely due to `unread`. The audit goes on without such inputs. */
  readonly error?: ReturnType<JudgeError["toJSON"]>;
  readonly limits: LimitAdvice;
  readonly checkers: readonly ProbedChecker[];
  readonly validators: readonly ProbedValidators[];
  /** A statement types these, and `input` has others. */
  readonly wrongBounds: readonly WrongBound[];
  readonly budgetMs: number;
  /** What ended some stages early, and which those are. */
  readonly stoppedBy: "time" | "interrupt" | null;
  readonly cutShort: readonly string[];
}

export interface Findings extends Pick<
  AuditResult,
  "checkers" | "validators" | "hunted" | "searched" | "editedSubtasks" | "unconfirmed" | "wrongBounds"
> {
  readonly inputs: AuditInputs;
  /** There are none if the audit ended before they were built. */
  readonly built: BuiltMutants | undefined;
  readonly isReached: (mutant: PlacedMutant) => boolean;
  readonly trials: readonly MutantTrial[];
  readonly rightSolutions: RightSolutionsResult;
  readonly isSaved: boolean;
  readonly added: readonly TestCase[];
  readonly limits: LimitAdvice | undefined;
}

/** Many mutants may share one large witness, in each subtask. */
const MOST_WITNESS_CHARACTERS = 1 << 18;

function whyNoMutants(
  { languages }: Services,
  { mutated: { name }, original }: AuditSetUp,
  { built }: Findings,
): string {
  const { language } = original.program;
  if (!language.mutator)
    return `${name} is in ${language.name}. For mutants, add a right solution in ${namesOfThoseWith("mutator", languages, "or")}.`;
  return built?.mutants.length === 0
    ? `No mutant of ${name} could be made.`
    : `No mutant of ${name} was tried.`;
}

function survivorOf({ workspace }: Services, trial: MutantTrial, scope: Scope): Survivor {
  const { path, line, change } = trial.mutant;
  const { signature } = scope.problem;
  const witness = trial.witnessIn(scope);
  const isCut = witness !== undefined && witness.text.length > MOST_WITNESS_CHARACTERS;
  return {
    file: workspace.show(path),
    line,
    change,
    witness: witness?.text.slice(0, MOST_WITNESS_CHARACTERS) ?? null,
    isWitnessCut: isCut || undefined,
    call: signature && witness && !isCut ? showCall(signature, witness.text) : undefined,
    verdict: witness?.verdict ?? null,
    message: witness?.message ?? null,
  };
}

function subtasksOf(
  services: Services,
  { scopes, stored, log, opened }: AuditSetUp,
  { trials, added, isSaved }: Findings,
  isComplete: boolean,
): AuditedSubtask[] {
  return opened.problem.subtasks.flatMap((subtask): AuditedSubtask[] => {
    const { name } = subtask;
    const scope = scopes.all.find((each) => each.subtask === subtask);
    const closed = scopes.closed.find((each) => each.subtask === subtask);
    if (!scope && !closed) return [];
    const countIn = (cases: readonly TestCase[]): number =>
      cases.filter(({ subtasks }) => subtasks?.includes(name)).length;
    const holed = trials.filter(({ holes }) => scope && holes.includes(scope));
    const isEmpty =
      scope?.bounds && isComplete && log.inputsIn(scope) + countIn(stored) + countIn(added) === 0;
    return [
      {
        name,
        cases: countIn(stored),
        added: countIn(added),
        holes: holed.map((trial) => survivorOf(services, trial, scope!)),
        openHoles: holed.filter(({ closed: own }) => !isSaved || !own.has(scope!)).length,
        whyNot: closed?.reason ?? (isEmpty ? NO_INPUT_MEETS : null),
      },
    ];
  });
}

export function resultOf(
  services: Services,
  setUp: AuditSetUp,
  schedule: Schedule,
  findings: Findings,
): AuditResult {
  const { opened, scopes, faults, log } = setUp;
  const { built, trials, inputs, isReached, isSaved } = findings;
  const { cutShort } = schedule;
  const survivors = trials.filter(({ passing }) => passing.has(scopes.whole));
  const unreached = built?.possible.filter((mutant) => !isReached(mutant)).length ?? 0;
  const isExcused = faults.failure && isDueToUnread(opened.problem, setUp.oracle, faults.failure.graded);
  const dropped = built?.dropped.filter(isReached).length ?? 0;
  return {
    problem: opened.problem.id,
    solution: setUp.mutated.name,
    seed: setUp.seed,
    cases: setUp.stored.length,
    mutants: trials.length,
    whyNoMutants: trials.length === 0 ? whyNoMutants(services, setUp, findings) : null,
    untried: (built?.possible.length ?? 0) - unreached - dropped - trials.length,
    unreached,
    dropped,
    killed: trials.length - survivors.length,
    survivors: survivors.map((trial) => survivorOf(services, trial, scopes.whole)),
    searched: findings.searched,
    tried:
      log.byText.size +
      inputs.large.answered.filter(({ input }) => !log.byText.has(input.inline ?? "")).length,
    isWholeDomain: inputs.isWholeDomain,
    canMakeInputs: canMakeInputs(opened.problem),
    attacks: inputs.large.attacks,
    subtasks: subtasksOf(services, setUp, findings, cutShort.length === 0),
    hunted: findings.hunted,
    rightSolutions: findings.rightSolutions,
    added: findings.added.map(({ place }) => place.file ?? ""),
    unread: opened.problem.unread,
    unconfirmed: findings.unconfirmed,
    editedSubtasks: findings.editedSubtasks,
    holes: trials.filter(({ holes }) => holes.length > 0).length,
    openHoles: trials.filter((trial) => (isSaved ? trial.openHoles : trial.holes).length > 0).length,
    faults: faults.found,
    error: isExcused ? undefined : faults.failure?.toJSON(),
    limits: findings.limits ?? noAdvice(opened.problem),
    checkers: findings.checkers,
    validators: findings.validators,
    wrongBounds: findings.wrongBounds,
    budgetMs: schedule.timeMs,
    stoppedBy: cutShort.length === 0 ? null : schedule.isInterrupted ? "interrupt" : "time",
    cutShort,
  };
}

/** Whether the audit has shown something wrong that it did not mend. */
export function isAmiss(result: AuditResult): boolean {
  const { openHoles, faults, subtasks, hunted, added, rightSolutions, unread } = result;
  return (
    openHoles + rightSolutions.disputes.length + rightSolutions.brokenLimits.length > 0 ||
    (faults.length > 0 && unread.length === 0) ||
    hasWrongChecker(result) ||
    result.wrongBounds.length > 0 ||
    subtasks.some(({ whyNot }) => whyNot === NO_INPUT_MEETS) ||
    (added.length === 0 && hunted.some(({ broken }) => broken.length > 0))
  );
}
