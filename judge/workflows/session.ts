import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { addNew } from "../core/collections.ts";
import type { JudgeEvent } from "../core/events.ts";
import type { SandboxMode } from "../core/execution.ts";
import type { Toolchains } from "../exec/local-job.ts";
import { openRunner, type Runner } from "../exec/runner.ts";
import type { FileServices, Services } from "../grade/services.ts";
import { languagesWith } from "../languages/index.ts";
import { loadSettings } from "../problem/settings.ts";
import { openWorkspace, type WorkspaceLocation } from "../problem/workspace.ts";
import { builder } from "../program/builder.ts";
import { toolchainName } from "../program/language.ts";
import { withToolLanguages } from "../program/tool-languages.ts";
import { needOf, toolchainsOf } from "../program/toolchain.ts";
import { closeStore, openStore } from "../store/upkeep.ts";

export interface SessionOptions extends WorkspaceLocation {
  readonly jobs?: number;
  readonly sandbox?: SandboxMode;
  /** The URL of a Redis whose workers are to run the programs. */
  readonly queue?: string;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: JudgeEvent) => void;
}

function withoutRepeatedWarnings(emit: Services["emit"] = () => {}): Services["emit"] {
  const said = new Set<string>();
  return (event) => {
    if (event.kind !== "warning" || addNew(said, event.message)) emit(event);
  };
}

/** Opens the workspace, does the work, and leaves no scratch file behind, however it ends. */
export async function withFiles<T>(
  options: SessionOptions,
  work: (services: FileServices) => Promise<T>,
): Promise<T> {
  const { cwd, signal = new AbortController().signal } = options;
  const workspace = openWorkspace(options);
  const settings = loadSettings(workspace);
  const languages = languagesWith(settings);
  const toolchains = toolchainsOf(languages);
  const emit = withoutRepeatedWarnings(options.onEvent);
  if (settings.warning) emit({ kind: "warning", message: settings.warning });
  const store = openStore(workspace.cacheFolder);
  try {
    return await work({ workspace, cwd, store, languages, toolchains, signal, emit });
  } finally {
    closeStore(store, settings.cacheBytes);
  }
}

async function runnerFor(
  { jobs = availableParallelism(), sandbox = "auto", queue }: SessionOptions,
  { store, workspace, languages, toolchains, emit }: FileServices,
  signal: AbortSignal,
): Promise<{ runner: Runner; toolchains: Toolchains }> {
  const openLocal = (mode: SandboxMode): Promise<Runner> =>
    openRunner(store, { jobs, sandbox: mode, workspace: workspace.root, toolchains });
  if (queue === undefined) return { runner: await openLocal(sandbox), toolchains };
  const [{ serverAt }, { openQueueRunner }] = await Promise.all([
    import("../exec/queue/redis.ts"),
    import("../exec/queue/runner.ts"),
  ]);
  const all = withToolLanguages(languages);
  return openQueueRunner(
    {
      server: serverAt(queue),
      store,
      needOf: (id) => needOf(all.filter((language) => toolchainName(language) === id)[0]),
      openLocal: () => openLocal(sandbox),
      notify: (message) => emit({ kind: "notice", message }),
      warn: (message) => emit({ kind: "warning", message }),
    },
    signal,
  );
}

/** Does what `withFiles` does, for work that runs programs. No process is left behind either. */
export function withSession<T>(
  options: SessionOptions,
  work: (services: Services) => Promise<T>,
): Promise<T> {
  return withFiles(options, async (files) => {
    const ending = new AbortController();
    const signal = AbortSignal.any([files.signal, ending.signal]);
    setMaxListeners(0, signal);
    const { runner, toolchains } = await runnerFor(options, files, signal);
    try {
      const { execute, sandboxed, noSandboxBecause } = runner;
      if (noSandboxBecause)
        files.emit({ kind: "notice", message: `Programs run without a sandbox: ${noSandboxBecause}.` });
      const build = builder({ ...files, toolchains, execute, sandboxed, signal });
      return await work({ ...files, toolchains, runner, build, signal });
    } finally {
      ending.abort();
      await runner.close();
    }
  });
}
