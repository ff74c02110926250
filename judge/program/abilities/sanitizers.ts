// This builds a program under its language's sanitizers, and reads what they find.
import type { Execution, Limits } from "../../core/execution.ts";
import type { Finding } from "../../core/results.ts";
import { GIB } from "../../core/units.ts";
import { shorten } from "../../core/visible.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { readText } from "../../store/files.ts";
import type { Builder } from "../builder.ts";
import { sourceCalled, type BuildRequest, type Program } from "../program.ts";

export interface Sanitizers {
  /** These flags follow the language's own in the build. */
  readonly flags: readonly string[];
  /**
   * Gives the variables for a run. A stack trace costs a trial many times its own time, but only that leads from the
   * library to the user's line.
   */
  readonly env: (withStacks: boolean) => Readonly<Record<string, string>>;
  /** Says what they found, and where in stderr they say so. */
  readonly reportIn: (stderr: string) => { readonly message: string; readonly index: number } | undefined;
}

const SLOWDOWN = 5;

/** This is the one finding that is not undefined behaviour. */
export const ABORTED = "an assertion fails here, or an exception is not caught";

/** Gives undefined where the language or the compiler has no sanitizers. */
export async function buildSanitized(
  services: { readonly build: Builder },
  request: BuildRequest,
  { language }: Program,
  withStacks = false,
): Promise<Program | undefined> {
  const { sanitizers } = language;
  if (!sanitizers) return undefined;
  const build = await services.build({ ...request, flags: sanitizers.flags });
  if ("failure" in build) return undefined;
  const { program } = build;
  const env = { ...program.language.env, ...sanitizers.env(withStacks) };
  return { ...program, language: { ...program.language, env } };
}

export function sanitizedLimits(usual: Limits): Limits {
  return { ...usual, timeMs: SLOWDOWN * usual.timeMs, memoryBytes: usual.memoryBytes + GIB };
}

/**
 * Gives what a sanitizer found in a run, at the first place of the user's that it names. To run out of stack is no
 * finding.
 */
export function findingOf(
  workspace: Workspace,
  program: Program,
  { stderr }: Execution,
): Finding | undefined {
  const report = program.language.sanitizers?.reportIn(stderr);
  if (!report) return undefined;
  const { message } = report;
  for (const row of stderr.slice(stderr.lastIndexOf("\n", report.index) + 1).split("\n")) {
    const [, name, line] = /^(.*?\.[\w+]+):(\d+)\b/.exec(row) ?? [];
    const path = name && sourceCalled(program, name);
    if (!path) continue;
    const code = shorten(readText(path).split("\n")[Number(line) - 1]?.trim() ?? "", 200);
    return { message, file: workspace.show(path), line: Number(line), code };
  }
  return { message };
}
