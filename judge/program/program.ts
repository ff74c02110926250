import { normalize, relative } from "node:path";
import type { FileSet, FileTree } from "../core/content.ts";
import { MOST_STACK_BYTES, type BuiltTree, type Executor, type Job, type Limits } from "../core/execution.ts";
import type { Signature } from "../core/signature.ts";
import { GIB, KIB, MIB } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import type { Toolchains } from "../exec/local-job.ts";
import { stackCeiling } from "../exec/machine.ts";
import type { Workspace } from "../problem/workspace.ts";
import type { Store } from "../store/store.ts";
import type { Language } from "./language.ts";

/** Something that can be run. */
export interface Program {
  /** The source's path, as messages give it. */
  readonly name: string;
  readonly language: Language;
  /** What was built, and the entry file or class in it. */
  readonly tree: BuiltTree;
  readonly textOf: (file: string) => string;
  readonly main: string;
  /** The file that is run in its place, where that is a driver. */
  readonly start?: string;
  readonly className?: string;
  /** The folder from which the compiler knew its sources. */
  readonly base?: string;
  /** The absolute path of every source file that went into it. */
  readonly sources: readonly string[];
  /** Those of them that the compiler was given, and compiled apart. */
  readonly units?: readonly string[];
  /** What was built in place of its main source, where that needed `cppFallback`. */
  readonly portableSource?: string;
  readonly hostPaths?: Job["hostPaths"];
  /** Changes with its toolchain, and with whatever it reads outside its tree. */
  readonly fingerprint: string;
  /** Why files that it may ask for are not in its tree. */
  readonly refusals?: readonly string[];
  /** It works out where its modules are while it runs. */
  readonly computesImports: boolean;
  /** Whether its sources have the word dev, as in dev/stdin. */
  readonly mentionsDev: boolean;
  /** Whether they have a call that loses output when the reader of a pipe lags. */
  readonly mayLoseOutput: boolean;
}

export interface BuildRequest {
  /** A source file, or a folder of them. */
  readonly path: string;
  /** The copy of the workspace that it lies in, if not the workspace itself. */
  readonly root?: string;
  /** By default a solution. A tool is a validator, a checker, an interactor or a grader. */
  readonly role?: "solution" | "generator" | "tool";
  /** It is a folder that its own scripts build and run. */
  readonly scripts?: boolean;
  /** It is a folder as its author keeps it, and only what the program needs is built. */
  readonly isProject?: boolean;
  /** Set where it is only a function, which a driver must call. */
  readonly signature?: Signature;
  readonly typecheck?: boolean;
  /** The standards as which C++ that does not build is tried again. */
  readonly cppFallback?: readonly string[];
  /** Texts that stand in for its sources, by path. */
  readonly edited?: Readonly<Record<string, string>>;
  /** A failure's `log` must be whole, however long. */
  readonly wantsLog?: boolean;
  /** Flags after the language's own, and sources of the judge's by their names. */
  readonly flags?: readonly string[];
  readonly extraSources?: Readonly<Record<string, string>>;
  /** More builds of it will follow, so it is worth running its language's precompiler. */
  readonly precompiles?: boolean;
  /** For a compiled language: what to do in place of one run of the compiler. */
  readonly steps?: BuildSteps;
}

export interface BuildRecord {
  readonly files: FileSet;
  /** What the compiler read beside the copies of the sources, and the state of that. */
  readonly reads: readonly string[];
  readonly stamp: string;
}

/** `runCompiler` runs the language's command among these files, with these words for its {sources}. */
export type BuildSteps = (
  runCompiler: (words: readonly string[], files: FileSet) => Promise<BuildRecord>,
  sources: readonly string[],
  staged: FileSet,
) => Promise<BuildRecord>;

export type Build = { readonly program: Program } | { readonly failure: Ruling; readonly log?: string };

/** Where a compiler writes, in its working folder. */
export const OUTPUT_FOLDER = "judge-build";

export const BUILD_LIMITS: Limits = { timeMs: 60_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };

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

/** The job's limits are these, with the language's multiplier on the time. */
export function jobFor(program: Program, limits: Limits, run = program.language.run): Job {
  const { id, env = {}, timeMultiplier = 1 } = program.language;
  const stackBytes = Math.min(limits.memoryBytes, MOST_STACK_BYTES, stackCeiling());
  const memoryMiB = Math.ceil(limits.memoryBytes / MIB);
  const values = {
    main: program.start ?? program.main,
    class: program.className ?? "",
    memoryMiB,
    youngMiB: Math.max(1, Math.min(16, memoryMiB >> 4)),
    // A runtime must notice the end of its stack before the kernel does.
    stackKiB: Math.floor((0.95 * stackBytes) / KIB),
  };
  return {
    toolchain: id,
    program: program.tree,
    command: fillIn(run, values),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fillIn([value], values)[0]])),
    limits: { ...limits, timeMs: limits.timeMs * timeMultiplier },
    stackBytes,
    hostPaths: program.hostPaths,
    fingerprint: program.fingerprint,
    linksDev: program.mentionsDev,
  };
}

/** The source that a compiler's, or a debugger's, name for it ends in. */
export function sourceCalled({ sources, base = "/" }: Program, name: string): string | undefined {
  const normal = normalize(name.replace(/^.*? (?=\/|\.\/)/, ""));
  return sources.find((path) => {
    const own = relative(base, path);
    return normal.endsWith(own) && /^$|[/ ]$/.test(normal.slice(0, -own.length));
  });
}

/** What a build made, and the sources that it read. */
export interface Compiled extends Pick<
  Program,
  | "main"
  | "start"
  | "className"
  | "base"
  | "sources"
  | "units"
  | "portableSource"
  | "hostPaths"
  | "refusals"
  | "computesImports"
> {
  readonly files: FileSet;
  readonly links?: FileTree["links"];
  readonly recipe?: BuiltTree["recipe"];
  /** The texts of the user's own sources. */
  readonly texts: readonly string[];
  /** The state of the files that its runs read outside the build. */
  readonly stamp?: string;
}

/** Why a program is CE. */
export class CompileError extends Error {
  /** All that the compiler said, of which the message is the start. */
  readonly log: string | undefined;

  constructor(message: string, log?: string) {
    super(message);
    this.log = log;
  }
}

export interface BuildServices {
  readonly workspace: Workspace;
  readonly store: Store;
  readonly languages: readonly Language[];
  readonly toolchains: Toolchains;
  readonly execute: Executor;
  readonly sandboxed: boolean;
  readonly signal: AbortSignal;
}
