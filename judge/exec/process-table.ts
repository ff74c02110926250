import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, type Stats } from "node:fs";

export interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** It includes the time of the children that it has waited for. */
  readonly cpuMs: number;
  readonly childrenCpuMs: number;
  readonly threads: number;
  readonly stopped: boolean;
}

// The unit of /proc's times, fixed by the kernel's interface on every architecture that Node runs on.
export const TICK_MS = 10;

/** Gives the empty text when the process has gone, or there is no /proc. */
function readProc(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

function ps(...words: string[]): string {
  try {
    return execFileSync("/bin/ps", words, { encoding: "latin1" });
  } catch {
    return "";
  }
}

export function processRow(pid: number): ProcessRow | undefined {
  const stat = readProc(pid, "stat");
  if (stat === "") return undefined;
  const fields = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
  const childrenCpuMs = (fields[13] + fields[14]) * TICK_MS;
  const cpuMs = (fields[11] + fields[12]) * TICK_MS + childrenCpuMs;
  return {
    pid,
    parent: fields[1],
    group: fields[2],
    cpuMs,
    childrenCpuMs,
    threads: fields[17],
    stopped: /\) T [^)]*$/.test(stat),
  };
}

/** Every process but those that `skip` names. */
export function processTable(skip: ReadonlySet<number>): ProcessRow[] {
  if (process.platform === "linux") {
    const pids = readdirSync("/proc").map(Number);
    return pids.flatMap((pid) => (Number.isInteger(pid) && !skip.has(pid) ? (processRow(pid) ?? []) : []));
  }
  return ps("-A", "-o", "pid=,ppid=,pgid=,time=")
    .trim()
    .split("\n")
    .map((line) => {
      const [pid, parent, group, time = ""] = line.trim().split(/\s+/);
      const cpuMs = 1000 * time.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
      return {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        cpuMs,
        childrenCpuMs: 0,
        threads: 1,
        stopped: false,
      };
    });
}

/** Both are in bytes. `peak` is the high-water mark where the system keeps one, so a spike between polls is seen. */
export function memoryOf(pid: number): { resident: number; peak: number; stack: number } {
  if (process.platform !== "linux") {
    const resident = 1024 * Number(ps("-o", "rss=", "-p", String(pid)));
    return { resident, peak: resident, stack: 0 };
  }
  const status = readProc(pid, "status");
  const bytes = (name: string): number =>
    1024 * Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
  return { resident: bytes("VmRSS"), peak: bytes("VmHWM"), stack: bytes("VmStk") };
}

/** Gives none when the process has gone, or there is no /proc. */
function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
}

/** Whether a thread works, or waits for a core or a disk. The process's own state is only that of its first thread. */
export function hasRunnableThread(pid: number): boolean {
  return threadsOf(pid).some((thread) => /\) [RD] [^)]*$/.test(readProc(pid, `task/${thread}/stat`)));
}

/** The longest that one of the process's threads has waited for a core. It is 0 where the system does not say. */
export function starvedMsOf(pid: number): number {
  const waits = threadsOf(pid).map((thread) => readProc(pid, `task/${thread}/schedstat`));
  return Math.max(0, ...waits.map((figures) => Number(figures.split(" ")[1] ?? 0))) / 1e6;
}

/** Gives false where the system does not say. */
export function hasAsStdout(pid: number, { ino, dev }: Stats): boolean {
  try {
    const stats = statSync(`/proc/${pid}/fd/1`);
    return stats.ino === ino && stats.dev === dev;
  } catch {
    return false;
  }
}

/**
 * Whether the command lives on without the pipe; false where the system does not say.
 * A process that ends loses its program before its files, so that is looked at last.
 */
export function hasClosedStdout(root: number, family: readonly ProcessRow[], pipe: Stats): boolean {
  return !family.some(({ pid }) => hasAsStdout(pid, pipe)) && existsSync(`/proc/${root}/exe`);
}
