// A problem's own programs: generators, validators, checkers and interactors.
import { JudgeFailure } from "../core/errors.ts";
import type { Execution, Job, Limits } from "../core/execution.ts";
import { GIB } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import type { ProblemProgram } from "../problem/problem.ts";
import { jobFor, readableStderr, symptomsOf, type Program } from "../program/program.ts";
import { ruleOnLimits } from "../verdict/limits.ts";
import type { Services } from "./services.ts";

export type Role = "generator" | "validator" | "checker" | "interactor";

export const TOOL_LIMITS: Limits = { timeMs: 10_000, memoryBytes: 2 * GIB, outputBytes: GIB };
const STDERR_LINES = 8;

export interface ToolRun {
  readonly run: Execution;
  /** Set when it broke a limit, or ended with a status other than those it may use. */
  readonly failure: string | undefined;
}

export function lastLines(text: string, count: number): string {
  return text.trimEnd().split("\n").slice(-count).join("\n");
}

/** A ruling in words, with the end of stderr below it. */
export function describeFailure(ruling: Ruling, program: Program, run: Execution): string {
  const stderr = lastLines(readableStderr(program, run), STDERR_LINES).replace(/^(?=.)/gm, "  ");
  return `${ruling.verdict}, ${ruling.message}${stderr === "" ? "" : `\n${stderr}`}`;
}

export async function buildTool(services: Services, role: Role, tool: ProblemProgram): Promise<Program> {
  const build = await services.build({ path: tool.path, seeded: role === "generator" });
  if ("program" in build) return build.program;
  const file = services.workspace.show(tool.path);
  throw new JudgeFailure(`The ${role} cannot be built.\n${build.failure.message}`, { file });
}

export async function runTool(
  services: Services,
  program: Program,
  args: readonly string[],
  extras: Pick<Job, "stdin" | "files" | "collect">,
  statuses: readonly number[] = [0],
): Promise<ToolRun> {
  const run = await services.runner.execute(
    { ...jobFor(program, TOOL_LIMITS, args), ...extras },
    services.signal,
  );
  const judged = { ...run, exitCode: statuses.includes(run.exitCode ?? -1) ? 0 : run.exitCode };
  const ruling = ruleOnLimits(judged, TOOL_LIMITS, symptomsOf(program, judged, TOOL_LIMITS));
  if (ruling) return { run, failure: describeFailure(ruling, program, run) };
  const wrongStatus = run.exitCode === 0 && !statuses.includes(0);
  return {
    run,
    failure: wrongStatus ? "it exited with status 0, where 42 accepts and 43 rejects" : undefined,
  };
}
