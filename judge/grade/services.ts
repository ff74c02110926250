import { JudgeFailure, UsageError } from "../core/errors.ts";
import type { JudgeEvent } from "../core/events.ts";
import type { Runner } from "../exec/runner.ts";
import type { Builder } from "../program/builder.ts";
import type { BuildRequest, BuildServices, Program } from "../program/program.ts";

/** All that is needed for work that runs no program. One set serves one command. */
export interface FileServices extends Omit<BuildServices, "execute" | "sandboxed"> {
  /** Where the user's relative paths start. */
  readonly cwd: string;
  readonly emit: (event: JudgeEvent) => void;
}

/** What everything from here up works with. */
export interface Services extends FileServices {
  readonly runner: Runner;
  readonly build: Builder;
}

/** Builds a program that the problem cannot do without. `title` is what the error calls it. */
export async function mustBuild(services: Services, request: BuildRequest, title: string): Promise<Program> {
  const build = await services.build(request);
  if ("program" in build) return build.program;
  const file = services.workspace.show(request.path);
  throw new JudgeFailure(`${title} cannot be built.\n${build.failure.message}`, { file });
}

/** Builds the one solution that a command is about. */
export async function buildSubject(
  services: Services,
  solution: BuildRequest & { readonly name: string },
): Promise<Program> {
  const build = await services.build(solution);
  if ("program" in build) return build.program;
  const Fault = build.failure.verdict === "CE" ? UsageError : JudgeFailure;
  throw new Fault(`${solution.name} cannot be built.\n${build.failure.message}`);
}

export function warn(services: FileServices, message: string): void {
  services.emit({ kind: "warning", message });
}

/** Announces `total` steps, and returns what to call after each. */
export function countSteps(services: Services, activity: string, total: number): (steps?: number) => void {
  let done = 0;
  const step = (steps = 1): void =>
    services.emit({ kind: "progress", activity, done: (done += steps), total });
  step(0);
  return step;
}
