import type { Execution, Job, Limits } from "../core/execution.ts";
import { KIB, MIB } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import { stackCeiling } from "../exec/machine.ts";
import type { Symptoms } from "../verdict/limits.ts";
import type { Language } from "./languages.ts";
import { nodeError, traceToSource } from "./node-trace.ts";

/** Something that can be run. */
export interface Program {
  /** The source's path, as messages give it. */
  readonly name: string;
  readonly language: Language;
  /** The folder of what was built, and the entry file in it. */
  readonly folder: string;
  readonly main: string;
  /** The language's run command, with its program found. */
  readonly command: readonly string[];
  readonly fingerprint: string;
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
    word.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole)),
  );
}

/** The stack may be as large as the memory limit. */
export function jobFor(program: Program, limits: Limits, args: readonly string[] = []): Job {
  const stackBytes = Math.min(limits.memoryBytes, MOST_STACK_BYTES, stackCeiling());
  const memoryMiB = Math.ceil(limits.memoryBytes / MIB);
  const command = fillIn(program.command, {
    build: program.folder,
    main: program.main,
    memoryMiB,
    youngMiB: Math.max(1, Math.min(16, memoryMiB >> 4)),
    // A runtime must notice the end of its stack before the kernel does.
    stackKiB: Math.floor((0.95 * stackBytes) / KIB),
  });
  return { command: [...command, ...args], limits, stackBytes, fingerprint: program.fingerprint };
}

/** Stderr as the program's author should see it. */
export function readableStderr(program: Program, run: Execution): string {
  return traceToSource(program, run.stderr);
}

export function symptomsOf(program: Program, run: Execution, limits: Limits): Symptoms {
  if (run.exitCode === 0) return { outOfMemory: false, stackOverflow: false };
  const { outOfMemory, abortsWhenFull, stackOverflow } = program.language;
  const plausible = !abortsWhenFull || (run.signal !== null && run.memoryBytes > limits.memoryBytes / 2);
  return {
    outOfMemory: plausible && (outOfMemory?.test(run.stderr) ?? false),
    stackOverflow: stackOverflow?.test(run.stderr) ?? false,
    error: run.signal === null ? nodeError(program, run.stderr) : undefined,
  };
}
