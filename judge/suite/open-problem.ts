import { join } from "node:path";
import { formatPlace, UsageError } from "../core/errors.ts";
import { warn, type Services } from "../grade/services.ts";
import { UNUSED_CHECKER } from "../problem/checking.ts";
import { loadProblem, type Supposing } from "../problem/load.ts";
import type { Problem } from "../problem/problem.ts";
import { canRun } from "../problem/rules.ts";
import { Solutions } from "../program/solutions.ts";
import { isBrokenLink } from "../store/files.ts";
import { withTimeLimit } from "./time-limit.ts";

export interface OpenProblem {
  readonly problem: Problem;
  readonly solutions: Solutions;
}

/** Runs nothing, so a time limit that is derived is still its rule. Only for work that gives no verdicts. */
export function openWithoutTimeLimit(
  services: Services,
  id: string,
  willJudge = false,
  supposing?: Supposing,
): OpenProblem {
  const problem = loadProblem(services.workspace, id, supposing);
  const { unusedChecker } = problem;
  if (unusedChecker && willJudge) throw new UsageError(UNUSED_CHECKER, unusedChecker);
  if (unusedChecker) warn(services, `${formatPlace(unusedChecker)}: ${UNUSED_CHECKER}`);
  if (willJudge && !canRun(problem.checking))
    throw new UsageError(
      `The ${problem.checking.withheld} of ${problem.id} is not handed out, and a solution cannot run without it.\nFollow the statement's samples by hand, or use a testing tool, if problems/${problem.id}/ has one among its attachments.`,
    );
  const solutions = new Solutions(services.workspace, problem, services.languages);
  for (const warning of problem.warnings) warn(services, warning);
  for (const file of solutions.unrecognised) {
    warn(
      services,
      isBrokenLink(join(services.workspace.root, file))
        ? `${file} is a link that leads nowhere, so it is not judged.`
        : `${file} is in no language that the judge knows, so it is not judged.\nA language can be added in judge.yaml.`,
    );
  }
  return { problem, solutions };
}

/** A problem and its solutions, ready to be judged. */
export async function openProblem(
  services: Services,
  id: string,
  supposing?: Supposing,
): Promise<OpenProblem> {
  const { problem, solutions } = openWithoutTimeLimit(services, id, true, supposing);
  return { problem: await withTimeLimit(services, problem, solutions), solutions };
}
