// Runs other machines' jobs. It needs no workspace.
import { availableParallelism, hostname } from "node:os";
import { resolve } from "node:path";
import { JudgeFailure } from "../core/errors.ts";
import type { JudgeEvent } from "../core/events.ts";
import type { Job } from "../core/execution.ts";
import type { Toolchains } from "../exec/local-job.ts";
import { stackCeiling } from "../exec/machine.ts";
import { serverAt } from "../exec/queue/redis.ts";
import { serve } from "../exec/queue/serve.ts";
import { openRunner } from "../exec/runner.ts";
import { languagesWith } from "../languages/index.ts";
import { loadSettings } from "../problem/settings.ts";
import { findRoot, Workspace, type WorkspaceLocation } from "../problem/workspace.ts";
import { toolchainName, type Language } from "../program/language.ts";
import { withToolLanguages } from "../program/tool-languages.ts";
import { needOf, toolchainsOf } from "../program/toolchain.ts";
import { closeStore, openStore, userCacheFolder } from "../store/upkeep.ts";

export interface WorkerOptions extends WorkspaceLocation {
  readonly queue: string;
  readonly name?: string;
  readonly jobs?: number;
  readonly signal: AbortSignal;
  readonly onEvent: (event: JudgeEvent) => void;
  readonly onReady: (worker: ReadyWorker) => void;
}

export interface ReadyWorker {
  readonly worker: string;
  /** It is Redis's host and port. */
  readonly queue: string;
  readonly jobs: number;
  readonly languages: readonly string[];
}

/** The least CPU time that a fixed piece of work takes here, in a few tries. */
function measurePace(): number {
  const table = new Int32Array(1 << 16);
  const times = Array.from({ length: 7 }, () => {
    const before = process.cpuUsage();
    for (let [step, value] = [0, 1]; step < 4e6; step++) {
      value = (Math.imul(value ^ table[value >>> 16], 1_664_525) + 1_013_904_223) | 0;
      table[step & 0xff_ff] = value;
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

/** The judge wrote the job for its own runtime, and for its own ceiling on the stack. */
function adapt(job: Job, languages: readonly Language[]): Job {
  const { adaptCommand } =
    withToolLanguages(languages).find((each) => toolchainName(each) === job.toolchain) ?? {};
  return {
    ...job,
    command: adaptCommand?.(job.command) ?? job.command,
    stackBytes: Math.min(job.stackBytes, stackCeiling()),
  };
}

async function installed(
  languages: readonly Language[],
  toolchains: Toolchains,
): Promise<[Language, fingerprint: string][]> {
  const found = await Promise.allSettled(languages.map(toolchainName).map(toolchains));
  return found.flatMap((each, at) =>
    each.status === "fulfilled" ? [[languages[at], each.value.fingerprint]] : [],
  );
}

/** Serves until the signal ends it. Says how many jobs it has run. */
export async function work(options: WorkerOptions): Promise<number> {
  const { name = `${hostname()}-${process.pid}`, jobs = availableParallelism(), signal, onEvent } = options;
  const server = serverAt(options.queue);
  const root = findRoot(options);
  const settings = loadSettings(new Workspace(root ?? resolve(options.cwd, options.root ?? ".")));
  if (settings.warning) onEvent({ kind: "warning", message: settings.warning });
  const languages = languagesWith(settings);
  const known = toolchainsOf(languages);
  const offered = await installed(withToolLanguages(languages), known);
  const toolchains: Toolchains = (id) =>
    offered.some(([language]) => toolchainName(language) === id)
      ? known(id)
      : Promise.reject(new JudgeFailure("It lacks that language."));
  const presence = {
    name,
    jobs,
    languages: Object.fromEntries(
      offered.map(([language, fingerprint]) => [needOf(language).key, fingerprint]),
    ),
    paceMs: measurePace(),
  };
  const names = languages
    .filter((language) => offered.some(([each]) => each.id === language.id))
    .map((each) => each.name);
  let [count, isResuming] = [0, false];
  // A cache is thinned out only while it is closed, so a worker that has filled it starts afresh.
  while (!signal.aborted) {
    const store = openStore(userCacheFolder("worker"));
    const full = new AbortController();
    try {
      const runner = await openRunner(store, {
        jobs,
        sandbox: "on",
        workspace: root ?? store.folder,
        toolchains,
      });
      await serve(
        {
          server,
          store,
          toolchains,
          adapt: (job) => adapt(job, languages),
          execute: runner.execute,
          presence: { ...presence, approximate: runner.approximate },
          isResuming,
          onReady() {
            options.onReady({ worker: name, queue: server.name, jobs, languages: names });
            isResuming = true;
          },
          onJob() {
            count++;
            if (store.addedBytes > settings.cacheBytes) full.abort();
          },
          notify: (message) =>
            onEvent({ kind: "notice", message: `${new Date().toISOString()}: ${message}` }),
        },
        AbortSignal.any([signal, full.signal]),
      ).finally(() => runner.close());
    } finally {
      closeStore(store, settings.cacheBytes);
    }
  }
  return count;
}
