import { basename } from "node:path";
import type { Execution, Job, Limits } from "../core/execution.ts";
import { KIB, MIB } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import { shorten } from "../core/visible.ts";
import { stackCeiling } from "../exec/machine.ts";
import { ruleOnLimits, type Symptoms } from "../verdict/limits.ts";
import type { Language } from "./languages.ts";
import { nodeError, traceToSource } from "./node-trace.ts";
import type { Toolchain } from "./toolchain.ts";

/** Something that can be run. */
export interface Program {
  /** The source's path, as messages give it. */
  readonly name: string;
  readonly language: Language;
  readonly toolchain: Toolchain;
  /** The folder of what was built, and the entry file or class in it. */
  readonly folder: string;
  readonly main: string;
  readonly className: string;
  /** The absolute path of every source file that went into it. */
  readonly sources: readonly string[];
}

export type Build = { readonly program: Program } | { readonly failure: Ruling };

const MOST_STACK_BYTES = 1024 * MIB;

export function fillIn(
  command: readonly string[],
  values: Readonly<Record<string, string | number>>,
): string[] {
  return command.map((word) =>
    word.replace(/\{(\w+)\}/g, (whole, name: string) =>
      String(Object.hasOwn(values, name) ? values[name] : whole),
    ),
  );
}

/** The job's limits are these, with the language's multiplier on the time. The stack may be as large as the memory. */
export function jobFor(program: Program, limits: Limits, args: readonly string[] = []): Job {
  const { run, env, reads, fingerprint } = program.toolchain;
  const stackBytes = Math.min(limits.memoryBytes, MOST_STACK_BYTES, stackCeiling());
  const memoryMiB = Math.ceil(limits.memoryBytes / MIB);
  const values = {
    build: program.folder,
    main: program.main,
    class: program.className,
    memoryMiB,
    youngMiB: Math.max(1, Math.min(16, memoryMiB >> 4)),
    // A runtime must notice the end of its stack before the kernel does.
    stackKiB: Math.floor((0.95 * stackBytes) / KIB),
  };
  return {
    command: [...fillIn(run, values), ...args],
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fillIn([value], values)[0]])),
    limits: { ...limits, timeMs: limits.timeMs * (program.language.timeMultiplier ?? 1) },
    stackBytes,
    reads: [...reads, program.folder],
    fingerprint,
  };
}

/** Stderr as the program's author should see it. */
export function readableStderr(program: Program, { stderr }: Execution): string {
  if (program.language.bundled) return traceToSource(program, stderr);
  return stderr.replaceAll(`${program.folder}/`, "").replace(/^ {2}File "<string>".*\n( {4}.*\n)*/m, "");
}

/** The language's line for the crash, and the innermost place in the main file that stderr names. */
function crashOf(program: Program, stderr: string): string | undefined {
  const { crash } = program.language;
  const error = crash && [...stderr.matchAll(new RegExp(crash, "gm"))].at(-1)?.[0];
  const lines = stderr
    .split(basename(program.main))
    .slice(1)
    .flatMap((after) => /^(?::|", line )(\d+)/.exec(after)?.[1] ?? []);
  const line = stderr.includes("most recent call last") ? lines.at(-1) : lines[0];
  return error && shorten(error, 200) + (line === undefined ? "" : ` (${program.name}:${line})`);
}

function symptomsOf(program: Program, run: Execution, limits: Limits): Symptoms {
  if (run.exitCode === 0) return { outOfMemory: false, stackOverflow: false };
  const { outOfMemory, abortsWhenFull, stackOverflow, bundled } = program.language;
  const plausible = !abortsWhenFull || (run.signal !== null && run.memoryBytes > limits.memoryBytes / 2);
  return {
    outOfMemory: plausible && (outOfMemory?.test(run.stderr) ?? false),
    stackOverflow: stackOverflow?.test(run.stderr) ?? false,
    error: bundled ? nodeError(program, run.stderr) : crashOf(program, run.stderr),
  };
}

/** The verdict of a run that broke a limit or crashed; undefined if it ended well. */
export function ruleOnRun(program: Program, { limits }: Job, run: Execution): Ruling | undefined {
  return ruleOnLimits(run, limits, symptomsOf(program, run, limits));
}
