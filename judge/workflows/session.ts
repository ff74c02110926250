import { setMaxListeners } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { JudgeEvent } from "../core/progress.ts";
import { openRunner } from "../exec/runner.ts";
import { warn, type Services } from "../grade/services.ts";
import { loadProblem } from "../problem/load.ts";
import type { Problem } from "../problem/problem.ts";
import { openWorkspace, type Whereabouts } from "../problem/workspace.ts";
import { builder } from "../program/builder.ts";
import { LANGUAGES } from "../program/languages.ts";
import { Solutions } from "../program/solutions.ts";
import { packageRoot } from "../store/package-files.ts";
import { Store } from "../store/store.ts";

export interface SessionOptions extends Whereabouts {
  readonly jobs?: number;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: JudgeEvent) => void;
}

function openStore(folder: string): Store {
  mkdirSync(folder, { recursive: true });
  const store = new Store(folder);
  if (store.recall("furnished") === undefined) {
    writeFileSync(join(folder, ".gitignore"), "*\n");
    writeFileSync(
      join(folder, "problem.schema.json"),
      readFileSync(join(packageRoot, "docs", "problem.schema.json")),
    );
    store.remember("furnished", true);
  }
  return store;
}

function withoutRepeatedWarnings(emit: Services["emit"] = () => {}): Services["emit"] {
  const said = new Set<string>();
  return (event) => {
    if (event.kind !== "warning" || said.size < said.add(event.message).size) emit(event);
  };
}

/** Wires the services, does the work, and leaves no process or scratch file behind, however it ends. */
export async function withSession<T>(
  options: SessionOptions,
  work: (services: Services) => Promise<T>,
): Promise<T> {
  const { cwd, jobs = availableParallelism() } = options;
  const workspace = openWorkspace(options);
  const ending = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, ending.signal]) : ending.signal;
  setMaxListeners(0, signal);
  const languages = LANGUAGES;
  const store = openStore(workspace.cacheFolder);
  const runner = await openRunner(store, jobs);
  try {
    const build = builder({ workspace, store, languages, execute: runner.execute, signal });
    return await work({
      workspace,
      cwd,
      store,
      runner,
      languages,
      build,
      signal,
      emit: withoutRepeatedWarnings(options.onEvent),
    });
  } finally {
    ending.abort();
    await runner.close();
    store.close();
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
  for (const file of solutions.strangers)
    warn(services, `${file} is in no language that the judge knows, so it is not judged.`);
  return { problem, solutions };
}
