import { lstatSync, mkdirSync, readdirSync, statfsSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ascending } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import type { Execution, Executor, Job } from "../core/execution.ts";
import { shellWord } from "../core/shell.ts";
import { MIB } from "../core/units.ts";
import { inlineContent } from "../store/content.ts";
import { fileSource, removeTree } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import { CONTRACT, parseReport, type Report } from "./contract.ts";
import type { Side } from "./conversation.ts";
import type { Launcher } from "./launcher.ts";
import { localJob, withoutBuildFolder, type LocalJob, type Toolchains } from "./local-job.ts";
import { MOST_HELD_BYTES } from "./records.ts";
import { measurementFrom, startingEnv, supervisorCommand, type Supervisor } from "./supervisors.ts";

const { STDERR_SHOWN, FLOOD_SHOWN } = CONTRACT;

/** Stands for the middle of a long stderr. */
export const CUT = "\n…\n";

// These are real files, since the pipes that Node makes are sockets, on which /dev/stdin cannot be opened.
const FILES = "<../stdin >../stdout";

export function stage(job: Job, folder: string, store: Store): void {
  mkdirSync(join(folder, "work", job.collect ?? ""), { recursive: true });
  store.copy(job.stdin ?? inlineContent(""), join(folder, "stdin"));
  if (job.linksDev) symlinkSync("/dev", join(folder, "work", "dev"));
  for (const [name, content] of Object.entries(job.files ?? {}))
    store.place(content, join(folder, "work", name));
}

function sideOf(job: LocalJob, folder: string, supervisor: Supervisor): Side {
  const work = join(folder, "work");
  const variables = Object.entries(startingEnv(supervisor, job, work)).map(([name, value]) =>
    shellWord(`${name}=${value}`),
  );
  return {
    setUp: `export ${variables.join(" ")}; cd ${shellWord(work)} || exit; exec 3>&1 4<&0 2>>../stderr 5<>../stderr`,
    command: supervisorCommand(supervisor, job, work).map(shellWord).join(" "),
    folder,
  };
}

/** Keeps the start too, where a compiler's first error or a deep trace's cause is. */
function stderrOf(path: string): string {
  const source = fileSource(path);
  if (source.size <= STDERR_SHOWN) return source.read(0, source.size).toString();
  return [0, source.size - STDERR_SHOWN / 2].map((from) => source.read(from, STDERR_SHOWN / 2)).join(CUT);
}

/** Never follows a link: the run chose where it leads. */
function collect(folder: string, store: Store, prefix = ""): [string, Content][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, Content][] => {
    const path = join(folder, entry.name);
    const name = prefix + entry.name;
    if (entry.isDirectory()) return collect(path, store, `${name}/`);
    return entry.isFile() ? [[name, store.adopt(path)]] : [];
  });
}

// On a full disk a program's writes fail, and its verdict would be false.
export function refuseFullDisk(folder: string): void {
  const { bavail, bsize, blocks } = statfsSync(folder);
  if (blocks > 0 && bavail * bsize < MIB / 4) {
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", path: folder });
  }
}

function executionOf(job: LocalJob, folder: string, report: Report | undefined, store: Store): Execution {
  refuseFullDisk(folder);
  const stderr = withoutBuildFolder(stderrOf(join(folder, "stderr")), job);
  const measurement = measurementFrom(report, job, stderr);
  const output = fileSource(join(folder, "stdout"));
  const flooded = output.size > job.limits.outputBytes;
  // The output of a run that is not cached stays out of the store, unless it is too large for memory.
  const isKept = !flooded && (job.cache !== "bypass" || output.size > MOST_HELD_BYTES);
  const collected = job.collect ? collect(join(folder, "work", job.collect), store) : [];
  return {
    ...measurement,
    killedFor: flooded ? "output" : measurement.killedFor,
    stdout: isKept
      ? store.adopt(join(folder, "stdout"))
      : inlineContent(output.read(0, flooded ? FLOOD_SHOWN : output.size)),
    stderr,
    files: Object.fromEntries(collected.toSorted(([a], [b]) => ascending(a, b))),
    cached: false,
  };
}

/** Says whether the folder was kept, empty, for another run: removing one costs a millisecond. */
function clearAway(folder: string): boolean {
  try {
    for (const name of readdirSync(folder)) if (name !== "work") unlinkSync(join(folder, name));
    const work = lstatSync(join(folder, "work"));
    if (work.isDirectory() && (work.mode & 0o700) === 0o700 && readdirSync(join(folder, "work")).length === 0)
      return true;
  } catch {
    // The run left something unusual.
  }
  removeTree(folder);
  return false;
}

/** Runs each job at once, in a fresh process and a folder of its own, under a supervisor. */
export function supervised(
  supervisor: Supervisor,
  launcher: Launcher,
  store: Store,
  toolchains: Toolchains,
): Executor {
  const emptied: string[] = [];
  return async (job, signal) => {
    const jobs = await Promise.all(
      (job.partner ? [job, job.partner.job] : [job]).map((each) =>
        localJob(each, store, toolchains, job.partner !== undefined),
      ),
    );
    const folders = jobs.map(() => emptied.pop() ?? store.scratchPath());
    try {
      jobs.forEach((each, at) => stage(each, folders[at], store));
      const [main, other] = jobs.map((each, at) => sideOf(each, folders[at], supervisor));
      if (!job.partner) {
        const printed = await launcher.run(`${main.setUp}; exec ${main.command} ${FILES}`, signal);
        return executionOf(jobs[0], main.folder, parseReport(printed), store);
      }
      const { converse } = await import("./conversation.ts");
      const { reports, dialogue } = await converse(launcher, [main, other], job, job.partner, signal);
      const [run, partner] = jobs.map((each, at) => executionOf(each, folders[at], reports[at], store));
      return { ...run, partner: { ...partner, ...dialogue } };
    } finally {
      for (const folder of folders) if (clearAway(folder)) emptied.push(folder);
    }
  };
}
