import type { Execution, Job } from "../core/execution.ts";
import { MIB } from "../core/units.ts";
import { killPoints } from "../exec/margins.ts";
import { CHECKER_AFTER_INTERACTOR, INTERACTOR_ALONE, type Tool } from "../problem/rules.ts";
import type { Program } from "../program/program.ts";
import { ruleOnRun } from "../program/symptoms.ts";
import { inlineContent } from "../store/content.ts";
import { mayBeSwamped, ruleOnDialogue, SWOLLEN_BYTES } from "./blame.ts";
import { checkOutput, type Graded } from "./check.ts";
import { NEXT_PASS } from "./passes.ts";
import { acceptingStatus, callOf, INTERACTOR_OUTPUT } from "./protocols.ts";
import type { Services } from "./services.ts";
import { withAnswerFile, type Pass } from "./test-case.ts";
import { buildTool, toolJob, toolRuling } from "./tools.ts";

/** How long a solution may wait for its interactor, unless that proves to be at work, or to be waiting for a core. */
const INTERACTOR_WAIT_MS = 3000;

/** A record must have room to show a flood, however low the limit on output is. */
const LEAST_RECORD_BYTES = 4 * MIB;

export async function interact(
  services: Services,
  program: Program,
  pass: Pass,
  interactor: Tool,
  own: Job,
  record?: boolean,
): Promise<Graded> {
  const tool = await buildTool(services, "interactor", interactor);
  const job = toolJob(services, interactor, tool, callOf(interactor, withAnswerFile(pass)));
  let extraWallMs = INTERACTOR_WAIT_MS;
  const execute = (solution: Job, isRecorded: boolean | undefined): Promise<Execution> => {
    // The interactor must be the more patient, or it would be blamed for a solution that keeps it waiting.
    const patient = { ...job, extraWallMs: killPoints({ ...solution, extraWallMs }).wallMs };
    const partner = { job: patient, success: acceptingStatus(interactor), record: isRecorded };
    return services.runner.execute({ ...solution, partner, extraWallMs }, services.signal);
  };
  let run = await execute(own, record);
  if (
    run.partner?.aliveAtTimeout &&
    run.partner.killedFor === null &&
    run.partner.activeMs > INTERACTOR_WAIT_MS / 3
  ) {
    extraWallMs = 1.5 * job.limits.timeMs;
    run = await execute(own, record);
  }
  const theirs = run.partner ?? run;
  const onSolution = ruleOnRun(program, own, run);
  const onInteractor = toolRuling(services, {
    role: "interactor",
    tool: interactor,
    program: tool,
    job,
    run: theirs,
  });
  let ruling = ruleOnDialogue(onSolution, onInteractor, run);
  // Where the interactor has read all of a flood, only a record shows it.
  if (ruling.verdict === "JE" && onSolution && mayBeSwamped(run) && !record) {
    const limits = { ...own.limits, outputBytes: Math.max(own.limits.outputBytes, LEAST_RECORD_BYTES) };
    ruling = ruleOnDialogue(onSolution, onInteractor, run, await execute({ ...own, limits }, true));
  }
  // Once the pipe is full, such a runtime queues its lines in memory, where no flood can be seen.
  const { pipes } = tool.language;
  if (ruling.verdict === "JE" && pipes && theirs.killedFor && theirs.memoryBytes > SWOLLEN_BYTES)
    return { ...ruling, message: `${ruling.message}\n${pipes.onQueuedOutput}`, run };
  const { [INTERACTOR_OUTPUT]: output = inlineContent(""), ...feedback } = theirs.files;
  if (ruling.verdict !== "AC" || !pass.rules.checker || NEXT_PASS in feedback)
    return { ...ruling, run, feedback: interactor.protocol === "testlib" ? feedback : theirs.files };
  const checked = await checkOutput(services, { ...pass, feedback }, output, own.cache);
  const hint =
    output.size === 0
      ? `The interactor wrote nothing to its output file. ${INTERACTOR_ALONE}`
      : checked.difference && CHECKER_AFTER_INTERACTOR;
  const advice = checked.verdict === "WA" && hint ? `\n${hint}` : "";
  // The last score that is given counts.
  const { points, exactPoints, share } = (checked.points ?? checked.share) === undefined ? ruling : checked;
  return {
    ...ruling,
    ...checked,
    points,
    exactPoints,
    share,
    message: checked.message + advice,
    run,
    output,
  };
}
