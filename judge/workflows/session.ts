import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { addNew } from "../core/collections.ts";
import type { JudgeEvent } from "../core/events.ts";
import type { SandboxMode } from "../core/execution.ts";
import { openRunner, type Runner } from "../exec/runner.ts";
import { warn, type Services } from "../grade/services.ts";
import { loadProblem } from "../problem/load.ts";
import type { Problem } from "../problem/problem.ts";
import { loadSettings } from "../problem/settings.ts";
import { openWorkspace, type Whereabouts } from "../problem/workspace.ts";
import { builder } from "../program/builder.ts";
import { languagesWith } from "../program/languages.ts";
import { Solutions } from "../program/solutions.ts";
import { closeStore, openStore } from "../store/upkeep.ts";
import { withTimeLimit } from "../suite/time-limit.ts";

export interface SessionOptions extends Whereabouts {
  readonly jobs?: number;
  readonly sandbox?: SandboxMode;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: JudgeEvent) => void;
}

function withoutRepeatedWarnings(emit: Services["emit"] = () => {}): Services["emit"] {
  const said = new Set<string>();
  return (event) => {
    if (event.kind !== "warning" || addNew(said, event.message)) emit(event);
  };
}

/** Wires the services, does the work, and leaves no process or scratch file behind, however it ends. */
export async function withSession<T>(
  options: SessionOptions,
  work: (services: Services) => Promise<T>,
): Promise<T> {
  const { cwd, jobs = availableParallelism(), sandbox = "auto" } = options;
  const workspace = openWorkspace(options);
  const settings = loadSettings(workspace);
  const languages = languagesWith(settings);
  const emit = withoutRepeatedWarnings(options.onEvent);
  const ending = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, ending.signal]) : ending.signal;
  setMaxListeners(0, signal);
  const store = openStore(workspace.cacheFolder);
  let runner: Runner | undefined;
  try {
    runner = await openRunner(store, { jobs, sandbox, workspace: workspace.root });
    const { execute, sandboxed, noSandboxBecause } = runner;
    if (noSandboxBecause)
      emit({ kind: "notice", message: `Programs run without a sandbox: ${noSandboxBecause}.` });
    const build = builder({ workspace, store, languages, execute, sandboxed, signal });
    return await work({ workspace, cwd, store, runner, languages, build, signal, emit });
  } finally {
    ending.abort();
    await runner?.close();
    closeStore(store, settings.cacheBytes);
  }
}

export interface OpenProblem {
  readonly problem: Problem;
  readonly solutions: Solutions;
}

export function openProblem(services: Services, id: string): OpenProblem {
  const problem = loadProblem(services.workspace, id);
  const solutions = new Solutions(services.workspace, problem, services.languages);
  for (const warning of problem.warnings) warn(services, warning);
  for (const file of solutions.strangers) {
    warn(
      services,
      `${file} is in no language that the judge knows, so it is not judged.\nA language can be added in judge.yaml.`,
    );
  }
  return { problem, solutions };
}

/** For work that gives verdicts, which needs a time limit that is left to measurement to be settled. */
export async function openTimedProblem(services: Services, id: string): Promise<OpenProblem> {
  const { problem, solutions } = openProblem(services, id);
  return { problem: await withTimeLimit(services, problem, solutions), solutions };
}
