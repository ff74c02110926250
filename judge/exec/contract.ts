// What both supervisors keep to. supervisor.c is given these as macros when it is compiled.
import type { Measurement } from "../core/execution.ts";

export const CONTRACT = {
  /** Descriptors, which supervisor.c explains. */
  REPORT: 3,
  LIFELINE: 4,
  STDERR_FILE: 5,
  MOST_PROCESSES: 64,
  MOST_THREADS: 1024,
  /** Past the most, stderr is cut down to its end. */
  STDERR_KEPT: 1 << 15,
  STDERR_MOST: 1 << 22,
  /** Waiting for a core is not held against the wall limit, up to this many times that limit. */
  STARVED_WALL_FACTOR: 5,
} as const;

/** The line of JSON that a supervisor writes: what the command used, or why it could not be started. */
export type Report =
  | { readonly errno: number }
  | (Omit<Measurement, "exitCode" | "signal"> & { readonly status: number; readonly signal: number });

/** Undefined if the supervisor ended without one. */
export function parseReport(printed: string): Report | undefined {
  const [line] = printed.split("\n");
  return line.endsWith("}") ? (JSON.parse(line) as Report) : undefined;
}
