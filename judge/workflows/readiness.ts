// What keeps a problem from being ready for a contest. It is advice, and decides no exit code.
import type { JudgeError } from "../core/errors.ts";
import { listNames } from "../core/names.ts";
import type { RunResult } from "../core/results.ts";
import { formatCount } from "../core/units.ts";
import { mustPass } from "../core/verdict.ts";
import type { Problem } from "../problem/problem.ts";
import type { Solution } from "../program/solutions.ts";
import { readText } from "../store/files.ts";
import { slowestRuns, tellsOfLimit, thinMargins } from "./audit/limit-advice.ts";
import { isAmiss, type AuditResult } from "./audit/result.ts";

export interface Lack {
  readonly kind:
    | "error"
    | "verdicts"
    | "faults"
    | "holes"
    | "limit"
    | "statement"
    | "validator"
    | "solutions"
    | "unaudited";
  readonly message: string;
}

function lacksOf(all: Partial<Record<Lack["kind"], string | false | readonly string[]>>): Lack[] {
  return Object.entries(all).flatMap(([kind, messages]) =>
    [messages || []].flat().map((message) => ({ kind: kind as Lack["kind"], message })),
  );
}

/** `judge new --blank` writes a statement that is only a title. */
function isWritten(statement: string): boolean {
  return !statement.endsWith(".md") || !/^(#[^\n]*)?$/.test(readText(statement).trim());
}

/** These show without a run. `statements` are paths, and `failed` names the solutions that have proved wrong. */
export function lacksOfFiles(
  { input, checking, overrides }: Problem,
  solutions: readonly Solution[],
  statements: readonly string[],
  failed: readonly string[],
): Lack[] {
  if (checking.withheld)
    return lacksOf({
      solutions: `the ${checking.withheld} is not handed out, so no solution is known to be right`,
    });
  const validators = [checking, ...overrides.map((each) => each.checking)].flatMap((each) => each.validators);
  const right = solutions.filter((each) => mustPass(each) && !failed.includes(each.name));
  return lacksOf({
    statement: !statements.some(isWritten) && "no statement",
    validator: !input && validators.length === 0 && "no validator, and no input in problem.yaml",
    solutions:
      right.length < 2 &&
      (right.length === 0 ? "no right solution" : `one right solution only: ${right[0].name}`),
  });
}

export function lackOfError({ message }: JudgeError): Lack {
  return { kind: "error", message: message.split("\n")[0] };
}

export function lacksOfRun(problem: Problem, { solutions, limits }: RunResult): Lack[] {
  const surprises = solutions.filter(({ ok }) => !ok).map(({ name }) => name);
  const passing = solutions.filter((each) => each.verdict === "AC" && tellsOfLimit(problem, each, "AC"));
  const slowestRight = slowestRuns(passing).at(-1) ?? null;
  const thin = thinMargins({ timeMs: limits.timeMs, slowestRight, fastestTooSlow: null });
  const near = solutions
    .filter(({ name, ok }) => ok && (thin.length === 0 || name !== slowestRight?.solution))
    .flatMap(({ name, verdict, cases }) => {
      // A solution's verdict hangs on a close call only if no other case gives it that verdict for certain.
      const deciding = cases.filter((each) => each.verdict === verdict);
      const close = deciding.filter(({ nearLimit }) => nearLimit);
      if (close.length === 0 || (verdict !== "AC" && close.length < deciding.length)) return [];
      return `${name} only just ${verdict === "AC" ? "passes" : "fails"} ${close[0].name}`;
    });
  return lacksOf({
    verdicts: surprises.length > 0 && `not the expected verdict: ${listNames(surprises)}`,
    limit: [...thin, ...near].map((margin) => `a tight limit: ${margin}`),
  });
}

export function lacksOfAudit(result: AuditResult): Lack[] {
  const { openHoles, rightSolutions, limits, canMakeInputs, mutants, stoppedBy } = result;
  const broken = rightSolutions.brokenLimits.map(
    ({ solution, verdict }) => `${solution} should be right, and is ${verdict} on a new case`,
  );
  const others = { ...result, openHoles: 0, rightSolutions: { ...rightSolutions, brokenLimits: [] } };
  const failing = rightSolutions.alreadyFailing;
  const gap = stoppedBy
    ? `the audit was cut short by ${stoppedBy === "time" ? "its time" : "Ctrl-C"}`
    : !canMakeInputs
      ? "no input can be made"
      : mutants === 0 && "no mutant was tried";
  return lacksOf({
    verdicts: failing.length > 0 && `not the expected verdict: ${listNames(failing)}`,
    faults: (isAmiss(others) || result.error !== undefined) && "a fault, which its report shows",
    holes: openHoles > 0 && `${formatCount(openHoles, "hole")} in the cases`,
    limit: [...broken, ...thinMargins(limits)].map((margin) => `a tight limit: ${margin}`),
    unaudited: gap && `holes are not ruled out: ${gap}`,
  });
}
