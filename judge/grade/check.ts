import type { Content } from "../core/content.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { Execution, Job } from "../core/execution.ts";
import type { Ruling } from "../core/verdict.ts";
import { forCase, type Problem } from "../problem/problem.ts";
import { openContent } from "../store/content.ts";
import { compareOutputs, type Difference } from "../verdict/compare.ts";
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
  const difference = compareOutputs(openContent(answer), printed, checker);
  return difference
    ? { verdict: "WA", message: explainDifference(difference, printed, checker), difference }
    : ACCEPTED;
}
