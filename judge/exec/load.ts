// Whether a run had the machine to itself. Other work takes from its caches and its core, and so adds to its CPU time.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { sumOf } from "../core/collections.ts";
import { TICK_MS } from "./process-table.ts";

/** The machine is busy if other work takes this share of its cores. */
const BUSY_SHARE = 0.25;
/** Runs that start this close together share a reading. */
const FRESH_MS = 20;

/** The CPU time that all cores have spent on anything. On Linux that includes what a virtual machine's host took. */
function workedMs(): number {
  if (process.platform !== "linux") return sumOf(cpus(), ({ times }) => times.user + times.nice + times.sys);
  const [, user, nice, system, , , ...rest] = readFileSync("/proc/stat", "latin1").split(/\s+/, 9);
  return TICK_MS * sumOf([user, nice, system, ...rest], Number);
}

let latest = { atMs: -Infinity, workedMs: 0 };

/** It is called as a run starts. What it gives is told the run's own CPU time, and says whether the machine was busy. */
export function watchLoad(): (ownMs: number) => boolean {
  if (performance.now() - latest.atMs > FRESH_MS) latest = { atMs: performance.now(), workedMs: workedMs() };
  const start = latest;
  return (ownMs) =>
    workedMs() - start.workedMs - ownMs >
    BUSY_SHARE * availableParallelism() * (performance.now() - start.atMs);
}
