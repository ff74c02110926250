// Under `checker: lenient`, two bad endings that say nothing of the answer do not fail it.
import type { Execution, Job } from "../core/execution.ts";
import { isLenient } from "../problem/rules.ts";
import type { Program } from "../program/program.ts";
import { ranOutOfInput, ruleOnRun } from "../program/symptoms.ts";
import { isRightBeforePause } from "../verdict/lenient/index.ts";
import type { Services } from "./services.ts";
import type { Pass } from "./test-case.ts";

/** With `input`, it crashed on a read past the input's end. With `status`, its exit status was never set. */
export type Pardon = "input" | "status";

export function mayBePardoned(program: Program, run: Execution): boolean {
  return ranOutOfInput(program, run) || (program.withStatus !== undefined && run.exitCode !== null);
}

/** With no answer at hand, the output is kept for whoever has one. */
function hasAnswered({ store }: Services, { input, answer, rules }: Pass, { stdout }: Execution): boolean {
  if (!answer || rules.limitsOnly || rules.checker?.kind !== "comparison") return true;
  const texts = { input: store.open(input), answer: store.open(answer), output: store.open(stdout) };
  return isRightBeforePause(texts, rules.checker);
}

/** The run is one that got RE. Nothing but the exit status is taken from a second build. */
export async function pardonFor(
  services: Services,
  program: Program,
  pass: Pass,
  job: Job,
  run: Execution,
): Promise<Pardon | undefined> {
  if (!isLenient(pass.rules) || run.killedFor !== null || !mayBePardoned(program, run)) return undefined;
  if (ranOutOfInput(program, run)) return hasAnswered(services, pass, run) ? "input" : undefined;
  const build = await program.withStatus!();
  if (!("program" in build)) return undefined;
  const again = await services.runner.execute({ ...job, program: build.program.tree }, services.signal);
  return ruleOnRun(program, job, again)?.verdict === "RE" ? undefined : "status";
}
