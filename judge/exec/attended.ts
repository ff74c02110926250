// A program that the user sits at, as at a debugger. It has no supervisor, no limits and no sandbox.
import { closeSync, openSync } from "node:fs";
import { KIB } from "../core/units.ts";
import type { LocalJob } from "./local-job.ts";
import { MINIMAL_ENV } from "./machine.ts";

export interface TerminalRunOptions {
  readonly folder: string;
  /** A file to take the place of the terminal as stdin. */
  readonly stdin?: string;
  /** Keeps the judge's stdout for the judge. */
  readonly printsToStderr: boolean;
}

/** What a debugger needs of the user's environment, to find its settings and to draw. */
const PASSED_ON = ["HOME", "TERM", "XDG_CONFIG_HOME", "NO_COLOR"];

/** Gives its exit status; null after a signal. */
export async function runAttended(
  { command, env, stackBytes }: LocalJob,
  { folder, stdin, printsToStderr }: TerminalRunOptions,
  signal: AbortSignal,
): Promise<number | null> {
  const { execa } = await import("execa");
  const input = stdin === undefined ? undefined : openSync(stdin, "r");
  const passedOn = Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]]));
  const script = `ulimit -s ${Math.floor(stackBytes / KIB)}; exec "$@"`;
  try {
    const { exitCode } = await execa("/bin/sh", ["-c", script, "sh", ...command], {
      cwd: folder,
      env: { ...MINIMAL_ENV, ...passedOn, ...env },
      extendEnv: false,
      // Execa takes any descriptor, though its types list only some.
      stdio: [(input as 3 | undefined) ?? "inherit", printsToStderr ? 2 : "inherit", "inherit"],
      reject: false,
      cancelSignal: signal,
      forceKillAfterDelay: 1000,
    });
    return exitCode ?? null;
  } finally {
    if (input !== undefined) closeSync(input);
  }
}
