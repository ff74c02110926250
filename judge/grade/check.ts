import type { Content } from "../core/content.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { Execution, Job } from "../core/execution.ts";
import { formatNumber } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import { quote } from "../core/visible.ts";
import { forCase, type Problem } from "../problem/problem.ts";
import { openContent } from "../store/content.ts";
import { compareOutputs, type Difference } from "../verdict/compare.ts";
import { isOtherInteger } from "../verdict/tolerance.ts";
import { explainDifference } from "../verdict/wrong-answer.ts";
import { callOf } from "./protocols.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";
import { buildTool, toolJob, toolRuling } from "./tools.ts";

export interface Checked extends Ruling {
  readonly difference?: Difference;
}

export interface Graded extends Checked {
  readonly run: Execution;
}

const ACCEPTED: Ruling = { verdict: "AC", message: "" };

const LOOSE_INTEGER =
  "Only the tolerance let a different integer pass. Give the checker integers: exact to refuse that, or integers: tolerant to allow it.";

/** Whether an output answers a case that has an answer, by the problem's checker. */
export async function checkOutput(
  services: Services,
  problem: Problem,
  testCase: TestCase,
  output: Content,
  cache?: Job["cache"],
): Promise<Checked> {
  const { checker } = forCase(problem, testCase.name);
  const { answer } = testCase;
  if (!answer) throw new JudgeFailure(`${testCase.name} has no answer to check against.`);
  if ("path" in checker) {
    const program = await buildTool(services, "checker", checker);
    const job = {
      ...toolJob(program, callOf(checker, testCase, output)),
      cache: cache === "bypass" ? cache : undefined,
    };
    return toolRuling("checker", checker, program, job, await services.runner.execute(job, services.signal));
  }
  if (answer.hash === output.hash) return ACCEPTED;
  const printed = openContent(output);
  let accepted = ACCEPTED;
  const difference = compareOutputs(openContent(answer), printed, checker, (expected, actual, line) => {
    if (accepted !== ACCEPTED || checker.tolerance?.integers || !isOtherInteger(expected, actual)) return;
    const message = `line ${formatNumber(line)}: expected ${quote(expected)}, got ${quote(actual)}, which is within the tolerance`;
    accepted = { verdict: "AC", message, notes: [LOOSE_INTEGER] };
  });
  return difference
    ? { verdict: "WA", message: explainDifference(difference, printed, checker), difference }
    : accepted;
}
