// All TypeScript and JavaScript is parsed through this file. A source that could overflow a parser's stack is given to
// a process with limits, and any other is parsed here, which is quicker.
import type { Program as Syntax } from "acorn";
import type { Limits } from "../../../core/execution.ts";
import { MOST_PARSED_LENGTH, refuseLonger, tooDeep } from "../../../core/source-limits.ts";
import { formatDuration, formatSize, GIB, MIB } from "../../../core/units.ts";
import { THIS_NODE } from "../../../program/language.ts";
import { CompileError, type BuildServices } from "../../../program/program.ts";
import { assetPath, modulesFolderOf } from "../../../store/package-files.ts";
// oxlint-disable-next-line no-restricted-imports
import { TooManyCalls, withAcorn, withOxc, type Parsed } from "./parsers.ts";

export type ParseServices = Pick<BuildServices, "store" | "execute" | "signal">;

/** The limits are several times what a source of this length takes, if its depth costs nothing. */
function limitsFor(text: string, seconds: number): Limits {
  return {
    timeMs: 1000 * (seconds + 5 * Math.floor(text.length / MIB)),
    memoryBytes: 2 * GIB,
    outputBytes: 512 * MIB,
  };
}

/** A level of a tree takes a token or more. So many take under 3 MiB of oxc's stack, and a second of esbuild's time. */
const SAFE_TOKENS = { oxc: 1500, esbuild: 10_000 };

/** This is a third of what Node's stack holds. */
const SAFE_ACORN_CALLS = 600;

/** Strings and comments count by their words, which errs on the safe side. */
function hasMoreTokens(text: string, most: number): boolean {
  const token = /\w+|\S/g;
  for (let count = 0; token.test(text);) if (++count > most) return true;
  return false;
}

/** Gives undefined if the parser gave up, crashed or broke a limit. */
async function inOwnProcess(
  { store, execute, signal }: ParseServices,
  args: readonly string[],
  text: string,
  stackBytes: number,
  limits = limitsFor(text, 20),
): Promise<unknown> {
  const script = assetPath("parse-process.cjs");
  const job = {
    toolchain: "javascript",
    command: [THIS_NODE, `--stack-size=${(0.9 * stackBytes) >> 10}`, script],
    args,
    stdin: store.putText(text),
    limits,
    stackBytes,
    hostPaths: [script, ...["oxc-parser", "esbuild"].map(modulesFolderOf)],
    fingerprint: process.version,
  };
  const { deserialize } = await import("node:v8");
  const { exitCode, stdout } = await execute(job, signal);
  return exitCode === 0 ? (deserialize(store.read(stdout)) as unknown[][]).at(-1)?.[0] : undefined;
}

/**
 * Parses JavaScript of any depth, so the tree must be walked with a loop. It takes what it can, since only V8 may say
 * that code is wrong.
 */
export async function parseLeniently(services: ParseServices, code: string): Promise<Syntax | undefined> {
  try {
    return await withAcorn(code, SAFE_ACORN_CALLS);
  } catch (error) {
    if (!(error instanceof TooManyCalls)) throw error;
    return (await inOwnProcess(services, ["acorn"], code, GIB)) as Syntax | undefined;
  }
}

/**
 * Parses a source as it was written, in the language that its `name` tells. A walk may recurse, since a deep tree
 * throws a `PastSourceLimit`.
 */
export async function parseSource(
  services: ParseServices,
  name: string,
  text: string,
  isModule = false,
): Promise<Parsed> {
  refuseLonger(text, MOST_PARSED_LENGTH);
  const parsed = hasMoreTokens(text, SAFE_TOKENS.oxc)
    ? await inOwnProcess(services, ["oxc", name, isModule ? "module" : "any"], text, 8 * MIB)
    : await withOxc(name, text, isModule);
  if (!parsed) throw tooDeep();
  return parsed as Parsed;
}

/** Esbuild runs beside the judge with no limits, and its time and memory can grow with the square of a source's depth. */
export async function tryEsbuildOn(
  services: ParseServices,
  shownName: string,
  text: string,
  loader: "ts" | "js",
): Promise<void> {
  if (!hasMoreTokens(text, SAFE_TOKENS.esbuild)) return;
  const limits = limitsFor(text, 4);
  if (await inOwnProcess(services, ["esbuild", loader], text, 8 * MIB, limits)) return;
  const most = `${formatDuration(limits.timeMs)} and ${formatSize(limits.memoryBytes)}`;
  throw new CompileError(`${shownName} is too long or too deeply nested to be translated within ${most}.`);
}
