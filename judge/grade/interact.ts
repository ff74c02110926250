import type { Execution, Job } from "../core/execution.ts";
import type { Ruling } from "../core/verdict.ts";
import { killPoints } from "../exec/margins.ts";
import type { Problem, Tool } from "../problem/problem.ts";
import type { Program } from "../program/program.ts";
import { ruleOnRun } from "../program/symptoms.ts";
import { inlineContent } from "../store/content.ts";
import { checkOutput, type Graded } from "./check.ts";
import { acceptingStatus, callOf } from "./protocols.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";
import { buildTool, TOOL_LIMITS, toolJob, toolRuling } from "./tools.ts";

/** How long a solution may wait for its interactor, unless that proves to be at work. */
const INTERACTOR_WAIT_MS = 3000;

const FLUSH =
  "Both programs were waiting for the other. Flush the output after each line, and read a line at a time, not to the end of the input.";

/** The interactor's word comes first: it is given only on what was said, whoever exits first. */
function ruleOnDialogue(own: Ruling | undefined, interactor: Ruling, run: Execution): Ruling {
  const { killedFor, outwaited, cpuMs, wallMs } = run.partner ?? { ...run, outwaited: false };
  const stayedIdle = killedFor === "idle" || killedFor === "wall";
  if (own && outwaited) {
    if (stayedIdle) return { verdict: "JE", message: "The interactor hung: it neither answered nor read." };
    const spunAllAlong = killedFor !== null && wallMs - cpuMs < run.wallMs / 2;
    return spunAllAlong ? interactor : { ...own, message: `${own.message.split("\n")[0]}\n${FLUSH}` };
  }
  if (own && stayedIdle && run.killedFor !== "idle") return own;
  return interactor.verdict === "AC" ? (own ?? interactor) : interactor;
}

export async function interact(
  services: Services,
  problem: Problem,
  interactor: Tool,
  program: Program,
  testCase: TestCase,
  own: Job,
  record?: boolean,
): Promise<Graded> {
  const tool = await buildTool(services, "interactor", interactor);
  const job = toolJob(tool, callOf(interactor, testCase));
  const execute = (extraWallMs: number): Promise<Execution> => {
    // The interactor must be the more patient, or it would be blamed for a solution that keeps it waiting.
    const patient = { ...job, extraWallMs: killPoints({ ...own, extraWallMs }).wallMs };
    const partner = { job: patient, success: acceptingStatus(interactor), record };
    return services.runner.execute({ ...own, partner, extraWallMs }, services.signal);
  };
  let run = await execute(INTERACTOR_WAIT_MS);
  if (run.partner?.outwaited && run.partner.killedFor === null && run.partner.cpuMs > INTERACTOR_WAIT_MS / 3)
    run = await execute(1.5 * TOOL_LIMITS.timeMs);
  const theirs = run.partner ?? run;
  const ruling = ruleOnDialogue(
    ruleOnRun(program, own, run),
    toolRuling("interactor", interactor, tool, job, theirs),
    run,
  );
  const needsChecker =
    ruling.verdict === "AC" && interactor.protocol === "testlib" && "path" in problem.checker;
  const answered = { answer: inlineContent(""), ...testCase };
  return {
    ...(needsChecker
      ? await checkOutput(services, problem, answered, theirs.files.output ?? inlineContent(""), own.cache)
      : ruling),
    run,
  };
}
