// What both supervisors keep to. supervisor.c is given these as macros when it is compiled.
import type { Measurement } from "../core/execution.ts";

export const CONTRACT = {
  /** supervisor.c explains these descriptors. */
  REPORT: 3,
  LIFELINE: 4,
  STDERR_FILE: 5,
  TO_PARTNER: 6,
  /** A fork server's socket, which fork-server.c explains. */
  FORK_CHANNEL: 198,
  /** What the command's stdin and stdout are: the supervisor's files, pipes to those, or pipes to a partner. */
  FILES: 0,
  PIPED: 1,
  JOINED: 2,
  /** These bytes go down the lifeline. They are white space, since a shell may come to read them. The last one counts. */
  RUN_ON: 9,
  STOP_WHEN_IDLE: 10,
  STOP_NOW: 32,
  MOST_PROCESSES: 64,
  MOST_THREADS: 1024,
  /** Past the most, stderr is cut down to its end. */
  STDERR_KEPT: 1 << 15,
  STDERR_MOST: 1 << 22,
  /** The judge keeps so much of a run's stderr, half from each end; and so much of a flood on stdout. */
  STDERR_SHOWN: 1 << 14,
  FLOOD_SHOWN: 1 << 15,
  /** A supervisor that takes longer than this from one poll to the next was itself stopped. The rest is no wall time. */
  LATE_MS: 100,
  /** Waiting for a core is not held against the wall limit, up to this many times that limit. */
  STARVED_WALL_FACTOR: 5,
} as const;

/**
 * What a supervisor says, on a line, of a command with a partner. `closed`: it has closed its stdout, and lives on.
 * `blocked`, every half second: it does nothing, though much input is waiting.
 */
export type Notice = "closed" | "blocked";

/** The line of JSON that a supervisor writes: what the command used, or why it could not be started. */
export type Report =
  | { readonly errno: number }
  | (Omit<Measurement, "exitCode" | "signal"> & { readonly status: number; readonly signal: number });

/** Gives undefined if the supervisor ended without one. */
export function parseReport(printed: string): Report | undefined {
  const line = /^\{.*\}$/m.exec(printed)?.[0];
  return line === undefined ? undefined : (JSON.parse(line) as Report);
}
